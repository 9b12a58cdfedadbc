#include "core/view/plots/curve_geometry.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace impetus::view {
namespace {

constexpr double pixelTolerance = 0.25;

double squaredDistanceToSegment(Vec2 point, Vec2 a, Vec2 b) {
    const Vec2 along = b - a;
    const double squaredLength = dot(along, along);
    const double fraction = squaredLength > 0 ? std::clamp(dot(point - a, along) / squaredLength, 0.0, 1.0) : 0;
    const Vec2 gap = point - a - fraction * along;
    return dot(gap, gap);
}

/// The points of a graph that fall in one narrow strip of the chart.
struct Strip {
    std::size_t begin = 0;
    std::size_t end = 0;
    double top = std::numeric_limits<double>::infinity();
    double bottom = -std::numeric_limits<double>::infinity();
    int turns = 0;
};

/// Counts the changes of direction that would show: those after a swing of over half a pixel.
class TurnCounter {
public:
    bool turnsAt(double y) {
        const double advance = m_direction * (y - m_extreme);
        if (advance < -0.5) {
            m_direction = -m_direction;
        }
        if (advance < -0.5 || advance > 0) {
            m_extreme = y;
        }
        return advance < -0.5;
    }

private:
    double m_direction = 1;
    double m_extreme = -std::numeric_limits<double>::infinity();
};

std::vector<Strip> stripsOf(std::span<const Vec2> points, const Rect& box, double width) {
    std::vector<Strip> strips(static_cast<std::size_t>(box.width() / width) + 1);
    TurnCounter counter;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2 point = points[i];
        if (!isFinite(point) || point.x < box.left() || point.x > box.right()) {
            continue;
        }
        Strip& strip = strips[static_cast<std::size_t>((point.x - box.left()) / width)];
        strip.begin = strip.end == 0 ? i : strip.begin;
        strip.end = i + 1;
        strip.top = std::min(strip.top, point.y);
        strip.bottom = std::max(strip.bottom, point.y);
        strip.turns += counter.turnsAt(point.y) ? 1 : 0;
    }
    std::erase_if(strips, [](const Strip& strip) { return strip.end == 0; });
    return strips;
}

/// How many strips from the first on make up an oscillation too fast to draw. 0 if they do not.
std::size_t aliasedRun(std::span<const Strip> strips, std::span<const Vec2> points, double width) {
    constexpr std::size_t window = 5;
    std::size_t length = 0;
    for (std::size_t first = 0; first + window <= strips.size(); ++first) {
        const auto part = strips.subspan(first, window);
        int turns = 0;
        for (const Strip& strip : part) {
            turns += strip.turns;
        }
        const double across = points[part.back().end - 1].x - points[part.front().begin].x;
        // It takes less to carry on than to start, so that a borderline curve is not cut into many pieces.
        if (turns < (first == 0 ? 11 : 7) || part.front().turns == 0 || across > (window + 1) * width) {
            break;
        }
        length = first + window;
    }
    return length;
}

Band envelopeOf(std::span<const Strip> strips, std::span<const Vec2> points, const Rect& box) {
    Band band;
    for (std::size_t i = 0; i < strips.size(); ++i) {
        // A strip may hold less than a whole period, so it shares its extremes with the next.
        const Strip& strip = strips[i];
        const Strip& other = strips[i + 1 < strips.size() ? i + 1 : i - 1];
        const double x = points[i == 0 ? strip.begin : strip.end - 1].x;
        band.upper.push_back(heldWithin({x, std::min(strip.top, other.top)}, box));
        band.lower.push_back(heldWithin({x, std::max(strip.bottom, other.bottom)}, box));
    }
    return {simplifyLine(band.upper, 2 * pixelTolerance), simplifyLine(band.lower, 2 * pixelTolerance)};
}

void addLines(CurveShape& shape, std::span<const Vec2> points, const Rect& box) {
    for (const Polyline& piece : clipLine(points, box)) {
        shape.lines.push_back(simplifyLine(piece, pixelTolerance));
    }
}

/// Picking one point from each crowd would alias an oscillation into a slow one that is not there.
std::vector<Vec2> averagedWhereCrowded(std::span<const Vec2> points, double grain) {
    std::vector<Vec2> averaged;
    for (auto first = points.begin(); first != points.end();) {
        const bool atEnd = first == points.begin() || first + 1 == points.end();
        const auto next =
            atEnd ? first + 1
                  : std::find_if(first + 1, points.end() - 1, [&](Vec2 point) { return point.x >= first->x + grain; });
        if (next - first > 3) {
            averaged.push_back(std::accumulate(first, next, Vec2()) / static_cast<double>(next - first));
        } else {
            averaged.insert(averaged.end(), first, next);
        }
        first = next;
    }
    return averaged;
}

