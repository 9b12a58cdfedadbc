#include "core/analysis/runs/stability.h"

#include "core/analysis/stability/spectrum.h"
#include "core/base/text/message.h"

#include <algorithm>
#include <limits>

namespace impetus::analysis {
namespace {

constexpr std::size_t mostAnalysedBodies = 16;
constexpr std::size_t mostAnalysedCoordinates = 18;
constexpr std::size_t mostAnalysedUnknowns = 60;
constexpr double noLimit = std::numeric_limits<double>::infinity();

void addDot(LaneStability& stability, LaneStability::Dot dot) {
    const auto coincides = [&](const LaneStability::Dot& other) {
        return std::abs(other.at - dot.at) <= 1e-6 * std::abs(dot.at);
    };
    stability.stable = stability.stable && !dot.unstable;
    if (std::ranges::none_of(stability.dots, coincides)) {
        stability.dots.push_back(dot);
    }
}

void judgeByFunction(LaneStability& stability, const std::vector<Complex>& rates, double step) {
    stability.largestStep = noLimit;
    for (const Complex rate : rates) {
        const Complex z = step * rate;
        const double growth = std::abs(stability.function(z));
        // A method whose roots break the root condition makes even free motion grow.
        const double reach = rate == 0.0        ? (growth > 1 + 1e-6 ? 0 : noLimit)
                             : rate.real() <= 0 ? stability.function.reachAlong(rate)
                                                : noLimit;
        if (rate != 0.0 || reach == 0) {
            // Past its first edge a ray may come back into the region.
            addDot(stability, {z, growth, std::abs(z) >= reach && growth > 1 - 1e-12});
            stability.largestStep = std::min(*stability.largestStep, reach == 0 ? 0 : reach / std::abs(rate));
        }
    }
    if (stability.dots.empty()) {
        stability.dots.emplace_back();
    }
}

void judgeByStepMap(LaneStability& stability, const Model& model, const Disturbances& disturbances,
                    const std::vector<Complex>& rates) {
    double fastest = 0;
    double trueGrowth = 0;
    for (const Complex rate : rates) {
        fastest = std::max(fastest, std::abs(rate));
        trueGrowth = std::max(trueGrowth, rate.real());
    }
    const auto dotsAt = [&](double step) {
        std::vector<LaneStability::Dot> dots;
        for (const Complex mu : disturbances.multipliers(model.method(), step, model.lane().jacobianScale)) {
            const double allowed = mu.real() > 0 ? std::exp(2 * step * trueGrowth) : 1;
            // Free motion is a double root at 1, which rounding splits the more the longer the step is.
            const double noise = std::abs(mu - 1.0) < 1e-3 ? 1e-6 * (1 + step * fastest) : 1e-7;
            dots.push_back({mu, std::abs(mu), std::abs(mu) > allowed + noise});
        }
        return dots;
    };
    for (const LaneStability::Dot& dot : dotsAt(model.lane().dt)) {
        addDot(stability, dot);
    }
    const auto grows = [&](double step) { return std::ranges::any_of(dotsAt(step), &LaneStability::Dot::unstable); };
    stability.largestStep = fastest == 0 ? noLimit : onsetOf(grows, 0.02 / fastest, 1000 / fastest, 1.6);
}

std::string objectionTo(const Model& model, const Frame& frame) {
    if (!model.method().isIntegrator()) {
        return model.method().isReplay() ? say("The method behind a student's results is not known.")
                                         : say("The analysis does not apply to a game engine.");
    }
    if (model.scene().unknowns.size() > mostAnalysedUnknowns) {
        return say("The analysis takes at most {most} unknowns.", mostAnalysedUnknowns);
    }
    if (model.bodies().moving.empty() && model.equations() == nullptr) {
        return say("Nothing moves in this scene.");
    }
    if (model.bodies().moving.size() > mostAnalysedBodies || model.scene().bodies.size() > 20 * mostAnalysedBodies) {
        return say("The scene has too many bodies for this analysis.");
    }
    if (model.method().isAutomatic()) {
        return say("The automatic lane chooses its own method and steps, and keeps them stable.");
    }
    if (!model.joints().empty()) {
        return say("The analysis does not apply to joints: their forces have no Jacobian.");
    }
    return frame.contacts.empty() ? ""
                                  : say("The analysis does not apply while bodies touch: contacts have no Jacobian.");
}

std::string remarkOn(const Model& model, const std::vector<Complex>& rates) {
    const Method& method = model.method();
    if (method.isImplicit() && !method.linearised && model.lane().jacobianScale != 1) {
        return say("With a wrong Jacobian this holds only while Newton's iteration still converges.");
    }
    if (std::ranges::any_of(rates, [](Complex rate) { return rate.real() > 0; })) {
        return say("Some disturbances truly grow here (Re λ > 0). They are not held against the method.");
    }
    return {};
}

} // namespace

LaneStability stabilityAt(const Model& model, const Frame& frame, std::optional<double> step) {
    const Method& method = model.method();
    LaneStability stability;
    stability.byStepMap = method.splitting() != nullptr || (method.linearised && model.lane().jacobianScale != 1);
    stability.function = stabilityFunctionOf(stability.byStepMap ? Splitting{{1}, {1}} : method.coefficients);
    stability.note = objectionTo(model, frame);
    if (!stability.note.empty()) {
        return stability;
    }
    const Disturbances disturbances(model, frame);
    if (disturbances.coordinateCount() > mostAnalysedCoordinates &&
        (model.equations() == nullptr || stability.byStepMap)) {
        stability.note = say("The scene can move in too many ways for this analysis.");
        return stability;
    }

    const std::vector<Complex> rates = disturbances.rates();
    stability.applies = true;
    stability.isLocal = !disturbances.areLinear();
    stability.note = remarkOn(model, rates);
    if (stability.byStepMap) {
        judgeByStepMap(stability, model, disturbances, rates);
    } else {
        judgeByFunction(stability, rates, step.value_or(model.lane().dt));
    }
    if (method.isAdaptive()) {
        stability.largestStep.reset();
    }
    return stability;
}

LaneStability stabilityAt(const LaneResult& lane, double time) {
    const Recording& recording = *lane.recording;
    const std::vector<StepLog::Substep>& substeps = recording.substeps();
    std::optional<double> step;
    if (!substeps.empty() && lane.model->method().isAdaptive()) {
        step =
            std::ranges::lower_bound(substeps.begin(), substeps.end() - 1, time, {}, &StepLog::Substep::time)->length;
    }
    // No contact has a force at t = 0, so the first step tells whether bodies start out touching.
    const bool startsTouching =
        recording.indexAt(time) == 0 && recording.size() > 1 && !recording.frame(1).contacts.empty();
    return stabilityAt(*lane.model, startsTouching ? recording.frame(1) : recording.frameAt(time), step);
}

} // namespace impetus::analysis
