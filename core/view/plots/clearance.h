#pragma once

#include "core/view/plots/plot.h"

namespace impetus::view {

/// Which parts of a plot are still empty, to within a few pixels.
class Clearance {
public:
    explicit Clearance(const Plot& plot);

    bool isClear(const Rect& box) const;
    bool isClear(const Polyline& line) const;
    void take(const Rect& box);
    void take(const Polyline& line, double width = 0);

private:
    /// Those of the grid, row by row, that a box touches.
    template <class Visit>
    void forEachCellOf(const Rect& box, Visit visit) const;

    double m_cell;
    int m_columns;
    int m_rows;
    std::vector<bool> m_taken;
};

} // namespace impetus::view
