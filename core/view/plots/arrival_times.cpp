#include "core/view/plots/arrival_times.h"

#include <array>

namespace impetus::view {
namespace {

void arriveAt(ArrivalTimes& arrivals, Vec2 pixel, double radius, double time) {
    const int rows = static_cast<int>(arrivals.times.size()) / arrivals.columns;
    const auto indexOf = [](double place, int count) { return std::clamp(static_cast<int>(place), 0, count - 1); };
    for (int row = indexOf(pixel.y - radius, rows); row <= indexOf(pixel.y + radius, rows); ++row) {
        const double rise = row + 0.5 - pixel.y;
        const double reach = std::sqrt(std::max(0.0, radius * radius - rise * rise));
        const int last = indexOf(pixel.x + reach, arrivals.columns);
        for (int column = indexOf(pixel.x - reach, arrivals.columns); column <= last; ++column) {
            float& first = arrivals.times[row * arrivals.columns + column];
            first = std::min(first, static_cast<float>(time));
        }
    }
}

void addArrivals(ArrivalTimes& arrivals, const Curve& curve, const Trace& trace, const Plot& plot, bool isShaded) {
    const Rect& box = plot.panes[curve.pane];
    const double radius = trace.pen.width / 2 + 0.6;
    const double zero = heldWithin(plot.pixelOf(curve.pane, {}), box).y;
    Vec2 before = plot.pixelOf(curve.pane, curve.points.front());
    for (std::size_t i = 0; i < curve.points.size(); ++i) {
        const Vec2 pixel = plot.pixelOf(curve.pane, curve.points[i]);
        if (i > 0 && manhattan(pixel - before) < 1) {
            continue;
        }
        const std::array segment{trace.shape.specks.empty() ? before : pixel, pixel};
        for (const Polyline& piece : clipLine(segment, box)) {
            const int count = static_cast<int>(manhattan(piece.back() - piece.front()) / (0.7 * radius)) + 1;
            for (int k = 1; k <= count; ++k) {
                const double along = static_cast<double>(k) / count;
                const Vec2 at = piece.front() + along * (piece.back() - piece.front());
                const double depth = isShaded ? zero - at.y : 0;
                for (int down = 0; down * radius <= std::abs(depth); ++down) {
                    arriveAt(arrivals, at + Vec2{0, std::copysign(down * radius, depth)}, radius,
                             std::lerp(curve.times[i > 0 ? i - 1 : 0], curve.times[i], along));
                }
            }
        }
        before = pixel;
    }
    const int rows = static_cast<int>(arrivals.times.size()) / arrivals.columns;
    for (const Vec2 marker : trace.markers) {
        const int cell = std::min(static_cast<int>(marker.y), rows - 1) * arrivals.columns +
                         std::min(static_cast<int>(marker.x), arrivals.columns - 1);
        arriveAt(arrivals, marker, 0.65 * trace.markerSize, std::min<double>(arrivals.times[cell], curve.times.back()));
    }
}

} // namespace

ArrivalTimes arrivalTimesOf(const Figure& figure, const Plot& plot) {
    ArrivalTimes arrivals;
    for (const Trace& trace : plot.traces) {
        if (figure.xIsTime || !trace.curve || trace.role == CurveRole::Ghost ||
            figure.curves[*trace.curve].times.empty()) {
            continue;
        }
        if (arrivals.times.empty()) {
            arrivals.columns = std::max(1, nearestWhole(plot.size.x));
            arrivals.times.assign(static_cast<std::size_t>(arrivals.columns) * std::max(1, nearestWhole(plot.size.y)),
                                  std::numeric_limits<float>::infinity());
        }
        addArrivals(arrivals, figure.curves[*trace.curve], trace, plot, figure.isShaded && !plot.y.logarithmic);
    }
    return arrivals;
}

} // namespace impetus::view
