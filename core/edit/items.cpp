#include "core/edit/items.h"

#include "core/base/text/number_text.h"
#include "core/base/text/words.h"
#include "core/edit/forces.h"
#include "core/edit/formulas.h"
#include "core/edit/inputs.h"
#include "core/edit/links.h"
#include "core/edit/names.h"
#include "core/edit/shapes.h"
#include "core/edit/sliders.h"
#include "core/scene/checks/data_keys.h"
#include "core/scene/methods/catalogue.h"
#include "core/scene/schema/key_formulas.h"
#include "core/scene/schema/revisions.h"
#include "core/scene/types/traits.h"

#include <algorithm>
#include <set>
#include <unordered_map>

namespace impetus::edit {
namespace {

using NameSet = std::unordered_set<std::string>;
using NameMap = std::unordered_map<std::string, std::string>;

template <class Thing>
Item appendNamed(NameSource& names, Part part, std::vector<Thing>& list, Thing thing) {
    if (!thing.name.empty()) {
        thing.name = names.take(thing.name);
    }
    list.push_back(std::move(thing));
    return {part, list.size() - 1};
}

std::set<std::size_t> indicesOf(const std::vector<Item>& items, Part part) {
    std::set<std::size_t> indices;
    for (const Item item : items) {
        if (item.part == part) {
            indices.insert(item.index);
        }
    }
    return indices;
}

/// Removes the chosen things of one list and those that refer to a name that is gone. Their names are gone too.
template <class Thing>
void removeFrom(Scene& scene, Part part, std::vector<Thing>& list, const std::vector<Item>& items, NameSet& gone) {
    const std::set<std::size_t> chosen = indicesOf(items, part);
    std::vector<Thing> kept;
    for (std::size_t i = 0; i < list.size(); ++i) {
        bool goes = chosen.contains(i);
        forEachName(scene, {part, i}, [&](const std::string& name) { goes = goes || gone.contains(name); });
        if (!goes) {
            kept.push_back(list[i]);
        } else if (const std::string_view name = nameOf(scene, {part, i}); !name.empty()) {
            gone.emplace(name);
        }
    }
    list = std::move(kept);
}

/// Copies the chosen things of one list, and those that refer to copied bodies alone.
template <class Thing>
void duplicateIn(Scene& scene, Part part, std::vector<Thing>& list, const std::vector<Item>& items, NameMap& newNames,
                 std::vector<Item>& copies) {
    const std::set<std::size_t> chosen = indicesOf(items, part);
    NameSource names(scene);
    for (std::size_t i = 0, count = list.size(); i < count; ++i) {
        std::set<bool> copied;
        forEachName(scene, {part, i}, [&](const std::string& name) { copied.insert(newNames.contains(name)); });
        if (!chosen.contains(i) && copied != std::set{true}) {
            continue;
        }
        copies.push_back(appendNamed(names, part, list, list[i]));
        forEachName(scene, copies.back(),
                    [&](std::string& name) { name = newNames.contains(name) ? newNames.at(name) : name; });
        if (!list[i].name.empty()) {
            newNames.emplace(list[i].name, list.back().name);
        }
    }
}

void duplicateSettings(Lane& lane, const NameMap& newNames) {
    for (const Setting& setting : std::vector(lane.settings)) {
        const std::string name = nameInPath(setting.path);
        const std::string key = setting.path.substr(name.size());
        // A copy that took its original's place or ends would not be a separate thing in that lane.
        if (newNames.contains(name) && !key.starts_with(".position") && key != ".a" && key != ".b") {
            lane.settings.push_back({newNames.at(name) + key, setting.value});
        }
    }
}

void setName(Scene& scene, Item item, const Parameter& parameter, const std::string& name) {
    // Sliders and inputs may need a name, so one that is wiped out goes back to that of the type.
    const bool wiped = name.empty() && parameter.presence != Presence::Required && !nameOf(scene, item).empty();
    rename(scene, item, wiped ? defaultName(scene, item) : name);
}

/// A method of one's own begins as a copy of the old one, if that is of the same family.
void setMethod(Lane& lane, const std::string& id) {
    const Method* method = findMethod(id);
    Coefficients start = methodOf(lane).coefficients;
    if (method != nullptr && method->coefficients.index() != start.index()) {
        constexpr std::array usual{"rk4", "verlet", "ab2"};
        start = findMethod(usual.at(method->coefficients.index()))->coefficients;
    }
    lane.coefficients = method != nullptr && method->isOwn ? std::optional(start) : std::nullopt;
    lane.formulas.resize(id == lane.integrator ? lane.formulas.size() : 0);
    if (id != lane.integrator) {
        lane.engine = {};
        lane.label.resize(lane.runs.empty() ? lane.label.size() : 0);
        lane.runs.clear();
    }
    lane.integrator = id;
}

/// The first thing that a key of this kind could name.
std::optional<Item> firstCandidate(const Scene& scene, Kind kind) {
    const auto first = [](Part part, const auto& list, auto suits) -> std::optional<Item> {
        const auto found = std::ranges::find_if(list, suits);
        return found == list.end() ? std::nullopt : std::optional(Item{part, std::size_t(found - list.begin())});
    };
    switch (kind) {
    case Kind::BodyName:
        return first(Part::Body, scene.bodies, [](const Body& body) { return !body.fixed; });
    case Kind::ForceName:
        return first(Part::Force, scene.forces, [](const SceneForce&) { return true; });
    case Kind::JointName:
        return first(Part::Joint, scene.joints, [](const Joint& joint) { return traitsOf(joint.type).takesMotor; });
    default:
        return std::nullopt;
    }
}

/// It starts from the key's present value, which is of the right kind.
void setChangedPath(Scene& scene, Item item, const std::string& path) {
    const std::optional<Target> target = findPath(scene, path);
    const Value value = !target                          ? Value()
                        : target->kind() == Kind::Number ? numberAt(scene, path).value_or(0)
                                                         : target->parameter->get(scene, target->item.index);
    scene.inputs[item.index].action = KeyChange{path, value};
}

/// A new type may need a body, a force or a joint to act on.
void fillReferences(Scene& scene, Item item) {
    if (item.part == Part::Input && std::holds_alternative<KeyChange>(scene.inputs[item.index].action)) {
        const std::vector<std::string> paths = changeablePaths(scene);
        setChangedPath(scene, item, paths.empty() ? "" : paths.back());
        return;
    }
    if (item.part == Part::Input && std::holds_alternative<Switch>(scene.inputs[item.index].action)) {
        if (!scene.forces.empty()) {
            scene.inputs[item.index].action = Switch{ensureName(scene, {Part::Force, 0})};
        } else if (!scene.joints.empty()) {
            scene.inputs[item.index].action = Switch{{}, false, ensureName(scene, {Part::Joint, 0})};
        }
    }
    if (item.part == Part::Joint && traitsOf(scene.joints[item.index].type).followsTrack) {
        const auto track =
            std::ranges::find(scene.bodies, ShapeType::Track, [](const Body& body) { return body.shape.type; });
        scene.joints[item.index].ends.b = track != scene.bodies.end() ? track->name : "";
    }
    for (const Parameter* parameter : parametersOf(scene, item)) {
        if ((parameter->presence == Presence::Required || parameter->key == "body") &&
            parameter->get(scene, item.index) == Value(std::string())) {
            if (const std::optional<Item> candidate = firstCandidate(scene, parameter->kind)) {
                parameter->set(scene, item.index, ensureName(scene, *candidate));
            }
        }
    }
}

void setOneKey(Scene& scene, Item item, const Parameter& parameter, const Value& value) {
    if (item.part == Part::Input && parameter.key == "path") {
        setChangedPath(scene, item, std::get<std::string>(value));
        return;
    }
    if (item.part == Part::Slider && parameter.key == "path" && value != parameter.get(scene, item.index)) {
        // Its values were of the number that it had.
        scene.sliders[item.index].draw.reset();
    }
    if (parameter.key == "vary" && value != Value() && value != Value(std::string())) {
        beginSweep(scene, item.index, std::get<std::string>(value));
        return;
    }
    if (parameter.key == "name") {
        setName(scene, item, parameter, std::get<std::string>(value));
        return;
    }
    if (item.part == Part::Lane && parameter.key == "integrator") {
        setMethod(scene.lanes[item.index], std::get<std::string>(value));
        return;
    }
    if (parameter.key == "b" && hasTwoAnchors(scene, item)) {
        // An anchor means nothing in another frame: the end goes to the new body's centre, or stays in the world.
        const bool toWorld = value == Value() || value == Value(std::string());
        endsOf(scene, item)->anchorB = toWorld ? placeLinks(scene, {item}).front().to : Vec2();
    }
    if (item.part == Part::Unknown && parameter.key == "unit" && lowerCase(scene.view.figure.units) == "none") {
        scene.view.figure.units.clear();
    }
    const double duration = scene.duration;
    parameter.set(scene, item.index, value);
    for (Chart& chart : scene.view.charts) {
        // A run is made longer so that it has longer to settle.
        chart.sweep.after *= scene.duration / duration;
    }
    if (parameter.kind == Kind::Number) {
        setFormula(scene, {item, &parameter}, {});
    }
    if (parameter.key == "type") {
        fillReferences(scene, item);
        if (item.part == Part::Force && std::holds_alternative<QuadraticDrag>(scene.forces[item.index].law)) {
            giveDragAreas(scene);
        }
    }
}

/// Removes the sliders, lane settings, inputs and free values whose path no longer leads anywhere.
void dropBrokenPaths(Scene& scene) {
    std::erase_if(scene.inputs, [&](const Input& input) {
        const auto* change = std::get_if<KeyChange>(&input.action);
        return change != nullptr && !change->path.empty() && !findPath(scene, change->path);
    });
    std::erase_if(scene.sliders, [&](const Slider& slider) { return !numberAt(scene, slider.path); });
    std::erase_if(scene.data.free,
                  [&](const std::string& path) { return !numberAt(scene, path) && !findDataKey(scene.data, path); });
    for (Lane& lane : scene.lanes) {
        std::erase_if(lane.settings, [&](const Setting& setting) {
            const std::optional<Target> target = findPath(scene, setting.path);
            const auto* name = std::get_if<std::string>(&setting.value);
            return !target || (target->kind() == Kind::BodyName && name && !name->empty() && !bodyNamed(scene, *name));
        });
    }
}

} // namespace

Item addItem(Scene& scene, Body body) {
    NameSource names(scene);
    return appendNamed(names, Part::Body, scene.bodies, std::move(body));
}

Item addItem(Scene& scene, SceneForce force) {
    NameSource names(scene);
    return appendNamed(names, Part::Force, scene.forces, std::move(force));
}

Item addItem(Scene& scene, Joint joint) {
    NameSource names(scene);
    return appendNamed(names, Part::Joint, scene.joints, std::move(joint));
}

void removeItems(Scene& scene, const std::vector<Item>& items) {
    for (const std::size_t index : indicesOf(items, Part::Parameter)) {
        const SceneParameter parameter = scene.parameters[index];
        replaceParameter(scene, parameter.name,
                         parameter.value < 0 ? '(' + numberText(parameter.value) + ')' : numberText(parameter.value));
    }
    NameSet none;
    removeFrom(scene, Part::Parameter, scene.parameters, items, none);
    removeFrom(scene, Part::Chart, scene.view.charts, items, none);
    removeFrom(scene, Part::Lane, scene.lanes, items, none);
    removeFrom(scene, Part::Slider, scene.sliders, items, none);
    removeFrom(scene, Part::Readout, scene.readouts, items, none);
    removeFrom(scene, Part::Task, scene.tasks, items, none);
    removeFrom(scene, Part::Input, scene.inputs, items, none);

    NameSet gone;
    removeFrom(scene, Part::Unknown, scene.unknowns, items, gone);
    removeFrom(scene, Part::Body, scene.bodies, items, gone);
    removeFrom(scene, Part::Force, scene.forces, items, gone);
    removeFrom(scene, Part::Joint, scene.joints, items, gone);
    removeInputs(scene, [&](const Input& input) { return gone.contains(subjectOf(input.action)); });
    const auto forget = [&](std::string& name) {
        if (gone.contains(name)) {
            name.clear();
        }
    };
    forget(scene.view.body);
    forget(scene.view.frame);
    std::ranges::for_each(scene.lanes, forget, &Lane::frame);
    dropBrokenPaths(scene);
    dropBrokenFormulas(scene);
}

std::vector<Item> duplicateItems(Scene& scene, const std::vector<Item>& items, Vec2 shift) {
    NameMap newNames;
    std::vector<Item> copies;
    duplicateIn(scene, Part::Body, scene.bodies, items, newNames, copies);
    duplicateIn(scene, Part::Force, scene.forces, items, newNames, copies);
    duplicateIn(scene, Part::Joint, scene.joints, items, newNames, copies);
    moveItems(scene, copies, shift);
    for (Lane& lane : scene.lanes) {
        duplicateSettings(lane, newNames);
    }
    return copies;
}

void setKey(Scene& scene, Item item, const Parameter& parameter, const Value& value) {
    setKey(scene, std::vector{item}, parameter, value);
}

void setKey(Scene& scene, const std::vector<Item>& items, const Parameter& parameter, const Value& value) {
    for (const Item item : items) {
        setOneKey(scene, item, parameter, value);
    }
    // A mistyped path or a name that is taken is for validate() to refuse.
    if (parameter.key != "path" && parameter.key != "name") {
        dropBrokenPaths(scene);
    }
    if (parameter.key == "type" || parameter.key == "coefficient") {
        dropBrokenFormulas(scene);
    }
}

void addSetting(Scene& scene, std::size_t lane, const Target& target) {
    if (target.item.part != Part::Parameter) {
        ensureName(scene, target.item);
    }
    const std::string path = pathOf(scene, target);
    const std::optional<double> number = numberAt(scene, path);
    const Value value = number ? Value(*number) : effectiveValue(scene, target.item, *target.parameter);
    std::vector<Setting>& settings = scene.lanes[lane].settings;
    if (std::ranges::count(settings, path, &Setting::path) == 0) {
        settings.push_back({path, value == Value() ? Value(std::max(0.0, target.parameter->range.min)) : value});
    }
}

} // namespace impetus::edit