bool isTangled(const CurveShape& shape) {
    std::size_t points = 0;
    for (const Polyline& line : shape.lines) {
        points += line.size();
    }
    return points > 5000 || shape.lines.size() > 150;
}

} // namespace

std::vector<Polyline> clipLine(std::span<const Vec2> line, const Rect& box) {
    std::vector<Polyline> pieces;
    bool joined = false;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const std::optional<Line> part = clipped({line[i - 1], line[i]}, box);
        if (part && !joined) {
            pieces.push_back({part->from});
        }
        if (part) {
            pieces.back().push_back(part->to);
        }
        joined = part && box.contains(line[i]);
    }
    return pieces;
}

// Ramer, Douglas and Peucker's method, begun on stretches of bounded length because its worst case is quadratic.
Polyline simplifyLine(const Polyline& line, double tolerance) {
    constexpr std::size_t longestStretch = 512;
    if (line.size() < 3) {
        return line;
    }
    Polyline kept{line.front()};
    std::vector<std::size_t> ends;
    for (std::size_t start = 0; start + 1 < line.size();) {
        if (ends.empty()) {
            ends.push_back(std::min(start + longestStretch, line.size() - 1));
        }
        std::size_t furthest = 0;
        double worst = tolerance * tolerance;
        for (std::size_t i = start + 1; i < ends.back(); ++i) {
            const double distance = squaredDistanceToSegment(line[i], line[start], line[ends.back()]);
            if (distance > worst) {
                worst = distance;
                furthest = i;
            }
        }
        if (furthest > 0) {
            ends.push_back(furthest);
        } else {
            start = ends.back();
            ends.pop_back();
            kept.push_back(line[start]);
        }
    }
    return kept;
}

CurveShape shapeOfGraph(std::span<const Vec2> points, const Rect& box, double grain) {
    const std::vector<Strip> strips = stripsOf(points, box, grain);
    CurveShape shape;
    std::size_t drawn = 0;
    for (std::size_t first = 0; first < strips.size();) {
        const auto rest = std::span(strips).subspan(first);
        const auto run = rest.first(aliasedRun(rest, points, grain));
        if (!run.empty()) {
            addLines(shape, points.subspan(drawn, run.front().begin + 1 - drawn), box);
            shape.bands.push_back(envelopeOf(run, points, box));
            drawn = run.back().end - 1;
        }
        first += std::max<std::size_t>(1, run.size());
    }
    addLines(shape, points.subspan(drawn), box);
    if (isTangled(shape)) {
        shape.lines.clear();
        shape.specks = specksOf(points, box, grain / 2);
    }
    return shape;
}

CurveShape shapeOfPath(std::span<const Vec2> points, const Rect& box, double grain) {
    CurveShape shape;
    addLines(shape, points, box);
    return isTangled(shape) ? CurveShape{.specks = specksOf(points, box, grain / 2)} : shape;
}

Polyline edgeOfLayer(std::span<const Vec2> points, const Rect& box, double grain) {
    // Clipping to the box's sides alone, then adding the crossings of its top and bottom, keeps slopes true.
    const Rect column(box.left(), -1e150, box.width(), 2e150);
    const std::vector<Vec2> averaged = averagedWhereCrowded(points, grain);
    Polyline edge;
    for (const Polyline& piece : clipLine(averaged, column)) {
        edge.push_back(heldWithin(piece.front(), box));
        for (std::size_t i = 1; i < piece.size(); ++i) {
            Vec2 a = piece[i - 1];
            Vec2 b = piece[i];
            if (cutSegment(a, b, &Vec2::y, box.top(), 1) && cutSegment(a, b, &Vec2::y, box.bottom(), -1)) {
                edge.push_back(a);
                edge.push_back(b);
            }
            edge.push_back(heldWithin(piece[i], box));
        }
    }
    return simplifyLine(edge, pixelTolerance);
}

Polyline beadsOf(const Polyline& line, double spacing) {
    Polyline beads;
    double next = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const Line piece{line[i - 1], line[i]};
        const double reach = piece.length();
        for (; next < reach; next += spacing) {
            beads.push_back(piece.pointAt(next / reach));
        }
        next -= reach;
    }
    return beads;
}

Polyline specksOf(std::span<const Vec2> points, const Rect& box, double cell) {
    const auto columns = static_cast<std::size_t>(box.width() / cell) + 1;
    std::vector<bool> taken(columns * (static_cast<std::size_t>(box.height() / cell) + 1));
    Polyline specks;
    for (const Vec2& point : points) {
        if (isFinite(point) && box.contains(point)) {
            const Vec2 place = (point - box.topLeft()) / cell;
            const std::size_t index = static_cast<std::size_t>(place.y) * columns + static_cast<std::size_t>(place.x);
            if (!taken[index]) {
                taken[index] = true;
                specks.push_back(point);
            }
        }
    }
    return specks;
}

} // namespace impetus::view
