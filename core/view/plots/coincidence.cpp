#include "core/view/plots/coincidence.h"

#include <algorithm>
#include <bit>
#include <functional>

namespace impetus::view {
namespace {

std::vector<Trace*> resultsIn(Plot& plot, int pane) {
    constexpr std::size_t most = 32;
    std::vector<Trace*> results;
    for (Trace& trace : plot.traces) {
        if (trace.role == CurveRole::Result && trace.pane == pane && trace.curve && results.size() < most) {
            results.push_back(&trace);
        }
    }
    return results;
}

double lengthOf(const Trace& trace) {
    double sum = 0;
    for (const Polyline& line : trace.shape.lines) {
        for (std::size_t i = 1; i < line.size(); ++i) {
            sum += manhattan(line[i] - line[i - 1]);
        }
    }
    return sum;
}

/// For each cell of a grid over a pane, a bit for each trace that passes through it or next to it.
class Coverage {
public:
    Coverage(const Rect& pane, double cell)
        : m_corner(pane.topLeft() - 2 * Vec2{cell, cell}), m_cell(cell),
          m_columns(static_cast<std::size_t>(pane.width() / cell) + 5),
          m_bits(m_columns * (static_cast<std::size_t>(pane.height() / cell) + 5)) {}

    void add(Vec2 point, std::uint32_t bit) {
        const std::size_t cell = indexOf(point);
        for (const std::size_t near : {cell, cell - 1, cell + 1, cell - m_columns, cell + m_columns}) {
            m_bits[near] |= bit;
        }
    }

    /// The traces that stay with all of these points.
    std::uint32_t along(std::span<const Vec2> points) const {
        std::uint32_t bits = ~0U;
        for (const Vec2 point : points) {
            bits &= m_bits[indexOf(point)];
        }
        return bits;
    }

private:
    std::size_t indexOf(Vec2 point) const {
        const Vec2 place = (point - m_corner) / m_cell;
        return static_cast<std::size_t>(place.y) * m_columns + static_cast<std::size_t>(place.x);
    }

    Vec2 m_corner;
    double m_cell;
    std::size_t m_columns;
    std::vector<std::uint32_t> m_bits;
};

/// The topmost line of those that coincide is cut into stripes, and lends them to the others in turn.
void stripe(Plot& plot, const std::vector<Trace*>& traces, std::size_t top, const Polyline& beads,
            const Coverage& coverage) {
    constexpr std::size_t beadsInStripe = 18;
    const auto piece = [&](std::size_t i) { return std::span(beads).subspan(i * beadsInStripe, beadsInStripe + 1); };
    std::vector<std::uint32_t> groups(beads.empty() ? 0 : (beads.size() - 1) / beadsInStripe);
    for (std::size_t i = 0; i < groups.size(); ++i) {
        groups[i] = coverage.along(piece(i));
    }
    for (std::size_t i = 0; i < groups.size(); ++i) {
        // Lines that only cross stay together for no more than one.
        const std::uint32_t group =
            groups[i] & ((i > 0 ? groups[i - 1] : 0) | (i + 1 < groups.size() ? groups[i + 1] : 0));
        std::vector<const Trace*> members;
        bool isCovered = false;
        for (std::size_t other = 0; other < traces.size() && std::popcount(group) > 1; ++other) {
            if ((group >> other & 1U) != 0 && other <= top) {
                members.push_back(traces[other]);
            } else if ((group >> other & 1U) != 0) {
                isCovered = isCovered || traces[other]->pen.stroke == Stroke::Solid;
            }
        }
        if (!members.empty() && !isCovered && members[i % members.size()]->pen.colour != traces[top]->pen.colour) {
            Pen pen = members[i % members.size()]->pen;
            pen.cap = Pen::FlatCap;
            pen.width *= 1.15;
            plot.stripes.push_back({simplifyLine({piece(i).begin(), piece(i).end()}, 0.2), pen});
        }
    }
}

void takeTurns(const std::vector<Trace*>& traces) {
    constexpr std::size_t most = 300;
    std::vector<Polyline> kept(traces.size());
    for (std::size_t own = 0; own < traces.size(); ++own) {
        const Trace& trace = *traces[own];
        for (const Vec2 marker : trace.markers) {
            const auto isNear = [&](Vec2 other) { return manhattan(other - marker) < 0.5 * trace.markerSize; };
            std::vector<std::size_t> rivals;
            std::size_t turn = 0;
            for (std::size_t other = 0; other < traces.size() && trace.markers.size() <= most; ++other) {
                const Polyline& markers = traces[other]->markers;
                if (const auto near = std::ranges::find_if(markers, isNear); near != markers.end()) {
                    turn = rivals.empty() ? near - markers.begin() : turn;
                    rivals.push_back(other);
                }
            }
            if (rivals.empty() || rivals[turn % rivals.size()] == own) {
                kept[own].push_back(marker);
            }
        }
    }
    for (std::size_t i = 0; i < traces.size(); ++i) {
        traces[i]->markers = std::move(kept[i]);
    }
}

/// Points of a trace, from its end back.
Polyline placesOn(const Trace& trace, double spacing) {
    Polyline places;
    const auto walkBack = [&](const Polyline& line) {
        places.push_back(line.back());
        std::ranges::copy(beadsOf({line.rbegin(), line.rend()}, spacing), std::back_inserter(places));
    };
    std::for_each(trace.shape.lines.rbegin(), trace.shape.lines.rend(), walkBack);
    for (const Band& band : trace.shape.bands) {
        walkBack(band.upper);
    }
    if (!trace.shape.bands.empty()) {
        std::ranges::stable_sort(places, std::greater(), &Vec2::x);
    }
    // A wiggle is no longer than the stretch that it crosses.
    const auto isLevelWith = [spacing](Vec2 a, Vec2 b) { return std::abs(a.x - b.x) < spacing / 2; };
    if (std::ranges::is_sorted(places, std::greater(), &Vec2::x)) {
        places.erase(std::unique(places.begin(), places.end(), isLevelWith), places.end());
    }
    return places;
}

void markSparsely(Trace& trace, const std::vector<Trace*>& all, std::size_t count, double phase) {
    const Polyline places = placesOn(trace, trace.markerSize / 2);
    const auto isFree = [&](double sizes, Vec2 place) {
        return std::ranges::all_of(all, [&](const Trace* other) {
            return std::ranges::none_of(other->markers,
                                        [&](Vec2 taken) { return length(taken - place) < sizes * trace.markerSize; });
        });
    };
    for (std::size_t i = 0; i < count && !places.empty(); ++i) {
        const double share = (static_cast<double>(i) + phase) / static_cast<double>(count);
        auto place = places.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(places.size()));
        // One that cannot stand at its end goes well back, or it would pass for an earlier end.
        if (!isFree(1.1, *place)) {
            place = std::find_if(place, places.end(), std::bind_front(isFree, count > 1 ? 1.5 : 4.5));
        }
        if (place != places.end()) {
            trace.markers.push_back(*place);
        }
    }
}

} // namespace

