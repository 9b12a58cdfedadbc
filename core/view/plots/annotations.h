#pragma once

#include "core/view/plots/plot.h"

namespace impetus::view {

/// The margin that a figure's end values need at the right of each pane. 0 if it has none.
double endValuesWidth(const Figure& figure, const PlotAxes& axes);

/// Adds the end values, the curves' endings and the guides to their slopes, all clear of the curves and of each other.
/// The plot has all its traces.
void annotate(Plot& plot, const Figure& figure);

} // namespace impetus::view
