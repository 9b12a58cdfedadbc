#pragma once

#include "core/view/plots/panel.h"
#include "core/view/plots/plot.h"

namespace impetus::view {

/// Chooses both scales, for panes of this size.
void fitScales(PlotAxes& axes, const Panel& panel, Vec2 pane);

/// Between an axis and its numbers.
inline double tickRoom(const Font& font) {
    return 0.4 * font.pixels;
}

double widestLabel(const AxisScale& scale, const Font& font);

/// How far the numbers of a horizontal axis reach beyond its left and its right end.
std::pair<double, double> overhangsOf(const AxisScale& scale, double width, const Font& font);

/// Writes the numbers under a pane, at its left, or both.
void labelTicks(PlotAxes& axes, const Rect& pane, bool ofX, bool ofY);

/// An upright axis's title, with no place yet. It takes more lines, and then smaller type, since its unit or factor
/// must never be cut off.
Caption turnedTitle(const std::string& title, double length, const Theme& theme);

} // namespace impetus::view
