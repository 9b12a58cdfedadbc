#include "core/collision/collider.h"

#include "core/tracks/curve.h"

namespace impetus {

Collider::Collider(const Body& body)
    : collides(isSolid(body)), fixed(body.fixed), sticky(body.sticky), isPlane(body.shape.type == ShapeType::Plane),
      outerRadius(impetus::outerRadius(body.shape)), innerRadius(impetus::innerRadius(body.shape)),
      corners(cornersOf(body.shape)), seams(corners.size(), -1), material(materialOf(body)) {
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
    innerRadius = surfaceBounds ? INFINITY : innerRadius;
}

} // namespace impetus
