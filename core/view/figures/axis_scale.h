#pragma once

#include "core/view/figures/figure.h"

// A coordinate is a value on a linear axis, and its power of ten on a logarithmic one. Intervals hold coordinates.
namespace impetus::view {

struct Tick {
    /// From 0 at the low end of the axis to 1 at the high end.
    double fraction = 0;
    std::string label;

    bool operator==(const Tick&) const = default;
};

struct AxisScale {
    Interval range;
    bool logarithmic = false;
    std::vector<Tick> ticks;
    /// With the unit, and any factor or offset that the labels leave out: "Energy − 12.5 (10⁻¹⁵ J)".
    std::string title;
    /// Fractions too: the values between those of a logarithmic axis's ticks.
    std::vector<double> minorTicks;

    /// Where a value lies along the axis. NaN if it has no place there; otherwise finite, however far outside.
    double fractionOf(double value) const;
    double coordinateAt(double fraction) const { return range.low + fraction * range.span(); }
    double valueAt(double fraction) const;
    bool operator==(const AxisScale&) const = default;
};

/// Not finite where the value has no place on the axis.
double coordinateOf(double value, bool logarithmic);

/// Whether the ends are far enough apart, in floating point, to have ticks between them.
bool isDrawable(Interval range);

/// The range widened to round numbers and a small margin. It is always drawable.
Interval roundedRange(Interval range, bool logarithmic, int mostTicks);

/// Round ticks for a drawable range.
AxisScale scaleAxis(const Axis& axis, Interval range, int mostTicks);

} // namespace impetus::view
