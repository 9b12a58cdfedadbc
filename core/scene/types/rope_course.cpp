#include "core/scene/types/rope_course.h"

#include "core/scene/types/geometry.h"

#include <algorithm>
#include <numbers>

namespace impetus::scene {

RopeCourse::RopeCourse(const Joint& rope, std::span<const Body> bodies,
                       const std::function<int(const std::string&)>& indexOf) {
    const auto add = [&](const std::string& name, Vec2 anchor, double sense) {
        if (name.empty()) {
            way.nodes.push_back({-1, anchor});
            return;
        }
        const int index = indexOf(name);
        const Body& body = bodies[index];
        way.nodes.push_back({body.fixed ? -1 : index, body.fixed ? startingPoint(body, anchor) : anchor,
                             sense * body.shape.radius,
                             sense != 0 && body.fixed && body.collides && rope.collides ? index : -1});
    };
    const Ends& ends = rope.ends;
    if (rope.over.empty() || rope.over.front().disc != ends.a) {
        add(ends.a, ends.anchorA, 0);
    }
    for (const Guide& guide : rope.over) {
        add(guide.disc, guide.disc.empty() ? guide.peg : Vec2(), guide.clockwise ? -1 : 1);
    }
    if (rope.over.empty() || ends.b.empty() || rope.over.back().disc != ends.b) {
        add(ends.b, ends.anchorB, 0);
    }

    const RopeWay::StateOf start = [&](int body) { return BodyState{bodies[body].position, bodies[body].angle}; };
    startingLegs = way.legsAt(start);
    for (std::size_t i = 0; i < startingLegs.size(); ++i) {
        const Vec2 direction = startingLegs[i].direction;
        way.headings.push_back(i > 0 ? way.headings.back() : 0);
        way.headings[i] = way.headingOf(i, direction);
        startingLength += startingLegs[i].length;
        if (const double radius = way.nodes[i].radius; i > 0 && radius != 0) {
            // It starts with less than a whole turn on each disc, the way round that it is led.
            if (way.wrapAt(i, startingLegs) < -1e-9) {
                way.headings[i] += std::copysign(2 * std::numbers::pi, radius);
            }
            startingLength += std::abs(radius) * way.wrapAt(i, startingLegs);
        }
    }
    length = rope.length.value_or(startingLength);
    m_startingMeasure = measure(start);
}

RopeCourse::RopeCourse(const Joint& rope, const Scene& scene)
    : RopeCourse(rope, scene.bodies, [&scene](const std::string& name) {
          return static_cast<int>(std::ranges::find(scene.bodies, name, &Body::name) - scene.bodies.begin());
      }) {}

double RopeCourse::measure(const RopeWay::StateOf& stateOf) const {
    const auto woundOn = [&](const RopeNode& end) { return end.body < 0 ? 0 : end.radius * stateOf(end.body).angle; };
    const std::vector<RopeLeg> legs = way.legsAt(stateOf);
    double sum = woundOn(way.nodes.back()) - woundOn(way.nodes.front());
    for (std::size_t i = 0; i < legs.size(); ++i) {
        sum += legs[i].length + (way.nodes[i].radius - way.nodes[i + 1].radius) * way.headingOf(i, legs[i].direction);
    }
    return sum;
}

double RopeCourse::slackAt(const RopeWay::StateOf& stateOf) const {
    return length - startingLength - (measure(stateOf) - m_startingMeasure);
}

} // namespace impetus::scene
