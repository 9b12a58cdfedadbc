#include "core/scene/schema/paths.h"

#include "core/base/formula/typed_number.h"
#include "core/base/text/number_text.h"
#include "core/scene/methods/catalogue.h"
#include "core/scene/schema/key_formulas.h"
#include "core/scene/schema/quantity.h"
#include "core/scene/schema/wording.h"

#include <algorithm>
#include <functional>
#include <set>

namespace impetus::scene {
namespace {

/// Of the keys that only some methods have.
bool usesKey(const Lane& lane, std::string_view key) {
    if (key != "tolerance") {
        return usesEngineKey(lane, key);
    }
    const Tableau* own = lane.coefficients ? std::get_if<Tableau>(&*lane.coefficients) : nullptr;
    const Method* named = findMethod(lane.integrator);
    return (named != nullptr && named->isAdaptive() && !named->isAutomatic()) || (own != nullptr && !own->bHat.empty());
}

/// Whether it is a limit of an axis that the physics view has in degrees.
bool isLimitOfAngle(const Scene& scene, const Target& target) {
    const Chart& chart = scene.view.charts[target.item.index];
    const std::string_view key = target.parameter->key;
    const bool isOfY = key.starts_with("y_m");
    if (!(isOfY || key.starts_with("x_m")) || (isOfY ? chart.yAxis : chart.xAxis).namesRadians()) {
        return false;
    }
    const std::string& formula = isOfY && !chart.y.empty() ? chart.y.front() : isOfY ? chart.id : chart.x;
    const Quantity* quantity = findQuantity(Quantity::OfBody, trimmed(formula.substr(formula.rfind('.') + 1)));
    return quantity != nullptr && quantity->unit == "rad";
}

constexpr std::string_view wildcard = "*";

/// The end of a path.
std::string lastWordOf(const Scene& scene, const Target& target) {
    if (target.item.part == Part::Parameter) {
        return scene.parameters[target.item.index].name;
    }
    constexpr std::array<std::string_view, 3> endings{"", "_x", "_y"};
    return std::string(target.parameter->key).append(endings.at(target.component + 1));
}

/// Adds the target and, for a vector, its two parts.
void addTargets(std::vector<Target>& targets, Target target) {
    for (; target.component < (target.parameter->kind == Kind::Vector ? 2 : 0); ++target.component) {
        targets.push_back(target);
    }
}

/// Everything of an item that a path can reach. A name is left out, since paths depend on it.
std::vector<Target> targetsOf(const Scene& scene, Item item) {
    std::vector<Target> targets;
    for (const Parameter* parameter : parametersOf(scene, item)) {
        if (parameter->key != "name") {
            addTargets(targets, {item, parameter});
        }
    }
    return targets;
}

Target parameterTarget(const Scene& scene, std::size_t index) {
    const Item item{Part::Parameter, index};
    return {item, findParameter(scene, item, "value")};
}

std::vector<Target> namelessTargets(const Scene& scene) {
    std::vector<Target> targets;
    targets.reserve(scene.parameters.size());
    for (std::size_t i = 0; i < scene.parameters.size(); ++i) {
        targets.push_back(parameterTarget(scene, i));
    }
    for (Target target : scene.lanes.empty() ? std::vector<Target>() : targetsOf(scene, {Part::Lane, 0})) {
        const auto user =
            std::ranges::find_if(scene.lanes, [&](const Lane& lane) { return usesKey(lane, target.parameter->key); });
        target.item.index = user == scene.lanes.end() ? 0 : user - scene.lanes.begin();
        targets.push_back(target);
    }
    std::ranges::copy(targetsOf(scene, {}), std::back_inserter(targets));
    return targets;
}

struct SplitPath {
    std::optional<std::string_view> name;
    std::string_view key;
};

SplitPath splitPath(std::string_view path) {
    const std::size_t dot = path.rfind('.');
    return dot == std::string_view::npos ? SplitPath{{}, path} : SplitPath{path.substr(0, dot), path.substr(dot + 1)};
}

/// Calls `visit` with each named part's items that have a value for the key, until it returns false.
template <class Visit>
void forEachWithKey(const Scene& scene, std::string_view key, Visit visit) {
    for (const Part part : namedParts) {
        for (const Parameter& parameter : allParameters(part)) {
            const std::size_t count = parameter.key == key && parameter.followsWildcard ? countOf(scene, part) : 0;
            for (Item item{part, 0}; item.index < count; ++item.index) {
                // A joint with no motor is not given one.
                const bool hasValue = hasKey(scene, item, parameter) && parameter.kind != Kind::Formula &&
                                      (parameter.group.empty() || parameter.get(scene, item.index) != Value());
                if (hasValue && !visit(item, parameter)) {
                    return;
                }
            }
        }
    }
}

std::vector<Target> wildcardTargets(const Scene& scene) {
    std::vector<Target> targets;
    std::set<std::string_view> seen{"name", "type"};
    for (const Part part : namedParts) {
        for (const Parameter& described : allParameters(part)) {
            if (seen.insert(described.key).second) {
                forEachWithKey(scene, described.key, [&](Item item, const Parameter& parameter) {
                    addTargets(targets, {item, &parameter, -1, true});
                    return false;
                });
            }
        }
    }
    return targets;
}

/// None if the path names no item.
std::vector<Target> candidatesFor(const Scene& scene, const SplitPath& path) {
    if (!path.name) {
        return namelessTargets(scene);
    }
    const std::optional<Item> item = findItem(scene, *path.name);
    if (item) {
        return targetsOf(scene, *item);
    }
    return *path.name == wildcard ? wildcardTargets(scene) : std::vector<Target>();
}

std::string whyNoPath(const Scene& scene, const SplitPath& path) {
    const std::vector<Target> candidates = candidatesFor(scene, path);
    if (candidates.empty()) {
        return say("There is no body, force or joint {name}.", inQuotes(*path.name)) +
               choicesFor(*path.name, itemNames(scene));
    }
    std::vector<std::string> keys;
    std::ranges::transform(candidates, std::back_inserter(keys), std::bind_front(lastWordOf, std::cref(scene)));
    const std::vector<std::string_view> known(keys.begin(), keys.end());
    return say("There is no key {name}.", inQuotes(path.key)) + choicesFor(path.key, known) +
           (path.name ? ""
                      : ' ' + say("The key of a body, force or joint follows its name and a dot, as in air.beta."));
}

double* placeIn(Value& value, int component) {
    auto* points = std::get_if<std::vector<Vec2>>(&value);
    Vec2* vector = points != nullptr && component / 2 < std::ssize(*points) ? &(*points)[component / 2]
                                                                            : std::get_if<Vec2>(&value);
    return component < 0 || vector == nullptr ? std::get_if<double>(&value)
           : component % 2 == 0               ? &vector->x
                                              : &vector->y;
}

std::optional<double> numberOf(const Scene& scene, const Target& target) {
    return numberIn(effectiveValue(scene, target.item, *target.parameter), target.component);
}

bool isOfKind(const Value& value, Kind kind) {
    switch (kind) {
    case Kind::Number:
        return std::holds_alternative<double>(value);
    case Kind::Vector:
        return std::holds_alternative<Vec2>(value);
    case Kind::Flag:
        return std::holds_alternative<bool>(value);
    case Kind::Points:
        return std::holds_alternative<std::vector<Vec2>>(value);
    default:
        return std::holds_alternative<std::string>(value);
    }
}

void setSteps(std::vector<Lane>& lanes, double first) {
    const double old = lanes.front().dt;
    for (Lane& lane : lanes) {
        lane.dt = first * (lane.dt / old);
    }
}

/// A key of the lanes is of no interest if it changes nothing in any of them.
bool isWorthOffering(const Scene& scene, const Target& target) {
    const std::string_view key = target.parameter->key;
    if (target.item.part == Part::Lane && (key == "tolerance" || isEngineKey(key)) &&
        !usesKey(scene.lanes[target.item.index], key)) {
        return false;
    }
    return target.kind() == Kind::Number;
}

void assignKey(Scene& scene, const Target& target, const Value& value) {
    const auto* formula = target.kind() == Kind::Number ? std::get_if<std::string>(&value) : nullptr;
    setFormula(scene, target, formula != nullptr ? *formula : "");
    if (formula == nullptr && target.component >= 0) {
        putNumber(scene, target, std::get<double>(value));
    } else if (formula == nullptr) {
        target.parameter->set(scene, target.item.index, value);
    }
}

/// Leaves the scene's formulas as they were.
void assignPath(Scene& scene, std::string_view path, const Value& value) {
    const Target target = resolvePath(scene, path);
    const Value accepted = acceptedValue(scene, target, value);
    const auto setIn = [&](Item item, const Parameter& parameter) {
        assignKey(scene, {item, &parameter, target.component}, accepted);
        return true;
    };
    if (target.isWildcard) {
        forEachWithKey(scene, target.parameter->key, setIn);
    } else if (target.item.part != Part::Lane) {
        setIn(target.item, *target.parameter);
    } else if (target.parameter->key == "dt") {
        setSteps(scene.lanes, std::get<double>(accepted));
    } else {
        // An engine's setting goes only to the lanes that use it, if there are any.
        const auto uses = [&](std::size_t lane) { return usesEngineKey(scene.lanes[lane], target.parameter->key); };
        const bool isUsed = uses(target.item.index);
        for (std::size_t lane = 0; lane < scene.lanes.size(); ++lane) {
            if (!isUsed || uses(lane)) {
                setIn({Part::Lane, lane}, *target.parameter);
            }
        }
    }
}

} // namespace

std::optional<Target> findPath(const Scene& scene, std::string_view path) {
    if (const auto named = std::ranges::find(scene.parameters, path, &SceneParameter::name);
        named != scene.parameters.end()) {
        return parameterTarget(scene, named - scene.parameters.begin());
    }
    const SplitPath parts = splitPath(path);
    const std::vector<Target> candidates = candidatesFor(scene, parts);
    const auto found = std::ranges::find(candidates, parts.key, std::bind_front(lastWordOf, std::cref(scene)));
    return found == candidates.end() ? std::nullopt : std::optional(*found);
}

Target resolvePath(const Scene& scene, std::string_view path) {
    if (const std::optional<Target> target = findPath(scene, path)) {
        return *target;
    }
    throw InputError(say("{place}: {reason}", shortened(path), whyNoPath(scene, splitPath(path))));
}

std::string pathOf(const Scene& scene, const Target& target) {
    const std::string_view name = target.isWildcard ? wildcard : nameOf(scene, target.item);
    const bool isNameless =
        target.item.part == Part::Scene || target.item.part == Part::Lane || target.item.part == Part::Parameter;
    return (isNameless || !name.empty()) && target.parameter->key != "name" ? below(name, lastWordOf(scene, target))
                                                                            : "";
}

std::string unitOf(const Scene& scene, const Target& target) {
    if (target.item.part == Part::Chart && (target.parameter->key == "from" || target.parameter->key == "to")) {
        const std::optional<Target> swept = findPath(scene, scene.view.charts[target.item.index].sweep.path);
        return swept ? unitOf(scene, *swept) : "";
    }
    if (target.item.part == Part::Slider && target.parameter->group == "draw") {
        const std::optional<Target> drawn = findPath(scene, scene.sliders[target.item.index].path);
        return drawn ? unitOf(scene, *drawn) : "";
    }
    if (target.item.part == Part::Chart && scene.view.physics && isLimitOfAngle(scene, target)) {
        return "rad";
    }
    if (target.item.part == Part::Unknown && target.parameter->key == "start") {
        return scene.unknowns[target.item.index].unit;
    }
    const bool isParameter = target.item.part == Part::Parameter && target.parameter->kind == Kind::Number;
    return isParameter ? scene.parameters[target.item.index].unit : std::string(target.parameter->unit);
}

std::optional<double> numberIn(const Value& value, int component) {
    Value copy = value;
    const double* number = placeIn(copy, component);
    return number != nullptr ? std::optional(*number) : std::nullopt;
}

void putNumber(Scene& scene, const Target& target, double number) {
    Value value = target.component < 0 ? Value(number) : target.parameter->get(scene, target.item.index);
    *placeIn(value, target.component) = number;
    target.parameter->set(scene, target.item.index, value);
}

std::optional<double> numberAt(const Scene& scene, std::string_view path) {
    const std::optional<Target> target = findPath(scene, path);
    return target ? numberOf(scene, *target) : std::nullopt;
}

Value acceptedValue(const Scene& scene, const Target& target, Value value) {
    const Parameter& parameter = *target.parameter;
    if (std::holds_alternative<std::monostate>(value) && parameter.presence == Presence::Optional) {
        return value;
    }
    if (const auto* formula = std::get_if<std::string>(&value); formula != nullptr && target.kind() == Kind::Number) {
        return keepsFormula(target.item.part, parameter) ? value : Value(typedNumber(*formula));
    }
    if (const auto* number = std::get_if<double>(&value); number != nullptr && target.kind() == Kind::Formula) {
        return numberText(*number);
    }
    const auto refuse = [&](const std::string& hint) {
        const std::string subject = subjectOf(scene, target.item, parameter);
        return InputError(refusal(subject, valueText(value), parameter, target.kind()) + hint);
    };
    if (!isOfKind(value, target.kind())) {
        throw refuse("");
    }
    if (parameter.kind == Kind::Choice) {
        std::string choice = lowerCase(std::get<std::string>(value));
        if (std::ranges::find(parameter.choices, choice) == parameter.choices.end()) {
            throw refuse(suggestion(choice, parameter.choices));
        }
        return choice;
    }
    return value;
}

void setPath(Scene& scene, std::string_view path, const Value& value) {
    setPaths(scene, {{std::string(path), value}});
}

void setPaths(Scene& scene, const std::vector<Setting>& settings) {
    for (const Setting& setting : settings) {
        assignPath(scene, setting.path, setting.value);
    }
    refuseIf(evaluateFormulas(scene));
}

std::vector<std::string> numericPaths(const Scene& scene) {
    std::vector<std::string> paths;
    const auto add = [&](const std::vector<Target>& targets) {
        for (const Target& target : targets) {
            // A friction always has a number, and finding it takes a search of the bodies.
            if (isWorthOffering(scene, target) && (isFriction(target.parameter->key) || numberOf(scene, target))) {
                paths.push_back(pathOf(scene, target));
            }
        }
    };
    add(namelessTargets(scene));
    for (const Item item : itemsOf(scene, namedParts)) {
        if (!nameOf(scene, item).empty()) {
            add(targetsOf(scene, item));
        }
    }
    return paths;
}

std::vector<OwnValue> ownValues(const Scene& scene, const Target& target) {
    const auto covers = [&](const Setting& setting) {
        const Target set = resolvePath(scene, setting.path);
        return set.parameter == target.parameter && (set.isWildcard || set.item == target.item) &&
               (set.component == target.component || set.component < 0 || target.component < 0);
    };
    std::vector<OwnValue> values;
    for (std::size_t lane = 0; lane < scene.lanes.size(); ++lane) {
        if (std::ranges::any_of(scene.lanes[lane].settings, covers)) {
            const Scene own = applyLaneSettings(scene, lane);
            // A lane that changes the item's type may lose the key.
            if (hasKey(own, target.item, *target.parameter)) {
                const std::optional<double> number = numberOf(own, target);
                values.push_back({lane, number ? Value(*number) : effectiveValue(own, target.item, *target.parameter)});
            }
        }
    }
    return values;
}

Scene applyLaneSettings(const Scene& scene, std::size_t lane) {
    Scene own = scene;
    for (const Setting& setting : scene.lanes.at(lane).settings) {
        if (!splitPath(setting.path).name &&
            std::ranges::count(scene.parameters, setting.path, &SceneParameter::name) == 0) {
            throw InputError(
                say("A key in set is {path}, but must be a parameter, or a name, a dot and a key, as in air.beta.",
                    inQuotes(setting.path)) +
                suggestion(setting.path, parameterNames(scene)));
        }
        assignPath(own, setting.path, setting.value);
    }
    if (!scene.lanes[lane].settings.empty()) {
        // All lanes run for the same time.
        own.formulas.clear();
        refuseIf(evaluateFormulas(own));
    }
    return own;
}

Scene withDuration(Scene scene, double duration) {
    if (std::ranges::count(scene.parameters, "duration", &SceneParameter::name) == 0) {
        scene.parameters.push_back({"duration", scene.duration});
    }
    scene.duration = duration;
    return scene;
}

} // namespace impetus::scene
