#pragma once

#include "core/scene/geometry.h"

#include <array>

namespace impetus {

/// A closed contact. Its forces act on b; a feels the opposite. In a crowd they are means over the last step.
struct Contact {
    int a = 0;
    int b = 0;
    /// Tells apart the points of one pair, from step to step.
    int feature = 0;
    Vec2 point;
    /// From a to b. The tangent is perp(normal).
    Vec2 normal;
    double normalForce = 0;
    double frictionForce = 0;
    /// The velocity of b's surface past a's, along the tangent.
    double slipSpeed = 0;
    bool sticking = false;
    double kineticFriction = 0;
    double staticFriction = 0;
    /// Of rolling friction.
    double torque = 0;
    /// On a track, the value of s.
    double along = 0;
    /// Rigid statics leaves its forces open, and they are those of equally stiff supports.
    bool isIndeterminate = false;
    /// It is in a crowd, so its forces are means.
    bool isMean = false;

    bool operator==(const Contact&) const = default;
};

/// How one contact's impulse came about, in (normal, tangent) components.
struct ImpulseTrace {
    int a = 0;
    int b = 0;
    Vec2 point;
    bool impact = false;
    /// An impulse p changes the relative velocity by K p.
    std::array<std::array<double, 2>, 2> k{};
    /// The relative velocity u that there would be without this contact's impulse.
    Vec2 velocity;
    /// -K^-1 u, which would cancel all relative motion.
    Vec2 noSlip;
    Vec2 applied;
};

} // namespace impetus
