#pragma once

#include <impetus/vec2.h>

namespace impetus {

/// Where a body's centre of mass is, and how the body moves. SI units and radians.
struct BodyState {
    Vec2 position;
    double angle = 0;
    Vec2 velocity;
    double spin = 0;

    bool operator==(const BodyState&) const = default;
};

} // namespace impetus
