#pragma once

#include "core/scene/schema/quantity.h"

#include <impetus/body_state.h>

namespace impetus::physics {

// How quantities are read from a frame.

class Model;
struct Frame;

/// Of a quantity that is not defined by others.
double valueIn(const Model& model, const Frame& frame, const Reading& reading);

/// The net force, or the part of it that comes from the subject's item.
Vec2 forceOn(const Model& model, const Frame& frame, const Subject& of);

/// Of the bodies that move.
BodyState centreOfMassIn(const Model& model, const Frame& frame);
Vec2 centreAccelerationIn(const Model& model, const Frame& frame);

/// Whether a body hangs from a rod or a plain rope, or from a pin away from its centre.
bool isPendulum(const Model& model, int body);

/// From a link's end b to its end a, or from a pendulum's pivot to its centre.
Vec2 swingOffsetOf(const Model& model, const Frame& frame, const Subject& of);

/// Sizes, over one body's contacts and the wire that it is a bead on. All are zero while it touches nothing.
struct ContactSums {
    double normal = 0;
    double friction = 0;
    double staticLimit = 0;
    double kineticLimit = 0;
    /// The largest.
    double slipSpeed = 0;
};

ContactSums contactSumsOf(const Model& model, const Frame& frame, int body);

} // namespace impetus::physics
