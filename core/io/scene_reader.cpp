#include "core/io/scene_reader.h"

#include "core/formula/typed_number.h"
#include "core/io/json_text.h"
#include "core/schema/counts.h"
#include "core/schema/key_formulas.h"
#include "core/schema/paths.h"
#include "core/schema/validation.h"
#include "core/schema/wording.h"

#include <nlohmann/json.hpp>

#include <map>

namespace impetus {
namespace {

class Refused : public InputError {
public:
    Refused(std::string where, const std::string& reason) : InputError(reason), location(std::move(where)) {}
    std::string location;
};

void refuseIf(const std::optional<Problem>& problem) {
    if (problem) {
        throw Refused(problem->location, problem->reason);
    }
}

[[noreturn]] void refuseValue(const std::string& location, std::string_view subject, const Json& json,
                              std::string_view allowed) {
    throw Refused(location, refusal(subject, shortened(json.dump()), allowed));
}

bool isPoint(const Json& json) {
    return json.is_array() && json.size() == 2 && json[0].is_number() && json[1].is_number();
}

Vec2 toPoint(const Json& json) {
    return {json[0].get<double>(), json[1].get<double>()};
}

/// Takes the formulas out of a vector or a list of points, and leaves zeros. They are numbered as components.
std::map<int, std::string> takeFormulas(Json& json) {
    std::map<int, std::string> formulas;
    int component = 0;
    const auto take = [&](Json& coordinate) {
        if (coordinate.is_string()) {
            formulas[component] = std::exchange(coordinate, 0).get<std::string>();
        }
        ++component;
    };
    for (std::size_t i = 0; json.is_array() && i < json.size(); ++i) {
        json[i].is_array() ? static_cast<void>(std::for_each(json[i].begin(), json[i].end(), take)) : take(json[i]);
    }
    return formulas;
}

/// None if no key could have such a value.
std::optional<Value> toValue(const Json& json) {
    if (json.is_null()) {
        return Value();
    }
    if (json.is_boolean()) {
        return json.get<bool>();
    }
    if (json.is_number()) {
        return json.get<double>();
    }
    if (json.is_string()) {
        return json.get<std::string>();
    }
    if (isPoint(json)) {
        return toPoint(json);
    }
    if (json.is_array() && !json.empty() && std::all_of(json.begin(), json.end(), isPoint)) {
        std::vector<Vec2> points;
        std::transform(json.begin(), json.end(), std::back_inserter(points), toPoint);
        return points;
    }
    return std::nullopt;
}

/// JSON has no strings of several lines, so long text may be a list of its lines.
std::optional<Value> toLongText(const Json& json) {
    if (!json.is_array() || !std::all_of(json.begin(), json.end(), std::mem_fn(&Json::is_string))) {
        return toValue(json);
    }
    std::string text;
    for (const Json& line : json) {
        text.append(&line == &json.front() ? "" : "\n").append(line.get_ref<const std::string&>());
    }
    return text;
}

/// Null if the key is left out.
const Json* memberOf(const Json& object, std::string_view key) {
    for (const auto& [name, value] : object.get_ref<const Json::object_t&>()) {
        if (name == key) {
            return &value;
        }
    }
    return nullptr;
}

const Json& asObject(const Json& json, const std::string& location) {
    if (!json.is_object()) {
        refuseValue(location, location.empty() ? "The scene" : "This", json, "an object with keys: {…}");
    }
    return json;
}

const Json& asList(const Json& json, const std::string& location) {
    if (!json.is_array()) {
        refuseValue(location, "This", json, "a list: […]");
    }
    return json;
}

void refuseUnknownKeys(const Json& object, const std::string& location, std::span<const std::string_view> known) {
    for (const auto& member : object.get_ref<const Json::object_t&>()) {
        if (std::ranges::find(known, member.first) == known.end()) {
            throw Refused(below(location, shortened(member.first)), unknownWord("key", member.first, known));
        }
    }
}

/// Reads the keys that the schema describes into one item of a scene.
class ItemReader {
public:
    ItemReader(Scene& scene, Item item, const Json& json)
        : m_scene(scene), m_item(item), m_location(locationOf(item)), m_object(asObject(json, m_location)) {}

