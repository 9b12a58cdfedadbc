#pragma once

#include "core/view/stage/canvas.h"
#include "core/view/stage/label_layout.h"
#include "core/view/stage/scenery.h"

namespace impetus::view {

/// In pixels. A small body is drawn large enough to see.
double drawnRadius(const Canvas& canvas, const Scenery::Outline& outline);

/// In pixels, how far a body is drawn from its centre along a unit vector of the world.
double reachOfBody(const Canvas& canvas, const Scenery::Outline& outline, const BodyState& state, Vec2 direction);

/// Ground and walls, hatched along their edges; tracks; and belts, as far as they have run by some time.
void drawFixedBodies(const Canvas& canvas, const Scenery& scenery, double time = 0);
/// It goes over the bodies, and tints what is under it.
void drawWater(const Canvas& canvas, const Scenery& scenery, const Frame& frame);

struct BodyLook {
    Colour colour;
    /// Less than 1 lets other lanes, or earlier exposures, show through.
    double fillOpacity = 1;
    /// Drawn in a deeper tint, if there are others to tell it from.
    int chosen = -1;
    /// Where colour tells several lanes apart, a body with a colour of its own keeps an outline in its lane's.
    bool showsLane = false;
};
void drawMovingBodies(const Canvas& canvas, const Scenery& scenery, const Frame& frame, const BodyLook& look);

/// The labels that the user gave.
void addBodyLabels(const Canvas& canvas, const Scenery& scenery, const Frame& frame, LabelLayout& labels);

/// A hollow outline: where a body ought to be.
void drawGhost(const Canvas& canvas, const Scenery::Outline& outline, const BodyState& state);

} // namespace impetus::view
