#include "core/physics/constraints/world.h"

#include "core/base/numerics/outcome.h"
#include "core/physics/collision/narrow_phase.h"
#include "core/physics/constraints/contact_point.h"
#include "core/scene/types/traits.h"

#include <algorithm>
#include <array>
#include <limits>

namespace impetus::physics {

World::World(const Scene& scene, FrictionModel frictionModel)
    : table(scene.bodies), friction(frictionModel), colliders(scene.bodies.begin(), scene.bodies.end()),
      m_touchRule(scene) {
    const auto discs = std::make_shared<std::vector<RopeNode>>();
    for (int body = 0; body < std::ssize(scene.bodies); ++body) {
        if (const Body& disc = scene.bodies[body]; disc.fixed && disc.collides && traitsOf(disc.shape.type).isRound) {
            discs->push_back({-1, disc.position, disc.shape.radius, body});
        }
    }
    for (const Joint& joint : scene.joints) {
        if (joint.isCut) {
            keepApartIfOverlapping(joint);
        }
        for (const std::shared_ptr<JointLaw>& law : makeJoint(joint, {scene.bodies, table, colliders, discs})) {
            law->source = static_cast<int>(&joint - scene.joints.data());
            joints.push_back(law);
            startingLoads.push_back({.along = law->follow({table.starts[law->a], table.starts[law->b], NAN})});
        }
    }
    admitPoints(scene);

    colliders.emplace_back();
    std::vector<int> fixed;
    std::vector<BoundingBox> boxes;
    for (int body = 0; body < std::ssize(colliders); ++body) {
        boxes.push_back(boundsOf(startingPoses.emplace_back(colliders[body], table.starts[body])));
        hasBelt = hasBelt || colliders[body].surfaceSpeed != 0;
        hasSticky = hasSticky || colliders[body].sticky;
        if (colliders[body].collides) {
            (table.moves(body) ? solids : fixed).push_back(body);
        }
    }
    scenery.reset(fixed, boxes);
    canCollide = !solids.empty() && solids.size() + fixed.size() > 1;
    try {
        if (canCollide) {
            markSeams(colliders, table.starts);
        }
    } catch (const StepFailure&) {
        // So many fixed bodies overlap that they cannot be a floor of tiles.
        return;
    }
}

void World::keepApartIfOverlapping(const Joint& joint) {
    const auto [a, b] = std::minmax({table.indexOf(joint.ends.a), table.indexOf(joint.ends.b)});
    if (b == table.world() || traitsOf(joint.type).isFlexible) {
        return;
    }
    const Pose first(colliders[a], table.starts[a]);
    const Pose second(colliders[b], table.starts[b]);
    const double size = std::min(colliders[a].innerRadius, colliders[b].innerRadius);
    if (traitsOf(joint.type).followsTrack ||
        (m_touchRule.allows(a, b) && separation(first, second) < -tolerance::slop * size)) {
        m_overlapping.push_back({a, b});
    }
}

void World::admitPoints(const Scene& scene) {
    std::vector<int> points;
    std::array<std::vector<int>, 2> solidsByFixed;
    for (int body = 0; body < std::ssize(scene.bodies); ++body) {
        if (const Collider& shape = colliders[body]; shape.collides) {
            (shape.isPoint ? points : solidsByFixed.at(shape.fixed ? 1 : 0)).push_back(body);
        }
    }
    const double size = points.empty() ? 0 : sizeOfPoints(scene, colliders);
    for (const int point : points) {
        const auto isMet = [&](int solid) { return mayTouch(point, solid); };
        Collider& shape = colliders[point];
        shape.collides = std::ranges::any_of(solidsByFixed[0], isMet) ||
                         (!shape.fixed && std::ranges::any_of(solidsByFixed[1], isMet));
        if (shape.collides) {
            shape.innerRadius = shape.outerRadius = size;
            const double roundOff = std::numeric_limits<double>::epsilon() * length(table.starts[point].position);
            shape.radius = tolerance::gapsInPoint * gapToleranceOf(shape, shape, roundOff);
            hasPoints = true;
        }
    }
}

} // namespace impetus::physics
