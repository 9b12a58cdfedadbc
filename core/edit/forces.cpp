#include "core/edit/forces.h"

#include "core/base/formula/expression.h"
#include "core/base/text/message.h"
#include "core/base/text/words.h"
#include "core/edit/formulas.h"
#include "core/edit/items.h"
#include "core/edit/links.h"
#include "core/edit/snapping.h"
#include "core/scene/types/geometry.h"
#include "core/scene/types/submerged.h"
#include "core/scene/types/traits.h"

#include <algorithm>
#include <numbers>

namespace impetus::edit {
namespace {

bool liesBesideSlot(const Scene& scene, const Ends& ends) {
    return !ends.b.empty() && std::ranges::any_of(scene.joints, [&](const Joint& joint) {
        return traitsOf(joint.type).hasAxis && std::minmax(joint.ends.a, joint.ends.b) == std::minmax(ends.a, ends.b);
    });
}

bool hasDragArea(const Body& body) {
    return !body.fixed && body.dragArea > 0;
}

struct IdleReason {
    const Scene& scene;

    std::string operator()(const Uniform& law) const {
        return law.acceleration == Vec2() ? say("its acceleration is 0") : "";
    }
    std::string operator()(const LinearDrag& law) const {
        const auto isSlowed = [&](const Body& body) { return !body.fixed && law.coefficientFor(body) > 0; };
        return std::ranges::any_of(scene.bodies, isSlowed) ? ""
               : law.coefficient                           ? say("b is 0")
                                                           : say("β is 0 for every body");
    }
    std::string operator()(const QuadraticDrag& law) const {
        if (law.density == 0) {
            return say("the density is 0");
        }
        return std::ranges::any_of(scene.bodies, hasDragArea) ? "" : say("no body has a drag area");
    }
    std::string operator()(const Gravitation& law) const {
        return law.constant == 0 ? say("G is 0") : scene.bodies.size() < 2 ? say("it needs two bodies") : "";
    }
    std::string operator()(const Spring& law) const {
        return law.stiffness == 0 && law.damping == 0 ? say("its stiffness and its damping are 0") : "";
    }
    std::string operator()(const Fluid& law) const {
        return law.density == 0 && law.beta == 0 ? say("the density is 0") : "";
    }
    std::string operator()(const TorsionSpring& law) const {
        return (*this)(Spring{.stiffness = law.stiffness, .damping = law.damping});
    }

