#pragma once

#include "core/view/plots/plot.h"

namespace impetus::view {

/// The labels of the marks that are to be written, above the panes, where they hide no curve. None if one has no room.
std::optional<std::vector<Caption>> writtenMarksOf(const PlotAxes& axes, const Figure& figure);

/// Of marks that would overlap one is drawn: a budget hit before any other, and in no lane's colour if they differ.
void addMarks(Plot& plot, const Figure& figure);

} // namespace impetus::view
