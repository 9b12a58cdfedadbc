#pragma once

#include "core/analysis/runs/results.h"
#include "core/view/figures/figure.h"

namespace impetus::view {

/// Gives a figure's curves the colours that its palette has for them. Where colour then stands for something other
/// than the lane, each lane gets a pane.
void tellApart(Figure& figure, const Results& results);

/// The curves of a study are of methods, which need not be the lanes.
void tellMethodsApart(Figure& figure);

} // namespace impetus::view
