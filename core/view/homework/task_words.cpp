#include "core/view/homework/task_words.h"

#include "core/base/formula/expression.h"
#include "core/scene/schema/phrases.h"
#include "core/scene/schema/unit_names.h"
#include "core/scene/schema/variants.h"
#include "core/view/controls/slider_reading.h"
#include "core/view/drawing/numbers.h"
#include "core/view/figures/series.h"

#include <numbers>

namespace impetus::view {

namespace {

NamedValues namedValuesAt(const Scene& scene, const Words& paths) {
    NamedValues numbers;
    for (const std::string& path : paths) {
        const auto slider = std::ranges::find(scene.sliders, path, &Slider::path);
        const SliderReading reading(scene, slider == scene.sliders.end() ? Slider{path} : *slider);
        numbers.emplace_back(
            reading.name,
            withUnit({}, readableNumber(reading.shownPerUnit * reading.value.value_or(0), 8), reading.unit));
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

std::string questionOf(const Scene& scene, const Task& task) {
    if (!trimmed(task.ask).empty()) {
        return onOneLine(task.ask);
    }
    const std::string quantity = Series::drawn(scene, task.answer).title;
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

NamedValues ownNumbersOf(const Scene& scene) {
    Words paths;
    std::ranges::transform(drawnNumbersOf(scene), std::back_inserter(paths), &DrawnNumber::path);
    return namedValuesAt(scene, paths);
}

NamedValues parametersOfTasks(const Scene& scene) {
    Words paths;
    Words formulas{scene.until};
    for (const Task& task : scene.tasks) {
        formulas.push_back(task.answer);
        std::ranges::transform(task.formulas, std::back_inserter(formulas), &KeyFormula::text);
    }
    std::erase(formulas, "");
    for (const std::string& formula : formulas) {
        forEachNameIn(parseFormula(formula), [&](const Expression& name) {
            const auto own = std::ranges::find(scene.parameters, name.name.front(), &SceneParameter::name);
            // One with no label is a step of the teacher's own working.
            if (name.name.size() == 1 && own != scene.parameters.end() && !own->label.empty() && !own->draw &&
                std::ranges::count(paths, own->name) == 0) {
                paths.push_back(own->name);
            }
        });
    }
    return namedValuesAt(scene, paths);
}

} // namespace impetus::view
