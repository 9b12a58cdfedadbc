#pragma once

#include "core/view/plots/panel.h"
#include "core/view/plots/plot.h"

#include <span>

namespace impetus::view {

struct StackOptions {
    Rect area;
    /// With the series of the whole board.
    Inks inks;
    /// The height of a row above each chart that is kept for controls, in place of its title.
    double controls = 0;
    /// Whether it may run past the area's bottom, rather than shrink its panes to slits.
    bool scrolls = false;
    /// How far down its first pane begins, at least.
    double leastHead = 0;
    bool writesMarks = true;
};

struct PlacedAxes {
    Rect cell;
    /// From the cell's corner.
    PlotAxes axes;
};

/// Charts one above the other, with their axes in line. Of those that share an x axis, only the lowest labels it.
std::vector<PlacedAxes> stackOf(std::span<const Panel> panels, const StackOptions& options);

} // namespace impetus::view
