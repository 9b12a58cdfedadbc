#include "core/scene/json/scene_writer.h"

#include "core/base/text/number_text.h"
#include "core/scene/json/data_json.h"
#include "core/scene/schema/binding.h"
#include "core/scene/schema/key_formulas.h"
#include "core/scene/schema/wording.h"

#include <nlohmann/json.hpp>

#include <sstream>

namespace impetus::scene {
namespace {

std::string enclosed(const Words& texts, const std::string& open, std::string_view separator,
                     const std::string& close) {
    return open + joined(texts, separator) + close;
}

std::string oneALine(const Words& items) {
    return items.empty() ? "[]" : enclosed(items, "[\n    ", ",\n    ", "\n  ]");
}

struct JsonOf {
    std::string operator()(std::monostate /*unset*/) const { return "null"; }
    std::string operator()(bool flag) const { return flag ? "true" : "false"; }
    std::string operator()(double number) const { return numberText(number); }
    std::string operator()(Vec2 v) const { return (*this)(std::vector{v.x, v.y}); }
    std::string operator()(const std::string& text) const {
        return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    }
    template <class Element>
    std::string operator()(const std::vector<Element>& list) const {
        Words texts;
        std::ranges::transform(list, std::back_inserter(texts), *this);
        return enclosed(texts, "[", ", ", "]");
    }
};

std::string keyed(std::string_view key, const std::string& json) {
    return JsonOf()(std::string(key)) + ": " + json;
}

std::string objectText(const Words& members) {
    return enclosed(members, "{", ", ", "}");
}

/// Each number as it was written. A rope's discs go between its pegs.
std::string numbersText(const Scene& scene, Item item, const Parameter& parameter, const Value& value) {
    const auto number = [&](int component) {
        const std::string formula = formulaAt(scene, {item, &parameter, component});
        return formula.empty() ? JsonOf()(numberIn(value, component).value()) : JsonOf()(formula);
    };
    if (parameter.kind == Kind::Number) {
        return number(-1);
    }
    const auto* list = std::get_if<std::vector<Vec2>>(&value);
    Words points;
    for (int i = 0; i < (list != nullptr ? std::ssize(*list) : 1); ++i) {
        points.push_back(enclosed({number(2 * i), number(2 * i + 1)}, "[", ", ", "]"));
    }
    for (int i = 0; parameter.key == "over" && i < std::ssize(scene.joints[item.index].over); ++i) {
        if (const Guide& guide = scene.joints[item.index].over[i]; !guide.disc.empty()) {
            const std::string turn = guide.clockwise ? "clockwise" : "counter-clockwise";
            points.insert(points.begin() + i,
                          objectText({keyed("disc", JsonOf()(guide.disc)), keyed("turn", JsonOf()(turn))}));
        }
    }
    return list != nullptr ? enclosed(points, "[", ", ", "]") : points.front();
}

/// Whether there is more to write than its value.
bool saysMore(const Scene& scene, Item item, const Parameter& parameter) {
    if (parameter.key == "over") {
        return !scene.joints[item.index].over.empty();
    }
    const KeyFormulas* formulas = formulasOf(scene, item);
    return formulas != nullptr && std::ranges::any_of(*formulas, [&](const KeyFormula& formula) {
               return formula.key == parameter.key && !formulaAt(scene, {item, &parameter, formula.component}).empty();
           });
}

std::string jsonFor(const Scene& scene, Item item, const Parameter& parameter) {
    const Value value = parameter.get(scene, item.index);
    if (parameter.kind != Kind::LongText) {
        return saysMore(scene, item, parameter) ? numbersText(scene, item, parameter, value)
                                                : std::visit(JsonOf(), value);
    }
    Words lines;
    std::istringstream text(std::get<std::string>(value) + '\n');
    for (std::string line; std::getline(text, line);) {
        lines.push_back(JsonOf()(line));
    }
    return lines.size() == 1 ? lines.front() : oneALine(lines);
}

/// The default of a key does not depend on any other key but the type.
Value defaultOf(const Scene& scene, Item item, const Parameter& parameter) {
    static const Scene blank = [] {
        Scene one{.lanes = {{}},
                  .bodies = {{}},
                  .joints = {{}},
                  .sliders = {{}},
                  .view = {.charts = {{}}},
                  .parameters = {{}},
                  .readouts = {{}},
                  .unknowns = {{}},
                  .tasks = {{}}};
        one.forces.resize(std::variant_size_v<ForceLaw>);
        for (std::size_t type = 0; type < one.forces.size(); ++type) {
            binding::chooseType(one.forces[type].law, type);
        }
        one.inputs.resize(std::variant_size_v<Action>);
        for (std::size_t type = 0; type < one.inputs.size(); ++type) {
            binding::chooseType(one.inputs[type].action, type);
        }
        return one;
    }();
    if (item.part == Part::Force) {
        return parameter.get(blank, scene.forces[item.index].law.index());
    }
    return parameter.get(blank, item.part == Part::Input ? scene.inputs[item.index].action.index() : 0);
}

Words membersOf(const Scene& scene, Item item, std::string_view group = {}) {
    Words members;
    std::string_view lastGroup;
    for (const Parameter* parameter : parametersOf(scene, item)) {
        if (parameter->group == group) {
            const Value value = parameter->get(scene, item.index);
            if (parameter->presence == Presence::Required || value != defaultOf(scene, item, *parameter) ||
                saysMore(scene, item, *parameter)) {
                members.push_back(keyed(parameter->key, jsonFor(scene, item, *parameter)));
            }
        } else if (group.empty() && parameter->group != lastGroup) {
            lastGroup = parameter->group;
            if (const Words inner = membersOf(scene, item, lastGroup); !inner.empty()) {
                members.push_back(keyed(lastGroup, objectText(inner)));
            }
        }
    }
    return members;
}

std::string coefficientsText(const Lane& lane) {
    Coefficients numbers = lane.coefficients.value();
    Words matrix;
    Words members;
    for (const CoefficientRow& row : rowsOf(numbers)) {
        Words cells;
        for (const double value : row.values) {
            const std::string formula = formulaAt(lane, matrix.size() + members.size(), cells.size());
            cells.push_back(formula.empty() ? JsonOf()(value) : JsonOf()(formula));
        }
        const std::string list = enclosed(cells, "[", ", ", "]");
        row.key == "a" ? matrix.push_back(list) : members.push_back(keyed(row.key, list));
    }
    members.insert(members.begin(), matrix.empty() ? 0 : 1, keyed("a", enclosed(matrix, "[", ", ", "]")));
    return objectText(members);
}

void addLaneMembers(Words& members, const Lane& lane) {
    if (lane.coefficients) {
        members.push_back(keyed(familyKeyOf(*lane.coefficients), coefficientsText(lane)));
    }
    Words settings;
    for (const Setting& setting : lane.settings) {
        settings.push_back(keyed(setting.path, std::visit(JsonOf(), setting.value)));
    }
    if (!settings.empty()) {
        members.push_back(keyed("set", objectText(settings)));
    }
    if (!lane.runs.empty()) {
        members.push_back(keyed("runs", runsText(lane.runs)));
    }
}

std::string parametersText(const Scene& scene) {
    Words parameters;
    for (Item item{Part::Parameter, 0}; item.index < scene.parameters.size(); ++item.index) {
        const SceneParameter& parameter = scene.parameters[item.index];
        const Target value{item, findParameter(scene, item, "value")};
        const std::string formula = formulaAt(scene, value);
        const bool needsNoUnit = parameter.unit == (!formula.empty() && isInDegrees(formula) ? "rad" : "");
        const Words members = membersOf(scene, item);
        parameters.push_back(keyed(parameter.name, needsNoUnit && parameter.label.empty() && !parameter.draw
                                                       ? jsonFor(scene, item, *value.parameter)
                                                       : objectText({members.begin() + 1, members.end()})));
    }
    return enclosed(parameters, "{\n    ", ",\n    ", "\n  }");
}

std::string chartsText(const Scene& scene) {
    Words charts;
    for (const Chart& chart : scene.view.charts) {
        Words members = membersOf(scene, {Part::Chart, charts.size()});
        if (!chart.names.empty()) {
            members.insert(members.begin(), keyed("names", JsonOf()(chart.names)));
        }
        if (!chart.y.empty()) {
            members.insert(members.begin(), keyed("y", JsonOf()(chart.y)));
        }
        charts.push_back(chart == Chart{chart.id} ? JsonOf()(chart.id) : objectText(members));
    }
    return enclosed(charts, "[", ", ", "]");
}

std::string listText(const Scene& scene, Part part) {
    Words items;
    for (Item item{part, 0}; item.index < countOf(scene, part); ++item.index) {
        Words members = membersOf(scene, item);
        if (part == Part::Lane) {
            addLaneMembers(members, scene.lanes[item.index]);
        }
        items.push_back(objectText(members));
    }
    return oneALine(items);
}

} // namespace

std::string writeScene(const Scene& scene) {
    Words members = membersOf(scene, {});
    members.insert(members.begin(), keyed("format", "2"));
    if (!scene.parameters.empty()) {
        members.push_back(keyed(keyOf(Part::Parameter), parametersText(scene)));
    }
    for (const Part part : listedParts) {
        if (countOf(scene, part) > 0 || (part == Part::Body && !scene.isEquation())) {
            members.push_back(keyed(keyOf(part), listText(scene, part)));
        }
    }
    Words view = membersOf(scene, {Part::View});
    if (!scene.view.charts.empty()) {
        view.insert(view.begin(), keyed("charts", chartsText(scene)));
    }
    if (!view.empty()) {
        members.push_back(keyed(keyOf(Part::View), objectText(view)));
    }
    if (const Words figure = membersOf(scene, {Part::Figure}); !figure.empty()) {
        members.push_back(keyed(keyOf(Part::Figure), objectText(figure)));
    }
    if (!scene.data.runs.empty()) {
        members.push_back(keyed("data", dataText(scene.data)));
    }
    return enclosed(members, "{\n  ", ",\n  ", "\n}\n");
}

} // namespace impetus::scene
