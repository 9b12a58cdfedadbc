#include "core/view/plots/measurement.h"

#include "core/scene/schema/unit_names.h"
#include "core/view/plots/plot_content.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace impetus::view {
namespace {

/// A curve's points, by the parameter that a measurement's ends are given in.
class MeasuredCurve {
public:
    MeasuredCurve(const Curve& curve, const Plot& plot) : m_curve(curve), m_plot(plot) {}

    double parameterOf(std::size_t point) const {
        return m_curve.times.empty() ? static_cast<double>(point) : m_curve.times[point];
    }

    /// On a chart against time, that above or below the pixel.
    double parameterNear(Vec2 pixel, bool xIsTime) const {
        if (xIsTime && !m_curve.times.empty()) {
            // A round time is what a hand means, if there is one within a few pixels.
            const double reach = 5 * m_plot.x.range.span() / m_plot.panes[m_curve.pane].width();
            const double notch = std::pow(10, std::ceil(std::log10(reach))) /
                                 (reach * 2 < std::pow(10, std::ceil(std::log10(reach))) ? 2 : 1);
            const double time = m_plot.x.valueAt(m_plot.fractionsAt(m_curve.pane, pixel).x);
            return std::clamp(notch * std::round(time / notch), m_curve.times.front(), m_curve.times.back());
        }
        std::size_t nearest = 0;
        for (std::size_t i = 1; i < m_curve.points.size(); ++i) {
            nearest = distanceOf(m_curve.points[i], pixel) < distanceOf(m_curve.points[nearest], pixel) ? i : nearest;
        }
        return parameterOf(nearest);
    }

    double distanceOf(Vec2 point, Vec2 pixel) const {
        const double distance = Line{m_plot.pixelOf(m_curve.pane, point), pixel}.length();
        return std::isfinite(distance) ? distance : HUGE_VAL;
    }

    /// Its ends, and the points between them. Empty if the curve does not reach so far.
    std::vector<Vec2> stretch(double from, double to) const {
        if (m_curve.points.empty() || from < parameterOf(0) || to > parameterOf(m_curve.points.size() - 1)) {
            return {};
        }
        if (m_curve.times.empty()) {
            return {m_curve.points.begin() + std::lround(from), m_curve.points.begin() + std::lround(to) + 1};
        }
        // At an impact there are two points, and the stretch keeps those on its own side.
        const auto first = std::ranges::upper_bound(m_curve.times, from) - m_curve.times.begin();
        const auto last = std::ranges::lower_bound(m_curve.times, to) - m_curve.times.begin();
        std::vector<Vec2> points{*pointAt(m_curve, from, m_plot)};
        if (to > from) {
            points.insert(points.end(), m_curve.points.begin() + first, m_curve.points.begin() + std::max(first, last));
            points.push_back(m_curve.times[last] == to ? m_curve.points[last] : *pointAt(m_curve, to, m_plot));
        }
        return points;
    }

    /// Two close points on the tangent at a place. It is that of the parabola through the three nearest points, so it
    /// is right at the end of a curve too, and beside an impact.
    std::vector<Vec2> around(double place) const {
        const std::vector<std::size_t> nodes = nodesNear(place);
        const Vec2 touch = stretch(place, place).front();
        if (nodes.size() < 2) {
            return {touch, touch};
        }
        const auto seen = [&](Vec2 point) {
            return Vec2{m_plot.x.logarithmic ? std::log(point.x) : point.x,
                        m_plot.y.logarithmic ? std::log(point.y) : point.y};
        };
        const auto rateBetween = [&](std::size_t k) {
            return (seen(m_curve.points[nodes[k + 1]]) - seen(m_curve.points[nodes[k]])) /
                   (parameterOf(nodes[k + 1]) - parameterOf(nodes[k]));
        };
        const double first = parameterOf(nodes[0]);
        const double span = parameterOf(nodes.back()) - first;
        Vec2 rate = rateBetween(0);
        if (nodes.size() == 3) {
            rate += (rateBetween(1) - rate) * ((2 * place - first - parameterOf(nodes[1])) / span);
            // What is left of a slope of zero is round-off.
            rate.y = std::abs(rate.y) < 1e-9 * std::abs(rateBetween(1).y) ? 0 : rate.y;
        }
        std::vector<Vec2> ends;
        for (const double way : {-span / 2, span / 2}) {
            const Vec2 end = seen(touch) + way * rate;
            ends.push_back(
                {m_plot.x.logarithmic ? std::exp(end.x) : end.x, m_plot.y.logarithmic ? std::exp(end.y) : end.y});
        }
        return ends;
    }

private:
    /// Up to three, with no corner among them. A corner is two points at one time.
    std::vector<std::size_t> nodesNear(double place) const {
        const std::vector<double>& times = m_curve.times;
        std::size_t low =
            times.empty() ? std::lround(place) : std::ranges::upper_bound(times, place) - times.begin() - 1;
        std::size_t high = low;
        const auto joins = [&](std::size_t point) {
            return point + 1 < m_curve.points.size() && parameterOf(point + 1) > parameterOf(point) * (1 + 1e-9);
        };
        for (int more = 0; more < 2; ++more) {
            const bool before = low > 0 && joins(low - 1);
            if (joins(high) &&
                (!before || high == low || parameterOf(high + 1) - place <= place - parameterOf(low - 1))) {
                ++high;
            } else if (before) {
                --low;
            }
        }
        std::vector<std::size_t> nodes(high - low + 1);
        std::iota(nodes.begin(), nodes.end(), low);
        return nodes;
    }

