#include "core/view/figures/chart_settings.h"

#include "core/view/figures/axis_scale.h"
#include "core/view/figures/figure_extent.h"
#include "core/view/figures/lane_curves.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace impetus::view {
namespace {

void applyScale(Figure& figure, Axis& axis, const ChartAxis& settings, double Vec2::*part) {
    if (!settings.label.empty()) {
        axis.name = onOneLine(settings.label);
        axis.isLabelled = true;
    }
    if (settings.scale == "auto" || axis.logarithmic == (settings.scale == "log")) {
        return;
    }
    if (!figure.regions.empty() || !figure.layers.empty()) {
        addToNote(figure, say("This chart has no log scale."));
        return;
    }
    axis.logarithmic = !axis.logarithmic;
    axis.range.reset();
    axis.leastSpan = 0;
    figure.equalScales = false;
    const auto hasNoPlace = [part](const Curve& curve) {
        // A run's start at zero is not missed.
        return curve.role == CurveRole::Result && curve.points.size() > 1 &&
               std::any_of(curve.points.begin() + 1, curve.points.end(), [part](Vec2 p) { return (p.*part) <= 0; });
    };
    if (axis.logarithmic && std::ranges::any_of(figure.curves, hasNoPlace)) {
        addToNote(figure, say("Values of 0 or less are left out, as a log scale has no place for them."));
    }
}

void applyLimits(Figure& figure, Axis& axis, const ChartAxis& settings, Interval fitted) {
    if (!settings.min && !settings.max) {
        return;
    }
    fitted = axis.range && isDrawable(fitted) ? fitted : roundedRange(fitted, axis.logarithmic, 9);
    Interval range{settings.min ? coordinateOf(*settings.min, axis.logarithmic) : fitted.low,
                   settings.max ? coordinateOf(*settings.max, axis.logarithmic) : fitted.high};
    // One limit may lie beyond all the curves.
    if (range.span() <= 0) {
        range = settings.min ? Interval{range.low, range.low + fitted.span()}
                             : Interval{range.high - fitted.span(), range.high};
    }
    if (std::isfinite(range.span()) && isDrawable(range)) {
        if (range.low > fitted.high || range.high < fitted.low) {
            addToNote(figure, say("The curves lie outside the limits that were set."));
        }
        axis.range = range;
        figure.equalScales = false;
    } else {
        addToNote(figure, say("The limits that were set do not fit this axis's scale."));
    }
}

void showInDegrees(Figure& figure, Axis& axis, const ChartAxis& settings, double Vec2::*part) {
    constexpr double factor = 180 / std::numbers::pi;
    if (axis.unit != "rad" || settings.namesRadians()) {
        return;
    }
    axis.unit = "°";
    axis.leastSpan *= axis.logarithmic ? 1 : factor;
    const auto converted = [&](double end) { return axis.logarithmic ? end + std::log10(factor) : end * factor; };
    if (axis.range) {
        axis.range = {converted(axis.range->low), converted(axis.range->high)};
    }
    for (Curve& curve : figure.curves) {
        for (std::vector<Vec2>* values : {&curve.points, &curve.errors}) {
            std::ranges::for_each(*values, [&](Vec2& value) { value.*part *= factor; });
        }
    }
}

void writeEndValues(Figure& figure, bool isOfX) {
    figure.hasEndsOfY = !isOfX;
    const Axis& axis = isOfX ? figure.x : figure.y;
    const Zoom extent = extentOf(figure);
    // What is far below a pixel is round-off, or as good as.
    const double least = axis.logarithmic ? 0 : 1e-5 * (isOfX ? extent.x : extent.y).span();
    for (Curve& curve : figure.curves) {
        if (curve.role == CurveRole::Result && !curve.points.empty() && isFinite(curve.points.back())) {
            const double value = isOfX ? curve.points.back().x : curve.points.back().y;
            curve.endValue = figure.amount(std::abs(value) < least ? 0 : value, axis.unit, 3);
            if (figure.x.range &&
                coordinateOf(curve.points.back().x, figure.x.logarithmic) > extent.x.high + 1e-6 * extent.x.span()) {
                curve.endValue.clear();
                addToNote(figure, say("A curve that ends beyond the chart has no end value."));
            }
        }
    }
}

} // namespace

void applySettings(Figure& figure, const Chart& chart, bool isPhysicsView) {
    if (!chart.title.empty()) {
        figure.title = chart.title;
        figure.isTitled = true;
    }
    figure.isShaded = chart.shade;
    figure.y.includesZero = figure.y.includesZero || chart.shade;
    applyScale(figure, figure.x, chart.xAxis, &Vec2::x);
    applyScale(figure, figure.y, chart.yAxis, &Vec2::y);
    if (figure.xIsTime && figure.x.logarithmic) {
        figure.xIsTime = false;
        figure.x.range = extentOf(figure).x;
    }
    if (chart.xAxis.min || chart.xAxis.max || chart.yAxis.min || chart.yAxis.max) {
        const Zoom fitted = extentOf(figure);
        applyLimits(figure, figure.x, chart.xAxis, fitted.x);
        applyLimits(figure, figure.y, chart.yAxis, fitted.y);
    }
    if (isPhysicsView) {
        showInDegrees(figure, figure.x, chart.xAxis, &Vec2::x);
        showInDegrees(figure, figure.y, chart.yAxis, &Vec2::y);
    }
    if (chart.endValues != "none") {
        writeEndValues(figure, chart.endValues == "x");
    }
}

} // namespace impetus::view
