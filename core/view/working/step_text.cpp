#include "core/view/working/step_text.h"

#include "core/view/drawing/numbers.h"
#include "core/view/figures/axis_scale.h"
#include "core/view/working/impulse_text.h"
#include "core/view/working/notation.h"
#include "core/view/working/update_rule.h"

#include <algorithm>

namespace impetus::view {
namespace {

Words firstOf(Words words, std::size_t count) {
    words.resize(count);
    return words;
}

Words headed(const std::string& heading, Words names) {
    names.insert(names.begin(), heading);
    return names;
}

std::string blockTable(const Words& headings, const Words& names, const Block& block) {
    std::vector<std::vector<double>> rows;
    for (const auto& row : block) {
        rows.emplace_back(row.begin(), row.end());
    }
    return markdownTable(headings, names, rows);
}

Words jacobianLines(const Model& model, const StepWorking& working) {
    if (!working.forces) {
        return {};
    }
    const auto twists = [](const Block& block) {
        return block[2] != Block::value_type{} || block[0][2] != 0 || block[1][2] != 0;
    };
    const std::size_t size = twists(working.forces->byPosition) || twists(working.forces->byVelocity) ? 3 : 2;
    const Words rows = firstOf({"$F_x$", "$F_y$", "$τ$"}, size);
    Words lines{blockTable(firstOf({"$∂F/∂x$", "$x$", "$y$", "$θ$"}, size + 1), rows, working.forces->byPosition),
                blockTable(firstOf({"$∂F/∂v$", "$v_x$", "$v_y$", "$ω$"}, size + 1), rows, working.forces->byVelocity)};
    if (working.forces->coupled) {
        lines.push_back(say("These are the body's own blocks. The solver has those between bodies too."));
    }
    if (const double scale = model.lane().jacobianScale; scale != 1) {
        lines.push_back(say("This lane multiplies them by {factor} before it uses them.", readableNumber(scale)));
    }
    return lines;
}

/// With one stage, for all the body's coordinates. With more, for one of them.
Words matrixLines(const StepTrace& trace, Coordinate coordinate) {
    const int stages = trace.newtonStages;
    const int first = stages * coordinate.which;
    const std::vector<std::vector<double>>& whole = trace.newtonMatrix;
    if (whole.empty() || (stages > 1 && first >= std::ssize(whole))) {
        return {};
    }
    if (stages == 1) {
        const Words names = firstOf({"$v_x$", "$v_y$", "$ω$"}, std::ssize(whole));
        return {say("Each iteration solves with $I - h\\,J$, where $h$ has the method's weight, such as ⅔ for BDF2. "
                    "With the positions eliminated that is $I - h\\,∂a/∂v - h^2\\,∂a/∂x$, and for this body it was:"),
                markdownTable(headed("$I - h\\,J$", names), names, whole)};
    }
    Words names;
    std::vector<std::vector<double>> rows;
    for (int stage = 0; stage < stages; ++stage) {
        names.push_back("$k_{" + std::to_string(stage + 1) + "}$");
        rows.emplace_back(whole[first + stage].begin() + first, whole[first + stage].end());
    }
    return withLetters(
        {say("Each iteration solves for all stages with $I - h\\,A\\,J$, where $A$ is the tableau. With the positions "
             "eliminated that is $I - h\\,A\\,∂a/∂v - h^2A^2\\,∂a/∂x$, and for $@v$ it was:"),
         markdownTable(headed("$I - h\\,A\\,J$", names), names, rows)},
        coordinate);
}

/// An adaptive method's estimate, and what it decided at each try.
Words decisionLines(const Method& method, const StepTrace& trace, Coordinate coordinate) {
    if (trace.attempts.empty()) {
        return {};
    }
    Words lines{say("The two answers differ by ${position}$ in $@x$ and ${velocity}$ in $@v$.",
                    texNumber(coordinate.position(trace.error)), texNumber(coordinate.velocity(trace.error)))};
    std::ranges::move(attemptLines(method, trace), std::back_inserter(lines));
    return withLetters(lines, coordinate);
}

Words remarksOn(const Model& model, const StepWorking& working, Coordinate coordinate) {
    const StepTrace& trace = working.trace;
    Words lines = circumstancesOf(model, working);
    if (working.outcome != Outcome::Stepped) {
        return lines;
    }
    if (trace.isInJointCoordinates) {
        lines.push_back(say("These are the joint's own coordinates. A rod's angle counts from straight down."));
    }
    std::ranges::move(filledRule(model, working, coordinate), std::back_inserter(lines));
    const auto shown = [&](const BodyState& state) {
        return Words{readableNumber(coordinate.position(state)), readableNumber(coordinate.velocity(state))};
    };
    if (const Words settled = shown(working.settled); settled != shown(trace.after) && !trace.isInJointCoordinates &&
                                                      trace.start + trace.length > working.end - 1e-6 * trace.length) {
        lines.push_back(
            say("Contacts and joints then correct these, to a position of {position} and a velocity of {velocity}.",
                settled[0], settled[1]));
    }
    return lines;
}

} // namespace

Words residualLines(const Scene& scene, const StepTrace& trace) {
    // The last few are those that fall fastest.
    constexpr std::size_t mostAtEnd = 6;
    const std::vector<double>& residuals = trace.newtonResiduals;
    if (residuals.empty()) {
        return {};
    }
    Words shown;
    for (std::size_t i = 0; i < residuals.size(); ++i) {
        if (i == 0 || i + mostAtEnd >= residuals.size() || residuals.size() == mostAtEnd + 2) {
            shown.push_back(readableNumber(residuals[i], 3));
        } else if (i == 1) {
            shown.push_back("…");
        }
    }
    Words lines{scene.isEquation() ? say("The largest mismatch in the rates before each iteration:")
                                   : say("The largest mismatch in acceleration before each iteration:"),
                markdownText(withSceneUnit(scene, joined(shown, " → "), scene.isEquation() ? "" : "m/s²"))};
    if (residuals.size() > 3) {
        lines.push_back(say("Iterations: {iterations}. Matrices formed: {matrices}. With a new matrix the mismatch "
                            "falls quadratically. An old one is kept while that still cuts it to 3% each time.",
                            residuals.size(), trace.factorings));
    }
    return lines;
}

Words attemptLines(const Method& method, const StepTrace& trace) {
    Words lines;
    for (const StepAttempt& attempt : trace.attempts) {
        lines.push_back(say(
            attempt.isAccepted()
                ? Phrase("$h = {step}$: the worst error is ${error}$ of what is allowed, so it is **accepted**.")
                : Phrase("$h = {step}$: the worst error is ${error}$ times what is allowed, so it is **rejected**."),
            texNumber(attempt.length), texNumber(attempt.error)));
    }
    const double error = trace.attempts.back().error;
    lines.push_back(say("The next may be ${growth}$ times as long, within 0.2 to 5: that is ${factor}$.",
                        "0.9\\,(" + texNumber(error) + ")^{-1/" + std::to_string(method.errorOrder) + "}",
                        texNumber(growthOfStep(std::pow(error, -1.0 / method.errorOrder)))));
    return lines;
}

Words circumstancesOf(const Model& model, const StepWorking& working) {
    const StepTrace& trace = working.trace;
    Words lines;
    if (working.outcome != Outcome::Stepped) {
        return {say("The lane could not take this step: {reason}.", describe(working.outcome))};
    }
    if (trace.length < (1 - 1e-6) * (working.end - working.start)) {
        const std::string from = markdownText(withSceneUnit(model.scene(), readableNumber(trace.start), "s"));
        lines.push_back(say(model.method().isAdaptive()
                                ? Phrase("The method chose shorter steps. This is the one from {time}.")
                                : Phrase("An event or a contact split the step. This is the last part, from {time}."),
                            from));
    }
    if (trace.isStart) {
        lines.push_back(say("The method lacks earlier steps of this length, so {starter} takes this one.",
                            methodOfStep(model, trace).name));
    }
    return lines;
}

std::string stepHeading(const Model& model, const StepWorking& working) {
    const auto timeText = [&](double time) {
        return markdownText(withSceneUnit(model.scene(), readableNumber(time, 6), "s"));
    };
    return say("Step {number}, from {start} to {end}", working.step + 1, timeText(working.start),
               timeText(working.end));
}

Coordinate liveliestCoordinate(const StepWorking& working) {
    const auto liveliness = [&](Coordinate coordinate) {
        const double before = coordinate.velocity(working.trace.before);
        const double weight = coordinate.which == Coordinate::Angle ? 1e-6 : 1;
        return weight * (std::abs(coordinate.velocity(working.trace.after) - before) + 1e-3 * std::abs(before));
    };
    return std::ranges::max({Coordinate{Coordinate::X}, Coordinate{Coordinate::Y}, Coordinate{Coordinate::Angle}}, {},
                            liveliness);
}

std::string stepText(const Model& model, const StepWorking& working, Coordinate coordinate) {
    // An impact or a decision comes first, as a method's long formulas would push it out of sight.
    return impactText(model, working.trace) +
           markdownSection(say("Estimate and decision"), decisionLines(model.method(), working.trace, coordinate)) +
           markdownSection(say(model.method().name), updateRule(model.method(), coordinate)) +
           markdownSection(stepHeading(model, working), remarksOn(model, working, coordinate)) +
           markdownSection(say("Jacobians at the start of the step"), jacobianLines(model, working)) +
           markdownSection(working.trace.factorings > 1 ? say("Newton's last matrix, from Jacobians at a later iterate")
                                                        : say("Newton's matrix"),
                           matrixLines(working.trace, coordinate)) +
           markdownSection(say("Newton's residuals"), residualLines(model.scene(), working.trace)) +
           lastingContactText(model, working.trace);
}

} // namespace impetus::view
