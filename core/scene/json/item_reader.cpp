#include "core/scene/json/item_reader.h"

#include "core/base/text/number_text.h"
#include "core/scene/json/tex_escapes.h"
#include "core/scene/schema/key_formulas.h"
#include "core/scene/schema/paths.h"
#include "core/scene/schema/wording.h"

#include <nlohmann/json.hpp>

#include <array>
#include <iterator>

namespace impetus::scene {
namespace {

Vec2 toPoint(const Json& json) {
    return {json[0].get<double>(), json[1].get<double>()};
}

/// JSON has no strings of several lines, so long text may be a list of its lines.
std::optional<Value> toLongText(const Json& json) {
    if (json.is_string()) {
        return withTexRestored(std::array{json.get<std::string>()});
    }
    if (!json.is_array() || !std::all_of(json.begin(), json.end(), std::mem_fn(&Json::is_string))) {
        return toValue(json);
    }
    std::vector<std::string> lines;
    std::transform(json.begin(), json.end(), std::back_inserter(lines),
                   [](const Json& line) { return line.get<std::string>(); });
    return withTexRestored(lines);
}

class ItemReader {
public:
    ItemReader(Scene& scene, Item item, const Json& json)
        : m_scene(scene), m_item(item), m_location(locationOf(item)), m_object(asObject(json, m_location)) {}

    void read(std::span<const std::string_view> otherKeys) {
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
            throw Refused(m_location, refusal(inQuotes(key), {}, *missing, missing->kind));
        }
    }

    void readValue(const Parameter& parameter, const Json& json) {
        const std::string location = locationOf(m_scene, m_item, parameter);
        Json plain = json;
        std::map<int, std::string> formulas;
        if (parameter.kind == Kind::Vector || parameter.kind == Kind::Points) {
            formulas = takeFormulas(plain);
        } else if (parameter.kind == Kind::Number && plain.is_string() && plain.get<std::string>().ends_with('%')) {
            plain = refusingAt(location, [&] { return parseNumber(json.get<std::string>()); });
        } else if (parameter.kind == Kind::Number && plain.is_string() && keepsFormula(m_item.part, parameter)) {
            formulas[-1] = std::exchange(plain, 0).get<std::string>();
        }

        std::optional<Value> value = parameter.kind == Kind::LongText ? toLongText(plain) : toValue(plain);
        if (!value || formulas.size() > 2 * limits::vertices ||
            std::ranges::any_of(formulas, [](const auto& one) { return one.second.empty(); })) {
            throw Refused(location,
                          refusal(subjectOf(m_scene, m_item, parameter), excerptOf(json), parameter, parameter.kind));
        }
        value = refusingAt(location, [&] { return acceptedValue(m_scene, {m_item, &parameter}, std::move(*value)); });
        parameter.set(m_scene, m_item.index, *value);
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

    /// False if the key is needed and missing. A motor or a draw may be left out, but not half of one.
    bool readKey(const Parameter& parameter) {
        const Json* object = objectOf(parameter.group);
        const Json* json = object != nullptr ? memberOf(*object, parameter.key) : nullptr;
        if (json == nullptr || (json->is_null() && !parameter.group.empty())) {
            const bool isAllOrNothing = parameter.group == "motor" || parameter.group == "draw";
            return parameter.presence != Presence::Required && (!isAllOrNothing || object == nullptr);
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

} // namespace

std::string excerptOf(const Json& json) {
    return shortened(json.dump());
}

bool isPoint(const Json& json) {
    return json.is_array() && json.size() == 2 && json[0].is_number() && json[1].is_number();
}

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
        const Phrase sentence = location.empty()
                                    ? Phrase("The scene is {value}, but must be an object with keys: {example}.")
                                    : Phrase("This is {value}, but must be an object with keys: {example}.");
        throw Refused(location, say(sentence, excerptOf(json), "{…}"));
    }
    return json;
}

const Json& asList(const Json& json, const std::string& location) {
    if (!json.is_array()) {
        throw Refused(location, say("This is {value}, but must be a list: […].", excerptOf(json)));
    }
    return json;
}

const Json& listIn(const Json& object, std::string_view key, const std::string& location) {
    const Json* list = memberOf(object, key);
    if (list == nullptr) {
        throw Refused(location, say("{key} is missing, but must be a list: […].", inQuotes(key)));
    }
    return asList(*list, below(location, key));
}

void refuseUnknownKeys(const Json& object, const std::string& location, std::span<const std::string_view> known) {
    for (const auto& member : object.get_ref<const Json::object_t&>()) {
        if (std::ranges::find(known, member.first) == known.end()) {
            throw Refused(below(location, shortened(member.first)),
                          say("There is no key {name}.", inQuotes(member.first)) + choicesFor(member.first, known));
        }
    }
}

void readKeys(Scene& scene, Item item, const Json& json, std::span<const std::string_view> otherKeys) {
    ItemReader(scene, item, json).read(otherKeys);
}

} // namespace impetus::scene
