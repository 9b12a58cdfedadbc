#include "core/simulation/untangle.h"

#include "core/constraints/separation.h"
#include "core/simulation/island_finder.h"

#include <numeric>

namespace impetus {

std::vector<BodyState> untangled(const Model& model) {
    constexpr int mostRounds = 60;
    constexpr std::size_t mostPoints = 400'000;

    World world(model.bodies(), model.colliders(), model.joints(), model.lane());
    std::vector<int> everyJoint(model.joints().size());
    std::iota(everyJoint.begin(), everyJoint.end(), 0);
    JointSet joints(world);
    joints.select(everyJoint, model.firstFrame().controls.motors);

    std::vector<double> reaches;
    for (const Collider& collider : model.colliders()) {
        reaches.push_back(collider.fixed ? 0 : collider.innerRadius / 2);
    }
    IslandFinder finder(model);
    Separation separation(world);
    std::vector<Pair> pairs;
    std::vector<ContactPoint> points;
    std::size_t pointsSolved = 0;
    for (int round = 0; round < mostRounds && pointsSolved < mostPoints; ++round) {
        finder.findPairs(world.poses, reaches, pairs);
        findPoints(world, pairs, {}, exactLedge, points);
        pointsSolved += points.size();
        if (!separation.separate(model.bodies().moving, joints, points, {.slop = 0, .sweeps = 30})) {
            break;
        }
    }
    world.bodies.pop_back();
    return world.bodies;
}

} // namespace impetus
