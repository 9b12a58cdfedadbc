#pragma once

#include "core/schema/parameters.h"

#include <impetus/input_error.h>

// A path is a name, a dot and a key, split at the last dot: "air.beta", "ball.radius", "axle.max_torque".
// One part of a vector is "ball.velocity_x". With no dot it is "duration", or a key of all the lanes, such as "dt".
// The name * stands for every body, force and joint that has the key, as in "*.friction".
namespace impetus {

struct Target {
    /// For a key of all the lanes, the first lane.
    Item item;
    const Parameter* parameter = nullptr;
    /// 0 or 1 for one part of a vector, else -1.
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

/// The number now in effect, or none if the path does not lead to one.
std::optional<double> numberAt(const Scene& scene, std::string_view path);
/// Throws InputError for a wrong path or kind of value, but leaves ranges to validate().
/// Setting "dt" keeps the ratios between the lanes' steps.
void setPath(Scene& scene, std::string_view path, const Value& value);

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

} // namespace impetus