    std::string operator()(const FormulaLaw& law) const {
        if (!law.potential.empty()) {
            return {};
        }
        const Body& body = *bodyNamed(scene, law.body);
        if (body.fixed || !(law.fx + law.fy).empty()) {
            return body.fixed ? say("its body is fixed") : "";
        }
        return law.torque.empty()                    ? say("it has no formula yet")
               : traitsOf(body.shape.type).hasExtent ? ""
                                                     : say("a point does not turn");
    }
    std::string operator()(const Push& law) const {
        if (bodyNamed(scene, law.body)->fixed) {
            return say("its body is fixed");
        }
        return law.force == Vec2() && law.ramp == Vec2() && law.torque == 0 ? say("its force is 0") : "";
    }
};

/// With a body's name before it or without.
bool namesAnyOf(const SceneForce& force, const Words& names) {
    const auto* law = std::get_if<FormulaLaw>(&force.law);
    bool found = false;
    for (const auto text : {&FormulaLaw::fx, &FormulaLaw::fy, &FormulaLaw::torque, &FormulaLaw::potential}) {
        if (law != nullptr && !(law->*text).empty()) {
            forEachNameIn(parseFormula(law->*text), [&](const Expression& used) {
                found = found || std::ranges::count(names, used.name.back()) > 0;
            });
        }
    }
    return found;
}

} // namespace

void keepRestLengths(const Scene& before, Scene& after) {
    std::vector<Item> springs;
    for (std::size_t i = 0; i < before.forces.size() && after.forces.size() == before.forces.size(); ++i) {
        const auto* was = std::get_if<Spring>(&before.forces[i].law);
        const auto* is = std::get_if<Spring>(&after.forces[i].law);
        if (was && is && !was->length && !is->length && was->ends.a == is->ends.a && was->ends.b == is->ends.b) {
            springs.push_back({Part::Force, i});
        }
    }
    const std::vector<PlacedLink> from = placeLinks(before, springs);
    const std::vector<PlacedLink> to = placeLinks(after, springs);
    for (std::size_t i = 0; i < springs.size(); ++i) {
        auto& spring = std::get<Spring>(after.forces[springs[i].index].law);
        const double rest = length(from[i].to - from[i].from);
        if (std::abs(length(to[i].to - to[i].from) - rest) > 1e-9 * rest && !liesBesideSlot(after, spring.ends)) {
            spring.length = rest;
        }
    }
}

void fixRestLengths(Scene& scene, std::size_t body) {
    const std::string& name = scene.bodies[body].name;
    for (Item item{Part::Force, 0}; item.index < scene.forces.size(); ++item.index) {
        auto* spring = std::get_if<Spring>(&scene.forces[item.index].law);
        if (spring && !spring->length && (spring->ends.a == name || spring->ends.b == name) &&
            !liesBesideSlot(scene, spring->ends)) {
            const PlacedLink placed = placeLinks(scene, {item}).front();
            spring->length = length(placed.to - placed.from);
        }
    }
}

double usualDragArea(const Body& body) {
    constexpr double sphereCoefficient = 0.47;
    const double radius = traitsOf(body.shape.type).hasExtent ? outerRadius(body.shape) : 0.1;
    const double area = sphereCoefficient * std::numbers::pi * radius * radius;
    return roundTo(area, roundStep(area / 100));
}

void giveDragAreas(Scene& scene) {
    if (std::ranges::none_of(scene.bodies, hasDragArea)) {
        for (Body& body : scene.bodies) {
            body.dragArea = body.fixed ? body.dragArea : usualDragArea(body);
        }
    }
}

bool isDriven(const SceneForce& force) {
    return namesAnyOf(force, {"t"});
}

bool followsMotion(const SceneForce& force) {
    return namesAnyOf(force, {"x", "y", "angle", "vx", "vy", "spin", "speed"});
}

SceneForce* waterIn(Scene& scene) {
    const auto found = std::ranges::find_if(
        scene.forces, [](const SceneForce& force) { return std::holds_alternative<Fluid>(force.law); });
    return found == scene.forces.end() ? nullptr : &*found;
}

void makeWooden(Body& body) {
    constexpr double density = 600;
    if (const double mass = density * Hull(body.shape).area * body.thickness; mass > 0 && !body.fixed) {
        body.mass = roundTo(mass, roundStep(mass / 1000));
    }
}

void addGravity(Scene& scene) {
    const auto pulls = [](const SceneForce& force) {
        return std::holds_alternative<Uniform>(force.law) || std::holds_alternative<Gravitation>(force.law);
    };
    if (std::ranges::none_of(scene.forces, pulls)) {
        addItem(scene, SceneForce{"gravity", Uniform()});
    }
}

Item addParachute(Scene& scene, std::size_t body) {
    // The terminal speeds of a skydiver, before and after, in m/s.
    constexpr double falling = 50;
    constexpr double landing = 6;
    addGravity(scene);
    if (!hasQuadraticDrag(scene)) {
        addItem(scene, SceneForce{"air", QuadraticDrag()});
    }
    Body& diver = scene.bodies[body];
    const auto areaFor = [&](double speed) {
        const double area = 2 * diver.mass * length(Uniform().acceleration) / (QuadraticDrag().density * speed * speed);
        return roundTo(area, roundStep(area / 100));
    };
    if (diver.dragArea == 0) {
        diver.dragArea = areaFor(falling);
    }
    if (diver.picture == Body().picture) {
        diver.picture = "person";
    }
    // Long enough to near both.
    if (scene.duration == Scene().duration) {
        scene.duration = 30;
    }
    scene.view.follow = true;
    const std::array changes{KeyChange{diver.name + ".picture", std::string("parachute")},
                             KeyChange{diver.name + ".drag_area", areaFor(landing)}};
    const std::string opens = freeParameterName(scene, "t_open");
    // What is thrown up may have landed by half time, so its parachute opens at the top.
    const double rise = diver.velocity.y / length(Uniform().acceleration);
    const double time = rise > 0 ? roundTo(rise, roundStep(rise / 100)) : scene.duration / 2;
    addParameter(scene, {opens, time, "s", say("Opens at")});
    for (const KeyChange& change : changes) {
        scene.inputs.push_back({time, change, say("parachute opens"), {{"time", -1, opens, time}}});
    }
    return {Part::Input, scene.inputs.size() - 1};
}

bool hasQuadraticDrag(const Scene& scene) {
    return std::ranges::any_of(
        scene.forces, [](const SceneForce& force) { return std::holds_alternative<QuadraticDrag>(force.law); });
}

std::string whyIdle(const Scene& scene, std::size_t force) {
    const std::string reason = std::ranges::all_of(scene.bodies, &Body::fixed)
                                   ? say("no body can move")
                                   : std::visit(IdleReason{scene}, scene.forces[force].law);
    // Translators: the reason is a whole statement, such as "its body is fixed".
    return reason.empty() ? reason : say("This force acts on nothing: {reason}.", reason);
}

} // namespace impetus::edit
