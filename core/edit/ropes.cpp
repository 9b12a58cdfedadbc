#include "core/edit/ropes.h"

#include "core/edit/links.h"
#include "core/scene/types/rope_course.h"
#include "core/scene/types/traits.h"

#include <algorithm>

namespace impetus::edit {

bool isPulley(const Scene& scene, std::size_t body) {
    const Body& disc = scene.bodies[body];
    const auto isAxle = [&](const Joint& joint) {
        return joint.type == JointType::Pin && joint.ends.a == disc.name && joint.ends.anchorA == Vec2();
    };
    return traitsOf(disc.shape.type).isRound && (disc.fixed || std::ranges::any_of(scene.joints, isAxle));
}

std::optional<Joint> ropeThrough(const Scene& scene, std::span<const Attachment> places) {
    const auto bodyAt = [&](const Attachment& place) { return place.body ? &scene.bodies[*place.body] : nullptr; };
    const auto centreOf = [&](std::size_t i) { return places[i].body ? bodyAt(places[i])->position : places[i].point; };
    const std::size_t last = places.size() - 1;
    Joint rope{.type = JointType::Rope};
    for (std::size_t i = 0; i <= last; ++i) {
        const Body* body = bodyAt(places[i]);
        const bool isEnd = i == 0 || i == last;
        const Vec2 onward = centreOf(i == 0 ? 1 : last - 1) - centreOf(i);
        const Vec2 out = places[i].point - centreOf(i);
        const bool isLoose = isEnd && body != nullptr && !body->fixed && traitsOf(body->shape.type).isRound;
        const bool isTangent = isLoose && length(out) > 0.7 * body->shape.radius &&
                               std::abs(dot(out, onward)) < 0.5 * length(out) * length(onward);
        const bool isWound = isTangent || (isLoose && isPulley(scene, *places[i].body));
        if (isEnd) {
            (i == 0 ? rope.ends.a : rope.ends.b) = body != nullptr ? body->name : "";
            (i == 0 ? rope.ends.anchorA : rope.ends.anchorB) = isWound ? Vec2() : anchorAt(body, places[i].point);
        }
        if (isWound) {
            // It leaves on the side that was clicked, or else on that of its neighbour.
            const bool leavesClockwise = isTangent ? cross(out, onward) < 0 : onward.x > 0;
            rope.over.push_back({{}, body->name, leavesClockwise == (i == 0)});
        } else if (!isEnd && body != nullptr) {
            rope.over.push_back(
                {{}, body->name, cross(centreOf(i) - centreOf(i - 1), centreOf(i + 1) - centreOf(i)) < 0});
        } else if (!isEnd) {
            rope.over.push_back({places[i].point});
        }
    }
    const auto moves = [&](const Attachment& place) { return place.body && !bodyAt(place)->fixed; };
    if (rope.ends.a == rope.ends.b || std::ranges::none_of(places, moves)) {
        return std::nullopt;
    }
    if (!moves(places.front()) && places.back().body) {
        reverseRope(rope);
    }
    return rope;
}

void reverseRope(Joint& rope) {
    rope.ends = {rope.ends.b, rope.ends.a, rope.ends.anchorB, rope.ends.anchorA};
    std::ranges::reverse(rope.over);
    for (Guide& guide : rope.over) {
        guide.clockwise = guide.disc.empty() || !guide.clockwise;
    }
}

void hangPlumb(Scene& scene, const Joint& rope, double reach) {
    const std::vector<RopeNode> nodes = RopeCourse(rope, scene).way.nodes;
    const auto centreOf = [&](const RopeNode& node) {
        return node.body < 0 ? node.anchor
                             : node.centreIn({scene.bodies[node.body].position, scene.bodies[node.body].angle});
    };
    for (const bool isFirst : {true, false}) {
        const RopeNode& end = isFirst ? nodes.front() : nodes.back();
        const RopeNode& guide = isFirst ? nodes[1] : nodes[nodes.size() - 2];
        if (rope.over.empty() || end.body < 0 || end.radius != 0) {
            continue;
        }
        const std::string& name = scene.bodies[end.body].name;
        const auto holds = [&](const Joint& joint) {
            return &joint != &rope && (joint.ends.a == name || joint.ends.b == name);
        };
        const Vec2 off = centreOf(guide) + Vec2{isFirst ? guide.radius : -guide.radius, 0} - centreOf(end);
        if (std::abs(off.x) <= reach && off.y > std::abs(guide.radius) + reach &&
            std::ranges::none_of(scene.joints, holds)) {
            scene.bodies[end.body].position.x += off.x;
        }
    }
}

std::vector<Vec2> lineOfRope(const Scene& scene, const Joint& rope) {
    return RopeCourse(rope, scene).lineAt([&](int body) {
        return BodyState{scene.bodies[body].position, scene.bodies[body].angle};
    });
}

} // namespace impetus::edit