    const Curve& m_curve;
    const Plot& m_plot;
};

struct Measured {
    const Curve* curve = nullptr;
    std::vector<Vec2> points;
    /// The chord's ends, or those of the short one that stands for the tangent.
    Vec2 from;
    Vec2 to;
};

Measured measure(const Measurement& measurement, const Figure& figure, const Plot& plot) {
    if (measurement.curve >= figure.curves.size() || plot.panes.empty()) {
        return {};
    }
    const Curve& curve = figure.curves[measurement.curve];
    const MeasuredCurve measured(curve, plot);
    const auto [from, to] = std::minmax(measurement.from, measurement.to);
    std::vector<Vec2> points = curve.role == CurveRole::Ghost ? std::vector<Vec2>() : measured.stretch(from, to);
    const std::vector<Vec2> chord = points.size() == 1 ? measured.around(from) : points;
    return chord.empty() ? Measured() : Measured{&curve, std::move(points), chord.front(), chord.back()};
}

std::string unitOfBoth(const Figure& figure, int power) {
    const auto own = [&](const std::string& unit) { return ownUnit(figure.unitNames, unit); };
    const std::string unit = combinedUnit(figure.y.unit, figure.x.unit, power);
    const bool isRenamed = ownUnit(figure.unitNames, unit) != unit;
    return (isRenamed || figure.unitNames.empty() ? unit : combinedUnit(own(figure.y.unit), own(figure.x.unit), power));
}

/// On a log scale it is the slope that one sees: a power, or a rate.
Callout::Line slopeLine(const Measured& measured, const Figure& figure, bool isTangent) {
    const auto change = [](double from, double to, const Axis& axis) {
        return axis.logarithmic ? std::log(to / from) : to - from;
    };
    const double slope =
        change(measured.from.y, measured.to.y, figure.y) / change(measured.from.x, measured.to.x, figure.x);
    std::string label = isTangent ? say("Slope") : say("Mean slope");
    std::string unit = unitOfBoth(figure, -1);
    if (figure.y.logarithmic) {
        label = say(figure.x.logarithmic ? Phrase("{slope}, log–log") : Phrase("{slope} of ln y"), label);
        unit = figure.x.logarithmic || figure.x.unit.empty() ? std::string() : "1/" + figure.x.unit;
    } else if (figure.x.logarithmic) {
        label = say("{slope} against ln x", label);
        unit = figure.y.unit;
    }
    return {label, std::isfinite(slope) ? figure.amount(slope, unit, 4) : say("none")};
}

} // namespace

std::optional<Measurement> measurementAt(const Figure& figure, const Plot& plot, Vec2 pixel) {
    std::optional<Measurement> found;
    double nearest = HUGE_VAL;
    for (std::size_t i = 0; i < figure.curves.size(); ++i) {
        const Curve& curve = figure.curves[i];
        if (curve.role == CurveRole::Ghost || curve.isScattered || curve.points.size() < 2 ||
            curve.pane != plot.paneAt(pixel)) {
            continue;
        }
        const MeasuredCurve measured(curve, plot);
        const double place = measured.parameterNear(pixel, figure.xIsTime);
        // A result wins over an answer that lies on it.
        const double distance = measured.distanceOf(measured.stretch(place, place).front(), pixel) +
                                (curve.role == CurveRole::Result ? 0 : 3);
        if (distance < nearest) {
            nearest = distance;
            found = {i, place, place};
        }
    }
    return found;
}

