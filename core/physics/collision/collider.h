#pragma once

#include "core/base/numerics/tolerances.h"
#include "core/scene/tracks/curve.h"
#include "core/scene/types/bounding_box.h"
#include "core/scene/types/geometry.h"

#include <impetus/body_state.h>

#include <memory>
#include <optional>
#include <span>

namespace impetus::physics {

/// A body's shape as collisions need it: a disc, a convex polygon about its centre of mass, or a track. A plane is a
/// polygon with one endless edge, and a point is a disc of no radius.
struct Collider {
    Collider() = default;
    explicit Collider(const Body& body);

    bool isDisc() const { return corners.empty() && !track; }
    /// The most that turning by one radian moves its outline. A disc's stays as it is.
    double turningRadius() const { return isDisc() ? 0 : outerRadius; }
    double outlineSpeed(const BodyState& state) const {
        return length(state.velocity) + turningRadius() * std::abs(state.spin);
    }

    bool collides = false;
    bool fixed = true;
    bool sticky = false;
    bool isPlane = false;
    bool isPoint = false;
    /// Of a disc's outline.
    double radius = 0;
    /// These set the scale of tolerances and steps. A point that collides borrows them: see sizeOfPoints().
    double outerRadius = 0;
    double innerRadius = 0;
    /// Counter-clockwise. Edge i runs from corner i to the next, and has outward normal i.
    std::vector<Vec2> corners;
    std::vector<Vec2> normals;
    /// For each corner, the edge whose surface another fixed body carries on past it, or -1. That corner is a seam.
    std::vector<int> seams;
    std::shared_ptr<const TrackCurve> track;
    /// Of a plane or a track, in the world.
    std::optional<BoundingBox> surfaceBounds;
    /// The body's own coefficients.
    OwnMaterial material;
    /// Of a belt, clockwise.
    double surfaceSpeed = 0;
};

/// The size that stands in for a point's own, which is small beside the solids that it can meet.
double sizeOfPoints(const Scene& scene, std::span<const Collider> colliders);

/// Fills in Collider::seams, so that a floor of tiles is as smooth as one slab.
void markSeams(std::span<Collider> colliders, std::span<const BodyState> states);

/// A collider at one place in the world.
struct Pose {
    Pose() = default;
    Pose(const Collider& collider, const BodyState& state) : shape(&collider), position(state.position) {
        if (!collider.isDisc()) {
            axis = {std::cos(state.angle), std::sin(state.angle)};
        }
    }

    /// These turn a vector and do not move it. A disc's frame stays upright, since it looks the same at any angle.
    Vec2 toWorld(Vec2 v) const { return v.x * axis + v.y * perp(axis); }
    Vec2 toLocal(Vec2 v) const { return {dot(axis, v), cross(axis, v)}; }

    const Collider* shape = nullptr;
    Vec2 position;
    Vec2 axis{1, 0};
};

/// Over the edge that a point is farthest outside. Negative inside.
inline double heightOver(const Pose& polygon, Vec2 point) {
    const Vec2 local = polygon.toLocal(point - polygon.position);
    double height = -INFINITY;
    for (std::size_t edge = 0; edge < polygon.shape->corners.size(); ++edge) {
        height = std::max(height, dot(polygon.shape->normals[edge], local - polygon.shape->corners[edge]));
    }
    return height;
}

inline BoundingBox boundsOf(const Pose& pose) {
    if (pose.shape->surfaceBounds) {
        return *pose.shape->surfaceBounds;
    }

    BoundingBox bounds{pose.position, pose.position};
    for (const Vec2 corner : pose.shape->corners) {
        bounds.add(pose.position + pose.toWorld(corner));
    }
    return pose.shape->isDisc() ? bounds.widened(pose.shape->radius) : bounds;
}

/// Whether a fixed body may reach into a box that overlaps its bounds. A plane or a track fills little of those.
inline bool mayReach(const Pose& fixed, const BoundingBox& box) {
    if (fixed.shape->isPlane) {
        const Vec2 up = perp(fixed.axis);
        const Vec2 lowest{up.x > 0 ? box.low.x : box.high.x, up.y > 0 ? box.low.y : box.high.y};
        return dot(up, lowest - fixed.position) <= 0;
    }
    return !fixed.shape->track || fixed.shape->track->reaches(box);
}

} // namespace impetus::physics
