#include "core/physics/simulation/step/step_control.h"

#include "core/physics/simulation/crowd/crowd.h"

#include <bit>

namespace impetus::physics {
namespace {

/// That of the body that needs the shortest steps.
Pace paceOf(const Bodies& bodies, std::span<const Pace> paces) {
    const auto stepOf = [&](int body) { return paces[body].step > 0 ? paces[body].step : INFINITY; };
    return paces[std::ranges::min(bodies.ids(), {}, stepOf)];
}

/// An adaptive method takes a failure that a shorter step may cure as a step that does not fit at all.
ChosenStep tryStep(ConstrainedStep& stepper, const ErrorControl& control, const StepRequest& request) {
    const auto& [model, system, island, start, paces] = control;
    ChosenStep step;
    try {
        step = {stepper.take(island, start, request)};
    } catch (const StepFailure& failure) {
        const auto hasRunAway = [](const BodyState& s) {
            return length(s.position) + length(s.velocity) + std::abs(s.angle) + std::abs(s.spin) >
                   divergenceLimit / 10;
        };
        const bool tooLong =
            (failure.outcome == Outcome::Overflowed && std::ranges::none_of(start.bodies.states, hasRunAway)) ||
            failure.outcome == Outcome::NewtonFailed ||
            (failure.outcome == Outcome::TooLarge && request.gear == Gear::Stiff) ||
            (failure.outcome == Outcome::ForceNotFinite && !island.isInstant(start.time, request.h));
        if (!tooLong || !model.method().isAdaptive()) {
            throw;
        }
        return {{.request = request}, {0, 0}};
    }
    step.fit = control.judge(step);
    step.methodError = std::vector<BodyState>();
    return step;
}

void noteAttempt(const ErrorControl& control, const ChosenStep& step, std::vector<StepAttempt>& attempts) {
    if (const Method& method = control.model.method(); method.isAdaptive()) {
        const double error = std::min(std::pow(step.fit.least(), -method.errorOrder), divergenceLimit);
        attempts.push_back({control.island.clock + control.start.time, step.request.h, error});
    }
}

/// A step that its constraints do not fit is split, but only so far. The shortest is taken whatever they make of it,
/// and as a projection if it has no solution.
class SplitLimit {
public:
    explicit SplitLimit(const ErrorControl& control)
        : m_isMethodsFault(!control.start.touches() && !control.model.method().isAdaptive()),
          m_shortest(control.island.resolution *
                     (m_isMethodsFault ? tolerance::shortestSplitForJoints : tolerance::shortestSplit)) {}

    /// Excuses the shortest step, and notes how it falls short. False if it must be tried again with a new aim.
    bool review(ChosenStep& step) {
        if (step.request.h <= m_shortest && step.fit.method >= 1) {
            if (!step.solved && std::exchange(aim, Aim::AlongEnd) != Aim::AlongEnd) {
                return false;
            }
            step.fit.constraints = std::max(step.fit.constraints, 2.0);
        }
        if (step.fit.least() >= 1 && aim == Aim::AlongEnd && !(m_isMethodsFault && step.solved)) {
            shortfall = Shortfall::Unsolved;
        } else if (m_isMethodsFault && !step.solved) {
            shortfall = Shortfall::SplitForJoints;
        }
        return true;
    }

    Aim aim = Aim::AlongStart;
    Shortfall shortfall = Shortfall::None;

private:
    /// A named method has nothing but joints to hold.
    bool m_isMethodsFault;
    double m_shortest;
};

/// A scene is stiff if an implicit method can take far longer steps, and the way to know is to try. It tries ever more
/// seldom, so a scene that is not stiff hardly pays for it.
void tryStiffGear(ConstrainedStep& stepper, const ErrorControl& control, double room, Pace& pace, ChosenStep& step) {
    // It takes short steps in a long run to make a try worth its cost.
    constexpr double longestShareOfRun = 1e-3;
    constexpr long long firstTry = 32;
    const double usual = step.request.h;
    if (room < tolerance::stiffGain / 2 * usual || usual > longestShareOfRun * control.model.scene().duration ||
        step.fit.constraints < step.fit.method) {
        return;
    }
    ++pace.stepsSinceSwitch;
    if (pace.stepsSinceSwitch < firstTry || !std::has_single_bit(static_cast<std::size_t>(pace.stepsSinceSwitch))) {
        return;
    }
    const double h = fittedStep(room, tolerance::stiffGain * usual);
    if (ChosenStep stiff = tryStep(stepper, control, {h, Gear::Stiff}); stiff.fit.least() >= 1) {
        pace = {.step = h, .usualStep = usual};
        step = std::move(stiff);
    }
}

/// After a step that was too long. The stiff gear is left once it gains too little.
void slowDown(Pace& pace, double step, double time, double until) {
    // A run may begin with tiny steps, if they soon grow.
    constexpr double leastGrowth = 1e-4;
    constexpr double earliest = 1e-24;
    pace.step = step;
    if (step < tolerance::leastStiffGain * pace.usualStep) {
        pace = {pace.usualStep};
    }
    if (pace.step < std::min(tolerance::roundingOfSum * until, leastGrowth * (time + earliest * until))) {
        throw StepFailure{Outcome::StepTooSmall};
    }
}

} // namespace

ChosenStep chooseStep(ConstrainedStep& stepper, const ErrorControl& control, double until) {
    const auto& [model, system, island, start, paces] = control;
    const Method& method = model.method();
    const double room = until - start.time;
    const double longest = island.isCrowd() ? longestForCrowd(island, start) : INFINITY;
    Pace pace = paceOf(start.bodies, paces);
    if (method.isAdaptive() && pace.step == 0 && island.regime->locatesChanges) {
        pace.step = control.firstStep(room);
    }

    // Try ever shorter steps until one fits.
    SplitLimit limit(control);
    ChosenStep step;
    std::vector<StepAttempt> attempts;
    for (;;) {
        const double h = fittedStep(room, pace.step > 0 ? std::min(pace.step, longest) : longest);
        step = tryStep(stepper, control, {h, pace.usualStep > 0 ? Gear::Stiff : Gear::Usual, limit.aim});
        if (!limit.review(step)) {
            continue;
        }
        const double fitting = h * growthOfStep(step.fit.least());
        if (step.fit.least() >= 1) {
            // A step cut short to land on a row says little about how long a step could be.
            pace.step = h < pace.step && step.fit.least() > 2 ? std::max(pace.step, fitting) : fitting;
            break;
        }
        if (method.isAdaptive() && attempts.empty()) {
            control.notePulls();
        }
        noteAttempt(control, step, attempts);
        slowDown(pace, fitting, island.clock + start.time, until);
    }
    if (method.isAutomatic() && pace.usualStep == 0) {
        tryStiffGear(stepper, control, std::min(room, longest), pace, step);
    }

    if (step.request.h == room) {
        step.end.time = until;
    }
    noteAttempt(control, step, attempts);
    step.attempts = std::move(attempts);
    step.shortfall = limit.shortfall;
    for (std::size_t slot = 0; slot < start.bodies.size(); ++slot) {
        Pace& own = paces[start.bodies.ids()[slot]];
        own = {pace.step, own.travel, own.speed, pace.usualStep, pace.stepsSinceSwitch, own.grossPull};
        if (method.isAdaptive()) {
            own = control.peaksIn(step, slot);
        }
    }
    return step;
}

} // namespace impetus::physics
