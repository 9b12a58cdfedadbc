#include "core/view/homework/task_words.h"

#include "core/analysis/runs/task_answers.h"
#include "core/base/formula/expression.h"
#include "core/base/formula/printer.h"
#include "core/scene/schema/key_formulas.h"
#include "core/scene/schema/paths.h"
#include "core/scene/schema/phrases.h"
#include "core/scene/schema/scene_formulas.h"
#include "core/scene/schema/scope.h"
#include "core/scene/schema/unit_names.h"
#include "core/scene/schema/variants.h"
#include "core/view/controls/slider_reading.h"
#include "core/view/drawing/numbers.h"
#include "core/view/figures/series.h"

#include <numbers>

namespace impetus::view {

namespace {

/// The visitor is also told whether a question that was worded for the teacher shows the name.
void forEachNameInTasks(const Scene& scene, const std::function<void(const Expression&, bool)>& visit) {
    const auto visitAll = [&](const std::string& formula, bool isPrinted) {
        if (!formula.empty()) {
            forEachNameIn(parseFormula(formula), [&](const Expression& name) { visit(name, isPrinted); });
        }
    };
    visitAll(scene.until, !std::ranges::all_of(scene.tasks, hasOwnWords));
    for (const Task& task : scene.tasks) {
        visitAll(task.answer, !hasOwnWords(task));
        std::ranges::for_each(task.formulas, [&](const KeyFormula& formula) { visitAll(formula.text, false); });
    }
}

NamedValues namedValuesAt(const Scene& scene, const Words& paths) {
    NamedValues numbers;
    for (const std::string& path : paths) {
        const auto slider = std::ranges::find(scene.sliders, path, &Slider::path);
        const SliderReading reading(scene, slider == scene.sliders.end() ? Slider{path} : *slider);
        std::string name = reading.name;
        forEachNameInTasks(scene, [&](const Expression& symbol, bool isPrinted) {
            if (isPrinted && symbol.name == Words{path} && name != path && !name.ends_with(' ' + path)) {
                name.append(" ").append(path);
            }
        });
        numbers.emplace_back(
            name, withUnit({}, readableNumber(reading.shownPerUnit * reading.value.value_or(0), 8), reading.unit));
    }
    return numbers;
}

} // namespace

AnswerUnit::AnswerUnit(const Scene& scene, const Task& task)
    : si(task.unit.empty() ? Series(scene, task.answer).unit : onOneLine(task.unit, 20)),
      shown(si == "rad" ? "°" : ownUnit(scene.view.figure.units, si)),
      factor(si == "rad" ? 180 / std::numbers::pi : 1) {}

std::string AnswerUnit::amount(double value) const {
    return withUnit({}, readableNumber(factor * value), shown);
}

bool hasOwnWords(const Task& task) {
    return !trimmed(task.ask).empty();
}

std::string teachersNameFor(const Scene& scene, const std::string& formula) {
    Words names;
    for (const Readout& readout : scene.readouts) {
        names.push_back(readout.formula == formula ? readout.label : "");
    }
    for (const Chart& chart : scene.view.charts) {
        const auto curve = std::ranges::find(chart.y, formula);
        names.push_back(curve == chart.y.end() ? "" : chart.nameOf(static_cast<std::size_t>(curve - chart.y.begin())));
    }
    std::erase(names, "");
    return names.empty() || readingIn(scene, formula).quantity != nullptr ? "" : onOneLine(names.front(), 60);
}

std::string questionOf(const Scene& scene, const Task& task) {
    if (hasOwnWords(task)) {
        return onOneLine(task.ask);
    }
    const std::string own = teachersNameFor(scene, task.answer);
    const std::string quantity = own.empty() ? Series::drawn(scene, task.answer).title : own;
    if (task.result != "final") {
        return task.result == "max" ? say("{quantity}: what is its largest value?", quantity)
                                    : say("{quantity}: what is its least value?", quantity);
    }
    if (!task.at && !scene.until.empty()) {
        return say("{quantity}: what is it when {condition}?", quantity, mathsOf(scene.until));
    }
    return say("{quantity}: what is it after {time}?", quantity,
               withSceneUnit(scene, readableNumber(task.at.value_or(scene.duration), 6), "s"));
}

bool actsOnTasks(const Scene& scene, const std::string& path) {
    const Target target = resolvePath(scene, path);
    if (target.item.part != Part::Parameter) {
        return true;
    }
    // A lane's settings leave no names in the scene of the tasks, so the way to know is to change it.
    Scene other = scene;
    replaceParameter(other, path, "(1.01*" + path + " + 0.01)");
    return evaluateFormulas(other).has_value() || sceneOfTasks(other) != sceneOfTasks(scene);
}

NamedValues ownNumbersOf(const Scene& scene) {
    Words paths;
    for (const auto& [path, draw] : drawnNumbersOf(scene)) {
        if (countOf(draw) > 1 && actsOnTasks(scene, path)) {
            paths.push_back(path);
        }
    }
    return namedValuesAt(sceneOfTasks(scene), paths);
}

NamedValues parametersOfTasks(const Scene& scene) {
    Words paths;
    forEachNameInTasks(scene, [&](const Expression& name, bool isPrinted) {
        const auto own = std::ranges::find(scene.parameters, name.name.front(), &SceneParameter::name);
        // One with no label is a step of the teacher's own working.
        if (name.name.size() == 1 && own != scene.parameters.end() && (isPrinted || !own->label.empty()) &&
            (!own->draw || countOf(*own->draw) == 1) && std::ranges::count(paths, own->name) == 0) {
            paths.push_back(own->name);
        }
    });
    return namedValuesAt(scene, paths);
}

NamedValues startingPlacesOf(const Scene& scene) {
    NamedValues places;
    forEachNameInTasks(scene, [&](const Expression& name, bool isPrinted) {
        const auto body = std::ranges::find(scene.bodies, name.name.front(), &Body::name);
        if (isPrinted && body != scene.bodies.end() && name.name.size() == 2 &&
            (name.name[1] == "x" || name.name[1] == "y")) {
            const std::pair place(
                say("{quantity}, at the start", Series::drawn(scene, formulaText(name)).title),
                withSceneUnit(scene, readableNumber(name.name[1] == "x" ? body->position.x : body->position.y), "m"));
            if (std::ranges::count(places, place) == 0) {
                places.push_back(place);
            }
        }
    });
    return places;
}

} // namespace impetus::view