void extendTo(Measurement& measurement, const Figure& figure, const Plot& plot, Vec2 pixel) {
    if (measurement.curve < figure.curves.size() && !figure.curves[measurement.curve].points.empty()) {
        measurement.to = MeasuredCurve(figure.curves[measurement.curve], plot).parameterNear(pixel, figure.xIsTime);
    }
}

Callout calloutOf(const Measurement& measurement, const Figure& figure, const Plot& plot) {
    const Measured measured = measure(measurement, figure, plot);
    if (measured.curve == nullptr) {
        return {};
    }
    const Vec2 first = measured.points.front();
    const Vec2 last = measured.points.back();
    const auto along = [&](double x) { return figure.amount(x, figure.x.unit, 4); };
    Callout callout{.points = {plot.pixelOf(measured.curve->pane, first), plot.pixelOf(measured.curve->pane, last)}};
    const Rect& pane = plot.panes[measured.curve->pane];
    const Rect ends = boundsOf(callout.points);
    // In the corner that is farthest from what is measured.
    callout.anchor = {ends.centre().x < pane.centre().x ? pane.right() + 12 : pane.left() - 12,
                      ends.centre().y < pane.centre().y ? pane.bottom() - pane.height() / 4
                                                        : pane.top() + pane.height() / 4};
    const bool isTangent = measured.points.size() == 1;
    callout.lines = {
        {nameOf(*measured.curve),
         isTangent ? say("at {place}", along(first.x)) : say("{start} to {end}", along(first.x), along(last.x)),
         plot.colourOf(*measured.curve)},
        {isTangent ? say("Value") : say("Change"),
         figure.amount(isTangent ? first.y : last.y - first.y, figure.y.unit, 4)},
        slopeLine(measured, figure, isTangent)};
    double area = 0;
    for (std::size_t i = 1; i < measured.points.size(); ++i) {
        area +=
            (measured.points[i].x - measured.points[i - 1].x) * (measured.points[i].y + measured.points[i - 1].y) / 2;
    }
    if (!isTangent) {
        callout.lines.push_back(
            {say("Area"), std::isfinite(area) ? figure.amount(area, unitOfBoth(figure, 1), 4) : say("none")});
    }
    return callout;
}

void drawMeasurement(Drawing& drawing, const Measurement& measurement, const Figure& figure, const Plot& plot) {
    const Measured measured = measure(measurement, figure, plot);
    if (measured.curve == nullptr) {
        return;
    }
    const int pane = measured.curve->pane;
    const Rect& box = plot.panes[pane];
    const double zero = plot.y.logarithmic ? box.bottom() : plot.pixelOf(pane, {measured.from.x, 0}).y;
    Polyline outline;
    for (const Vec2 point : measured.points) {
        if (const Vec2 pixel = plot.pixelOf(pane, point); isFinite(pixel)) {
            outline.push_back(heldWithin(pixel, box));
        }
    }
    if (outline.size() > 1) {
        outline = simplifyLine(outline, 0.3);
        outline.push_back(heldWithin({outline.back().x, zero}, box));
        outline.push_back(heldWithin({outline.front().x, zero}, box));
        drawing.add(Drawing::Area{{outline}, {}, withAlpha(plot.theme.accent, 0.2), true});
    }
    std::array chord{plot.pixelOf(pane, measured.from), plot.pixelOf(pane, measured.to)};
    if (measured.points.size() == 1) {
        const Vec2 reach = (chord[1] - chord[0]) * (box.width() / 5 / Line{chord[0], chord[1]}.length());
        const Vec2 touch = plot.pixelOf(pane, measured.points.front());
        chord = {touch - reach, touch + reach};
    }
    for (const Polyline& piece : clipLine(chord, box)) {
        drawing.add(Drawing::Path{piece, {plot.theme.text, plot.theme.lineWidth(1.5)}});
    }
}

} // namespace impetus::view
