#include "core/edit/typed_equations.h"

#include "core/base/formula/printer.h"
#include "core/base/formula/tokens.h"
#include "core/base/formula/typed_number.h"
#include "core/base/limits.h"
#include "core/base/text/number_text.h"
#include "core/edit/formulas.h"
#include "core/edit/items.h"
#include "core/edit/measurements.h"
#include "core/edit/sliders.h"
#include "core/physics/simulation/equations/equations.h"
#include "core/scene/checks/counts.h"
#include "core/scene/checks/equation_checks.h"
#include "core/scene/checks/formula_checks.h"
#include "core/scene/methods/catalogue.h"
#include "core/scene/schema/equation_terms.h"
#include "core/scene/schema/key_formulas.h"

#include <algorithm>
#include <cmath>
#include <sstream>

namespace impetus::edit {
namespace {

struct Statement {
    enum Kind { Rate, Start, Constant };

    Kind kind = Constant;
    std::string name;
    /// How many primes the name has.
    int order = 0;
    std::string formula;
};

Statement statementOf(std::string_view line) {
    const std::size_t equals = line.find('=');
    std::string left(trimmed(line.substr(0, equals)));
    const auto strip = [&](std::string_view end) {
        const bool has = left.ends_with(end);
        left = trimmed(left.substr(0, left.size() - (has ? end.size() : 0)));
        return has;
    };
    Statement statement{.formula =
                            std::string(equals == std::string_view::npos ? "" : trimmed(line.substr(equals + 1)))};
    const bool isStart = strip("(0)");
    strip("(t)");
    if (left.starts_with('d') && strip("/dt")) {
        left.erase(0, 1);
        statement.order = 1;
    }
    while (!left.starts_with('\'') && strip("'")) {
        ++statement.order;
    }
    statement.kind = isStart ? Statement::Start : statement.order > 0 ? Statement::Rate : Statement::Constant;
    const bool hasStrayPrime = !left.starts_with('\'') && left.find('\'') != std::string::npos;
    const std::vector<Token> tokens =
        statement.formula.empty() || hasStrayPrime ? std::vector<Token>() : tokensOf(left);
    if (tokens.size() != 2 || !tokens.front().isName() || statement.order > (isStart ? 1 : 2)) {
        throw InputError(say("{line} cannot be read. Put a rate alone on the left, as in y' = -k*y. A start is at t = "
                             "0, as in y(0) = 1, and a parameter is k = 2.",
                             inQuotes(trimmed(line))));
    }
    statement.name = tokens.front().text;
    return statement;
}

Words linesIn(std::string_view text) {
    std::string plain = replaced(replaced(replaced(std::string(text), "′", "'"), "’", "'"), "″", "''");
    std::ranges::replace(plain, ';', '\n');
    Words lines;
    std::istringstream stream(plain);
    for (std::string line; std::getline(stream, line);) {
        line.resize(std::min(line.size(), line.find('#')));
        // A comma parts two statements, as in x(0) = 1, y(0) = 2, unless it is a decimal sign or parts arguments.
        std::size_t begin = 0;
        int depth = 0;
        for (std::size_t at = 0; at <= line.size(); ++at) {
            depth += line[at] == '(' ? 1 : line[at] == ')' ? -1 : 0;
            if (at == line.size() || (line[at] == ',' && depth == 0 && line.find('=', at) < line.find(',', at + 1))) {
                const std::string statement = line.substr(begin, at - begin);
                lines.insert(lines.end(), trimmed(statement).empty() ? 0 : 1, statement);
                begin = at + 1;
            }
        }
    }
    return lines;
}

/// With a name in the place of each x'.
std::string withoutPrimes(std::string formula, const std::string& name, const std::string& velocity) {
    for (std::size_t at = 0; (at = formula.find(name + '\'', at)) != std::string::npos; ++at) {
        // After a bare number too, so that it is the missing * that is reported.
        const std::size_t before = std::string_view(formula).substr(0, at).find_last_not_of("0123456789.");
        if (before == std::string::npos ||
            std::string_view(" +-*/^<>=(,)").find(formula[before]) != std::string_view::npos) {
            formula.replace(at, name.size() + 1, velocity);
        }
    }
    return formula;
}

/// x'' = f becomes x' = v and v' = f, and the two names are added to the list.
std::vector<Statement> inFirstOrder(std::vector<Statement> statements,
                                    std::vector<std::pair<std::string, std::string>>& pairs) {
    for (std::size_t i = 0; i < statements.size(); ++i) {
        if (statements[i].order != 2) {
            continue;
        }
        const std::string name = statements[i].name;
        const auto isTaken = [&](const std::string& word) {
            return std::ranges::count(statements, word, &Statement::name) > 0;
        };
        std::string velocity =
            std::ranges::count(statements, 2, &Statement::order) == 1 && pairs.empty() && !isTaken("v") ? "v"
                                                                                                        : "v_" + name;
        while (isTaken(velocity)) {
            velocity += '_';
        }
        pairs.emplace_back(name, velocity);
        for (Statement& other : statements) {
            other.formula = withoutPrimes(other.formula, name, spelledName(velocity));
            if (other.name == name && other.order == (other.kind == Statement::Start ? 1 : 2)) {
                other = {other.kind, velocity, other.order - 1, other.formula};
            }
        }
        statements.insert(statements.begin() + static_cast<std::ptrdiff_t>(i),
                          {Statement::Rate, name, 1, spelledName(velocity)});
    }
    return statements;
}

void setTypedNumber(Scene& scene, const std::string& path, const std::string& typed) {
    const Target target = resolvePath(scene, path);
    const bool isPlain = isPlainNumber(typed);
    setFormula(scene, target, isPlain ? "" : typed);
    if (isPlain) {
        putNumber(scene, target, typedNumber(typed));
    }
}

std::string typedNumberAt(const Scene& scene, Item item, std::string_view key) {
    const Target target{item, findParameter(scene, item, key)};
    const std::string formula = formulaAt(scene, target);
    return formula.empty() ? numberText(std::get<double>(target.parameter->get(scene, item.index))) : formula;
}

template <class Named>
Named keptOrNew(const std::vector<Named>& old, const Named& fresh) {
    const auto kept = std::ranges::find(old, fresh.name, &Named::name);
    return kept == old.end() ? fresh : *kept;
}

/// So that a splitting can be tried at once: of two unknowns, the first is taken for the position.
void givePartsTo(Scene& scene, const std::vector<std::pair<std::string, std::string>>& pairs) {
    using enum SceneUnknown::Role;
    const bool splits =
        std::ranges::any_of(scene.lanes, [](const Lane& lane) { return methodOf(lane).splitting() != nullptr; });
    for (std::size_t i = 0; i < scene.unknowns.size(); ++i) {
        SceneUnknown& unknown = scene.unknowns[i];
        for (const auto& [position, velocity] : pairs) {
            unknown.part = unknown.name == position ? Position : unknown.name == velocity ? Velocity : unknown.part;
        }
        if (unknown.part == None && (splits || scene.unknowns.size() == 2)) {
            unknown.part = i > 0 && scene.unknowns[i - 1].part == Position ? Velocity : Position;
        }
    }
}

/// The usual starts may happen to be at rest, as 1 and 1 are for predators and prey, and then there is nothing to see.
void leaveEquilibrium(Scene& scene, const std::vector<SceneUnknown>& old, const std::vector<Statement>& statements) {
    const auto hasStart = [&](const SceneUnknown& unknown) {
        return std::ranges::count(old, unknown.name, &SceneUnknown::name) > 0 ||
               std::ranges::any_of(statements, [&](const Statement& one) {
                   return one.kind == Statement::Start && one.name == unknown.name;
               });
    };
    const auto free = std::ranges::find_if_not(scene.unknowns, hasStart);
    if (free == scene.unknowns.end()) {
        return;
    }
    std::vector<double> starts;
    std::ranges::transform(scene.unknowns, std::back_inserter(starts), &SceneUnknown::start);
    std::vector<double> rates;
    const Equations equations(scene);
    // A little later too, as a rate may only begin at zero.
    for (const double time : {0.0, 0.1}) {
        equations.findRates(time, starts, rates);
        if (std::ranges::count(rates, 0.0) < std::ssize(rates)) {
            return;
        }
    }
    free->start = 0.5;
}

} // namespace

Scene newEquation() {
    return {.duration = 10,
            .lanes = {{.integrator = "explicit-euler", .dt = 0.1}},
            .view = {.overlay = true, .figure = {.units = "none"}},
            .unknowns = {{.name = "y", .rate = "y*(1 - y/10)"}}};
}

std::string equationsText(const Scene& scene) {
    Words lines;
    for (const SceneUnknown& unknown : scene.unknowns) {
        const std::string name = spelledName(unknown.name);
        lines.push_back((name == unknown.name ? name + '\'' : 'd' + name + "/dt") + " = " + onOneLine(unknown.rate));
    }
    for (const Item item : itemsOf(scene, {Part::Unknown})) {
        lines.push_back(spelledName(scene.unknowns[item.index].name) + "(0) = " + typedNumberAt(scene, item, "start"));
    }
    for (const Item item : itemsOf(scene, {Part::Parameter})) {
        lines.push_back(spelledName(scene.parameters[item.index].name) + " = " + typedNumberAt(scene, item, "value"));
    }
    lines.push_back("duration = " + typedNumberAt(scene, {}, "duration"));
    lines.push_back(scene.invariant.empty() ? "" : "invariant = " + onOneLine(scene.invariant));
    return joined(lines, "\n");
}

void setEquations(Scene& scene, std::string_view text) {
    std::vector<Statement> statements;
    const Words lines = linesIn(text);
    checkCount(Part::Unknown, lines.size() / 4);
    std::ranges::transform(lines, std::back_inserter(statements), statementOf);
    std::vector<std::pair<std::string, std::string>> pairs;
    statements = inFirstOrder(std::move(statements), pairs);

    const std::vector<SceneUnknown> oldUnknowns = std::exchange(scene.unknowns, {});
    const std::vector<SceneParameter> oldParameters = std::exchange(scene.parameters, {});
    std::string invariant;
    for (const Statement& statement : statements) {
        const auto isSame = [&](const Statement& other) {
            return other.kind == statement.kind && other.name == statement.name;
        };
        if (std::ranges::count_if(statements, isSame) > 1) {
            throw InputError(say("{name} is given twice. Keep one.", inQuotes(statement.name)));
        }
        if (statement.kind == Statement::Rate) {
            const bool isVelocity =
                std::ranges::count(pairs, statement.name, &std::pair<std::string, std::string>::second) > 0;
            scene.unknowns.push_back(keptOrNew(oldUnknowns, {statement.name, isVelocity ? 0.0 : 1.0}));
            scene.unknowns.back().rate = statement.formula;
        } else if (statement.kind == Statement::Constant && statement.name == "invariant") {
            invariant = statement.formula;
        } else if (statement.kind == Statement::Constant && statement.name != "duration") {
            refuseIf(!whyNoParameterName(statement.name).empty(), {}, whyNoParameterName(statement.name));
            scene.parameters.push_back(keptOrNew(oldParameters, {statement.name}));
        }
    }
    refuseIf(scene.unknowns.empty(), {}, say("Write at least one equation, such as y' = -y."));
    scene.invariant = invariant;
    checkCounts(scene);
    checkUnknownNames(scene);
    for (const Statement& statement : statements) {
        if (statement.kind == Statement::Start) {
            refuseIf(!findItem(scene, statement.name) || statement.order > 0, {},
                     say("{name} has a start, but no equation that needs one.",
                         inQuotes(statement.name + std::string(statement.order, '\''))));
            setTypedNumber(scene, statement.name + ".start", statement.formula);
        } else if (statement.kind == Statement::Constant && statement.name != "invariant") {
            setTypedNumber(scene, statement.name, statement.formula);
        }
    }
    for (const Item item : itemsOf(scene, {Part::Unknown})) {
        checkFormula(scene, item, "rate", scene.unknowns[item.index].rate);
    }
    if (!invariant.empty()) {
        checkFormula(scene, {}, "invariant", invariant);
    }
    refuseIf(evaluateFormulas(scene));

    givePartsTo(scene, pairs);
    leaveEquilibrium(scene, oldUnknowns, statements);
    const auto resultLanes = [&] { return std::ranges::count(scene.lanes, resultsId, &Lane::integrator); };
    const auto before = resultLanes();
    removeItems(scene, {});
    refuseIf(resultLanes() < before, {},
             say("A lane of a student's results needs the unknowns that it has columns for. Remove that lane first."));
    for (const SceneParameter& parameter : scene.parameters) {
        if (std::ranges::count(oldParameters, parameter.name, &SceneParameter::name) == 0 &&
            parameter.formulas.empty() && scene.sliders.size() + 1 < limits::sliders) {
            addSliderBesideStep(scene, parameter.name);
        }
    }
    widenSliders(scene);
}

Words missingNamesIn(const Scene& scene, std::string text) {
    Words names;
    while (names.size() < limits::sliders) {
        try {
            Scene trial = scene;
            setEquations(trial, text);
            return names;
        } catch (const FormulaError& error) {
            if (error.unknownName.empty()) {
                break;
            }
            names.push_back(error.unknownName);
            text += '\n' + spelledName(error.unknownName) + " = 1";
        } catch (const InputError&) {
            break;
        }
    }
    return {};
}

Words equationsTex(std::string_view text) {
    Words lines;
    for (const std::string& line : linesIn(text)) {
        try {
            const auto [kind, name, order, formula] = statementOf(line);
            const std::string symbol = formulaTex({.operation = Operation::Name, .name = {name}});
            if (kind == Statement::Rate) {
                const std::string right =
                    formulaTex(parseFormula(withoutPrimes(formula, name, spelledName(name + "′"))));
                lines.push_back((order == 1 ? "\\frac{d" + symbol + "}{dt} = " : "\\frac{d^2" + symbol + "}{dt^2} = ")
                                    .append(right));
            }
        } catch (const InputError&) {
            // It is still being typed.
            continue;
        }
    }
    return lines;
}

Vec2 startInPlane(const Scene& scene) {
    const auto [across, up] = planeOf(scene);
    return {across < 0 ? 0 : scene.unknowns[across].start, scene.unknowns[up].start};
}

std::vector<Setting> startMovedTo(const Scene& scene, Vec2 place, Vec2 grain) {
    const auto [across, up] = planeOf(scene);
    std::vector<Setting> settings;
    for (const auto& [unknown, value, least] : {std::tuple(across, place.x, grain.x), {up, place.y, grain.y}}) {
        if (unknown >= 0) {
            const double notch = std::pow(10, std::floor(std::log10(3 * least)));
            settings.push_back(
                {scene.unknowns[unknown].name + ".start", roundedTo(std::round(value / notch) * notch, 12) + 0.0});
        }
    }
    return settings;
}

} // namespace impetus::edit
