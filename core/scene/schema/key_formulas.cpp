#include "core/scene/schema/key_formulas.h"

#include "core/base/formula/printer.h"
#include "core/base/formula/typed_number.h"
#include "core/scene/schema/quantity.h"
#include "core/scene/schema/wording.h"

#include <algorithm>
#include <map>
#include <unordered_set>
#include <utility>

namespace impetus::scene {
namespace {

constexpr std::array partsWithFormulas{Part::Parameter, Part::Scene, Part::Body,    Part::Force,
                                       Part::Joint,     Part::Input, Part::Unknown, Part::Task};

auto formulaIn(auto& formulas, const Target& target) {
    return std::ranges::find_if(formulas, [&](const KeyFormula& formula) {
        return formula.key == target.parameter->key && formula.component == target.component;
    });
}

std::optional<double> ownNumberOf(const Scene& scene, const Target& target) {
    return numberIn(target.parameter->get(scene, target.item.index), target.component);
}

/// Keyboards have a micro sign, and it looks just like the Greek letter.
std::string withGreekMu(const std::string& word) {
    return replaced(word, "\u00b5", "\u03bc");
}

Target keyInFormula(const Scene& scene, std::string_view text, const Expression& name) {
    const std::optional<Target> target = keyNamed(scene, name.name);
    if (!target) {
        refuseName(scene, text, name, {},
                   Phrase("This number is worked out before the run, from parameters and keys."));
    }
    if (!ownNumberOf(scene, *target)) {
        throw FormulaError(text, name.place,
                           say("{name} has no value of its own. Give it one first.", dottedName(name.name)));
    }
    return *target;
}

/// Works out each formula after those that it uses. They wait in a list, since a chain of them would not fit the stack.
class FormulaEvaluator {
public:
    explicit FormulaEvaluator(Scene& scene) : m_scene(scene) {}

    void evaluate(const Target& target, KeyFormula& formula) {
        if (!m_done.contains(&formula)) {
            open(target, formula);
        }
        while (!m_open.empty()) {
            Open& top = m_open.back();
            if (top.next < top.names.size()) {
                lookUpNext(top);
                continue;
            }
            top.formula->value = valueOf(top);
            putNumber(m_scene, top.target, top.formula->value);
            m_done.insert(top.formula);
            m_open.pop_back();
        }
    }

    /// The one that was being worked out when an error was thrown.
    const Target& culprit() const { return m_open.back().target; }

private:
    struct Open {
        Target target;
        KeyFormula* formula = nullptr;
        std::vector<Expression> names;
        /// The first of them that has not been looked up.
        std::size_t next = 0;
        std::map<std::vector<std::string>, Target> keys;
    };

    /// A task whose time has no value has no answer, but it must not stand in the way of a slider or a fit.
    double valueOf(const Open& ready) const {
        const bool isTime = ready.target.item.part == Part::Task && ready.formula->key == "at";
        try {
            const double value = evaluateFormula(ready.formula->text, [&](const Expression& name) {
                return ownNumberOf(m_scene, ready.keys.at(name.name)).value();
            });
            return isTime && (value < 0 || value > Task::never) ? Task::never : value;
        } catch (const FormulaError&) {
            if (!isTime) {
                throw;
            }
            return Task::never;
        }
    }

    void open(const Target& target, KeyFormula& formula) {
        Open& opened = m_open.emplace_back(Open{target, &formula});
        forEachNameIn(parseFormula(formula.text), [&](const Expression& name) { opened.names.push_back(name); });
    }

    void lookUpNext(Open& waiting) {
        const Expression& name = waiting.names[waiting.next++];
        if (waiting.keys.contains(name.name)) {
            return;
        }
        const Target target = keyInFormula(m_scene, waiting.formula->text, name);
        waiting.keys.emplace(name.name, target);
        KeyFormulas& formulas = *formulasOf(m_scene, target.item);
        if (const auto own = formulaIn(formulas, target); own != formulas.end() && !m_done.contains(&*own)) {
            refuseCircle(waiting.formula->text, name, *own);
            open(target, *own);
        }
    }

