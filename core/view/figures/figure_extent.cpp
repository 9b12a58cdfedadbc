#include "core/view/figures/figure_extent.h"

#include "core/view/figures/axis_scale.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>

namespace impetus::view {
namespace {

/// The coordinates that some points reach along one axis.
class Reach {
public:
    Reach(const Axis& axis, double Vec2::*part) : m_logarithmic(axis.logarithmic), m_part(part) {}

    void add(std::span<const Vec2> points) {
        for (const Vec2& point : points) {
            const double value = (point.*m_part);
            if (std::isfinite(value) && (value > 0 || !m_logarithmic)) {
                m_values = {std::min(m_values.low, value), std::max(m_values.high, value)};
            }
        }
    }
    bool empty() const { return m_values.low > m_values.high; }
    Interval range() const {
        return empty()
                   ? Interval{0, 1}
                   : Interval{coordinateOf(m_values.low, m_logarithmic), coordinateOf(m_values.high, m_logarithmic)};
    }

private:
    bool m_logarithmic;
    double Vec2::*m_part;
    Interval m_values{std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};
};

Interval withZeroAndLeastSpan(Interval range, const Axis& axis) {
    if (axis.includesZero && !axis.logarithmic) {
        range = {std::min(range.low, 0.0), std::max(range.high, 0.0)};
    }
    const double missing = axis.leastSpan - range.span();
    if (missing <= 0) {
        return range;
    }
    // What keeps one sign is given no room on the other side of zero.
    const double below = range.low >= 0 && range.high > 0 ? std::min(missing / 2, range.low) : missing / 2;
    return {range.low - below, range.high + missing - below};
}

/// Widens `steady` towards `all` by at most twice its own span.
Interval withRoomToLeave(Interval steady, Interval all, bool logarithmic) {
    double room = 2 * steady.span();
    if (logarithmic) {
        room = std::max(room, 3.0);
    } else if (room == 0) {
        room = steady.high == 0 ? 1 : 2 * std::abs(steady.high);
    }
    const double below = std::clamp(steady.low - all.low, 0.0, room);
    const double above = std::clamp(all.high - steady.high, 0.0, room);
    const double share = below + above > room ? room / (below + above) : 1;
    return {steady.low - share * below, steady.high + share * above};
}

Interval extentAlong(const Figure& figure, const Axis& axis, double Vec2::*part) {
    if (axis.range) {
        return *axis.range;
    }
    Reach steady(axis, part);
    Reach runaway(axis, part);
    for (const double end : axis.atLeast ? std::vector{axis.atLeast->low, axis.atLeast->high} : std::vector<double>()) {
        const double value = axis.logarithmic ? std::pow(10.0, end) : end;
        steady.add(std::array{Vec2{value, value}});
    }
    for (const Curve& curve : figure.curves) {
        Reach& reach = curve.runaway ? runaway : steady;
        reach.add(curve.points);
        for (std::size_t i = 0; i < curve.errors.size(); ++i) {
            reach.add(std::array{curve.points[i] - curve.errors[i], curve.points[i] + curve.errors[i]});
        }
    }
    for (const Layer& layer : figure.layers) {
        Reach& reach = layer.runaway ? runaway : steady;
        reach.add(layer.lower);
        reach.add(layer.upper);
    }
    if (runaway.empty()) {
        return withZeroAndLeastSpan(steady.range(), axis);
    }
    // With nothing steady to go by, the runaways' first steps set the scale.
    const std::size_t firstPoints = steady.empty() || steady.range().span() == 0 ? 3 : 1;
    for (const Curve& curve : figure.curves) {
        steady.add(
            std::span(curve.points).first(std::min(std::max(firstPoints, curve.steadyPoints), curve.points.size())));
    }
    if (steady.empty()) {
        return runaway.range();
    }
    return withRoomToLeave(withZeroAndLeastSpan(steady.range(), axis), runaway.range(), axis.logarithmic);
}

} // namespace

Zoom extentOf(const Figure& figure) {
    return {extentAlong(figure, figure.x, &Vec2::x), extentAlong(figure, figure.y, &Vec2::y)};
}

} // namespace impetus::view
