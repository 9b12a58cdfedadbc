#pragma once

#include "core/view/plots/callout.h"

namespace impetus::view {

/// A stretch of one curve, to read a slope and an area from. Its ends are times, or for a curve that has none, counts
/// of its points; so it outlasts a change of the scene.
struct Measurement {
    std::size_t curve = 0;
    double from = 0;
    double to = 0;
};

/// A stretch of no length, on the curve that passes nearest to a pixel. Empty if there is no curve to measure.
std::optional<Measurement> measurementAt(const Figure& figure, const Plot& plot, Vec2 pixel);
/// Moves its second end to the point that is nearest to a pixel.
void extendTo(Measurement& measurement, const Figure& figure, const Plot& plot, Vec2 pixel);

/// The changes, the chord's slope and the area under the curve; or, with no length, the tangent's slope.
Callout calloutOf(const Measurement& measurement, const Figure& figure, const Plot& plot);
/// The shaded area, and the chord or the tangent.
void drawMeasurement(Drawing& drawing, const Measurement& measurement, const Figure& figure, const Plot& plot);

} // namespace impetus::view
