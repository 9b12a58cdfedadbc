#pragma once

#include "core/scene/geometry.h"

#include <impetus/body_state.h>

namespace impetus {

/// A body's shape as collisions need it: a disc, or a convex polygon about its centre of mass.
struct Collider {
    Collider() = default;
    explicit Collider(const Body& body);

    bool isDisc() const { return corners.empty(); }
    /// The most that turning by one radian moves its outline. A disc's stays as it is.
    double turningRadius() const { return isDisc() ? 0 : outerRadius; }
    double outlineSpeed(const BodyState& state) const {
        return length(state.velocity) + turningRadius() * std::abs(state.spin);
    }

    bool collides = false;
    bool fixed = true;
    double outerRadius = 0;
    double innerRadius = 0;
    /// Counter-clockwise. Edge i runs from corner i to the next, and has outward normal i.
    std::vector<Vec2> corners;
    std::vector<Vec2> normals;
    /// For each corner, the edge whose surface another fixed body carries on past it, or -1. That corner is a seam.
    std::vector<int> seams;
    /// The body's own coefficients.
    Material material;
};

} // namespace impetus
