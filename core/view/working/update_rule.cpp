#include "core/view/working/update_rule.h"

#include "core/view/drawing/numbers.h"
#include "core/view/working/notation.h"

namespace impetus::view {
namespace {

std::string stateLine() {
    return say("The state $u = (@x, @v)$ has slope $f(u) = (@v, @a)$.");
}

Words texOf(const std::vector<SlopeName>& names) {
    Words texts;
    std::ranges::transform(names, std::back_inserter(texts), &SlopeName::tex);
    return texts;
}

/// "n-1", "n" or "n+1".
std::string stepIndex(std::ptrdiff_t ahead) {
    return ahead == 0 ? "n" : (ahead > 0 ? "n+" : "n") + std::to_string(ahead);
}

Words stageRule(const Tableau& tableau, const Words& slopes, const std::string& state) {
    const auto advanced = [&](const std::vector<double>& weights) {
        return state + "_n" + weightedSum("h", weights, slopes, "\\,");
    };
    Words lines;
    for (std::size_t i = 0; i < slopes.size(); ++i) {
        lines.push_back("$" + slopes[i] + " = f(" + advanced(tableau.a[i]) + ")$");
    }
    lines.push_back("$" + state + "_{n+1} = " + advanced(tableau.b) + "$");
    if (!tableau.bHat.empty()) {
        lines.push_back("$\\hat{" + state + "}_{n+1} = " + advanced(tableau.bHat) + "$");
    }
    return lines;
}

Words rungeKuttaRule(const Tableau& tableau, const Words& slopes) {
    if (isEuler(tableau)) {
        const std::string at = isExplicit(tableau) ? "n" : "{n+1}";
        return {"$@v_{n+1} = @v_n + h\\,@a(@x_" + at + ", @v_" + at + ")$", "$@x_{n+1} = @x_n + h\\,@v_" + at + "$"};
    }
    Words lines = stageRule(tableau, slopes, "u");
    lines.insert(lines.begin(), stateLine());
    return lines;
}

Words splittingRule(const Method& method, const Words& slopes) {
    const auto& [kick, drift] = *method.splitting();
    const auto times = [](double share, const std::string& term) {
        return (share < 0 ? " - " : " + ") + (std::abs(share) == 1 ? "" : texFraction(std::abs(share))) + "h\\," + term;
    };
    Words lines;
    std::string x = "@x_n";
    std::string v = "@v_n";
    std::size_t kicks = 0;
    for (std::size_t i = 0; i < kick.size(); ++i) {
        if (kick[i] != 0) {
            const Tableau& solver = method.kickMethods[i % method.kickMethods.size()];
            const std::string next = nameAfterPart("@v", kick, i);
            const std::string at = !isEuler(solver) ? "" : ", " + (isExplicit(solver) ? v : next);
            lines.push_back(joined(
                {"$", next, " = ", v, times(kick[i], slopes[kicks]), ",$ $", slopes[kicks], " = @a(", x, at, ")$"},
                ""));
            v = next;
            ++kicks;
        }
        if (drift[i] != 0) {
            const std::string next = nameAfterPart("@x", drift, i);
            lines.push_back("$" + next + " = " + std::exchange(x, next) + times(drift[i], v) + "$");
        }
    }
    if (!isEuler(method.kickMethods.front())) {
        lines.push_back(say("If $@a$ depends on $@v$ too, each is its mean over the kick, which is solved for."));
    }
    return lines;
}

std::string multistepRule(const Multistep& method, const std::string& state) {
    const auto [ofValues, ofSlopes] = solvedForNewValue(method);
    Words values;
    Words slopes;
    for (std::ptrdiff_t j = 0; j < std::ssize(ofSlopes); ++j) {
        values.push_back(state + "_{" + stepIndex(-j) + "}");
        slopes.push_back("f_{" + stepIndex(1 - j) + "}");
    }
    return "$" + state + "_{n+1} = " + weightedTerms(ofValues, values, "\\,") +
           weightedSum("h", ofSlopes, slopes, "\\,") + "$";
}

Words ruleOf(const Method& method) {
    if (method.linearised) {
        return {"$(m - h\\,\\frac{∂F}{∂@v} - h^2\\,\\frac{∂F}{∂@x})\\,Δ@v$ $=\\,h\\,(F + h\\,\\frac{∂F}{∂@x}\\,@v_n)$",
                "$@v_{n+1} = @v_n + Δ@v$", "$@x_{n+1} = @x_n + h\\,@v_{n+1}$"};
    }
    const Words slopes = texOf(slopeNamesOf(method));
    Words lines = method.splitting() != nullptr   ? splittingRule(method, slopes)
                  : method.multistep() != nullptr ? Words{stateLine(), multistepRule(*method.multistep(), "u")}
                                                  : rungeKuttaRule(*method.tableau(), slopes);
    if (method.isAutomatic()) {
        lines.insert(lines.begin(),
                     say("It takes these steps of Dormand–Prince, or where the scene is stiff those of {method}.",
                         findMethod(method.whenStiff)->name));
    }
    return lines;
}

} // namespace

Words updateRule(const Method& method, Coordinate coordinate) {
    return withLetters(ruleOf(method), coordinate);
}

Words firstOrderRule(const Method& method, const std::string& state) {
    if (method.linearised) {
        return {"$(I - h\\,J)\\,k_1 = f(" + state + "_n)$", "$" + state + "_{n+1} = " + state + "_n + h\\,k_1$"};
    }
    if (method.splitting() != nullptr) {
        return {say("Each kick moves the velocities and each drift the positions, for its share of the step, while the "
                    "other part is held.")};
    }
    return method.multistep() != nullptr ? Words{multistepRule(*method.multistep(), state)}
                                         : stageRule(*method.tableau(), texOf(slopeNamesOf(method, true)), state);
}

Method methodOfStep(const Model& model, const StepTrace& trace) {
    return trace.isStart ? starterOf(model.method()) : model.method();
}

std::vector<SlopeName> slopeNamesOf(const Method& method, bool isFirstOrder) {
    std::vector<SlopeName> names;
    if (const Multistep* steps = method.multistep()) {
        for (std::ptrdiff_t ahead = 2 - std::ssize(steps->beta); ahead <= (method.isImplicit() ? 1 : 0); ++ahead) {
            names.push_back({"f", stepIndex(ahead)});
        }
        return names;
    }
    const Splitting* parts = method.splitting();
    const auto count = parts != nullptr ? std::ssize(parts->kick) - std::ranges::count(parts->kick, 0.0)
                                        : std::ssize(method.tableau()->b);
    const bool isOfState = isFirstOrder || (parts == nullptr && !isEuler(*method.tableau()));
    for (int i = 1; i <= count; ++i) {
        names.push_back({isOfState ? "k" : "@a", isOfState || parts != nullptr ? std::to_string(i) : ""});
    }
    return names;
}

Words withLetters(Words lines, Coordinate coordinate) {
    const bool turns = coordinate.which == Coordinate::Angle;
    for (std::string& line : lines) {
        line = replaced(line, "@x", turns ? "θ" : coordinate.which == Coordinate::X ? "x" : "y");
        line = replaced(replaced(line, "@v", turns ? "ω" : "v"), "@a", turns ? "α" : "a");
    }
    return lines;
}

std::string nameAfterPart(const std::string& letter, const std::vector<double>& shares, std::size_t index) {
    const auto isTaken = [](double share) { return share != 0; };
    const auto done = std::ranges::count_if(std::span(shares).first(index + 1), isTaken);
    const auto all = std::ranges::count_if(shares, isTaken);
    return letter + (done == all                        ? "_{n+1}"
                     : all == 2 && shares[index] == 0.5 ? "_{½}"
                                                        : "^{(" + std::to_string(done) + ")}");
}

std::pair<std::vector<double>, std::vector<double>> solvedForNewValue(const Multistep& method) {
    std::vector<double> ofValues(method.alpha.rbegin() + 1, method.alpha.rend());
    std::vector<double> ofSlopes(method.beta.rbegin(), method.beta.rend());
    std::ranges::for_each(ofValues, [&](double& weight) { weight /= -method.alpha.back(); });
    std::ranges::for_each(ofSlopes, [&](double& weight) { weight /= method.alpha.back(); });
    return {ofValues, ofSlopes};
}

bool isEuler(const Tableau& tableau) {
    return tableau.b == std::vector{1.0} && (tableau.a[0][0] == 0 || tableau.a[0][0] == 1);
}

} // namespace impetus::view