    void refuseCircle(std::string_view text, const Expression& name, const KeyFormula& needed) const {
        std::string circle;
        for (const Open& waiting : m_open) {
            if (waiting.formula == &needed || !circle.empty()) {
                circle += shortened(pathOf(m_scene, waiting.target)) + " → ";
            }
        }
        if (!circle.empty()) {
            throw FormulaError(text, name.place,
                               say("These depend on each other in a circle: {names}.", circle + dottedName(name.name)));
        }
        if (m_open.size() > limits::formulaChain) {
            throw FormulaError(
                text, name.place,
                say("More formulas wait for one another than the limit of {most}.", limits::formulaChain));
        }
    }

    Scene& m_scene;
    std::vector<Open> m_open;
    std::unordered_set<const KeyFormula*> m_done;
};

void evaluateKeys(Scene& scene) {
    std::size_t count = 0;
    forEachWithFormulas(scene, [&](Item item, KeyFormulas& formulas) {
        std::erase_if(formulas, [&](const KeyFormula& formula) {
            const Parameter* parameter = findParameter(scene, item, formula.key);
            return parameter == nullptr || ownNumberOf(scene, {item, parameter, formula.component}) != formula.value;
        });
        count += formulas.size();
    });
    requireAtMost({}, count, limits::keyFormulas,
                  Phrase("The number of keys with a formula is {number}, but must be at most {most}."));
    FormulaEvaluator evaluator(scene);
    try {
        forEachWithFormulas(scene, [&](Item item, KeyFormulas& formulas) {
            for (KeyFormula& formula : formulas) {
                evaluator.evaluate({item, findParameter(scene, item, formula.key), formula.component}, formula);
            }
        });
    } catch (const InputError& error) {
        throw faultIn(scene, evaluator.culprit().item, *evaluator.culprit().parameter, error);
    }
}

void evaluateTracks(Scene& scene) {
    for (Item item{Part::Body, 0}; item.index < scene.bodies.size(); ++item.index) {
        TrackShape& track = scene.bodies[item.index].shape.track;
        track.constants.clear();
        for (const auto& [key, text] : {std::pair("x", &track.x), std::pair("y", &track.y)}) {
            try {
                if (!text->empty()) {
                    std::ranges::copy(trackConstantsIn(scene, *text), std::back_inserter(track.constants));
                }
            } catch (const InputError& error) {
                throw faultIn(scene, item, *findParameter(scene, item, key), error);
            }
        }
    }
}

void evaluateCoefficients(Scene& scene) {
    for (Item item{Part::Lane, 0}; item.index < scene.lanes.size(); ++item.index) {
        Lane& lane = scene.lanes[item.index];
        const auto rows = lane.coefficients ? rowsOf(*lane.coefficients) : std::vector<CoefficientRow>();
        std::erase_if(lane.formulas, [&](const CellFormula& cell) {
            return cell.row >= rows.size() || cell.column >= rows[cell.row].values.size() ||
                   rows[cell.row].values[cell.column] != cell.value;
        });
        for (CellFormula& cell : lane.formulas) {
            refusingAt(below(below(locationOf(item), familyKeyOf(*lane.coefficients)), rows[cell.row].key),
                       [&] { rows[cell.row].values[cell.column] = cell.value = keyFormulaValue(scene, cell.text); });
        }
    }
}

void markAngles(Scene& scene) {
    for (SceneParameter& parameter : scene.parameters) {
        const bool mayBeAngle = parameter.unit.empty() || parameter.unit == "°" || parameter.unit.starts_with("deg");
        if (mayBeAngle && !parameter.formulas.empty() && isInDegrees(parameter.formulas.front().text)) {
            parameter.unit = "rad";
        }
    }
}

/// "k*x" for "kx", if it is a known name after a letter or another known name. Otherwise empty.
std::string productIn(const std::string& name, std::span<const std::string_view> known) {
    const auto isKnown = [&](const std::string& part) { return std::ranges::count(known, part) > 0; };
    for (std::size_t split = 1; split < name.size(); ++split) {
        if (isKnown(name.substr(split)) && (split == 1 || isKnown(name.substr(0, split)))) {
            return name.substr(0, split) + '*' + name.substr(split);
        }
    }
    return {};
}

} // namespace

bool keepsFormulas(Part part) {
    return std::ranges::count(partsWithFormulas, part) > 0;
}

bool keepsFormula(Part part, const Parameter& key) {
    return keepsFormulas(part) && key.group != "draw";
}

const KeyFormulas* formulasOf(const Scene& scene, Item item) {
    switch (item.part) {
    case Part::Scene:
        return &scene.formulas;
    case Part::Parameter:
        return &scene.parameters[item.index].formulas;
    case Part::Body:
        return &scene.bodies[item.index].formulas;
    case Part::Force:
        return &scene.forces[item.index].formulas;
    case Part::Joint:
        return &scene.joints[item.index].formulas;
    case Part::Input:
        return &scene.inputs[item.index].formulas;
    case Part::Task:
        return &scene.tasks[item.index].formulas;
    case Part::Unknown:
        return &scene.unknowns[item.index].formulas;
    default:
        return nullptr;
    }
}

KeyFormulas* formulasOf(Scene& scene, Item item) {
    return const_cast<KeyFormulas*>(formulasOf(std::as_const(scene), item));
}

void forEachWithFormulas(Scene& scene, const std::function<void(Item, KeyFormulas&)>& visit) {
    for (const Item item : itemsOf(scene, partsWithFormulas)) {
        if (KeyFormulas& formulas = *formulasOf(scene, item); !formulas.empty()) {
            visit(item, formulas);
        }
    }
}

std::string formulaAt(const Scene& scene, const Target& target) {
    const KeyFormulas* formulas = formulasOf(scene, target.item);
    if (formulas == nullptr) {
        return {};
    }
    const auto own = formulaIn(*formulas, target);
    return own != formulas->end() && ownNumberOf(scene, target) == own->value ? own->text : "";
}

void setFormula(Scene& scene, const Target& target, const std::string& text) {
    KeyFormulas* formulas = formulasOf(scene, target.item);
    if (formulas == nullptr) {
        return;
    }
    std::erase_if(*formulas, [&](const KeyFormula& old) {
        return old.key == target.parameter->key && (target.component < 0 || old.component == target.component);
    });
    if (!text.empty()) {
        const double value = ownNumberOf(scene, target).value_or(0);
        putNumber(scene, target, value);
        formulas->push_back({std::string(target.parameter->key), target.component, text, value});
        std::ranges::sort(*formulas, {}, [](const KeyFormula& one) { return std::tie(one.key, one.component); });
    }
}

std::string formulaAt(const Lane& lane, std::size_t row, std::size_t column) {
    const auto own = std::ranges::find_if(
        lane.formulas, [=](const CellFormula& cell) { return cell.row == row && cell.column == column; });
    return own == lane.formulas.end() ? "" : own->text;
}

void setCell(Lane& lane, std::size_t row, std::size_t column, const std::string& typed) {
    double& value = rowsOf(lane.coefficients.value()).at(row).values.at(column);
    std::erase_if(lane.formulas, [=](const CellFormula& cell) { return cell.row == row && cell.column == column; });
    if (isPlainNumber(typed)) {
        value = typedNumber(typed);
    } else {
        lane.formulas.push_back({row, column, typed, value});
        std::ranges::sort(lane.formulas, {}, [](const CellFormula& cell) { return std::pair(cell.row, cell.column); });
    }
}

std::optional<Problem> evaluateFormulas(Scene& scene) {
    return problemIn([&] {
        evaluateKeys(scene);
        markAngles(scene);
        evaluateCoefficients(scene);
        evaluateTracks(scene);
    });
}

decltype(TrackShape::constants) trackConstantsIn(const Scene& scene, std::string_view text) {
    decltype(TrackShape::constants) constants;
    forEachNameIn(parseFormula(text), [&](const Expression& name) {
        if (name.name == std::vector<std::string>{"s"}) {
            return;
        }
        if (!keyNamed(scene, name.name)) {
            refuseName(scene, text, name, {"s"}, Phrase("A track is a formula of s, and of parameters."));
        }
        constants.emplace_back(name.name, ownNumberOf(scene, keyInFormula(scene, text, name)).value());
    });
    return constants;
}

double keyFormulaValue(const Scene& scene, std::string_view text) {
    return evaluateFormula(
        text, [&](const Expression& name) { return ownNumberOf(scene, keyInFormula(scene, text, name)).value(); });
}

bool isInDegrees(std::string_view formula) {
    const Expression whole = parseFormula(formula);
    return (whole.operation == Operation::Negate ? whole.operands.front() : whole).operation == Operation::Degrees;
}

std::optional<Target> keyNamed(const Scene& scene, const std::vector<std::string>& name) {
    std::optional<Target> target =
        name.size() > 2 ? std::nullopt : findPath(scene, name.size() == 1 ? name[0] : below(name[0], name[1]));
    for (std::size_t i = 0; !target && name.size() == 1 && i < scene.parameters.size(); ++i) {
        if (withGreekMu(scene.parameters[i].name) == withGreekMu(name[0])) {
            target = findPath(scene, scene.parameters[i].name);
        }
    }
    const bool isOneNumber =
        target && !target->isWildcard && target->kind() == Kind::Number && target->item.part != Part::Lane;
    return isOneNumber ? target : std::nullopt;
}

std::string whyNoParameterName(std::string_view name) {
    constexpr std::array<std::string_view, 8> taken{"pi",         "π",         "duration",       "until",
                                                    "integrator", "tolerance", "jacobian_scale", "*"};
    if (name.empty() || name.find_first_of(".=") != std::string_view::npos) {
        return say("A parameter cannot be called {name}: a name needs a letter, and can have no dot or equals sign.",
                   inQuotes(name));
    }
    return std::ranges::count(taken, name) > 0 ||
                   (findQuantity(Quantity::OfScene, name) != nullptr && name != "invariant_error")
               ? say("A parameter cannot be called {name}: that name has a meaning already.", inQuotes(name))
               : "";
}

void refuseName(const Scene& scene, std::string_view text, const Expression& name, std::vector<std::string_view> others,
                Phrase advice) {
    const std::vector<std::string>& parts = name.name;
    for (const std::string& owner : std::span(parts).first(parts.size() - 1)) {
        if (!findItem(scene, owner)) {
            throw FormulaError(text, name.place,
                               say("There is no body, force or joint {name}.", inQuotes(owner)) +
                                   suggestion(owner, itemNames(scene)));
        }
    }
    std::vector<std::string> keys;
    for (const std::string& path : parts.size() == 2 ? numericPaths(scene) : std::vector<std::string>()) {
        if (path.starts_with(parts[0] + '.')) {
            keys.push_back(path.substr(parts[0].size() + 1));
        }
    }
    std::vector<std::string_view> known = parts.size() == 1 ? parameterNames(scene) : std::vector<std::string_view>();
    known.insert(known.end(), others.begin(), others.end());
    known.insert(known.end(), keys.begin(), keys.end());
    const std::string product = parts.size() == 1 ? productIn(parts[0], known) : "";
    // Any one letter is as near to it as any other.
    std::erase_if(known, [&](std::string_view word) {
        return word.size() == 1 && parts.back().size() == 1 && lowerCase(word) != lowerCase(parts.back());
    });
    const std::string nearest =
        product.empty() ? suggestion(parts.back(), known) : ' ' + say("For a product, write {formula}.", product);
    const std::string cause = say("The name {name} is unknown.", inQuotes(dottedName(parts)));
    FormulaError error(text, name.place, nearest.empty() ? joined({cause, say(advice)}) : cause + nearest);
    error.unknownName = parts.size() == 1 && whyNoParameterName(parts[0]).empty() ? parts[0] : "";
    throw FormulaError(error);
}

} // namespace impetus::scene
