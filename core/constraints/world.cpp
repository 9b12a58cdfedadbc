#include "core/constraints/world.h"

#include <limits>

namespace impetus {

World::World(const BodyTable& bodyTable, std::span<const Collider> shapes, std::span<const JointFrame> frames,
             const Lane& lane)
    : table(bodyTable), colliders(shapes), joints(frames), dt(lane.dt), friction(lane.friction), bodies(table.starts) {
    for (std::size_t body = 0; body < colliders.size(); ++body) {
        poses.emplace_back(colliders[body], bodies[body]);
    }
}

void World::place(std::span<const int> some) {
    for (const int body : some) {
        poses[body] = Pose(colliders[body], bodies[body]);
    }
}

double World::roundOff(int body) const {
    const BodyState& state = bodies[body];
    const double radius = body == table.world() ? 0 : colliders[body].outerRadius;
    return std::numeric_limits<double>::epsilon() *
           (std::abs(state.position.x) + std::abs(state.position.y) + radius * (1 + std::abs(state.angle)));
}

} // namespace impetus
