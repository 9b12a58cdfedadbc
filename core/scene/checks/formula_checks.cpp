#include "core/scene/checks/formula_checks.h"

#include "core/base/formula/printer.h"
#include "core/scene/schema/force_terms.h"
#include "core/scene/schema/key_formulas.h"
#include "core/scene/schema/wording.h"

namespace impetus::scene {
namespace {

void checkFormulaForce(const Scene& scene, Item item, const FormulaLaw& law) {
    const std::string location = locationOf(item);
    const std::string potential = location + ".potential";
    refuseIf(!law.potential.empty() && !(law.fx.empty() && law.fy.empty() && law.torque.empty() && !law.dissipates),
             potential,
             say("A potential gives the whole force and loses nothing, so it goes with none of fx, fy, torque and "
                 "dissipates. Add a second force for those."));
    refuseIf(law.potential.empty() && law.body.empty(), location,
             say("A formula force needs a \"body\" for fx, fy and torque to act on, or else a \"potential\"."));
    const ForceTerms terms = refusingAt(location, [&] { return ForceTerms(scene, law); });
    refuseIf(terms.bodies.empty(), potential,
             say("The potential names no body, and so acts on none. Use a place, such as ball.x."));
    requireAtMost(location, terms.bodies.size(), limits::bodiesInFormula,
                  Phrase("The number of bodies in the formula is {number}, but must be at most {most}."));
    // The derivatives may pass the limit on operations.
    refusingAt(location, [&] { terms.slopes(); });
    refusingAt(location, [&] { ForceTerms(scene, law, ForceTerms::Locked).slopes(); });
    refuseIf(scene.forces[item.index].enabled && !std::isfinite(terms.startingPotential()), potential,
             say("The potential {formula} is not a finite number where the bodies start.", inQuotes(law.potential)));
}

void checkAxis(const std::string& location, std::string_view name, const ChartAxis& axis) {
    if (axis.min && axis.max && !(*axis.min < *axis.max)) {
        throw Refused(location,
                      say("{axis}_max is {max}, but must be above {axis}_min, {min}.", name, *axis.max, *axis.min));
    }
    if (const double least = axis.min.value_or(axis.max.value_or(1)); axis.scale == "log" && least <= 0) {
        throw Refused(location, say("A limit of {axis} is {value}, but must be above 0 on a log scale.", name, least));
    }
}

void checkChart(const Scene& scene, Item item, const Chart& chart) {
    const std::string location = locationOf(item);
    refuseIf(chart.y.size() > limits::series || chart.id.empty() == chart.y.empty(), location,
             say("A chart has either an \"id\", or \"y\" with 1 to {most} formulas.", limits::series));
    refuseIf(chart.names.size() > chart.y.size(), location + ".names", say("There are more names than formulas in y."));
    for (const std::string& formula : chart.y) {
        refusingAt(location, [&] { checkFormula(scene, item, "y", formula); });
    }
    const std::string& path = chart.sweep.path;
    if (!path.empty() && refusingAt(location, [&] { return resolvePath(scene, path); }).kind() != Kind::Number) {
        throw Refused(location + ".vary",
                      say("vary is {path}, but must be the path of a number; one part of a vector ends in _x or _y.",
                          inQuotes(path)));
    }
    refuseIf(chart.sweep.count != std::floor(chart.sweep.count), location + ".count",
             say("count is {value}, but must be a whole number.", chart.sweep.count));
    checkAxis(location, "x", chart.xAxis);
    checkAxis(location, "y", chart.yAxis);
}

} // namespace

void checkFormula(const Scene& scene, Item item, std::string_view key, std::string_view text) {
    const Parameter* parameter = findParameter(scene, item, key);
    if (parameter != nullptr && parameter->kind != Kind::Formula) {
        keyFormulaValue(scene, text);
    } else if (item.part == Part::Body) {
        trackConstantsIn(scene, text);
    } else if (item.part == Part::Unknown || key == "invariant") {
        Scope(scene, key == "exact" ? Scope::OfSolution : Scope::OfRate).add(text);
    } else if (item.part == Part::View) {
        Scope(scene, Scope::OfRate).add(text);
        const Quantity* quantity = readingIn(scene, text).quantity;
        if (quantity == nullptr || (key == "up" && quantity->owner != Quantity::OfUnknown)) {
            throw FormulaError(text, {0, text.size()}, say("This must be the name of an unknown."));
        }
    } else if (item.part == Part::Force) {
        const auto& law = std::get<FormulaLaw>(scene.forces[item.index].law);
        Scope(scene, key == "potential" ? Scope::OfPotential : Scope::OfForce, law.body).add(text);
    } else {
        Scope(scene, Scope::OfReading).add(text);
    }
    if (key == "until" && !isCondition(parseFormula(text))) {
        throw FormulaError(text, {0, text.size()},
                           say("This must be a condition, with < or >, such as {example}.",
                               scene.isEquation() ? dottedName({scene.unknowns.front().name}) + " < 0" : "ball.y < 0"));
    }
}

void checkFormulasOf(const Scene& scene, Item item) {
    const auto* law = item.part == Part::Force ? std::get_if<FormulaLaw>(&scene.forces[item.index].law) : nullptr;
    constexpr std::array withFormulas{Part::Scene, Part::Chart, Part::Readout, Part::Unknown, Part::View, Part::Task};
    if (law == nullptr && std::ranges::count(withFormulas, item.part) == 0) {
        return;
    }
    for (const Parameter* parameter : parametersOf(scene, item)) {
        const Value text = parameter->kind == Kind::Formula ? parameter->get(scene, item.index) : Value(std::string());
        try {
            if (text != Value(std::string())) {
                checkFormula(scene, item, parameter->key, std::get<std::string>(text));
            }
        } catch (const InputError& error) {
            throw faultIn(scene, item, *parameter, error);
        }
    }
    if (item.part == Part::Readout) {
        refuseIf(scene.readouts[item.index].formula.empty(), locationOf(item),
                 say("A readout needs a formula, such as t."));
    } else if (item.part == Part::Task) {
        refuseIf(scene.tasks[item.index].answer.empty(), locationOf(item),
                 say("A task needs a formula for its answer, such as ball.y."));
    } else if (item.part == Part::Chart) {
        checkChart(scene, item, scene.view.charts[item.index]);
    } else if (law != nullptr) {
        checkFormulaForce(scene, item, *law);
    }
}

} // namespace impetus::scene
