#pragma once

#include "core/view/plots/plot.h"

namespace impetus::view {

inline constexpr double cursorMarkerSize = 10;

/// What a pane's dots have to say: that one makes its lane grow, or lies off the chart. It hangs from the box's top.
Caption verdictOf(const PlotAxes& axes, const Figure& figure, int pane, const Rect& box);

/// Where the cursor stands in a pane of a chart against time, held within it.
double cursorX(const Plot& plot, int pane, double time);
/// The line at a time, and a marker where each result is then.
void drawCursor(Drawing& drawing, const Plot& plot, const Figure& figure, double time);

/// Draws what changes with the cursor: a figure's dots and its present curves. A dot that is off the chart sits on its
/// edge.
void drawPresent(Drawing& drawing, const Plot& plot, const Figure& figure);

} // namespace impetus::view
