#include "core/view/plots/annotations.h"

#include "core/view/drawing/numbers.h"
#include "core/view/plots/clearance.h"

#include <algorithm>

namespace impetus::view {
namespace {

/// From a pane to its end values, in heights of their type.
constexpr double valueIndent = 1.0;

Font valueFont(const Theme& theme) {
    return theme.font(12, true);
}

/// With little width for each pane, the unit is left to the axis.
std::string valueText(const Curve& curve, const Figure& figure, const PlotAxes& axes) {
    const double width = axes.size.x / static_cast<double>(std::max<std::size_t>(1, figure.panes.size()));
    const bool isBare = figure.hasEndsOfY && width < 22 * axes.tickFont.pixels;
    return isBare ? curve.endValue.substr(0, curve.endValue.find(' ')) : curve.endValue;
}

/// The nearest places to the wanted ones, which are in order, that are `pitch` apart and lie within a range.
std::vector<double> spreadOut(const std::vector<double>& wanted, double pitch, Interval range) {
    // Neighbours that are too close join into a block, which stands at the mean of what its members want.
    struct Block {
        double start;
        double count;
    };
    std::vector<Block> blocks;
    const auto startOf = [&](const Block& block) {
        return std::max(range.low, std::min(block.start, range.high - (block.count - 1) * pitch));
    };
    for (const double place : wanted) {
        Block block{place, 1};
        while (!blocks.empty() && startOf(blocks.back()) + blocks.back().count * pitch > startOf(block)) {
            const Block before = blocks.back();
            blocks.pop_back();
            const double count = before.count + block.count;
            block = {(before.count * before.start + block.count * (block.start - before.count * pitch)) / count, count};
        }
        blocks.push_back(block);
    }
    std::vector<double> places;
    for (const Block& block : blocks) {
        for (int i = 0; i < block.count; ++i) {
            places.push_back(startOf(block) + i * pitch);
        }
    }
    return places;
}

void addEndValues(Plot& plot, const Figure& figure, int pane) {
    struct End {
        Vec2 place;
        std::string text;
        Colour colour;
        std::size_t trace;
    };
    const Rect& box = plot.panes[pane];
    Font font = valueFont(plot.theme);
    const double em = font.pixels;
    std::vector<End> ends;
    for (std::size_t i = 0; i < plot.traces.size(); ++i) {
        const Trace& trace = plot.traces[i];
        if (!trace.curve || trace.pane != pane || figure.curves[*trace.curve].endValue.empty()) {
            continue;
        }
        const Curve& curve = figure.curves[*trace.curve];
        const End end{plot.pixelOf(pane, curve.points.back()), valueText(curve, figure, plot), trace.pen.colour, i};
        const auto same = std::ranges::find_if(ends, [&](const End& other) {
            return other.text == end.text && std::abs(other.place.y - end.place.y) < em / 2;
        });
        if (same != ends.end()) {
            same->colour = plot.theme.text;
            same->place.x = std::max(same->place.x, end.place.x);
        } else if (box.adjusted(-1, -1, 1, 1).contains(end.place)) {
            ends.push_back(end);
        }
    }
    std::ranges::stable_sort(ends, {}, [](const End& end) { return end.place.y; });
    while (font.pixels > 6 && (static_cast<double>(ends.size()) - 0.5) * font.height() > box.height()) {
        --font.pixels;
    }
    std::vector<double> wanted(ends.size());
    std::ranges::transform(ends, wanted.begin(), [](const End& end) { return end.place.y; });
    const std::vector<double> levels = spreadOut(wanted, font.height(), {box.top(), box.bottom() - 0.25 * em});
    for (std::size_t i = 0; i < ends.size(); ++i) {
        const auto& [place, text, colour, trace] = ends[i];
        const Vec2 start{box.right() + valueIndent * em, levels[i]};
        Annotation value{captionAt(start, Align::Start, Align::Middle, text, font, colour), trace};
        if (manhattan(start - place) > 1.2 * em) {
            const Vec2 edge{box.right() + 0.2 * em, place.y};
            value.lines.push_back({{place, edge, start - Vec2{0.2 * em, 0}},
                                   {colour, plot.theme.lineWidth(0.9), Pen::FlatCap, Pen::RoundJoin, Stroke::Sparse}});
        }
        plot.endValues.push_back(std::move(value));
    }
}

/// As near to the curve's end as is clear; or, if nowhere is, just beside it.
Annotation endingOf(const Plot& plot, const Curve& curve, std::size_t trace, const Clearance& clearance) {
    const Rect& pane = plot.panes[curve.pane];
    const Vec2 end = heldWithin(plot.pixelOf(curve.pane, curve.points.back()), pane);
    Annotation ending{
        captionAt({}, Align::Start, Align::Start, curve.ending, valueFont(plot.theme), plot.traces[trace].pen.colour),
        trace};
    Rect& box = ending.caption.box;
    const Vec2 half = box.size() / 2;
    const Rect centres = Rect::about(
        pane.centre(), {std::max(0.0, pane.width() - box.width()), std::max(0.0, pane.height() - box.height())});
    for (const double gap : {4.0, 8.0, 14.0, 22.0, 32.0, 4.0}) {
        for (const Vec2 way : {Vec2{1, 0}, {1, 1}, {0, -1}, {0, 1}, {-1, -1}, {-1, 1}, {-1, 0}, {1, -1}}) {
            const Vec2 reach{way.x * (half.x + gap * plot.theme.scale), way.y * (half.y + gap * plot.theme.scale)};
            box = Rect::about(heldWithin(end + reach, centres), box.size());
            if (clearance.isClear(box)) {
                return ending;
            }
        }
    }
    return ending;
}

/// A right triangle whose long side has the slope: under that side if `side` is 1, and over it if -1.
Annotation triangleAt(const Plot& plot, Vec2 middle, Vec2 legs, double side, double slope) {
    const Vec2 half{side * legs.x / 2, side * legs.y / 2};
    const Vec2 corner = middle + half;
    const Polyline corners{middle + Vec2{-half.x, half.y}, corner, middle + Vec2{half.x, -half.y},
                           middle + Vec2{-half.x, half.y}};
    const Theme& theme = plot.theme;
    return {captionAt({corner.x + side * 3 * theme.scale, middle.y}, side > 0 ? Align::Start : Align::End,
                      Align::Middle, readableNumber(slope), theme.font(12), theme.text),
            0,
            {{corners, {theme.mutedText, theme.lineWidth(1), Pen::FlatCap, Pen::MitreJoin}}}};
}

/// Beside the curve, at the place nearest to its middle that has room.
std::optional<Annotation> slopeGuideOf(const Plot& plot, const Figure& figure, const SlopeGuide& guide,
                                       const Clearance& clearance) {
    const Curve& curve = figure.curves[guide.curve];
    const Rect& pane = plot.panes[curve.pane];
    const double em = plot.tickFont.pixels;
    Polyline points;
    for (const Vec2 point : curve.points) {
        if (const Vec2 pixel = plot.pixelOf(curve.pane, point); isFinite(pixel) && pane.contains(pixel)) {
            points.push_back(pixel);
        }
    }
    const double steepness = guide.slope * (pane.height() / plot.y.range.span()) / (pane.width() / plot.x.range.span());
    if (points.empty() || !plot.x.logarithmic || !plot.y.logarithmic) {
        return std::nullopt;
    }
    const Vec2 along = Vec2{1, -steepness} / std::hypot(1.0, steepness);
    const Vec2 middle = boundsOf(points).centre();
    for (double gap = 0.7 * em; gap < pane.height(); gap *= 1.4) {
        for (const double reach : {4.5 * em, 3 * em}) {
            for (int turn = 0; turn < 50; ++turn) {
                const int strides = (turn / 2 + 1) / 2 * (turn / 2 % 2 == 0 ? 1 : -1);
                const double side = turn % 2 == 0 ? 1 : -1;
                Annotation triangle = triangleAt(plot, middle + strides * 1.5 * em * along + side * gap * perp(along),
                                                 reach * Vec2{along.x, -along.y}, side, guide.slope);
                const Polyline& corners = triangle.lines.front().points;
                if (pane.contains(boundsOf(corners)) && pane.contains(triangle.caption.box) &&
                    clearance.isClear(corners) && clearance.isClear(triangle.caption.box)) {
                    return triangle;
                }
            }
        }
    }
    return std::nullopt;
}

} // namespace

double endValuesWidth(const Figure& figure, const PlotAxes& axes) {
    const Font font = valueFont(axes.theme);
    double width = 0;
    for (const Curve& curve : figure.curves) {
        if (!curve.endValue.empty()) {
            width = std::max(width, valueIndent * font.pixels + font.widthOf(valueText(curve, figure, axes)) + 1);
        }
    }
    return width;
}

void annotate(Plot& plot, const Figure& figure) {
    for (int pane = 0; pane < std::ssize(plot.panes); ++pane) {
        addEndValues(plot, figure, pane);
    }
    for (std::size_t trace = 0; trace < plot.traces.size(); ++trace) {
        const std::size_t index = plot.traces[trace].curve.value_or(figure.curves.size());
        if (index < figure.curves.size() && !figure.curves[index].ending.empty()) {
            plot.annotations.push_back(endingOf(plot, figure.curves[index], trace, Clearance(plot)));
        }
        if (const auto guide = std::ranges::find(figure.slopes, index, &SlopeGuide::curve);
            guide != figure.slopes.end()) {
            if (std::optional<Annotation> triangle = slopeGuideOf(plot, figure, *guide, Clearance(plot))) {
                triangle->trace = trace;
                plot.annotations.push_back(std::move(*triangle));
            }
        }
    }
}

} // namespace impetus::view
