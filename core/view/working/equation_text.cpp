#include "core/base/formula/printer.h"
#include "core/scene/methods/catalogue.h"
#include "core/scene/schema/equation_terms.h"
#include "core/view/drawing/numbers.h"
#include "core/view/working/notation.h"
#include "core/view/working/step_text.h"
#include "core/view/working/update_rule.h"

#include <algorithm>

namespace impetus::view {
namespace {

/// More would not fit the page.
constexpr std::size_t mostUnknownsShown = 6;

/// A step's numbers.
struct EquationFiller {
    const Scene& scene;
    const StepTrace& trace;
    int unknown;
    const EquationTrace& numbers = trace.equation;
    std::string h = texNumber(trace.length);

    std::string symbol(int index) const {
        return formulaTex({.operation = Operation::Name, .name = {scene.unknowns[index].name}});
    }

    static std::string worked(const std::string& name, const std::string& sum, double value) {
        return "$" + name + " = " + (sum.empty() ? "" : sum + "$ $=\\,") + texNumber(value) + "$";
    }

    Words column(std::vector<double> EquationTrace::Slope::*part) const {
        Words factors;
        for (const EquationTrace::Slope& slope : numbers.slopes) {
            factors.push_back(texFactor((slope.*part)[unknown]));
        }
        return factors;
    }

    std::string slopeLine(const SlopeName& name, const EquationTrace::Slope& slope, const std::string& sum) const {
        return "$" + name.tex() + "\\text{:}$ " + worked("t", {}, slope.time) + ", " +
               worked(symbol(unknown), sum.empty() ? "" : texNumber(numbers.before[unknown]) + sum,
                      slope.values[unknown]) +
               ", " + worked(symbol(unknown) + "′", {}, slope.rates[unknown]);
    }

    std::string newValue(const std::string& sum) const {
        return worked("{" + symbol(unknown) + "}_{n+1}", sum, numbers.after[unknown]);
    }

    Words rungeKutta(const Tableau& tableau, const std::vector<SlopeName>& names) const {
        const auto sumOf = [&](const std::vector<double>& weights) {
            return weightedSum(h, weights, column(&EquationTrace::Slope::rates), "\\cdot ");
        };
        Words lines;
        for (std::size_t i = 0; i < names.size(); ++i) {
            lines.push_back(slopeLine(names[i], numbers.slopes[i], sumOf(tableau.a[i])));
        }
        lines.push_back(newValue(texNumber(numbers.before[unknown]) + sumOf(tableau.b)));
        return lines;
    }

    Words multistep(const Multistep& method, const std::vector<SlopeName>& names) const {
        const auto [ofValues, ofSlopes] = solvedForNewValue(method);
        Words values = column(&EquationTrace::Slope::values);
        Words rates = column(&EquationTrace::Slope::rates);
        // Newest first. An explicit method has no slope at the new value, and no weight for one.
        for (Words* terms : {&values, &rates}) {
            terms->resize(ofSlopes.size());
            std::ranges::reverse(*terms);
        }
        Words lines;
        for (std::size_t i = 0; i < names.size(); ++i) {
            lines.push_back(slopeLine(names[i], numbers.slopes[i], {}));
        }
        lines.push_back(newValue(weightedTerms(ofValues, {values.begin() + 1, values.end()}, "\\cdot ") +
                                 weightedSum(h, ofSlopes, rates, "\\cdot ")));
        return lines;
    }

    /// For the unknown, and the first of the other part.
    Words splitting(const Splitting& parts) const {
        std::vector<double> values = numbers.before;
        auto slope = numbers.slopes.begin();
        Words lines;
        const auto advance = [&](Phrase line, SceneUnknown::Role part, double share) {
            const auto first = std::ranges::find(scene.unknowns, part, &SceneUnknown::part);
            if (share == 0 || slope == numbers.slopes.end()) {
                return;
            }
            const std::vector<double>& rates = (slope++)->rates;
            if (first != scene.unknowns.end()) {
                const int i =
                    scene.unknowns[unknown].part == part ? unknown : static_cast<int>(first - scene.unknowns.begin());
                const std::string sum =
                    texNumber(values[i]) + " + " + texFactor(share * trace.length) + "\\cdot " + texFactor(rates[i]);
                lines.push_back(say(line, worked(symbol(i), sum, values[i] += share * trace.length * rates[i])));
            }
        };
        for (std::size_t i = 0; i < parts.kick.size(); ++i) {
            advance(Phrase("Kick: {working}"), SceneUnknown::Role::Velocity, parts.kick[i]);
            advance(Phrase("Drift: {working}"), SceneUnknown::Role::Position, parts.drift[i]);
        }
        return lines;
    }

