#include "core/analysis/stability.h"

#include "core/analysis/spectrum.h"

#include <algorithm>
#include <limits>
#include <numeric>

namespace impetus {
namespace {

constexpr std::size_t mostAnalysedBodies = 16;
constexpr std::size_t mostAnalysedCoordinates = 18;
constexpr double noLimit = std::numeric_limits<double>::infinity();

/// The least s at which `grows` holds, searched for by ratios from `first` to `last`. Zero if it holds from the first.
double onsetOf(const std::function<bool(double)>& grows, double first, double last, double ratio) {
    if (grows(first)) {
        return 0;
    }
    double stable = first;
    while (!grows(stable * ratio)) {
        stable *= ratio;
        if (stable > last) {
            return noLimit;
        }
    }
    double unstable = stable * ratio;
    while (unstable - stable > 1e-8 * stable) {
        const double middle = std::midpoint(stable, unstable);
        (grows(middle) ? unstable : stable) = middle;
    }
    return stable;
}

/// |P|^2 - |Q|^2 along the ray through λ, as a polynomial in |hλ|. Terms that cancel are dropped, so its sign is right
/// even where |R| differs from 1 by less than rounding, as it does along the imaginary axis.
class RayExcess {
public:
    RayExcess(const StabilityFunction& function, Complex rate) {
        const std::vector<double>& p = function.numerator;
        const std::vector<double>& q = function.denominator;
        std::vector<Complex> turns{1};
        while (turns.size() < p.size()) {
            turns.push_back(turns.back() * rate / std::abs(rate));
        }
        m_coefficients.resize(2 * p.size() - 1);
        std::vector<double> sizes(m_coefficients.size());
        for (std::size_t j = 0; j < p.size(); ++j) {
            for (std::size_t k = 0; k < p.size(); ++k) {
                const double cosine = (turns[j] * std::conj(turns[k])).real();
                m_coefficients[j + k] += (p[j] * p[k] - q[j] * q[k]) * cosine;
                sizes[j + k] += (std::abs(p[j] * p[k]) + std::abs(q[j] * q[k])) * std::abs(cosine);
            }
        }
        std::ranges::transform(m_coefficients, sizes, m_coefficients.begin(),
                               [](double sum, double size) { return std::abs(sum) < 1e-11 * size ? 0 : sum; });
    }

    bool operator()(double distance) const {
        return std::accumulate(m_coefficients.rbegin(), m_coefficients.rend(), 0.0,
                               [=](double sum, double coefficient) { return sum * distance + coefficient; }) > 0;
    }

private:
    std::vector<double> m_coefficients;
};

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
        if (rate == 0.0) {
            continue;
        }
        const RayExcess grows(stability.function, rate);
        const bool shouldNotGrow = rate.real() <= 0;
        addDot(stability,
               {step * rate, std::abs(stability.function(step * rate)), shouldNotGrow && grows(step * std::abs(rate))});
        if (shouldNotGrow && rate.imag() >= 0) {
            stability.largestStep =
                std::min(*stability.largestStep, onsetOf(std::cref(grows), 1e-9, 1e9, 1.05) / std::abs(rate));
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
    if (model.bodies().moving.empty()) {
        return "Nothing moves in this scene.";
    }
    if (model.bodies().moving.size() > mostAnalysedBodies || model.scene().bodies.size() > 20 * mostAnalysedBodies) {
        return "The scene has too many bodies for this analysis.";
    }
    if (model.method().isAutomatic()) {
        return "The automatic lane chooses its own method and steps, and keeps them stable.";
    }
    if (!model.joints().empty()) {
        return "The analysis does not apply to joints: their forces have no Jacobian.";
    }
    return frame.contacts.empty() ? "" : "The analysis does not apply while bodies touch: contacts have no Jacobian.";
}

std::string remarkOn(const Model& model, const std::vector<Complex>& rates) {
    const Method& method = model.method();
    if (method.isImplicit() && !method.linearised && model.lane().jacobianScale != 1) {
        return "With a wrong Jacobian this holds only while Newton's iteration still converges.";
    }
    if (std::ranges::any_of(rates, [](Complex rate) { return rate.real() > 0; })) {
        return "Some disturbances truly grow here (Re λ > 0). They are not held against the method.";
    }
    return {};
}

LaneStability stabilityWithStep(const Model& model, const Frame& frame, double step) {
    const Method& method = model.method();
    LaneStability stability;
    stability.byStepMap = method.isSplitting() || (method.linearised && model.lane().jacobianScale != 1);
    stability.function = stability.byStepMap ? StabilityFunction{{0, 1}, {1, 0}} : stabilityFunctionOf(method.tableau);
    stability.note = objectionTo(model, frame);
    if (!stability.note.empty()) {
        return stability;
    }
    const Disturbances disturbances(model, frame);
    if (disturbances.coordinateCount() > mostAnalysedCoordinates) {
        stability.note = "The scene can move in too many ways for this analysis.";
        return stability;
    }

    const std::vector<Complex> rates = disturbances.rates();
    stability.applies = true;
    stability.note = remarkOn(model, rates);
    if (stability.byStepMap) {
        judgeByStepMap(stability, model, disturbances, rates);
    } else {
        judgeByFunction(stability, rates, step);
    }
    if (method.isAdaptive()) {
        stability.largestStep.reset();
    }
    return stability;
}

} // namespace

LaneStability stabilityAt(const Model& model, const Frame& frame) {
    return stabilityWithStep(model, frame, model.lane().dt);
}

LaneStability stabilityAt(const LaneResult& lane, double time) {
    const Recording& recording = *lane.recording;
    const std::vector<StepLog::Substep>& substeps = recording.substeps();
    const double step =
        substeps.empty() || !lane.model->method().isAdaptive()
            ? lane.model->lane().dt
            : std::ranges::lower_bound(substeps.begin(), substeps.end() - 1, time, {}, &StepLog::Substep::time)->length;
    // No contact has a force at t = 0, so the first step tells whether bodies start out touching.
    const bool startsTouching =
        recording.indexAt(time) == 0 && recording.size() > 1 && !recording.frame(1).contacts.empty();
    return stabilityWithStep(*lane.model, startsTouching ? recording.frame(1) : recording.frameAt(time), step);
}

} // namespace impetus
