#pragma once

#include "core/view/plots/plot.h"

// How each part of a figure looks, shared by the curves and their legend.
namespace impetus::view {

Colour colourOfShade(int shade, const Theme& theme);

void drawLaneMarker(Drawing& drawing, int hue, Vec2 place, double size, const Colour& colour, const Theme& theme);
void drawMark(Drawing& drawing, const PlacedMark& mark, const Theme& theme);
} // namespace impetus::view
