#pragma once

#include "core/view/plots/plot.h"

namespace impetus::view {

/// Puts a figure's curves, layers, regions and marks on axes that were made for it. Any thread may call it.
Plot plotOf(const PlotAxes& axes, const Figure& figure);

/// Where a curve's line is at a time, in the figure's values. Empty outside its times.
std::optional<Vec2> pointAt(const Curve& curve, double time, const Plot& plot);

} // namespace impetus::view
