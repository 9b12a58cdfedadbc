#pragma once

#include "core/view/figures/figure_extent.h"

#include <algorithm>

namespace impetus::view {

/// One chart of a board. The figure must outlive it.
struct Panel {
    explicit Panel(const Figure& shown) : figure(&shown), extent(extentOf(shown)) {}

    const Figure* figure;
    Zoom extent;
    std::optional<Zoom> zoom;

    int paneCount() const { return std::max(1, static_cast<int>(figure->panes.size())); }
    /// Whether one x axis can serve both, and would but for their zooms.
    bool hasAxisLike(const Panel& other) const;
    bool sharesAxisWith(const Panel& other) const;
    /// Its claim on the height of a column.
    double weight() const;
};

/// How a chart's panes stand in a cell.
struct PaneGrid {
    int columns = 1;
    int rows = 1;
    /// About the side of a pane, less for a shape that does not suit it.
    double merit = 0;
};

/// `em` is the height of the type.
PaneGrid paneGridOf(const Panel& panel, Vec2 cell, double em);

} // namespace impetus::view
