#include "core/scene/schema/wording.h"

#include "core/base/text/number_text.h"
#include "core/scene/schema/unit_names.h"

namespace impetus::scene {
namespace {

struct ValueWording {
    std::string operator()(std::monostate /*unset*/) const { return "null"; }
    std::string operator()(bool flag) const { return flag ? "true" : "false"; }
    std::string operator()(double number) const { return withDecimalSign(numberText(number)); }
    std::string operator()(Vec2 v) const { return "[" + numberText(v.x) + ", " + numberText(v.y) + "]"; }
    std::string operator()(const std::string& text) const { return inQuotes(text); }
    std::string operator()(const std::vector<Vec2>& points) const {
        return sayCount(points.size(), "a list of 1 point", "a list of {count} points");
    }
};

/// By Kind: for a wrong value, and for none.
// clang-format off
constexpr std::array<std::pair<Phrase, Phrase>, 12> refusals{{
    {Phrase("{key} is {value}, but must be a number from {least} to {most}."),
     Phrase("{key} is missing, but must be a number from {least} to {most}.")},
    {Phrase("{key} is {value}, but must be two numbers [x, y], each from {least} to {most}."),
     Phrase("{key} is missing, but must be two numbers [x, y], each from {least} to {most}.")},
    {Phrase("{key} is {value}, but must be true or false."),
     Phrase("{key} is missing, but must be true or false.")},
    {Phrase("{key} is {value}, but must be a list of points [[x, y], …] with coordinates from {least} to {most}."),
     Phrase("{key} is missing, but must be a list of points [[x, y], …] with coordinates from {least} to {most}.")},
    {Phrase("{key} is {value}, but must be text in quotes."),
     Phrase("{key} is missing, but must be text in quotes.")},
    {Phrase("{key} is {value}, but must be text in quotes."),
     Phrase("{key} is missing, but must be text in quotes.")},
    {Phrase("{key} is {value}, but must be {choices}."),
     Phrase("{key} is missing, but must be {choices}.")},
    {Phrase("{key} is {value}, but must be the name of a body."),
     Phrase("{key} is missing, but must be the name of a body.")},
    {Phrase("{key} is {value}, but must be the name of a force."),
     Phrase("{key} is missing, but must be the name of a force.")},
    {Phrase("{key} is {value}, but must be the name of a joint."),
     Phrase("{key} is missing, but must be the name of a joint.")},
    {Phrase("{key} is {value}, but must be a formula in quotes."),
     Phrase("{key} is missing, but must be a formula in quotes.")},
    {Phrase("{key} is {value}, but must be a parameter, or a key by its path, such as \"air.beta\"."),
     Phrase("{key} is missing, but must be a parameter, or a key by its path, such as \"air.beta\".")},
}};
// clang-format on

} // namespace

std::string valueText(const Value& value) {
    return std::visit(ValueWording{}, value);
}

std::string refusal(std::string_view key, std::string_view value, const Parameter& parameter, Kind kind) {
    const auto [wrong, missing] = refusals.at(static_cast<std::size_t>(kind));
    const std::string allowed = kind == Kind::Choice ? alternatives(parameter.choices) : valueText(parameter.range.min);
    const std::string most = withUnit({}, valueText(parameter.range.max), kind == Kind::Number ? parameter.unit : "");
    return value.empty() ? say(missing, key, allowed, most) : say(wrong, key, value, allowed, most);
}

void requireAtMost(const std::string& location, std::size_t number, std::size_t most, Phrase sentence) {
    if (number > most) {
        throw Refused(location, say(sentence, number, most));
    }
}

Refused faultIn(const Scene& scene, Item item, const Parameter& parameter, const InputError& error) {
    return {locationOf(scene, item, parameter),
            say("{place}: {reason}", subjectOf(scene, item, parameter), error.what())};
}

std::string_view keyOf(Part part) {
    constexpr std::array<std::string_view, 14> keys{"",       "lanes",    "bodies",   "forces",     "joints",
                                                    "inputs", "sliders",  "view",     "parameters", "view.charts",
                                                    "figure", "readouts", "unknowns", "tasks"};
    return keys.at(static_cast<std::size_t>(part));
}

std::string locationOf(Item item) {
    const std::string key(keyOf(item.part));
    return item.part == Part::Scene || item.part == Part::View || item.part == Part::Figure
               ? key
               : key + "[" + std::to_string(item.index) + "]";
}

std::string below(std::string_view location, std::string_view key) {
    return std::string(location).append(location.empty() || key.empty() ? "" : ".").append(key);
}

std::string locationOf(const Scene& scene, Item item, const Parameter& parameter) {
    return item.part == Part::Parameter ? below(keyOf(item.part), shortened(scene.parameters[item.index].name))
                                        : below(below(locationOf(item), parameter.group), parameter.key);
}

std::string subjectOf(const Scene& scene, Item item, const Parameter& parameter) {
    if (item.part == Part::Parameter && parameter.key == "value") {
        return shortened(scene.parameters[item.index].name);
    }
    return below(parameter.key == "name" ? "" : shortened(nameOf(scene, item)), parameter.key);
}

} // namespace impetus::scene
