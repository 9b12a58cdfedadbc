#pragma once

#include "core/analysis/runs/results.h"
#include "core/view/stage/label_layout.h"
#include "core/view/stage/scenery.h"

namespace impetus::view {

struct FreeBodyLook {
    /// What is drawn at full length.
    double fullForce = 0;
    double fullImpulse = 0;
    /// In pixels.
    double fullLength = 50;
    /// Of the words "sticks" and "slips".
    Colour colour;
    bool labelled = true;
    bool netForce = false;
    bool leverArms = false;
    /// The direction of the first component, if forces are resolved.
    std::optional<Vec2> resolvedAlong;
};

/// The forces on a body, the friction cones at its contacts, and the impulses of its latest impacts.
void drawFreeBody(const Canvas& canvas, const LaneResult& lane, const Scenery::Outline& outline, const Frame& frame,
                  int body, const FreeBodyLook& look, LabelLayout& labels);

/// Where an arrow starts that is to run alongside a body, clear of it. Each `place`, 0 or 1, is a track of its own.
Vec2 besideBody(const Canvas& canvas, const Scenery::Outline& outline, const BodyState& state, Vec2 along, int place);

} // namespace impetus::view
