#include "core/view/plots/plot_content.h"

#include "core/view/plots/annotations.h"
#include "core/view/plots/coincidence.h"
#include "core/view/plots/plot_marks.h"
#include "core/view/plots/plot_style.h"

#include <cmath>
#include <map>
#include <set>
#include <utility>

namespace impetus::view {
namespace {

std::vector<Vec2> pixelsOf(const Plot& plot, int pane, const std::vector<Vec2>& points) {
    std::vector<Vec2> pixels(points.size());
    std::ranges::transform(points, pixels.begin(), [&](Vec2 point) { return plot.pixelOf(pane, point); });
    return pixels;
}

bool isWithin(Vec2 pixel, const Rect& box) {
    return isFinite(pixel) && box.adjusted(-0.01, -0.01, 0.01, 0.01).contains(pixel);
}

/// Every step in view, if they are few. A few of many would look like measurements.
Polyline markersOf(const Curve& curve, const std::vector<Vec2>& pixels, const Rect& box, double size) {
    Polyline inView;
    for (const std::size_t step : curve.steps) {
        if (isWithin(pixels[step], box)) {
            inView.push_back(pixels[step]);
        }
    }
    const double across = boundsOf(inView).width() + boundsOf(inView).height() / 4;
    const bool areFew = static_cast<double>(inView.size()) <= std::max(8.0, across / (1.4 * size));
    return curve.times.empty() || areFew ? inView : Polyline();
}

/// Drops what follows once a runaway is far off the chart, where it could only cross it in upright lines.
void cutRunaway(std::vector<Vec2>& pixels, const Rect& box) {
    const auto isFar = [&box](Vec2 pixel) { return std::abs(pixel.y - box.centre().y) > 4 * box.height(); };
    const auto lastNear = std::find_if(pixels.rbegin(), pixels.rend(), [&](Vec2 p) { return isWithin(p, box); });
    const auto firstFar = std::find_if(lastNear.base(), pixels.end(), isFar);
    if (lastNear != pixels.rend() && firstFar != pixels.end()) {
        std::fill(firstFar + 1, pixels.end(), Vec2{NAN, NAN});
    }
}

/// One cross serves all the points that it would cover.
std::vector<Line> crossesAt(const std::vector<Vec2>& pixels, const Rect& box, double radius) {
    std::vector<Line> crosses;
    std::set<std::pair<int, int>> taken;
    for (const Vec2 pixel : pixels) {
        if (isWithin(pixel, box) &&
            taken.emplace(nearestWhole(pixel.x / radius), nearestWhole(pixel.y / radius)).second) {
            for (const Vec2 arm : {Vec2{radius, radius}, Vec2{radius, -radius}}) {
                crosses.push_back({heldWithin(pixel - arm, box), heldWithin(pixel + arm, box)});
            }
        }
    }
    return crosses;
}

/// Of the points in view, at most one in each few pixels. A bar that leaves the axes has no cap at that end, and one
/// that would hide within its marker is left out.
std::vector<Line> errorBarsOf(const Curve& curve, const Plot& plot, const std::vector<Vec2>& pixels) {
    const Rect& box = plot.panes[curve.pane];
    const double scale = plot.theme.scale;
    const double cap = std::min(3 * scale, 0.3 * box.width() / static_cast<double>(pixels.size() + 1));
    std::vector<Line> bars;
    std::set<std::pair<int, int>> taken;
    for (std::size_t i = 0; i < curve.errors.size() && bars.size() < 20'000; ++i) {
        const Vec2 pixel = pixels[i];
        if (!isWithin(pixel, box) ||
            !taken.emplace(nearestWhole(pixel.x / (2 * scale)), nearestWhole(pixel.y / (20 * scale))).second) {
            continue;
        }
        const Vec2 error = curve.errors[i];
        for (const Vec2 reach : {Vec2{error.x, 0}, Vec2{-error.x, 0}, Vec2{0, error.y}, Vec2{0, -error.y}}) {
            const bool isUpright = reach.x == 0;
            Vec2 end = plot.pixelOf(curve.pane, curve.points[i] + reach);
            // Below zero, a logarithmic axis has no end.
            end = isFinite(end) ? end : isUpright ? Vec2{pixel.x, box.bottom() + 1} : Vec2{box.left() - 1, pixel.y};
            if (manhattan(end - pixel) < scale) {
                continue;
            }
            bars.push_back({pixel, heldWithin(end, box)});
            if (const Vec2 half = isUpright ? Vec2{cap, 0} : Vec2{0, cap}; isWithin(end, box) && cap > scale) {
                bars.push_back({heldWithin(end - half, box), heldWithin(end + half, box)});
            }
        }
    }
    return bars;
}

/// Rings for a few, and specks for a crowd.
void addMeasuredPoints(Plot& plot, const Figure& figure, std::size_t index) {
    const Curve& curve = figure.curves[index];
    const double scale = plot.theme.scale;
    const Rect box = plot.panes[curve.pane].adjusted(-0.01, -0.01, 0.01, 0.01);
    const std::vector<Vec2> pixels = pixelsOf(plot, curve.pane, curve.points);
    Trace trace{.role = curve.role,
                .pen = plot.penOf(curve),
                .pane = curve.pane,
                .curve = index,
                .bars = errorBarsOf(curve, plot, pixels)};
    const auto count =
        static_cast<double>(std::ranges::count_if(pixels, [&](Vec2 pixel) { return isWithin(pixel, box); }));
    trace.markerSize = std::clamp(1.5 * box.width() / (count + 1), 4.0 * scale, 8 * scale);
    (count < box.width() / scale ? trace.markers : trace.shape.specks) =
        specksOf(pixels, box, count < box.width() / scale ? 0.5 * scale : 1.5 * scale);
    plot.traces.push_back(std::move(trace));
}

void addTrace(Plot& plot, const Figure& figure, std::size_t index) {
    const Curve& curve = figure.curves[index];
    const Rect& box = plot.panes[curve.pane];
    const double scale = plot.theme.scale;
    std::vector<Vec2> pixels = pixelsOf(plot, curve.pane, curve.points);
    if (curve.runaway) {
        cutRunaway(pixels, box);
    }
    const bool isGraph = figure.xIsTime || (!curve.times.empty() && std::ranges::is_sorted(curve.points, {}, &Vec2::x));
    Trace trace{curve.isScattered ? CurveShape() : (isGraph ? shapeOfGraph : shapeOfPath)(pixels, box, 4 * scale),
                curve.role, plot.hueOf(curve), plot.penOf(curve), curve.pane};
    // A guide's steps are marked only if it is not of a run.
    if (curve.role == CurveRole::Result || (curve.role == CurveRole::Guide && curve.times.empty())) {
        trace.markerSize = plot.markerSize();
        trace.markers = markersOf(curve, pixels, box, trace.markerSize);
    }
    if (curve.isScattered && curve.role == CurveRole::Guide) {
        trace.crosses = crossesAt(pixels, box, 4 * scale);
        trace.pen.colour = blend(trace.pen.colour, plot.theme.text, 0.45);
    } else if (curve.isScattered) {
        // Markers for a few, and specks for a crowd.
        trace.shape = {.specks = trace.markers.size() > 200 ? std::exchange(trace.markers, {}) : Polyline()};
    }
    if (figure.isShaded && curve.role == CurveRole::Result && isGraph && !plot.y.logarithmic && pixels.size() > 1 &&
        std::ranges::all_of(pixels, isFinite)) {
        const Polyline upper = edgeOfLayer(pixels, box, 2);
        const double zero = heldWithin(plot.pixelOf(curve.pane, {}), box).y;
        if (!upper.empty()) {
            plot.layers.push_back(
                {curve.pane,
                 {upper, {}, {{upper.front().x, zero}, {upper.back().x, zero}}, withAlpha(trace.pen.colour, 0.2)}});
        }
    }
    trace.curve = index;
    trace.bars = errorBarsOf(curve, plot, pixels);
    plot.traces.push_back(std::move(trace));
}

Polyline polygonOf(const Plot& plot, int pane, const std::vector<Vec2>& points) {
    Polyline polygon;
    for (const Vec2 point : points) {
        polygon.push_back(plot.pixelOf(pane, {point.x, point.y}));
    }
    return simplifyLine(polygon, 0.2);
}

void addRegion(Plot& plot, const Region& region) {
    const StabilityRegion shape =
        stabilityRegion(region.function, {plot.x.range.low, plot.y.range.low}, {plot.x.range.high, plot.y.range.high});
    Patch& patch = plot.regions.emplace_back(Patch{{}, blend(plot.theme.surface, plot.colourOf(region.lane), 0.2)});
    for (const std::vector<Vec2>& area : shape.areas) {
        patch.outline.push_back(polygonOf(plot, region.pane, area));
    }
    const Pen pen{plot.colourOf(region.lane), plot.theme.lineWidth(0.7 * plot.theme.curveWidth), Pen::RoundCap,
                  Pen::RoundJoin};
    Trace edge{.hue = region.lane, .pen = pen, .pane = region.pane};
    for (const std::vector<Vec2>& line : shape.boundary) {
        edge.shape.lines.push_back(polygonOf(plot, region.pane, line));
    }
    plot.traces.push_back(edge);
}

} // namespace

Plot plotOf(const PlotAxes& axes, const Figure& figure) {
    Plot plot{axes};
    if (plot.panes.empty()) {
        return plot;
    }
    for (const Region& region : figure.regions) {
        addRegion(plot, region);
    }
    for (const Layer& layer : figure.layers) {
        const auto edge = [&](const std::vector<Vec2>& points) {
            return edgeOfLayer(pixelsOf(plot, layer.pane, points), plot.panes[layer.pane], 2);
        };
        plot.layers.push_back(
            {layer.pane, {edge(layer.upper), {}, edge(layer.lower), colourOfShade(layer.shade, plot.theme)}});
    }
    for (const CurveRole role : {CurveRole::LeftOut, CurveRole::Measured, CurveRole::Ghost, CurveRole::Result,
                                 CurveRole::Guide, CurveRole::Answer}) {
        for (std::size_t i = 0; i < figure.curves.size(); ++i) {
            if (figure.curves[i].role == role && !figure.curves[i].isPresent) {
                (figure.curves[i].isOfData() ? addMeasuredPoints : addTrace)(plot, figure, i);
            }
        }
    }
    addStripes(plot);
    shareOutMarkers(plot, figure);
    annotate(plot, figure);
    addMarks(plot, figure);
    return plot;
}

std::optional<Vec2> pointAt(const Curve& curve, double time, const Plot& plot) {
    if (curve.times.empty() || time < curve.times.front() || time > curve.times.back()) {
        return std::nullopt;
    }
    const auto before = static_cast<std::size_t>(std::ranges::upper_bound(curve.times, time) - curve.times.begin()) - 1;
    if (curve.times[before] == time) {
        return curve.points[before];
    }
    const double fraction = (time - curve.times[before]) / (curve.times[before + 1] - curve.times[before]);
    const auto between = [fraction](double a, double b, bool logarithmic) {
        return logarithmic ? std::exp(std::lerp(std::log(a), std::log(b), fraction)) : std::lerp(a, b, fraction);
    };
    const Vec2 from = curve.points[before];
    const Vec2 to = curve.points[before + 1];
    return Vec2{between(from.x, to.x, plot.x.logarithmic), between(from.y, to.y, plot.y.logarithmic)};
}

} // namespace impetus::view
