#include "web/engine/controls.h"

#include "core/analysis/runs/lane_labels.h"
#include "core/base/formula/typed_number.h"
#include "core/edit/formulas.h"
#include "core/scene/methods/catalogue.h"
#include "core/scene/schema/phrases.h"
#include "core/view/controls/control_words.h"
#include "core/view/drawing/typeset.h"
#include "core/view/figures/chart_catalogue.h"

namespace impetus::web {

namespace {

/// In a crowd, a body is chosen by a touch.
constexpr std::size_t mostBodiesListed = 30;

Json sliderIn(const Scene& scene, const Slider& slider) {
    const SliderReading reading(scene, slider);
    const double value = reading.value.value_or(slider.min);
    const auto along = [&](double number) { return slider.logarithmic ? std::log10(number) : number; };
    return {{"name", reading.name},
            {"min", along(slider.min)},
            {"max", along(slider.max)},
            {"place", along(std::clamp(value, slider.min, slider.max))},
            {"text", reading.value ? numberText(value * reading.shownPerUnit, 4) : std::string()},
            {"unit", reading.unit},
            {"fieldName", say("{label}, typed", reading.name)},
            {"isIdle", reading.isIdle}};
}

/// An angle is in degrees in the address too.
std::string textOf(const SliderReading& reading, double value) {
    return reading.shownPerUnit == 1 ? numberText(value)
                                     : numberText(roundedTo(value * reading.shownPerUnit, 12)) + "°";
}

/// It may end in the unit that stands beside its field.
std::string typedText(const SliderReading& reading, const std::string& typed) {
    std::string text(trimmed(typed));
    if (reading.shownPerUnit != 1) {
        return textOf(reading,
                      isPlainNumber(text) ? typedNumber(text) / reading.shownPerUnit : typedNumber(asAngle({}, text)));
    }
    if (text.ends_with(reading.unit)) {
        text.resize(text.size() - reading.unit.size());
    }
    return textOf(reading, typedNumber(text));
}

Json choiceOf(std::string_view value, std::string_view name, std::string_view group = {}) {
    return {{"value", value}, {"name", name}, {"group", group}};
}

Json lanesIn(const PlayedScene& played, const Theme& theme) {
    const Scene& scene = played.scene();
    const bool hasHues = !Palette(scene).isByBody();
    const Words labels = laneLabels(scene);
    Json lanes = Json::array();
    for (std::size_t lane = 0; !scene.view.physics && lane < scene.lanes.size(); ++lane) {
        Json choices = Json::array();
        for (const Method& method : methods()) {
            if (!method.isOwn || method.id == played.original().lanes[lane].integrator) {
                choices.push_back(choiceOf(method.id, method.name, groupOf(method)));
            }
        }
        for (const Method& other : {gameEngines().front(), gameEngines().back(), *findMethod(resultsId)}) {
            if (canChoose(scene, other) || other.id == played.original().lanes[lane].integrator) {
                choices.push_back(choiceOf(other.id, other.name, groupOf(other)));
            }
        }
        lanes.push_back(
            {{"name", say("Method of lane {lane}", lane + 1)},
             {"caption", namesMethod(labels[lane], scene.lanes[lane]) ? "" : onOneLine(spelledOut(labels[lane]), 20)},
             {"colour", view::cssOf(hasHues ? theme.lane(lane) : theme.border)},
             {"value", scene.lanes[lane].integrator},
             {"choices", choices}});
    }
    return lanes;
}

Json bodiesIn(const Scene& scene) {
    Json bodies = Json::array();
    for (std::size_t body = 0; body < scene.bodies.size(); ++body) {
        if (!scene.bodies[body].fixed) {
            bodies.push_back(choiceOf(std::to_string(body), spelledOut(shownName(scene.bodies[body]))));
        }
    }
    const bool matters = !scene.view.allBodies && std::ranges::any_of(chartsOf(scene), followsBody);
    return matters && bodies.size() > 1 && bodies.size() <= mostBodiesListed ? bodies : Json::array();
}

} // namespace

Json controlsOf(const PlayedScene& played, int body, const Theme& theme) {
    const Scene& scene = played.scene();
    Json controls{{"sliders", Json::array()},    {"forces", Json::array()},
                  {"charts", Json::array()},     {"lanes", lanesIn(played, theme)},
                  {"bodies", bodiesIn(scene)},   {"body", std::to_string(body)},
                  {"canDrive", canDrive(scene)}, {"isChanged", scene != played.original()},
                  {"address", Json::array()}};
    for (const auto& [path, value] : played.settings()) {
        controls["address"].push_back(Json::array({path, value}));
    }
    for (const Slider& slider : played.sliders()) {
        controls["sliders"].push_back(sliderIn(scene, slider));
    }
    for (const std::size_t force : forcesToList(scene)) {
        if (!isSetByEveryLane(scene, force)) {
            controls["forces"].push_back({{"index", force}, {"name", forceName(played.original(), force)}});
        }
    }
    for (const Chart& chart : chartsOf(scene)) {
        controls["charts"].push_back(
            choiceOf(std::to_string(controls["charts"].size()), spelledOut(chartName(scene, chart))));
    }
    return controls;
}

void operate(PlayedScene& played, const Json& event, std::optional<double> time) {
    const std::string kind = event.at("kind");
    const std::size_t index = event.at("index");
    if (kind == "force") {
        played.switchForce(index, event.at("on"), time);
    } else if (kind == "method") {
        played.set(pathOfLane(index), event.at("id"));
    } else {
        const SliderReading reading(played.scene(), played.sliders().at(index));
        played.set(reading.slider.path, kind == "slide" ? textOf(reading, reading.valueAt(event.at("fraction")))
                                                        : typedText(reading, event.at("text")));
    }
}

} // namespace impetus::web
