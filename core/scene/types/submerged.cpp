#include "core/scene/types/submerged.h"

#include "core/scene/types/geometry.h"
#include "core/scene/types/traits.h"

#include <numbers>

namespace impetus::scene {

Hull::Hull(const Shape& shape) : radius(outerRadius(shape)), corners(cornersOf(shape)) {
    area = traitsOf(shape.type).isRound ? std::numbers::pi * radius * radius : signedArea(corners);
}

Submerged Hull::under(double waterline, double angle) const {
    if (std::abs(waterline) >= radius) {
        return {waterline > 0 ? area : 0};
    }
    if (corners.empty()) {
        const double half = std::sqrt((radius - waterline) * (radius + waterline));
        return {radius * radius * std::atan2(half, -waterline) + waterline * half,
                {0, -2 * half * half * half / 3},
                -half,
                half};
    }
    // A fan of triangles from a point of the waterline, so that the waterline itself adds none.
    const Vec2 apex{0, waterline};
    const Vec2 turn = rotated({1, 0}, angle);
    const auto placeOf = [&](Vec2 corner) { return corner.x * turn + corner.y * perp(turn) - apex; };
    Submerged part;
    Vec2 last = placeOf(corners.back());
    for (const Vec2 corner : corners) {
        Vec2 from = last;
        Vec2 to = last = placeOf(corner);
        if (from.y >= 0 && to.y >= 0) {
            continue;
        }
        if (from.y >= 0 || to.y >= 0) {
            // Counter-clockwise, the outline goes under on the left.
            const bool goesUnder = from.y >= 0;
            const double x = std::lerp(from.x, to.x, from.y / (from.y - to.y));
            (goesUnder ? from : to) = {x, 0};
            (goesUnder ? part.left : part.right) = x;
        }
        part.area += cross(from, to) / 2;
        part.moment += cross(from, to) / 2 * (apex + (from + to) / 3);
    }
    return part;
}

} // namespace impetus::scene
