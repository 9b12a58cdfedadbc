#include "core/view/homework/practice.h"

#include "core/scene/schema/scope.h"
#include "core/scene/schema/variants.h"
#include "core/view/drawing/numbers.h"
#include "core/view/figures/chart_catalogue.h"
#include "core/view/figures/figure_extent.h"
#include "core/view/homework/typed_answer.h"

namespace impetus::view {

Practice::Practice(Homework homework)
    : m_homework(std::move(homework)), m_given(taskCount()), m_refusals(taskCount()) {}

std::string Practice::refusal() const {
    const std::string& doubt = m_homework.doubt;
    return doubt.empty() || drawnNumbersOf(m_homework.scene).empty()
               ? doubt
               : say("Variant {number} is left out. {reason} Take another.", m_homework.variant, doubt);
}

bool Practice::answer(std::size_t task, std::string_view typed) {
    try {
        m_given.at(task) = parseAnswer(typed, {m_homework.scene, m_homework.scene.tasks.at(task)});
    } catch (const InputError& error) {
        m_refusals.at(task) = error.what();
        return false;
    }
    m_refusals[task].clear();
    m_shown = task;
    return true;
}

bool Practice::isRight(std::size_t task) const {
    const TaskAnswer& truth = m_homework.answers.at(task);
    return m_refusals[task].empty() &&
           std::abs(m_given[task].value_or(NAN) - truth.value) <= truth.allowance * (1 + 1e-9);
}

std::string Practice::verdictOn(std::size_t task) const {
    const std::optional<double> given = m_given.at(task);
    if (!given || !m_refusals[task].empty()) {
        return m_refusals[task];
    }
    const TaskAnswer& truth = m_homework.answers[task];
    const std::string amount = AnswerUnit(m_homework.scene, m_homework.scene.tasks[task]).amount(truth.value);
    if (isRight(task)) {
        return say("Right. The answer is {amount}.", amount);
    }
    return std::abs(*given + truth.value) <= truth.allowance
               ? say("Not right: the size is, but not the sign. The answer is {amount}.", amount)
               : say("Not right. The answer is {amount}.", amount);
}

Figure Practice::figure() const {
    if (!m_shown) {
        return {.message = " "};
    }
    const Scene& scene = m_homework.scene;
    const Task& task = scene.tasks[*m_shown];
    const AnswerUnit unit(scene, task);
    const TaskAnswer& truth = m_homework.answers[*m_shown];
    Figure figure = buildFigure({.y = {task.answer}}, {m_homework.results, pupilsStageOf(scene).body});
    // The chart has an angle in degrees only if it knows it for one.
    for (Curve& curve : figure.y.unit == "°" ? std::span<Curve>() : figure.curves) {
        std::ranges::for_each(curve.points, [&](Vec2& point) { point.y *= unit.factor; });
    }
    figure.y.unit = unit.factor == 1 ? unit.si : unit.shown;
    // The teacher's formula is no name for what was asked.
    if (readingIn(scene, task.answer).quantity == nullptr) {
        const std::string name = teachersNameFor(scene, task.answer);
        figure.title = figure.y.name = name.empty() ? say("Task {number}", *m_shown + 1) : name;
    }
    // A wild answer is marked at the edge, and does not flatten the curve.
    const Interval curves = extentOf(figure).y;
    const double room = 2 * std::max({curves.span(), std::abs(curves.low), std::abs(curves.high)});
    const auto mark = [&](const std::string& name, double value, Stroke stroke, int hue) {
        const double level = std::clamp(unit.factor * value, curves.low - room, curves.high + room);
        figure.curves.push_back({.role = CurveRole::Guide,
                                 .stroke = stroke,
                                 .points = {{0, level}, {truth.time, level}, {m_homework.results->until, level}},
                                 .steps = {1},
                                 .hue = hue,
                                 .endValue = say("{name}: {value}", name, unit.amount(value))});
    };
    mark(say("true"), truth.value, Stroke::Dashed, 2);
    mark(say("yours"), m_given[*m_shown].value_or(0), Stroke::Dotted, 1);
    return figure;
}

} // namespace impetus::view
