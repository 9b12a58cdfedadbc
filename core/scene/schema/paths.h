#pragma once

#include "core/scene/schema/parameters.h"

#include <impetus/input_error.h>

// A path is a name, a dot and a key, split at the last dot: "air.beta", "ball.radius", "axle.max_torque".
// One part of a vector is "ball.velocity_x". With no dot it is a parameter, "duration", or a key of all the lanes.
// The name * stands for every body, force and joint that has the key, as in "*.friction".
namespace impetus::scene {

struct Target {
    /// For a key of all the lanes, the first that uses it.
    Item item;
    const Parameter* parameter = nullptr;
    /// 0 or 1 for one part of a vector, and so on through a list of points; else -1.
    int component = -1;
    /// Whether the name is *. The item is then the first that has the key.
    bool isWildcard = false;

    Kind kind() const { return component < 0 ? parameter->kind : Kind::Number; }
};

std::optional<Target> findPath(const Scene& scene, std::string_view path);
/// Throws an InputError that suggests the nearest name or key.
Target resolvePath(const Scene& scene, std::string_view path);
/// The path of a key. Empty if the item has no name, or no path reaches it.
std::string pathOf(const Scene& scene, const Target& target);

/// A key's own unit, or the one that a parameter was given.
std::string unitOf(const Scene& scene, const Target& target);

/// None if the value has no such number.
std::optional<double> numberIn(const Value& value, int component);
/// Sets one number and nothing else.
void putNumber(Scene& scene, const Target& target, double number);

/// The number now in effect, or none if the path does not lead to one.
std::optional<double> numberAt(const Scene& scene, std::string_view path);
/// Throws InputError for a wrong path or kind of value, but leaves ranges to validate().
/// Setting "dt" keeps the ratios between the lanes' steps. Text for a number is a formula, and every formula of the
/// scene follows the change.
void setPath(Scene& scene, std::string_view path, const Value& value);

/// The same for several at once, since a formula may have no value between two of the changes.
void setPaths(Scene& scene, const std::vector<Setting>& settings);
/// The value as the key holds it, with a choice in lower case. Throws InputError if it is of another kind, or is not
/// one of the choices.
Value acceptedValue(const Scene& scene, const Target& target, Value value);

/// Every path that can be a slider or be swept: the lanes', then the bodies', forces' and joints'.
std::vector<std::string> numericPaths(const Scene& scene);
/// A lane that does not follow the scene's value of a key.
struct OwnValue {
    std::size_t lane = 0;
    Value value;
};

/// Each lane that sets this key, or this part of it, itself. The scene must be valid.
std::vector<OwnValue> ownValues(const Scene& scene, const Target& target);

/// The scene as one lane has it. The scene must be valid.
Scene applyLaneSettings(const Scene& scene, std::size_t lane);

/// The same scene for a shorter or a longer run. A formula that uses the duration keeps the old one.
Scene withDuration(Scene scene, double duration);

} // namespace impetus::scene