    /// The caller reads `otherKeys` itself.
    void read(std::span<const std::string_view> otherKeys = {}) {
        // A type comes before the keys that depend on it, and a misspelt key is named before it is missed.
        const Parameter* missing = nullptr;
        for (const Parameter& parameter : allParameters(m_item.part)) {
            if (hasKey(m_scene, m_item, parameter) && !readKey(parameter) && missing == nullptr) {
                missing = &parameter;
            }
        }
        checkKeys({}, otherKeys, missing != nullptr && missing->key == "type");
        if (missing != nullptr) {
            const std::string key = below(missing->group, missing->key);
            throw Refused(m_location, refusal(inQuotes(key), "missing", allowedFor(*missing, missing->kind)));
        }
    }

    void readValue(const Parameter& parameter, const Json& json) {
        Json plain = json;
        std::map<int, std::string> formulas;
        if (parameter.kind == Kind::Vector || parameter.kind == Kind::Points) {
            formulas = takeFormulas(plain);
        } else if (parameter.kind == Kind::Number && plain.is_string() && keepsFormulas(m_item.part)) {
            formulas[-1] = std::exchange(plain, 0).get<std::string>();
        }
        const std::string location = locationOf(m_scene, m_item, parameter);
        std::optional<Value> value = parameter.kind == Kind::LongText ? toLongText(plain) : toValue(plain);
        if (!value || formulas.size() > 2 * limits::vertices ||
            std::ranges::any_of(formulas, [](const auto& one) { return one.second.empty(); })) {
            refuseValue(location, subjectOf(m_scene, m_item, parameter), json, allowedFor(parameter, parameter.kind));
        }
        try {
            parameter.set(m_scene, m_item.index, acceptedValue(m_scene, {m_item, &parameter}, std::move(*value)));
        } catch (const InputError& error) {
            throw Refused(location, error.what());
        }
        for (const auto& [component, text] : formulas) {
            setFormula(m_scene, {m_item, &parameter, component}, text);
        }
    }

private:
    const Json* objectOf(std::string_view group) const {
        if (group.empty()) {
            return &m_object;
        }
        const Json* object = memberOf(m_object, group);
        return object == nullptr || object->is_null() ? nullptr : &asObject(*object, below(m_location, group));
    }

    /// False if the key is needed and missing. A motor may be left out, but not half of one.
    bool readKey(const Parameter& parameter) {
        const Json* object = objectOf(parameter.group);
        const Json* json = object != nullptr ? memberOf(*object, parameter.key) : nullptr;
        if (json == nullptr || (json->is_null() && !parameter.group.empty())) {
            return parameter.presence != Presence::Required && (parameter.group.empty() || object == nullptr);
        }
        readValue(parameter, *json);
        return true;
    }

    void checkKeys(std::string_view group, std::span<const std::string_view> otherKeys, bool ofAnyType) const {
        std::vector<std::string_view> known(otherKeys.begin(), otherKeys.end());
        for (const Parameter& parameter : allParameters(m_item.part)) {
            const std::string_view key = parameter.group == group ? parameter.key : parameter.group;
            if (!(group.empty() || parameter.group == group) || !(ofAnyType || hasKey(m_scene, m_item, parameter)) ||
                std::ranges::find(known, key) != known.end()) {
                continue;
            }
            known.push_back(key);
            if (parameter.group != group && objectOf(key) != nullptr) {
                checkKeys(key, {}, ofAnyType);
            }
        }
        refuseUnknownKeys(*objectOf(group), below(m_location, group), known);
    }

