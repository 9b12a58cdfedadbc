#include "core/scene/json/scene_reader.h"

#include "core/scene/checks/counts.h"
#include "core/scene/checks/validation.h"
#include "core/scene/json/coefficient_reader.h"
#include "core/scene/json/data_json.h"
#include "core/scene/json/item_reader.h"
#include "core/scene/json/json_text.h"
#include "core/scene/json/migration.h"
#include "core/scene/schema/key_formulas.h"
#include "core/scene/schema/paths.h"
#include "core/scene/schema/wording.h"

#include <nlohmann/json.hpp>

namespace impetus::scene {
namespace {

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
            throw Refused(location, say("{key} is {value}, but must be a number, a vector [x, y], true, false or text.",
                                        shortened(path), excerptOf(given)));
        }
        settings.push_back({path, *value});
    }
    return settings;
}

void readLane(Scene& scene, Item item, const Json& json) {
    readKeys(scene, item, json, std::array<std::string_view, 5>{"tableau", "splitting", "multistep", "set", "runs"});
    Lane& lane = scene.lanes[item.index];
    readCoefficients(lane, json, locationOf(item));
    if (const Json* runs = memberOf(json, "runs")) {
        lane.runs = readRuns(*runs, locationOf(item) + ".runs");
    }
    if (const Json* settings = memberOf(json, "set")) {
        lane.settings = readSettings(*settings, locationOf(item) + ".set");
    }
}

constexpr std::string_view discExample = R"({"disc": "wheel", "turn": "clockwise"})";

Guide readDisc(const Json& json, const std::string& location) {
    refuseUnknownKeys(json, location, std::array<std::string_view, 2>{"disc", "turn"});
    const Json* name = memberOf(json, "disc");
    const Json* turn = memberOf(json, "turn");
    const std::string way = turn != nullptr && turn->is_string() ? lowerCase(turn->get<std::string>()) : "";
    if (name == nullptr || !name->is_string() || name->get_ref<const std::string&>().empty() ||
        (way != "clockwise" && way != "counter-clockwise")) {
        throw Refused(
            location,
            say("This is {value}, but must be a disc's name and the way round it: {example}, or \"counter-clockwise\".",
                excerptOf(json), discExample));
    }
    return {{}, name->get<std::string>(), way == "clockwise"};
}

/// The discs in a rope's `over` are read first, which leaves its pegs as a list of points.
void readJoint(Scene& scene, Item item, const Json& json) {
    const Json* over = memberOf(asObject(json, locationOf(item)), "over");
    const Json* type = memberOf(json, "type");
    if (over == nullptr || type == nullptr || !type->is_string() || lowerCase(type->get<std::string>()) != "rope") {
        readKeys(scene, item, json);
        return;
    }
    const std::string location = locationOf(item) + ".over";
    Joint& rope = scene.joints[item.index];
    rope.type = JointType::Rope;
    Json plain = json;
    plain.erase("over");
    for (const Json& guide : asList(*over, location)) {
        rope.over.push_back(guide.is_object() ? readDisc(guide, location) : Guide());
        if (guide.is_array()) {
            plain["over"].push_back(guide);
        } else if (!guide.is_object()) {
            throw Refused(location, say("An entry is {value}, but must be a peg [x, y], or a disc such as {example}.",
                                        excerptOf(guide), discExample));
        }
    }
    readKeys(scene, item, plain);
}

void readTask(Scene& scene, Item item, const Json& json) {
    const Json* time = memberOf(asObject(json, locationOf(item)), "at");
    refuseIf(time != nullptr && !time->is_null() && memberOf(json, "result") != nullptr, locationOf(item),
             say("A task has either a \"result\" or a time \"at\" which it is taken."));
    readKeys(scene, item, json);
}

/// An id alone, or an object. Its `y` is one formula or a list of them.
void readChart(Scene& scene, const Json& json) {
    const Item item{Part::Chart, scene.view.charts.size()};
    Chart& chart = scene.view.charts.emplace_back();
    if (!json.is_string() && !json.is_object()) {
        throw Refused("view.charts",
                      say("A chart is {value}, but must be an id such as \"speed\", or an object such as {example}.",
                          excerptOf(json), R"({"y": "ball.ax"})"));
    }
    const Json object = json.is_string() ? Json{{"id", json}} : json;
    for (const auto& [key, texts] : {std::pair{"y", &chart.y}, {"names", &chart.names}}) {
        const Json* given = memberOf(object, key);
        for (const Json& text : given == nullptr ? Json::array() : given->is_array() ? *given : Json::array({*given})) {
            if (!text.is_string()) {
                throw Refused(below(locationOf(item), key),
                              say(texts == &chart.y
                                      ? Phrase("y is {value}, but must be a formula in quotes, or a list of them.")
                                      : Phrase("names is {value}, but must be text in quotes, or a list of such."),
                                  excerptOf(text)));
            }
            texts->push_back(text.get<std::string>());
        }
    }
    readKeys(scene, item, object, std::array<std::string_view, 2>{"y", "names"});
    chart.id = lowerCase(chart.id);
}

void readView(Scene& scene, const Json& json) {
    readKeys(scene, {Part::View}, json, std::array<std::string_view, 1>{"charts"});
    if (const Json* charts = memberOf(json, "charts")) {
        checkCount(Part::Chart, asList(*charts, "view.charts").size());
        for (const Json& chart : *charts) {
            readChart(scene, chart);
        }
    }
}

