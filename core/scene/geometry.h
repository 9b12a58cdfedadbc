#pragma once

#include "core/scene/traits.h"

#include <span>

namespace impetus {

/// Positive for a counter-clockwise polygon.
double signedArea(std::span<const Vec2> vertices);
Vec2 centroid(std::span<const Vec2> vertices);

/// The corners of a box or polygon about its centre of mass, counter-clockwise. Empty for other shapes.
std::vector<Vec2> cornersOf(const Shape& shape);

/// The distance from the centre of mass to the farthest point. Zero for a plane or a track.
double outerRadius(const Shape& shape);
/// The distance from the centre of mass to the nearest edge.
double innerRadius(const Shape& shape);

/// The body's own moment of inertia, or that of the uniform shape. Zero for a point.
double inertiaOf(const Body& body);

/// Where a point of the body's frame starts out in the world.
Vec2 startingPoint(const Body& body, Vec2 anchor);

/// The coefficients that hold between two bodies.
struct Material {
    double kineticFriction = 0;
    double staticFriction = 0;
    double restitution = 0;
    double rollingFriction = 0;
};
Material materialOf(const Body& body);

inline Material materialBetween(const Material& a, const Material& b) {
    return {std::sqrt(a.kineticFriction * b.kineticFriction), std::sqrt(a.staticFriction * b.staticFriction),
            a.restitution > b.restitution ? a.restitution : b.restitution,
            std::sqrt(a.rollingFriction * b.rollingFriction)};
}

inline Material materialBetween(const Body& a, const Body& b) {
    return materialBetween(materialOf(a), materialOf(b));
}

} // namespace impetus