    Scene& m_scene;
    Item m_item;
    std::string m_location;
    const Json& m_object;
};

/// A tableau may have formulas in quotes, as in "1/2 - sqrt(3)/6".
std::vector<double> readRow(const Json& json, const std::string& location) {
    std::vector<double> row;
    for (const Json& entry : asList(json, location)) {
        if (!entry.is_number() && !entry.is_string()) {
            refuseValue(location, "An entry", entry, R"(a number, or a fraction such as "1/6")");
        }
        try {
            row.push_back(entry.is_number() ? entry.get<double>() : typedNumber(entry.get<std::string>()));
        } catch (const InputError& error) {
            throw Refused(location, error.what());
        }
    }
    return row;
}

Tableau readTableau(const Json& json, const std::string& location) {
    refuseUnknownKeys(asObject(json, location), location, std::array<std::string_view, 2>{"a", "b"});
    if (json.size() != 2) {
        throw Refused(location, R"(A tableau needs both "a" and "b".)");
    }
    Tableau tableau{{}, readRow(json["b"], location + ".b")};
    // One row too many is enough for the validator to refuse.
    const Json& rows = asList(json["a"], location + ".a");
    for (std::size_t i = 0; i < rows.size() && i <= limits::stages; ++i) {
        tableau.a.push_back(readRow(rows[i], location + ".a"));
    }
    return tableau;
}

std::vector<Setting> readSettings(const Json& json, const std::string& location) {
    std::vector<Setting> settings;
    for (const auto& [path, given] : asObject(json, location).get_ref<const Json::object_t&>()) {
        // Only a single number can be a formula, so a vector that has one is set in its two parts.
        if (Json plain = given; !takeFormulas(plain).empty() && isPoint(plain)) {
            settings.push_back({path + "_x", *toValue(given[0])});
            settings.push_back({path + "_y", *toValue(given[1])});
            continue;
        }
        const std::optional<Value> value = toValue(given);
        if (!value) {
            refuseValue(location, shortened(path), given, "a number, a vector [x, y], true, false or text");
        }
        settings.push_back({path, *value});
    }
    return settings;
}

void readLane(Scene& scene, Item item, const Json& json) {
    ItemReader(scene, item, json).read(std::array<std::string_view, 2>{"tableau", "set"});
    Lane& lane = scene.lanes[item.index];
    if (const Json* tableau = memberOf(json, "tableau")) {
        lane.tableau = readTableau(*tableau, locationOf(item) + ".tableau");
    }
    if (const Json* settings = memberOf(json, "set")) {
        lane.settings = readSettings(*settings, locationOf(item) + ".set");
    }
}

/// An id alone, or an object. Its `y` is one formula or a list of them.
void readChart(Scene& scene, const Json& json) {
    const Item item{Part::Chart, scene.view.charts.size()};
    Chart& chart = scene.view.charts.emplace_back();
    if (!json.is_string() && !json.is_object()) {
        refuseValue("view.charts", "A chart", json, R"(an id such as "speed", or an object such as {"y": "ball.ax"})");
    }
    const Json object = json.is_string() ? Json{{"id", json}} : json;
    const Json* y = memberOf(object, "y");
    for (const Json& formula : y == nullptr ? Json::array() : y->is_array() ? *y : Json::array({*y})) {
        if (!formula.is_string()) {
            refuseValue(locationOf(item) + ".y", "y", formula, "a formula in quotes, or a list of them");
        }
        chart.y.push_back(formula.get<std::string>());
    }
    ItemReader(scene, item, object).read(std::array<std::string_view, 1>{"y"});
    chart.id = lowerCase(chart.id);
}

void readView(Scene& scene, const Json& json) {
    ItemReader(scene, {Part::View}, json).read(std::array<std::string_view, 1>{"charts"});
    if (const Json* charts = memberOf(json, "charts")) {
        refuseIf(checkCount(Part::Chart, asList(*charts, "view.charts").size()));
        for (const Json& chart : *charts) {
            readChart(scene, chart);
        }
    }
}

/// Each is a value alone, or an object with its value, unit and label.
void readParameters(Scene& scene, const Json& json) {
    refuseIf(checkCount(Part::Parameter, asObject(json, "parameters").size()));
    for (const auto& [name, given] : json.get_ref<const Json::object_t&>()) {
        const Item item{Part::Parameter, scene.parameters.size()};
        const std::string location = below("parameters", shortened(name));
        Json object = given.is_object() ? given : Json{{"value", given}};
        refuseUnknownKeys(object, location, std::array<std::string_view, 3>{"value", "unit", "label"});
        object["name"] = name;
        scene.parameters.emplace_back();
        try {
            ItemReader(scene, item, object).read();
        } catch (const Refused& refused) {
            throw Refused(location, refused.what());
        }
    }
}

template <class Element>
void readList(Scene& scene, std::vector<Element>& elements, Part part, const Json& root) {
    const std::string key(keyOf(part));
    const Json* list = memberOf(root, key);
    if (list == nullptr) {
        if (part == Part::Lane || part == Part::Body) {
            throw Refused("", refusal(inQuotes(key), "missing", "a list: […]"));
        }
        return;
    }
    refuseIf(checkCount(part, asList(*list, key).size()));
    elements.resize(list->size());
    std::size_t changes = 0;
    for (Item item{part, 0}; item.index < elements.size(); ++item.index) {
        // Each `set` input looks its path up, so too many are refused as they come.
        if (part == Part::Input && item.index > 0 &&
            std::holds_alternative<KeyChange>(scene.inputs[item.index - 1].action)) {
            refuseIf(checkChangeCount(scene, ++changes));
        }
        if (part == Part::Lane) {
            readLane(scene, item, (*list)[item.index]);
        } else {
            ItemReader(scene, item, (*list)[item.index]).read();
        }
    }
}

Scene readTree(const Json& root) {
    // Before any other key, since a newer format may have keys that this one lacks.
    const Json* format = memberOf(asObject(root, ""), "format");
    if (format != nullptr && *format != 1) {
        refuseValue("format", "The format", *format, "the number 1, the newest that this version of Impetus reads");
    }
    Scene scene;
    std::vector<std::string_view> otherKeys{"format", keyOf(Part::View), keyOf(Part::Parameter), keyOf(Part::Figure)};
    std::ranges::transform(listedParts, std::back_inserter(otherKeys), keyOf);
    ItemReader(scene, {}, root).read(otherKeys);
    if (format == nullptr) {
        throw Refused("", refusal("\"format\"", "missing", "1"));
    }
    if (const Json* parameters = memberOf(root, keyOf(Part::Parameter))) {
        readParameters(scene, *parameters);
    }
    readList(scene, scene.lanes, Part::Lane, root);
    readList(scene, scene.bodies, Part::Body, root);
    readList(scene, scene.forces, Part::Force, root);
    readList(scene, scene.joints, Part::Joint, root);
    readList(scene, scene.inputs, Part::Input, root);
    readList(scene, scene.sliders, Part::Slider, root);
    if (const Json* view = memberOf(root, keyOf(Part::View))) {
        readView(scene, *view);
    }
    if (const Json* figure = memberOf(root, keyOf(Part::Figure))) {
        ItemReader(scene, {Part::Figure}, *figure).read();
    }
    return scene;
}

} // namespace

void checkFileSize(std::size_t bytes) {
    if (bytes > limits::fileBytes) {
        throw InputError("The file is larger than the limit of " + std::to_string(limits::fileBytes >> 20) + " MB.");
    }
}

Scene readScene(std::string_view json) {
    checkFileSize(json.size());
    if (json.find_first_not_of(" \t\r\n") == std::string_view::npos) {
        throw InputError("The file is empty, but must hold a scene in JSON.");
    }
    try {
        Scene scene = readTree(parseJson(json));
        refuseIf(evaluateFormulas(scene));
        refuseIf(validate(scene));
        return scene;
    } catch (const Refused& refused) {
        // Finding the line takes a second pass, which a file too large to have been typed can do without.
        const auto line = json.size() < 1'000'000 ? lineOf(json, refused.location) : std::nullopt;
        throw InputError((line ? "line " + std::to_string(*line) + ": " : "") + refused.location +
                         (refused.location.empty() ? "" : ": ") + refused.what());
    }
}

} // namespace impetus
