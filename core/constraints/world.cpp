#include "core/constraints/world.h"

#include "core/collision/seams.h"
#include "core/numerics/outcome.h"

namespace impetus {

World::World(const Scene& scene, FrictionModel frictionModel)
    : table(scene.bodies), friction(frictionModel), colliders(scene.bodies.begin(), scene.bodies.end()) {
    for (const Joint& joint : scene.joints) {
        const JointLaw& law = *joints.emplace_back(makeJoint(joint, table));
        m_joinedPairs.push_back(pairOf(law.a, law.b));
    }
    std::ranges::sort(m_joinedPairs);

    colliders.emplace_back();
    std::vector<int> fixed;
    std::vector<BoundingBox> boxes;
    for (int body = 0; body < std::ssize(colliders); ++body) {
        boxes.push_back(boundsOf(startingPoses.emplace_back(colliders[body], table.starts[body])));
        if (colliders[body].collides) {
            (table.moves(body) ? solids : fixed).push_back(body);
        }
    }
    scenery.reset(fixed, boxes);
    canCollide = !solids.empty() && solids.size() + fixed.size() > 1;
    try {
        markSeams(canCollide ? std::span(colliders) : std::span<Collider>(), table.starts);
    } catch (const StepFailure&) {
        // So many fixed bodies overlap that they cannot be a floor of tiles.
        return;
    }
}

bool World::mayTouch(int a, int b) const {
    return a != b && colliders[a].collides && colliders[b].collides && (table.moves(a) || table.moves(b)) &&
           !std::ranges::binary_search(m_joinedPairs, pairOf(a, b));
}

} // namespace impetus
