#pragma once

#include "core/scene/scene.h"

namespace impetus {

/// A body's shape as collisions need it: a disc, or a convex polygon about its centre of mass.
struct Collider {
    Collider() = default;
    explicit Collider(const Body& body);

    bool isDisc() const { return corners.empty(); }

    bool collides = false;
    bool fixed = true;
    double outerRadius = 0;
    double innerRadius = 0;
    /// Counter-clockwise. Edge i runs from corner i to the next, and has outward normal i.
    std::vector<Vec2> corners;
    std::vector<Vec2> normals;
    /// The edges that lie flush against another fixed body, so that nothing can reach them.
    std::vector<bool> hiddenEdges;
};

} // namespace impetus
