#include "core/physics/simulation/rope_watch.h"

#include "core/base/numerics/disjoint_sets.h"
#include "core/physics/collision/collider.h"
#include "core/scene/types/traits.h"

#include <algorithm>

namespace impetus::physics {

namespace {

/// The part of a leg, in metres from its start, that is inside a shape by more than some depth. It may be empty, or run
/// past the leg's ends.
std::pair<double, double> partInside(const RopeLeg& leg, const Pose& pose, double depth) {
    const Vec2 from = pose.toLocal(leg.from - pose.position);
    const Vec2 way = pose.toLocal(leg.direction);
    const Collider& shape = *pose.shape;
    if (shape.isDisc()) {
        const double squared = std::pow(shape.radius - depth, 2) - std::pow(cross(way, from), 2);
        const double half = squared > 0 ? std::sqrt(squared) : -1;
        return {-dot(from, way) - half, -dot(from, way) + half};
    }
    std::pair<double, double> part{-INFINITY, INFINITY};
    for (std::size_t i = 0; i < shape.corners.size(); ++i) {
        const double height = dot(shape.normals[i], from - shape.corners[i]) + depth;
        if (const double rise = dot(shape.normals[i], way); rise > 0) {
            part.second = std::min(part.second, -height / rise);
        } else if (rise < 0 || height > 0) {
            part.first = std::max(part.first, rise < 0 ? -height / rise : INFINITY);
        }
    }
    return part;
}

/// A rope that starts or ends in a body is only tied there, as to a beam.
bool runsThrough(const RopeLeg& leg, const Pose& pose) {
    const auto [first, last] = partInside(leg, pose, tolerance::ropeCut * pose.shape->innerRadius);
    const auto [entry, exit] = partInside(leg, pose, -tolerance::ropeCut * pose.shape->innerRadius);
    return first < last && entry > 0 && exit < leg.length;
}

/// Which side of a leg a body is on, or 0 unless the whole of it is abreast of the leg.
double sideOfLeg(const RopeLeg& leg, Vec2 centre, double radius) {
    const double along = dot(centre - leg.from, leg.direction);
    const double margin = std::max(radius, tolerance::ropeCut * leg.length);
    return along > margin && along < leg.length - margin ? cross(leg.direction, centre - leg.from) : 0;
}

} // namespace

RopeWatch::RopeWatch(const Model& model) : m_model(model) {
    // Beyond so many pairs, looking would take longer than the step.
    constexpr double mostPairs = 1e6;
    const Scene& scene = model.scene();
    const BodyTable& table = model.bodies();
    for (int body = 0; body < table.world(); ++body) {
        // A fixed point has no round side to catch on, but may be meant as a nail.
        if (const Body& one = scene.bodies[body];
            (isSolid(one) || (one.fixed && one.collides)) && !traitsOf(one.shape.type).isSurface) {
            m_solids.push_back(body);
        }
    }
    const auto isRope = [](const Joint& joint) { return traitsOf(joint.type).isFlexible; };
    const auto ropes = static_cast<double>(std::ranges::count_if(scene.joints, isRope));
    if (ropes == 0 || m_solids.empty() || ropes * static_cast<double>(m_solids.size()) > mostPairs) {
        return;
    }
    DisjointSets joined(table.starts.size());
    for (const auto& law : model.joints()) {
        if (!isRope(scene.joints[law->source]) && law->span == 0 && table.moves(law->a) && table.moves(law->b)) {
            joined.join(law->a, law->b);
        }
    }
    for (std::size_t span = 0; span < model.joints().size(); ++span) {
        const JointLaw& law = *model.joints()[span];
        if (law.sides != JointLaw::Sides::FirstSpan) {
            continue;
        }
        const Joint& joint = scene.joints[law.source];
        const auto indexOf = [&](const std::string& name) { return table.indexOf(name); };
        std::vector<int> groups{joined.groupOf(indexOf(joint.ends.a)), joined.groupOf(indexOf(joint.ends.b))};
        for (const Guide& guide : joint.over) {
            groups.push_back(joined.groupOf(indexOf(guide.disc)));
        }
        Rope rope{law.source, span, RopeCourse(joint, scene.bodies, indexOf)};
        std::ranges::copy_if(m_solids, std::back_inserter(rope.ownBodies),
                             [&](int body) { return std::ranges::count(groups, joined.groupOf(body)) > 0; });
        m_ropes.push_back(std::move(rope));
    }
}

std::optional<Health::RopeCut> RopeWatch::cutBetween(const Frame& before, const Frame& after) const {
    if (m_ropes.empty()) {
        return std::nullopt;
    }
    const std::map<int, RopeWay> waysBefore = ropeWaysIn(before.joints);
    const std::map<int, RopeWay> ways = ropeWaysIn(after.joints);
    for (const auto& [joint, span, course, ownBodies] : m_ropes) {
        if (!(after.joints[span].multipliers[0] > 0)) {
            continue;
        }
        const RopeWay& was = waysBefore.contains(joint) ? waysBefore.at(joint) : course.way;
        const RopeWay& way = ways.contains(joint) ? ways.at(joint) : course.way;
        const bool wasTaut = before.joints[span].multipliers[0] > 0 && was.nodes == way.nodes;
        const std::vector<RopeLeg> earlier = was.legsAt([&](int body) { return before.bodies[body]; });
        const std::vector<RopeLeg> legs = way.legsAt([&](int body) { return after.bodies[body]; });
        for (std::size_t i = 0; i < legs.size(); ++i) {
            const RopeLeg& leg = legs[i];
            for (const int body : m_solids) {
                const Collider& shape = m_model.colliders()[body];
                const Vec2 centre = after.bodies[body].position;
                // Within one long step it may have caught on a disc, gone round it, and left it again.
                const bool isCaught = shape.fixed && traitsOf(m_model.scene().bodies[body].shape.type).isRound &&
                                      m_model.scene().joints[joint].collides;
                const bool hasSwept = wasTaut && !isCaught && dot(leg.direction, earlier[i].direction) > 0 &&
                                      sideOfLeg(leg, centre, shape.outerRadius) *
                                              sideOfLeg(earlier[i], before.bodies[body].position, shape.outerRadius) <
                                          0;
                const bool isNear = isSolid(m_model.scene().bodies[body]) &&
                                    std::abs(cross(leg.direction, centre - leg.from)) < shape.outerRadius;
                if ((hasSwept || (isNear && runsThrough(leg, Pose(shape, after.bodies[body])))) &&
                    !std::ranges::binary_search(ownBodies, body)) {
                    return Health::RopeCut{after.time, joint, body};
                }
            }
        }
    }
    return std::nullopt;
}

} // namespace impetus::physics
