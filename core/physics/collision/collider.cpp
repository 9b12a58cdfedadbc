#include "core/physics/collision/collider.h"

#include "core/physics/collision/broad_phase.h"

#include <algorithm>

namespace impetus::physics {
namespace {

/// A plane has no size, so this is how far the points are from it, or how far they could slide or fly.
double reachOverPlane(const Scene& scene, const Body& plane) {
    Vec2 gravity;
    for (const SceneForce& force : scene.forces) {
        if (const auto* uniform = std::get_if<Uniform>(&force.law)) {
            gravity += uniform->acceleration;
        }
    }
    const double pull = length(gravity);
    const double time = scene.duration;
    constexpr double briefFall = 1e-4;
    double reach = briefFall * pull * time * time;
    for (const Body& body : scene.bodies) {
        if (canMeet(body, plane) && !isSolid(body)) {
            const double speed = length(body.velocity);
            const double flight = speed < pull * time ? speed / pull : time;
            reach = std::max({reach, length(body.position - plane.position), speed * flight});
        }
    }
    return reach > 0 ? reach : INFINITY;
}

/// A corner is a seam if one of its edges, drawn a little longer, runs on or in the other body. An edge that faces into
/// that body, as the base of a ramp faces the ground, is no surface to carry on.
void markAgainst(Collider& shape, const Pose& own, const Pose& other) {
    // How much longer, as a share of the size.
    constexpr double probe = 1e-2;
    const double size = std::min(shape.innerRadius, other.shape->innerRadius);
    const int count = static_cast<int>(shape.corners.size());
    if (!shape.isPlane) {
        for (int corner = 0; corner < count; ++corner) {
            const auto isCovered = [&](Vec2 direction) {
                const Vec2 beyond = own.position + own.toWorld(shape.corners[corner] + probe * size * direction);
                return heightOver(other, beyond) <= tolerance::seam * size;
            };
            const auto carriesOn = [&](int edge, Vec2 onward) {
                return isCovered(onward) && !isCovered(shape.normals[edge] - onward);
            };
            const int before = (corner + count - 1) % count;
            if (carriesOn(before, perp(shape.normals[before]))) {
                shape.seams[corner] = before;
            } else if (carriesOn(corner, -perp(shape.normals[corner]))) {
                shape.seams[corner] = corner;
            }
        }
    }
}

} // namespace

Collider::Collider(const Body& body)
    : collides(body.collides), fixed(body.fixed), sticky(body.sticky), isPlane(body.shape.type == ShapeType::Plane),
      isPoint(!traitsOf(body.shape.type).hasExtent), radius(traitsOf(body.shape.type).isRound ? body.shape.radius : 0),
      outerRadius(scene::outerRadius(body.shape)), innerRadius(scene::innerRadius(body.shape)),
      corners(cornersOf(body.shape)), seams(corners.size(), -1), material(materialOf(body)),
      surfaceSpeed(body.fixed ? body.surfaceSpeed : 0) {
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 edge = corners[(i + 1) % corners.size()] - corners[i];
        normals.push_back(-perp(edge) / length(edge));
    }
    if (isPlane) {
        corners = {Vec2()};
        normals = {{0, 1}};
        seams = {-1};
        surfaceBounds = BoundingBox().widened(INFINITY);
    } else if (body.shape.type == ShapeType::Track) {
        track = std::make_shared<TrackCurve>(body);
        surfaceBounds = track->bounds();
        outerRadius = std::max(length(surfaceBounds->low - body.position), length(surfaceBounds->high - body.position));
    }
    // The other body sets the scale of a contact with a surface.
    if (surfaceBounds) {
        innerRadius = INFINITY;
    }
}

double sizeOfPoints(const Scene& scene, std::span<const Collider> colliders) {
    constexpr double sizesInReach = 50;
    constexpr double sizesInTrack = 100;
    double size = INFINITY;
    for (std::size_t body = 0; body < scene.bodies.size(); ++body) {
        const Collider& shape = colliders[body];
        if (!isSolid(scene.bodies[body])) {
            continue;
        }
        if (shape.isPlane) {
            size = std::min(size, reachOverPlane(scene, scene.bodies[body]) / sizesInReach);
        } else if (shape.track) {
            size = std::min(size, length(shape.surfaceBounds->high - shape.surfaceBounds->low) / sizesInTrack);
        } else {
            size = std::min(size, shape.innerRadius / 2);
        }
    }
    // Nothing in the scene has a length, so any will do.
    constexpr double anySize = 0.02;
    return std::isinf(size) ? anySize : size;
}

void markSeams(std::span<Collider> colliders, std::span<const BodyState> states) {
    std::vector<int> fixed;
    std::vector<Pose> poses;
    std::vector<BoundingBox> boxes;
    for (int body = 0; body < std::ssize(colliders); ++body) {
        const Collider& shape = colliders[body];
        poses.emplace_back(shape, states[body]);
        boxes.push_back(boundsOf(poses.back()).widened(tolerance::seam * shape.innerRadius));
        if (shape.collides && shape.fixed && !shape.corners.empty()) {
            fixed.push_back(body);
        }
    }
    BroadPhase broadPhase;
    broadPhase.reset(fixed, boxes);
    for (const auto [a, b] : broadPhase.pairs()) {
        markAgainst(colliders[a], poses[a], poses[b]);
        markAgainst(colliders[b], poses[b], poses[a]);
    }
}

} // namespace impetus::physics