/// Each is a value alone, or an object with its value, unit, label and draw.
void readParameters(Scene& scene, const Json& json) {
    checkCount(Part::Parameter, asObject(json, "parameters").size());
    for (const auto& [name, given] : json.get_ref<const Json::object_t&>()) {
        const Item item{Part::Parameter, scene.parameters.size()};
        const std::string location = below("parameters", shortened(name));
        Json object = given.is_object() ? given : Json{{"value", given}};
        refuseUnknownKeys(object, location, std::array<std::string_view, 4>{"value", "unit", "label", "draw"});
        object["name"] = name;
        scene.parameters.emplace_back();
        refusingAt(location, [&] { readKeys(scene, item, object); });
    }
}

template <class Element>
void readList(Scene& scene, std::vector<Element>& elements, Part part, const Json& root) {
    if (part != Part::Lane && (part != Part::Body || scene.isEquation()) && memberOf(root, keyOf(part)) == nullptr) {
        return;
    }
    const Json& list = listIn(root, keyOf(part), "");
    checkCount(part, list.size());
    elements.resize(list.size());
    std::size_t changes = 0;
    for (Item item{part, 0}; item.index < elements.size(); ++item.index) {
        // Each `set` input looks its path up, so too many are refused as they come.
        if (part == Part::Input && item.index > 0 &&
            std::holds_alternative<KeyChange>(scene.inputs[item.index - 1].action)) {
            checkChangeCount(scene, ++changes);
        }
        if (part == Part::Lane) {
            readLane(scene, item, list[item.index]);
        } else if (part == Part::Joint) {
            readJoint(scene, item, list[item.index]);
        } else if (part == Part::Task) {
            readTask(scene, item, list[item.index]);
        } else {
            readKeys(scene, item, list[item.index]);
            if (part == Part::Input && memberOf(list[item.index], "force") != nullptr &&
                memberOf(list[item.index], "joint") != nullptr) {
                throw Refused(locationOf(item), say("A switch names either a \"force\" or a \"joint\"."));
            }
        }
    }
}

Scene readTree(const Json& root) {
    // Before any other key, since a newer format may have keys that this one lacks.
    const Json* format = memberOf(asObject(root, ""), "format");
    if (format != nullptr && *format != 1 && *format != 2) {
        throw Refused("format",
                      say("The format is {value}, but must be 1 or 2, the newest that this version of Impetus reads.",
                          excerptOf(*format)));
    }
    Scene scene;
    std::vector<std::string_view> otherKeys{"format", "data", keyOf(Part::View), keyOf(Part::Parameter),
                                            keyOf(Part::Figure)};
    std::ranges::transform(listedParts, std::back_inserter(otherKeys), keyOf);
    readKeys(scene, {}, root, otherKeys);
    refuseIf(format == nullptr, "", say("\"format\" is missing, but must be 2."));
    if (const Json* parameters = memberOf(root, keyOf(Part::Parameter))) {
        readParameters(scene, *parameters);
    }
    readList(scene, scene.lanes, Part::Lane, root);
    readList(scene, scene.unknowns, Part::Unknown, root);
    readList(scene, scene.bodies, Part::Body, root);
    readList(scene, scene.forces, Part::Force, root);
    readList(scene, scene.joints, Part::Joint, root);
    readList(scene, scene.inputs, Part::Input, root);
    readList(scene, scene.sliders, Part::Slider, root);
    readList(scene, scene.readouts, Part::Readout, root);
    readList(scene, scene.tasks, Part::Task, root);
    if (const Json* view = memberOf(root, keyOf(Part::View))) {
        readView(scene, *view);
    }
    if (const Json* figure = memberOf(root, keyOf(Part::Figure))) {
        readKeys(scene, {Part::Figure}, *figure);
    }
    if (const Json* data = memberOf(root, "data")) {
        scene.data = readData(*data);
    }
    if (*format == 1 && !scene.isEquation()) {
        migrateFromFormat1(scene, root);
    }
    return scene;
}

} // namespace

void checkFileSize(std::string_view json) {
    if (json.size() > limits::fileBytesWithData ||
        (json.size() > limits::fileBytes && json.find("\"runs\"") == std::string_view::npos)) {
        throw InputError(
            say("The file is larger than the limit of {most} MB, or {most_with_data} MB with measured data.",
                limits::fileBytes >> 20, limits::fileBytesWithData >> 20));
    }
}

Scene readScene(std::string_view json) {
    checkFileSize(json);
    if (json.find_first_not_of(" \t\r\n") == std::string_view::npos) {
        throw InputError(say("The file is empty, but must hold a scene in JSON."));
    }
    try {
        Scene scene = readTree(parseJson(json));
        refuseIf(evaluateFormulas(scene));
        refuseIf(validate(scene));
        return scene;
    } catch (const Refused& refused) {
        // Finding the line takes a second pass, which a file too large to have been typed can do without.
        const auto line = json.size() < 1'000'000 ? lineOf(json, refused.location) : std::nullopt;
        const std::string reason =
            refused.location.empty() ? refused.what() : say("{place}: {reason}", refused.location, refused.what());
        throw InputError(line ? say("line {number}: {reason}", *line, reason) : reason);
    }
}

} // namespace impetus::scene
