#include "core/scene/schema/revisions.h"

#include "core/scene/schema/paths.h"
#include "core/scene/schema/wording.h"
#include "core/scene/types/traits.h"

#include <algorithm>

namespace impetus::scene {
namespace {

[[noreturn]] void refuseChange(const std::string& reason) {
    throw InputError(
        joined({reason, say("A set input changes a key of a force, or a body's beta, drag_area, friction, "
                            "static_friction, rolling_friction, restitution, surface_speed or picture.")}));
}

void checkOnlyChangeable(const Scene& before, const Scene& after, const std::string& path) {
    for (std::size_t i = 0; i < before.bodies.size(); ++i) {
        if (before.bodies[i].shape.track.constants != after.bodies[i].shape.track.constants) {
            refuseChange(say("The track {track}, which depends on {path}, cannot change during a run.",
                             inQuotes(before.bodies[i].name), shortened(path)));
        }
    }
    for (const Item item : itemsOf(before, namedParts)) {
        for (const Parameter* key : parametersOf(before, item)) {
            if (!isChangeable(item.part, *key) && key->get(before, item.index) != key->get(after, item.index)) {
                refuseChange(say("{key}, which depends on {path}, cannot change during a run.",
                                 subjectOf(before, item, *key), shortened(path)));
            }
        }
    }
}

} // namespace

bool isChangeable(Part part, const Parameter& parameter) {
    constexpr std::array<std::string_view, 8> ofBody{
        "beta",        "drag_area",     "friction", "static_friction", "rolling_friction",
        "restitution", "surface_speed", "picture"};
    if (part == Part::Force) {
        return parameter.kind != Kind::BodyName && parameter.key != "type";
    }
    return part == Part::Parameter || (part == Part::Body && std::ranges::count(ofBody, parameter.key) > 0);
}

std::vector<std::string> changeablePaths(const Scene& scene) {
    std::vector<std::string> paths = numericPaths(scene);
    std::erase_if(paths, [&](const std::string& path) {
        const Target target = resolvePath(scene, path);
        return !isChangeable(target.item.part, *target.parameter);
    });
    std::vector<std::string> pictures;
    for (const Body& body : scene.bodies) {
        if (!traitsOf(body.shape.type).isSurface) {
            pictures.push_back(body.name + ".picture");
        }
    }
    paths.insert(paths.begin(), pictures.begin(), pictures.end());
    return paths;
}

bool cutsJoint(const Action& action) {
    const auto* change = std::get_if<Switch>(&action);
    return change != nullptr && !change->joint.empty();
}

Scene revisedScene(const Scene& scene, const Action& action) {
    if (cutsJoint(action)) {
        Scene revised = scene;
        std::ranges::find(revised.joints, std::get<Switch>(action).joint, &Joint::name)->isCut = true;
        return revised;
    }
    const auto& change = std::get<KeyChange>(action);
    const Target target = resolvePath(scene, change.path);
    if (!isChangeable(target.item.part, *target.parameter)) {
        refuseChange(say("{key} cannot change during a run.", shortened(change.path)));
    }
    Scene revised = scene;
    setPath(revised, change.path, change.value);
    checkOnlyChangeable(scene, revised, change.path);
    // The timetable was drawn up at the start.
    revised.duration = scene.duration;
    revised.inputs = scene.inputs;
    return revised;
}

std::vector<std::size_t> changesInOrder(const Scene& scene) {
    std::vector<std::size_t> changes;
    for (std::size_t i = 0; i < scene.inputs.size(); ++i) {
        if (std::holds_alternative<KeyChange>(scene.inputs[i].action) || cutsJoint(scene.inputs[i].action)) {
            changes.push_back(i);
        }
    }
    std::ranges::stable_sort(changes, {}, [&](std::size_t i) { return scene.inputs[i].time; });
    return changes;
}

} // namespace impetus::scene
