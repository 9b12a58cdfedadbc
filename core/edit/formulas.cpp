#include "core/edit/formulas.h"

#include "core/base/formula/printer.h"
#include "core/edit/forces.h"
#include "core/edit/sliders.h"
#include "core/scene/checks/formula_checks.h"
#include "core/scene/schema/key_formulas.h"
#include "core/scene/schema/result_columns.h"
#include "core/scene/schema/scope.h"

#include <algorithm>
#include <numbers>
#include <utility>

namespace impetus::edit {
namespace {

bool isBroken(const Scene& scene, Item item, std::string_view key, const std::string& formula) {
    try {
        if (!formula.empty()) {
            checkFormula(scene, item, key, formula);
        }
        return false;
    } catch (const InputError&) {
        return true;
    }
}

bool lacksName(const Scene& scene, const std::string& formula) {
    bool lacks = false;
    forEachNameIn(parseFormula(formula), [&](const Expression& name) { lacks = lacks || !keyNamed(scene, name.name); });
    return lacks;
}

bool anyPartOf(const Expression& expression, const std::function<bool(const Expression&)>& test) {
    std::vector<const Expression*> open{&expression};
    while (!open.empty()) {
        const Expression& part = *open.back();
        open.pop_back();
        if (test(part)) {
            return true;
        }
        for (const Expression& operand : part.operands) {
            open.push_back(&operand);
        }
    }
    return false;
}

Expression withDegreeSigns(const Scene& scene, Expression expression) {
    const auto isAngle = [&](const Expression& part) {
        if (part.operation == Operation::Name) {
            const std::optional<Target> key = keyNamed(scene, part.name);
            return !key || unitOf(scene, *key) == "rad";
        }
        return part.operation == Operation::Degrees || part.operation == Operation::Pi ||
               (part.operation >= Operation::Asin && part.operation <= Operation::Atan2);
    };
    using enum Operation;
    for (std::vector<Expression*> open{&expression}; !open.empty();) {
        Expression& part = *open.back();
        open.pop_back();
        if (!anyPartOf(part, isAngle)) {
            Expression plain = std::exchange(part, {.operation = Degrees});
            part.operands.push_back(std::move(plain));
            continue;
        }
        // What is added to an angle is an angle too, and what multiplies one is not.
        const bool addsAngles =
            std::ranges::count(std::array{Add, Subtract, Negate, Min, Max, Abs}, part.operation) > 0;
        const bool scales = part.operation == Multiply || part.operation == Divide;
        for (Expression& operand : part.operands) {
            if (addsAngles || (scales && anyPartOf(operand, isAngle))) {
                open.push_back(&operand);
            }
        }
    }
    return expression;
}

void dropBrokenCharts(Scene& scene) {
    for (Item item{Part::Chart, 0}; item.index < scene.view.charts.size(); ++item.index) {
        Chart& chart = scene.view.charts[item.index];
        const auto isLost = [&](const std::string& formula) { return isBroken(scene, item, "y", formula); };
        const bool lostAxis =
            isLost(chart.x) || isLost(chart.when) || (!chart.sweep.path.empty() && !numberAt(scene, chart.sweep.path));
        for (std::size_t curve = chart.y.size(); curve-- > 0;) {
            if (lostAxis || isLost(chart.y[curve])) {
                chart.removeCurve(curve);
            }
        }
    }
    std::erase_if(scene.view.charts, [](const Chart& chart) { return chart.id.empty() && chart.y.empty(); });
}

} // namespace

void forEachFormula(Scene& scene, const std::function<void(std::string&)>& visit) {
    forEachFormulaWithNames(scene, [&](std::string& text, OwnNames /*own*/) { visit(text); });
}

void forEachOwnerIn(std::string& formula, const std::function<void(std::string&)>& visit) {
    if (!formula.empty()) {
        formula = withNamesReplaced(formula, [&](const Expression& name) {
            std::vector<std::string> parts = name.name;
            std::for_each(parts.begin(), parts.end() - 1, visit);
            return parts == name.name ? "" : dottedName(parts);
        });
    }
}

void dropBrokenFormulas(Scene& scene) {
    forEachWithFormulas(scene, [&](Item /*item*/, KeyFormulas& formulas) {
        std::erase_if(formulas, [&](const KeyFormula& formula) { return lacksName(scene, formula.text); });
    });
    for (Lane& lane : scene.lanes) {
        std::erase_if(lane.formulas, [&](const CellFormula& cell) { return lacksName(scene, cell.text); });
    }
    if (isBroken(scene, {}, "until", scene.until)) {
        scene.until.clear();
    }
    if (!scene.isEquation() || isBroken(scene, {}, "invariant", scene.invariant)) {
        scene.invariant.clear();
    }
    for (const auto& [key, axis] : {std::pair("across", &scene.view.across), {"up", &scene.view.up}}) {
        axis->resize(isBroken(scene, {Part::View}, key, *axis) ? 0 : axis->size());
    }
    for (Item item{Part::Unknown, 0}; item.index < scene.unknowns.size(); ++item.index) {
        std::string& exact = scene.unknowns[item.index].exact;
        exact.resize(isBroken(scene, item, "exact", exact) ? 0 : exact.size());
    }
    const auto isOfNothing = [&](const DataRun& run) {
        return std::ranges::none_of(
            run.columns, [&](const DataColumn& column) { return readingOfColumn(scene, column.name).has_value(); });
    };
    if (std::erase_if(scene.lanes, [&](const Lane& lane) { return std::ranges::any_of(lane.runs, isOfNothing); }) > 0 &&
        scene.lanes.empty()) {
        scene.lanes.emplace_back();
    }
    for (Match& match : scene.data.matches) {
        match.formula = isBroken(scene, {}, "data", match.formula) ? "" : match.formula;
    }
    std::erase_if(scene.readouts,
                  [&](const Readout& readout) { return isBroken(scene, {}, "readout", readout.formula); });
    std::erase_if(scene.tasks, [&](const Task& task) { return isBroken(scene, {}, "answer", task.answer); });
    dropBrokenCharts(scene);
}

std::vector<std::string> missingParameters(const Scene& scene, Item item, std::string_view key,
                                           const std::string& formula) {
    std::vector<std::string> names;
    for (Scene trial = scene; names.size() < limits::sliders;) {
        try {
            checkFormula(trial, item, key, formula);
            return names;
        } catch (const FormulaError& error) {
            if (error.unknownName.empty()) {
                break;
            }
            names.push_back(error.unknownName);
            // Values that differ, so that a/(b - c) is finite.
            trial.parameters.push_back({error.unknownName, 1 / static_cast<double>(names.size() + 1)});
        }
    }
    return {};
}

Item addParameter(Scene& scene, SceneParameter parameter) {
    const Item item{Part::Parameter, scene.parameters.size()};
    scene.parameters.push_back(std::move(parameter));
    if (scene.sliders.size() < limits::sliders) {
        addSlider(scene, {item, findParameter(scene, item, "value")});
    }
    return item;
}

void addMissingParameters(Scene& scene, Item item, std::string_view key, const std::string& formula,
                          const SceneParameter& lone) {
    const Expression whole = parseFormula(formula);
    for (const std::string& name : missingParameters(scene, item, key, formula)) {
        const auto takesAsAngle = [&](const Expression& part) {
            return part.operation >= Operation::Sin && part.operation <= Operation::Tan &&
                   part.operands.front().name == std::vector{name};
        };
        const bool isNegated = whole.operation == Operation::Negate;
        if ((isNegated ? whole.operands.front() : whole).operation == Operation::Name) {
            addParameter(scene, {name, (isNegated ? -lone.value : lone.value) + 0.0, lone.unit});
        } else if (anyPartOf(whole, takesAsAngle)) {
            addParameter(scene, {name, std::numbers::pi / 6, "rad"});
        } else {
            addParameter(scene, {name});
        }
    }
}

std::string asAngle(const Scene& scene, const std::string& formula) {
    const Expression whole = parseFormula(formula);
    const Expression angle = withDegreeSigns(scene, whole);
    return formulaText(angle) == formulaText(whole) ? formula : formulaText(angle);
}

void setKeyFormula(Scene& scene, const Target& target, const std::string& text) {
    if (!text.empty() && (target.parameter->key == "position" || target.parameter->key == "angle")) {
        fixRestLengths(scene, target.item.index);
    }
    setFormula(scene, target, text);
}

std::string whyShadowed(const Scene& scene, std::size_t force) {
    const auto* law = std::get_if<FormulaLaw>(&scene.forces[force].law);
    for (const SceneParameter& parameter : scene.parameters) {
        if (law != nullptr && !law->body.empty() && std::ranges::count(ownBodyNames, parameter.name) > 0) {
            return say("Here {name} is the body's own. To use the parameter, give that another name.", parameter.name);
        }
    }
    return {};
}

std::string freeParameterName(const Scene& scene, const std::string& wish) {
    std::string name = wish;
    for (int number = 2; findPath(scene, name); ++number) {
        name = wish + std::to_string(number);
    }
    return name;
}

} // namespace impetus::edit