void addStripes(Plot& plot) {
    const double cell = plot.theme.scale * plot.theme.curveWidth / 2.4;
    for (int pane = 0; pane < std::ssize(plot.panes) && plot.theme.kind != ThemeKind::BlackAndWhite; ++pane) {
        std::vector<Trace*> traces = resultsIn(plot, pane);
        // A line that fills the pane meets all the others everywhere.
        const Rect& box = plot.panes[pane];
        std::erase_if(traces,
                      [&](const Trace* trace) { return lengthOf(*trace) * 5 * cell > box.width() * box.height(); });
        if (traces.size() < 2) {
            continue;
        }
        Coverage coverage(box, std::max(cell, plot.theme.scale / 2));
        std::vector<std::pair<std::size_t, Polyline>> lines;
        for (std::size_t i = 0; i < traces.size(); ++i) {
            for (const Polyline& line : traces[i]->shape.lines) {
                for (const Vec2 bead :
                     lines.emplace_back(i, beadsOf(line, std::max(cell, plot.theme.scale / 2))).second) {
                    coverage.add(bead, 1U << i);
                }
            }
        }
        for (const auto& [top, beads] : lines) {
            if (traces[top]->pen.stroke == Stroke::Solid) {
                stripe(plot, traces, top, beads, coverage);
            }
        }
    }
}

void shareOutMarkers(Plot& plot, const Figure& figure) {
    const bool hasNoColour = plot.theme.kind == ThemeKind::BlackAndWhite;
    for (int pane = 0; pane < std::ssize(plot.panes); ++pane) {
        const std::vector<Trace*> traces = resultsIn(plot, pane);
        std::vector<Trace*> unmarked;
        std::ranges::copy_if(traces, std::back_inserter(unmarked), [&](const Trace* trace) {
            const Curve& curve = figure.curves[*trace->curve];
            return trace->markers.empty() && trace->hue != noLane && (curve.isColouredBySeries || !curve.label.empty());
        });
        takeTurns(traces);
        for (std::size_t i = 0; i < unmarked.size(); ++i) {
            const bool isSpread = hasNoColour && traces.size() > 1;
            const double phase = static_cast<double>(i) / static_cast<double>(unmarked.size());
            markSparsely(*unmarked[i], traces, isSpread ? 4 : 1, isSpread ? phase : 0);
        }
    }
}

} // namespace impetus::view
