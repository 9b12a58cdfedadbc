#pragma once

#include "ui/charts/plot.h"

namespace impetus {

/// Draws a plot from the painter's origin, with Qt Charts, and so on the GUI thread only. It leaves the background
/// as it is.
void paintPlot(QPainter& painter, const Plot& plot);

/// Dots change with the cursor, so they are drawn apart. One that is off the chart sits on its edge, with its value.
void paintDots(QPainter& painter, const Plot& plot, const std::vector<Dot>& dots);

} // namespace impetus
