#pragma once

#include "core/view/plots/panel.h"
#include "core/view/plots/plot.h"

#include <span>

namespace impetus::view {

/// One key for each thing that any of the charts shows. `writesMarks` is as in PlotAxes.
std::vector<LegendKey> keysOf(std::span<const Panel> panels, Inks inks, bool writesMarks);

struct Legend {
    /// From the origin, in as few rows as fit the width, or else in one column.
    Legend(std::vector<LegendKey> samples, const Theme& theme, double typeSize, double width, bool inOneColumn = false);
    Legend() = default;

    std::vector<LegendKey> keys;
    std::vector<Caption> labels;
    Rect box;
    int rows = 0;

    void moveTo(Vec2 corner);
};

void drawKey(Drawing& drawing, const LegendKey& key, const Inks& inks);

} // namespace impetus::view