    Words filled(const Method& method) const {
        if (method.splitting() != nullptr) {
            return splitting(*method.splitting());
        }
        const std::vector<SlopeName> names = slopeNamesOf(method, true);
        if (names.size() != numbers.slopes.size()) {
            return {say("The equation is stiff here, so {method} took the step, whole and in two halves.",
                        findMethod(method.whenStiff)->name),
                    newValue({})};
        }
        return method.multistep() != nullptr ? multistep(*method.multistep(), names)
                                             : rungeKutta(*method.tableau(), names);
    }

    Words jacobian(const std::vector<Entry>& entries, double scale) const {
        const std::size_t count = scene.unknowns.size();
        Words names;
        Words headings{"$J$"};
        for (int i = 0; i < static_cast<int>(count); ++i) {
            names.push_back("$" + symbol(i) + "′$");
            headings.push_back("$" + symbol(i) + "$");
        }
        std::vector rows(count, std::vector<double>(count));
        for (const auto& [row, column, value] : entries) {
            rows[row][column] = value;
        }
        Words lines{markdownTable(headings, names, rows)};
        if (scale != 1) {
            lines.push_back(say("This lane multiplies them by {factor} before it uses them.", readableNumber(scale)));
        }
        return lines;
    }
};

} // namespace

int liveliestUnknown(const StepWorking& working) {
    const auto& [before, after, error, slopes] = working.trace.equation;
    int liveliest = 0;
    for (int i = 1; i < std::ssize(before); ++i) {
        liveliest = std::ranges::max(
            liveliest, i, {}, [&, &from = before, &to = after](int one) { return std::abs(to[one] - from[one]); });
    }
    return liveliest;
}

std::string stepText(const Model& model, const StepWorking& working, int unknown) {
    const Scene& scene = model.scene();
    const StepTrace& trace = working.trace;
    const EquationFiller filler{scene, trace, unknown};
    const bool isTaken = working.outcome == Outcome::Stepped && !trace.equation.after.empty();

    Words symbols;
    for (int i = 0; i < std::ssize(scene.unknowns); ++i) {
        symbols.push_back(symbols.size() < mostUnknownsShown    ? filler.symbol(i)
                          : symbols.size() == mostUnknownsShown ? "…"
                                                                : "");
    }
    const std::string state = symbols.size() == 1 ? "{" + symbols.front() + "}" : "Y";
    Words rule = firstOrderRule(model.method(), state);
    if (symbols.size() > 1 && model.method().splitting() == nullptr) {
        rule.insert(rule.begin(), say("The state $Y = ({unknowns})$ has the rates $f(Y)$.", joined(symbols, ", ")));
    }

    Words decision;
    Words numbers = circumstancesOf(model, working);
    if (isTaken) {
        std::ranges::move(filler.filled(methodOfStep(model, trace)), std::back_inserter(numbers));
    }
    if (isTaken && !trace.attempts.empty()) {
        decision = attemptLines(model.method(), trace);
        decision.insert(decision.begin(), say("The two answers differ by ${error}$ in ${unknown}$.",
                                              texNumber(trace.equation.error[unknown]), filler.symbol(unknown)));
    }
    const bool showsJacobian = isTaken && model.method().isImplicit() && scene.unknowns.size() <= mostUnknownsShown;
    return markdownSection(say("Estimate and decision"), decision) + markdownSection(say(model.method().name), rule) +
           markdownSection(stepHeading(model, working), numbers) +
           markdownSection(say("The Jacobian at the start of the step"),
                           showsJacobian ? filler.jacobian(working.jacobian, model.lane().jacobianScale) : Words()) +
           markdownSection(say("Newton's residuals"), residualLines(scene, trace));
}

} // namespace impetus::view
