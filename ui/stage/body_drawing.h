#pragma once

#include "ui/stage/canvas.h"
#include "ui/stage/scenery.h"

namespace impetus {

/// Ground and walls, hatched along their edges.
void drawFixedBodies(const Canvas& canvas, const Scenery& scenery);

struct BodyLook {
    QColor colour;
    /// Less than 1 lets other lanes, or earlier exposures, show through.
    double fillOpacity = 1;
    /// Drawn in a deeper tint, if there are others to tell it from.
    int chosen = -1;
};
void drawMovingBodies(const Canvas& canvas, const Scenery& scenery, const Frame& frame, const BodyLook& look);

/// A hollow outline: where a body ought to be.
void drawGhost(const Canvas& canvas, const Scenery::Outline& outline, const BodyState& state);

} // namespace impetus
