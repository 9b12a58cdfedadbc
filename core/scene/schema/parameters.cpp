#include "core/scene/schema/parameters.h"

#include "core/scene/methods/catalogue.h"
#include "core/scene/tracks/curve_law.h"
#include "core/scene/types/geometry.h"
#include "core/scene/types/rope_course.h"

#include <algorithm>

namespace impetus::scene {
namespace {

Vec2 endPoint(const Scene& scene, const std::string& name, Vec2 anchor) {
    const auto body = std::ranges::find(scene.bodies, name, &Body::name);
    return body == scene.bodies.end() ? anchor : startingPoint(*body, anchor);
}

/// A formula may ask before the scene has been validated.
bool namesOnlyBodies(const Scene& scene, const Joint& rope) {
    const auto exists = [&](const std::string& name) {
        return name.empty() || std::ranges::count(scene.bodies, name, &Body::name) > 0;
    };
    return exists(rope.ends.a) && exists(rope.ends.b) && std::ranges::all_of(rope.over, exists, &Guide::disc);
}

/// The body's own, or else that of the first body that it can meet and that has one.
std::optional<double> frictionFor(const Scene& scene, const Body& body, std::optional<double> Body::*friction) {
    if (body.*friction) {
        return body.*friction;
    }
    const auto partner = std::ranges::find_if(
        scene.bodies, [&](const Body& other) { return (other.*friction).has_value() && canMeet(body, other); });
    return partner == scene.bodies.end() ? std::nullopt : (*partner).*friction;
}

Value impliedForBody(const Scene& scene, const Body& body, std::string_view key) {
    if (key == "inertia" && traitsOf(body.shape.type).hasExtent) {
        return inertiaOf(body);
    }
    if (key == "points") {
        std::vector<Vec2> points;
        const CurveLaw law = formulaCurve(body);
        for (int i = 0; i <= 12; ++i) {
            points.push_back(law.at(std::lerp(law.from, law.to, i / 12.0))[0]);
        }
        return points;
    }
    if (isFriction(key)) {
        const Material material = materialBetween({.kineticFriction = frictionFor(scene, body, &Body::friction),
                                                   .staticFriction = frictionFor(scene, body, &Body::staticFriction),
                                                   .rollingFriction = frictionFor(scene, body, &Body::rollingFriction)},
                                                  OwnMaterial());
        return key == "friction"          ? material.kineticFriction
               : key == "static_friction" ? material.staticFriction
                                          : material.rollingFriction;
    }
    if (key == "beta") {
        for (const SceneForce& force : scene.forces) {
            if (const auto* drag = std::get_if<LinearDrag>(&force.law)) {
                return drag->coefficient ? *drag->coefficient / body.mass : drag->beta;
            }
        }
    }
    return {};
}

} // namespace

bool isFriction(std::string_view key) {
    return key == "friction" || key == "static_friction" || key == "rolling_friction";
}

bool hasKey(const Scene& scene, Item item, const Parameter& parameter) {
    return parameter.applies == nullptr || parameter.applies(scene, item.index);
}

std::vector<const Parameter*> parametersOf(const Scene& scene, Item item) {
    std::vector<const Parameter*> found;
    found.reserve(allParameters(item.part).size());
    for (const Parameter& parameter : allParameters(item.part)) {
        if (hasKey(scene, item, parameter)) {
            found.push_back(&parameter);
        }
    }
    return found;
}

const Parameter* findParameter(const Scene& scene, Item item, std::string_view key) {
    for (const Parameter& parameter : allParameters(item.part)) {
        if (parameter.key == key && hasKey(scene, item, parameter)) {
            return &parameter;
        }
    }
    return nullptr;
}

Value effectiveValue(const Scene& scene, Item item, const Parameter& parameter) {
    Value value = parameter.get(scene, item.index);
    if (!std::holds_alternative<std::monostate>(value)) {
        return value;
    }
    if (item.part == Part::Lane && parameter.key == "iterations") {
        return static_cast<double>(iterationsOf(scene.lanes[item.index]));
    }
    if (item.part == Part::Body) {
        return impliedForBody(scene, scene.bodies[item.index], parameter.key);
    }
    if (const Joint* rope = ropeOf(scene, item);
        rope != nullptr && parameter.key == "length" && namesOnlyBodies(scene, *rope)) {
        return RopeCourse(*rope, scene).length;
    }
    if (item.part == Part::Force && parameter.key == "length") {
        const Ends& ends = std::get<Spring>(scene.forces[item.index].law).ends;
        return length(endPoint(scene, ends.a, ends.anchorA) - endPoint(scene, ends.b, ends.anchorB));
    }
    return value;
}

std::size_t countOf(const Scene& scene, Part part) {
    switch (part) {
    case Part::Lane:
        return scene.lanes.size();
    case Part::Body:
        return scene.bodies.size();
    case Part::Force:
        return scene.forces.size();
    case Part::Joint:
        return scene.joints.size();
    case Part::Input:
        return scene.inputs.size();
    case Part::Unknown:
        return scene.unknowns.size();
    case Part::Readout:
        return scene.readouts.size();
    case Part::Task:
        return scene.tasks.size();
    case Part::Slider:
        return scene.sliders.size();
    case Part::Parameter:
        return scene.parameters.size();
    case Part::Chart:
        return scene.view.charts.size();
    default:
        return 1;
    }
}

std::string_view nameOf(const Scene& scene, Item item) {
    switch (item.part) {
    case Part::Body:
        return scene.bodies[item.index].name;
    case Part::Force:
        return scene.forces[item.index].name;
    case Part::Joint:
        return scene.joints[item.index].name;
    case Part::Unknown:
        return scene.unknowns[item.index].name;
    default:
        return {};
    }
}

std::vector<std::string_view> namesOf(const Scene& scene, Part part) {
    std::vector<std::string_view> names;
    for (std::size_t i = 0; i < countOf(scene, part); ++i) {
        if (const std::string_view name = nameOf(scene, {part, i}); !name.empty()) {
            names.push_back(name);
        }
    }
    return names;
}

std::vector<std::string_view> itemNames(const Scene& scene) {
    std::vector<std::string_view> names;
    for (const Part part : namedParts) {
        std::ranges::copy(namesOf(scene, part), std::back_inserter(names));
    }
    return names;
}

std::vector<std::string_view> parameterNames(const Scene& scene) {
    std::vector<std::string_view> names(scene.parameters.size());
    std::ranges::transform(scene.parameters, names.begin(), &SceneParameter::name);
    return names;
}

const Ends* twoEndsOf(const Scene& scene, Item item) {
    if (item.part == Part::Joint) {
        const Joint& joint = scene.joints[item.index];
        return traitsOf(joint.type).hasTwoAnchors ? &joint.ends : nullptr;
    }
    const bool isLink = item.part == Part::Force && traitsOf(scene.forces[item.index].law).hasTwoAnchors;
    return isLink ? endsOf(scene.forces[item.index].law) : nullptr;
}

const Joint* ropeOf(const Scene& scene, Item item) {
    return item.part == Part::Joint && traitsOf(scene.joints[item.index].type).isFlexible ? &scene.joints[item.index]
                                                                                          : nullptr;
}

std::optional<Item> findItem(const Scene& scene, std::string_view name) {
    for (const Part part : namedParts) {
        const std::size_t count = name.empty() ? 0 : countOf(scene, part);
        for (std::size_t i = 0; i < count; ++i) {
            if (nameOf(scene, {part, i}) == name) {
                return Item{part, i};
            }
        }
    }
    return std::nullopt;
}

} // namespace impetus::scene
