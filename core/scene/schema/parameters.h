#pragma once

#include "core/base/text/message.h"
#include "core/scene/types/scene.h"

#include <array>
#include <span>
#include <string_view>

// Every key of a scene, described once for the reader, the writer, the validator, paths and the inspector.
// A lane's coefficients and `set`, a chart's `y`, and the discs in a rope's `over` are not single values, and are left
// out.
namespace impetus::scene {

enum class Part {
    Scene,
    Lane,
    Body,
    Force,
    Joint,
    Input,
    Slider,
    View,
    Parameter,
    Chart,
    Figure,
    Readout,
    Unknown,
    Task
};

inline constexpr std::array namedParts{Part::Body, Part::Force, Part::Joint, Part::Unknown};
/// The parts that a file holds as lists, in its order.
inline constexpr std::array listedParts{Part::Lane,  Part::Unknown, Part::Body,    Part::Force, Part::Joint,
                                        Part::Input, Part::Slider,  Part::Readout, Part::Task};

/// One thing in a scene that has keys. The scene itself, its view and its figure style have index 0.
struct Item {
    Part part = Part::Scene;
    std::size_t index = 0;
    bool operator==(const Item&) const = default;
};

/// Number is a double, Vector a Vec2, Flag a bool and Points a list of Vec2. All the others are strings.
/// A Formula is worked out as the scene runs, and a Path leads to another key.
enum class Kind { Number, Vector, Flag, Points, Text, LongText, Choice, BodyName, ForceName, JointName, Formula, Path };

enum class Presence {
    /// A file must give it.
    Required,
    /// Left out, it has the value of a new item.
    Defaulted,
    /// It may be unset (std::monostate, or an empty name), and then follows from other keys.
    Optional,
};

/// Of a number, or of each part of a vector. Both ends are allowed.
struct Range {
    double min = -1e30;
    double max = 1e30;
};

struct Parameter {
    std::string_view key;
    Phrase label;
    std::string_view unit;
    Phrase help;
    /// The labels of a vector's x and y, if it has better ones than those letters.
    std::array<Phrase, 2> parts;
    Kind kind = Kind::Number;
    Presence presence = Presence::Defaulted;
    Range range;
    /// Ids. People read choiceText() of them.
    std::vector<std::string_view> choices;
    /// The object that holds the key in a file, "shape", "motor" or "draw"; empty for the item's own object.
    std::string_view group;

    /// The index is the item's. `set` needs a value of the right kind, and checks nothing.
    /// Setting a `type` changes which keys the item has. Setting a motor's key adds the motor; unsetting removes it.
    Value (*get)(const Scene&, std::size_t index) = nullptr;
    void (*set)(Scene&, std::size_t index, const Value&) = nullptr;
    /// Null if every item of its part has this key.
    bool (*applies)(const Scene&, std::size_t index) = nullptr;
    /// Whether a path such as "*.friction" reaches it, beside the bodies' key of that name.
    bool followsWildcard = true;
    /// It is a count.
    bool isWhole = false;
};

/// Every key that an item of this part can have, whatever its type. They live as long as the program.
std::span<const Parameter> allParameters(Part part);
bool hasKey(const Scene& scene, Item item, const Parameter& parameter);
/// The keys that this item has now, in the order to show them.
std::vector<const Parameter*> parametersOf(const Scene& scene, Item item);
/// Null if the item has no such key now.
const Parameter* findParameter(const Scene& scene, Item item, std::string_view key);

/// Whether a body that leaves this key unset takes its partner's.
bool isFriction(std::string_view key);

/// The key's value; or, if it is unset, the one that follows from other keys, such as a uniform shape's inertia.
/// std::monostate if there is none.
Value effectiveValue(const Scene& scene, Item item, const Parameter& parameter);

std::size_t countOf(const Scene& scene, Part part);
/// Every item of some parts, in order.
template <class Parts = std::initializer_list<Part>>
std::vector<Item> itemsOf(const Scene& scene, const Parts& parts) {
    std::vector<Item> items;
    for (const Part part : parts) {
        for (std::size_t i = 0, count = countOf(scene, part); i < count; ++i) {
            items.push_back({part, i});
        }
    }
    return items;
}
/// The name of a body, force, joint or unknown. Empty for other parts.
std::string_view nameOf(const Scene& scene, Item item);
/// Leaves out items with no name.
std::vector<std::string_view> namesOf(const Scene& scene, Part part);
/// Those of the bodies, forces and joints together.
std::vector<std::string_view> itemNames(const Scene& scene);
std::vector<std::string_view> parameterNames(const Scene& scene);
/// The ends of a spring, a rod or a rope. Null for any other item.
const Ends* twoEndsOf(const Scene& scene, Item item);

/// Null if the item is no rope.
const Joint* ropeOf(const Scene& scene, Item item);

/// The body, force or joint of that name.
std::optional<Item> findItem(const Scene& scene, std::string_view name);

} // namespace impetus::scene
