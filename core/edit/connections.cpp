#include "core/edit/connections.h"

#include "core/base/numerics/disjoint_sets.h"
#include "core/base/numerics/round_step.h"
#include "core/edit/hit_test.h"
#include "core/edit/items.h"
#include "core/edit/snapping.h"
#include "core/scene/types/geometry.h"

#include <algorithm>
#include <map>

namespace impetus::edit {
namespace {

constexpr double roughGravity = 10;

double movingMass(const Body* body) {
    return body && !body->fixed ? body->mass : 0;
}

double wheelRadius(const Body& wheel) {
    return !traitsOf(wheel.shape.type).hasExtent ? Shape().radius : outerRadius(wheel.shape);
}

/// To two significant digits.
double roughly(double value) {
    return roundTo(value, std::pow(10.0, std::floor(std::log10(value)) - 1));
}

/// By force, for each spring.
std::map<std::size_t, double> usualStiffnesses(const Scene& scene) {
    std::map<std::string_view, int> movers;
    for (const Body& body : scene.bodies) {
        if (!body.fixed) {
            movers.emplace(body.name, static_cast<int>(&body - scene.bodies.data()));
        }
    }
    DisjointSets tied(scene.bodies.size());
    std::map<std::size_t, int> moverOfSpring;
    for (std::size_t i = 0; i < scene.forces.size(); ++i) {
        const auto* spring = std::get_if<Spring>(&scene.forces[i].law);
        for (const std::string& end :
             spring != nullptr ? std::vector{spring->ends.a, spring->ends.b} : std::vector<std::string>()) {
            if (movers.contains(end)) {
                tied.join(moverOfSpring.try_emplace(i, movers.at(end)).first->second, movers.at(end));
            }
        }
    }
    std::vector<double> heaviest(scene.bodies.size());
    for (const auto& [name, body] : movers) {
        heaviest[tied.groupOf(body)] = std::max(heaviest[tied.groupOf(body)], scene.bodies[body].mass);
    }
    std::map<std::size_t, double> stiffnesses;
    for (const auto& [force, body] : moverOfSpring) {
        stiffnesses[force] = roughly(40 * heaviest[tied.groupOf(body)]);
    }
    return stiffnesses;
}

} // namespace

Attachment attachmentAt(const Scene& scene, Vec2 point, double reach, std::optional<std::size_t> except) {
    std::vector<std::size_t> bodies = bodiesAt(scene, point, reach);
    std::erase(bodies, except);
    if (bodies.empty()) {
        return {std::nullopt, point};
    }
    const Body& body = scene.bodies[bodies.front()];
    // The middle is what is usually meant, so it is a large target.
    if (length(point - body.position) <= innerRadius(body.shape) / 2) {
        return {bodies.front(), body.position};
    }
    const std::optional<Vec2> landmark = landmarkNear(body, point, reach);
    return {bodies.front(), landmark ? startingPoint(body, *landmark) : point};
}

std::optional<Ends> endsBetween(const Scene& scene, Attachment one, Attachment other) {
    const auto moves = [&](const Attachment& end) { return end.body && !scene.bodies[*end.body].fixed; };
    if (!moves(one)) {
        std::swap(one, other);
    }
    if (!moves(one) || one.body == other.body) {
        return std::nullopt;
    }
    const Body* a = &scene.bodies[*one.body];
    const Body* b = other.body ? &scene.bodies[*other.body] : nullptr;
    return Ends{a->name, b ? b->name : std::string(), anchorAt(a, one.point), anchorAt(b, other.point)};
}

Item addSpring(Scene& scene, const Ends& ends, Spring::Acts acts) {
    const std::map<std::size_t, double> before = usualStiffnesses(scene);
    const Body* b = bodyNamed(scene, ends.b);
    const double apart = length((b ? startingPoint(*b, ends.anchorB) : ends.anchorB) -
                                startingPoint(*bodyNamed(scene, ends.a), ends.anchorA));
    const char* name = acts == Spring::Acts::Push ? "bumper" : acts == Spring::Acts::Pull ? "bungee" : "spring";
    // A bumper reaches half way across the gap, so that there is a run up to it.
    const double inside =
        outerRadius(bodyNamed(scene, ends.a)->shape) + (b != nullptr && !b->fixed ? outerRadius(b->shape) : 0);
    const double natural =
        acts == Spring::Acts::Push && inside < apart ? roundTo((apart + inside) / 2, roundStep(apart / 100)) : apart;
    const Item added = addItem(scene, SceneForce{name, Spring{.ends = ends, .length = natural, .acts = acts}});
    for (const auto& [force, usual] : usualStiffnesses(scene)) {
        if (auto& spring = std::get<Spring>(scene.forces[force].law);
            force == added.index || spring.stiffness == before.at(force)) {
            spring.stiffness = usual;
        }
    }
    return added;
}

TorsionSpring torsionSpringBetween(const Scene& scene, const Ends& ends) {
    const Body& a = *bodyNamed(scene, ends.a);
    return {{ends.a, ends.b}, roughly(40 * std::max(inertiaOf(a) + a.mass * dot(ends.anchorA, ends.anchorA), 1e-30))};
}

Joint rodBetween(const Ends& ends) {
    return {.type = JointType::Rod, .ends = ends};
}

Joint pinBetween(const Ends& ends) {
    return {.type = JointType::Pin, .ends = {ends.a, ends.b, ends.anchorA, {}}};
}

Joint slotBetween(const Scene& scene, const Ends& ends, Vec2 direction) {
    const Body* b = bodyNamed(scene, ends.b);
    Joint slot = pinBetween(ends);
    slot.type = JointType::Slot;
    slot.axis = roundTo(rotated(direction / length(direction), b ? -b->angle : 0), 1e-12);
    return slot;
}

Spring suspensionOf(const Scene& scene, const Joint& slot) {
    const Body& wheel = *bodyNamed(scene, slot.ends.a);
    const Body* chassis = bodyNamed(scene, slot.ends.b);
    const double radius = wheelRadius(wheel);
    const Vec2 hub = anchorAt(chassis, startingPoint(wheel, slot.ends.anchorA));
    // Two wheels share the load.
    const double load = std::max(movingMass(chassis), wheel.mass) / 2;
    const double stiffness = load * roughGravity / (radius / 5);
    return {.ends = {slot.ends.a, slot.ends.b, slot.ends.anchorA, hub + 1.5 * radius * slot.axis},
            .stiffness = roughly(stiffness),
            .damping = roughly(std::sqrt(stiffness * load))};
}

Motor motorFor(const Scene& scene, const Joint& joint) {
    const Body& wheel = *bodyNamed(scene, joint.ends.a);
    const double radius = wheelRadius(wheel);
    // A car has a second wheel to carry. Half its weight, as a pull, climbs 30 degrees.
    const double mass = 2 * wheel.mass + movingMass(bodyNamed(scene, joint.ends.b));
    return {-8, roughly(0.5 * mass * roughGravity * radius)};
}

} // namespace impetus::edit
