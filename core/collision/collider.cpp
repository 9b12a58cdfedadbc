#include "core/collision/collider.h"

namespace impetus {

Collider::Collider(const Body& body)
    : collides(isSolid(body)), fixed(body.fixed), outerRadius(impetus::outerRadius(body.shape)),
      innerRadius(impetus::innerRadius(body.shape)), corners(cornersOf(body.shape)), seams(corners.size(), -1),
      material(materialOf(body)) {
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 edge = corners[(i + 1) % corners.size()] - corners[i];
        normals.push_back(-perp(edge) / length(edge));
    }
}

} // namespace impetus
