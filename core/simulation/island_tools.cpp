#include "core/simulation/island_tools.h"

#include "core/collision/sweep.h"

namespace impetus {

IslandTools::IslandTools(const Model& lane, std::stop_token stop)
    : model(lane), world(model.bodies(), model.colliders(), model.joints(), model.lane()), joints(world),
      free(model, std::move(stop)), impacts(world), separation(world), accelerations(model.bodies()),
      travel(model.colliders().size()), m_support(world) {}

void IslandTools::select(const Island& chosen, const Controls& controls) {
    island = &chosen;
    free.system.select(chosen.bodies, chosen.forces);
    joints.select(chosen.joints, controls.motors);
}

void IslandTools::load(const Knot& knot) {
    for (std::size_t i = 0; i < knot.bodies.size(); ++i) {
        world.bodies[island->bodies[i]] = knot.bodies[i];
    }
    if (!island->pairs.empty()) {
        world.place(island->bodies);
    }
}

void IslandTools::save(Knot& knot) const {
    knot.bodies.resize(island->bodies.size());
    for (std::size_t i = 0; i < knot.bodies.size(); ++i) {
        knot.bodies[i] = world.bodies[island->bodies[i]];
    }
}

void IslandTools::findAccelerations(double elapsed) {
    free.system.appliedAccelerations(startTime + elapsed, world.bodies, accelerations);
}

void IslandTools::findSupport(IslandState& state, int sweeps, double urgency) {
    findAccelerations(state.elapsed);
    m_support.solve(island->bodies, accelerations, joints, state.points, state.loads, sweeps, urgency);
    listContacts(world, state.points, state.contacts);
}

void IslandTools::noteTravel(const Knot& from, double duration) {
    for (std::size_t i = 0; i < from.bodies.size(); ++i) {
        const int body = island->bodies[i];
        travel[body] += Path{from.bodies[i], world.bodies[body], duration}.travel(world.colliders[body]);
    }
}

} // namespace impetus
