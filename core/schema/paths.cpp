#include "core/schema/paths.h"

#include "core/schema/wording.h"

#include <algorithm>
#include <set>

namespace impetus {
namespace {

constexpr std::string_view wildcard = "*";

std::string keyWithComponent(const Target& target) {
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

std::vector<Target> namelessTargets(const Scene& scene) {
    std::vector<Target> targets = scene.lanes.empty() ? std::vector<Target>() : targetsOf(scene, {Part::Lane, 0});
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
            const std::size_t count = parameter.key == key ? countOf(scene, part) : 0;
            for (Item item{part, 0}; item.index < count; ++item.index) {
                // A joint with no motor is not given one.
                const bool hasValue = hasKey(scene, item, parameter) &&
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
    std::vector<std::string_view> known;
    if (candidates.empty()) {
        for (const Part part : namedParts) {
            std::ranges::copy(namesOf(scene, part), std::back_inserter(known));
        }
        return unknownWord("body, force or joint", *path.name, known);
    }
    std::vector<std::string> keys;
    std::ranges::transform(candidates, std::back_inserter(keys), keyWithComponent);
    known.assign(keys.begin(), keys.end());
    return unknownWord("key", path.key, known) +
           (path.name ? "" : " The key of a body, force or joint follows its name and a dot, as in air.beta.");
}

std::optional<double> numberOf(const Scene& scene, const Target& target) {
    const Value value = effectiveValue(scene, target.item, *target.parameter);
    if (const Vec2* vector = std::get_if<Vec2>(&value); vector != nullptr && target.component >= 0) {
        return target.component == 0 ? vector->x : vector->y;
    }
    const double* number = std::get_if<double>(&value);
    return number != nullptr ? std::optional(*number) : std::nullopt;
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
    if (target.parameter->key == "tolerance") {
        return std::ranges::find(scene.lanes, "dormand-prince", &Lane::integrator) != scene.lanes.end();
    }
    return target.kind() == Kind::Number;
}

} // namespace

std::optional<Target> findPath(const Scene& scene, std::string_view path) {
    const SplitPath parts = splitPath(path);
    const std::vector<Target> candidates = candidatesFor(scene, parts);
    const auto found = std::ranges::find(candidates, parts.key, keyWithComponent);
    return found == candidates.end() ? std::nullopt : std::optional(*found);
}

Target resolvePath(const Scene& scene, std::string_view path) {
    if (const std::optional<Target> target = findPath(scene, path)) {
        return *target;
    }
    throw InputError(shortened(path) + ": " + whyNoPath(scene, splitPath(path)));
}

std::string pathOf(const Scene& scene, const Target& target) {
    const std::string_view name = target.isWildcard ? wildcard : nameOf(scene, target.item);
    const bool isNameless = target.item.part == Part::Scene || target.item.part == Part::Lane;
    return (isNameless || !name.empty()) && target.parameter->key != "name" ? below(name, keyWithComponent(target))
                                                                            : "";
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
    const auto refuse = [&](const std::string& hint) {
        const std::string subject = subjectOf(scene, target.item, parameter);
        return InputError(refusal(subject, valueText(value), allowedFor(parameter, target.kind())) + hint);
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
    const Target target = resolvePath(scene, path);
    const Value accepted = acceptedValue(scene, target, value);
    const auto setIn = [&](Item item, const Parameter& parameter) {
        if (target.component < 0) {
            parameter.set(scene, item.index, accepted);
        } else {
            Vec2 vector = std::get<Vec2>(parameter.get(scene, item.index));
            (target.component == 0 ? vector.x : vector.y) = std::get<double>(accepted);
            parameter.set(scene, item.index, vector);
        }
        return true;
    };
    if (target.isWildcard) {
        forEachWithKey(scene, target.parameter->key, setIn);
    } else if (target.item.part != Part::Lane) {
        setIn(target.item, *target.parameter);
    } else if (target.parameter->key == "dt") {
        setSteps(scene.lanes, std::get<double>(accepted));
    } else {
        for (std::size_t lane = 0; lane < scene.lanes.size(); ++lane) {
            setIn({Part::Lane, lane}, *target.parameter);
        }
    }
}

std::vector<std::string> numericPaths(const Scene& scene) {
    std::vector<std::string> paths;
    const auto add = [&](const std::vector<Target>& targets) {
        for (const Target& target : targets) {
            if (isWorthOffering(scene, target) && numberOf(scene, target)) {
                paths.push_back(pathOf(scene, target));
            }
        }
    };
    add(namelessTargets(scene));
    for (const Part part : namedParts) {
        for (std::size_t i = 0; i < countOf(scene, part); ++i) {
            if (!nameOf(scene, {part, i}).empty()) {
                add(targetsOf(scene, {part, i}));
            }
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
        if (!splitPath(setting.path).name) {
            throw InputError(
                refusal("A key in set", inQuotes(setting.path), "a name, a dot and a key, as in air.beta"));
        }
        setPath(own, setting.path, setting.value);
    }
    return own;
}

} // namespace impetus
