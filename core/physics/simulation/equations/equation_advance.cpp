#include "core/physics/simulation/equations/equation_advance.h"

#include "core/scene/methods/catalogue.h"

#include <algorithm>
#include <bit>

namespace impetus::physics {
namespace {

/// An unknown is held to its present size, down to this share of the largest that it has had. One that starts at zero
/// counts as having had this share of the largest of all.
constexpr double faintestShare = 1e-6;
/// After so many very short steps across a jump, the solution is taken to slide along it.
constexpr int mostChatter = 20;

} // namespace

EquationAdvance::EquationAdvance(const Model& model, const StopToken& stop)
    : m_model(model), m_equations(*model.equations()), m_system(model, stop) {}

void EquationAdvance::advance(State& state, double h, StepLog& log) {
    const double start = state.time;
    m_system.effort = state.effort;
    state.memories.resize(1);
    if (!m_model.method().isAdaptive()) {
        Trial trial = take(state, h, Gear::Usual, log.trace.has_value());
        log.trace = std::move(trial.trace);
        accept(state, std::move(trial), start + h);
        return;
    }
    beginPaces(state);
    try {
        takeOwnSteps(state, start + h, log);
    } catch (const StepFailure& failure) {
        if (failure.outcome == Outcome::Cancelled || state.time - start <= tolerance::roundingOfSum * start) {
            throw;
        }
        // A row may span decades, and the way to a blow-up is worth seeing.
        state.stoppedBy = failure.outcome;
        state.health.brokenUnknown = failure.unknown;
        std::erase_if(log.frames, [&](const Frame& frame) { return frame.time >= state.time; });
    }
}

std::optional<Frame> EquationAdvance::frameAfter(const Frame& frame, double time) {
    State state{frame};
    state.memories.resize(1);
    beginPaces(state);
    const double h = time - frame.time;
    for (const Gear gear :
         m_model.method().isAutomatic() ? std::vector{Gear::Usual, Gear::Stiff} : std::vector{Gear::Usual}) {
        if (Trial trial = attempt(state, h, gear, false);
            trial.error <= tolerance::mostGrowth || isExcused(state, trial)) {
            accept(state, std::move(trial), time);
            return state;
        }
        if (m_system.hasPassedJump && isSliding(state)) {
            return std::nullopt;
        }
    }
    StepLog log{InnerFrames::None};
    advance(state, h, log);
    return state;
}

EquationAdvance::Trial EquationAdvance::take(const State& state, double h, Gear gear, bool isTraced) {
    std::unique_ptr<Integrator>& method = m_gears.at(static_cast<std::size_t>(gear));
    if (!method) {
        method = gear == Gear::Stiff ? makeStepDoubling(*findMethod(m_model.method().whenStiff))
                                     : makeIntegrator(m_model.method());
    }
    Trial trial{.h = h, .gear = gear, .memory = state.memories.front().second};
    m_report.trace = isTraced ? std::optional(StageTrace()) : std::nullopt;
    m_report.newtonIterations = 0;
    m_system.pack(state.unknowns, m_y);
    method->step(m_system, state.time, h, m_y, trial.memory, m_report);
    m_system.effort.newtonIterations += m_report.newtonIterations;
    if (!(m_y.array().abs() <= divergenceLimit).all()) {
        throw StepFailure{Outcome::Overflowed};
    }
    m_system.unpack(m_y, trial.values);
    trial.passesJump = m_system.hasPassedJump;
    if (isTraced) {
        StepTrace& trace = trial.trace.emplace(StepTrace{.start = state.time,
                                                         .length = h,
                                                         .newtonResiduals = m_report.trace->newtonResiduals,
                                                         .factorings = m_report.trace->factorings,
                                                         .isStart = m_report.trace->isStart,
                                                         .equation = {state.unknowns, trial.values}});
        if (m_model.method().isAdaptive()) {
            m_system.unpack(m_report.error, trace.equation.error);
        }
        for (const auto& [time, y, f] : m_report.trace->slopes) {
            EquationTrace::Slope& slope = trace.equation.slopes.emplace_back(EquationTrace::Slope{time});
            m_system.unpack(y, slope.values);
            m_system.unpack(f, slope.rates);
        }
    }
    return trial;
}

EquationAdvance::Trial EquationAdvance::attempt(const State& state, double h, Gear gear, bool isTraced) {
    try {
        Trial trial = take(state, h, gear, isTraced);
        m_failure.reset();
        trial.error = errorOf(state, trial);
        return trial;
    } catch (const StepFailure& failure) {
        if (failure.outcome == Outcome::Cancelled) {
            throw;
        }
        m_failure = failure;
        return {.h = h, .gear = gear, .error = divergenceLimit};
    }
}

double EquationAdvance::errorOf(const State& state, const Trial& trial) const {
    const std::size_t count = trial.values.size();
    const double largest = std::ranges::max(state.paces, {}, &Pace::travel).travel;
    std::vector<double> allowed(count);
    for (std::size_t i = 0; i < count; ++i) {
        const double peak =
            std::max(state.paces[i].travel, m_model.scene().unknowns[i].start == 0 ? faintestShare * largest : 0);
        allowed[i] = tolerance::underflow +
                     m_model.lane().tolerance *
                         (std::max(std::abs(state.unknowns[i]), std::abs(trial.values[i])) + faintestShare * peak);
    }
    const auto worst = [&] {
        return (m_report.error.head(std::ssize(allowed)).array().abs() /
                Eigen::ArrayXd::Map(allowed.data(), std::ssize(allowed)))
            .maxCoeff();
    };
    if (worst() > 1) {
        // Terms that cancel leave round-off, which no step is short enough to follow. A stiff unknown damps its own.
        std::vector<double> terms(count);
        std::vector<double> damping(count);
        for (const auto& [rate, unknown, slope] : m_equations.jacobian(state.time, state.unknowns)) {
            terms[rate] += std::abs(slope * state.unknowns[unknown]);
            damping[rate] += rate == unknown ? std::abs(slope) : 0;
        }
        for (std::size_t i = 0; i < count; ++i) {
            allowed[i] += tolerance::roundingOfSum * terms[i] / (1 / trial.h + damping[i]);
        }
    }
    // The estimate assumes smooth rates. Across a jump it can be a hundred times too small.
    const double error = worst() * (trial.passesJump ? 100 : 1);
    // The error at which a step is about halved.
    const double ofPulse = std::pow(2, m_model.method().errorOrder);
    return error <= 1 && m_equations.hidesPulse(state.time, trial.h, state.unknowns, trial.values) ? ofPulse
           : error < divergenceLimit                                                               ? error
                                                                                                   : divergenceLimit;
}

/// Across a jump, or in setting off from all zeros, no step is accurate beside the change that it makes.
bool EquationAdvance::isExcused(const State& state, const Trial& trial) const {
    const double instant = tolerance::roundingOfSolve * (state.time + tolerance::hair * m_model.lane().dt);
    const bool setsOff = std::ranges::count(state.paces, 0.0, &Pace::travel) == std::ssize(state.paces);
    const bool slides = trial.passesJump && state.paces.front().chatter >= mostChatter;
    return !trial.values.empty() && (trial.passesJump || setsOff) &&
           trial.h <= (slides ? 1.5 * slidingStep() : instant);
}

/// A jump that is merely crossed is left behind by the second step.
bool EquationAdvance::isSliding(State state) {
    for (int step = 0; step < 2; ++step) {
        Trial trial = attempt(state, 2 * slidingStep(), Gear::Usual, false);
        if (!trial.passesJump) {
            return false;
        }
        accept(state, std::move(trial), state.time + 2 * slidingStep());
    }
    return true;
}

/// Where the rates on both sides of a jump point at it, the solution zigzags along it in steps of this length.
double EquationAdvance::slidingStep() const {
    return 3e-3 * std::pow(m_model.lane().tolerance, 0.25) * m_model.scene().duration;
}

EquationAdvance::Trial EquationAdvance::chooseStep(State& state, double room, StepLog& log) {
    Pace& pace = state.paces.front();
    const std::size_t firstAttempt = log.attempts.size();
    for (;;) {
        const Gear gear = pace.usualStep > 0 ? Gear::Stiff : Gear::Usual;
        Trial trial = attempt(state, fittedStep(room, pace.step), gear, log.trace.has_value());
        const bool isForced = trial.error > 1 && isExcused(state, trial);
        const double fit =
            isForced ? 1 / tolerance::stepSafety : std::pow(trial.error, -1.0 / m_model.method().errorOrder);
        const double fitting =
            std::max(trial.h * growthOfStep(fit), trial.passesJump && pace.chatter >= mostChatter ? slidingStep() : 0);
        if (fit >= 1) {
            // A step cut short to land on a row says little about how long a step could be.
            pace.step = trial.h < pace.step && fit > 2 ? std::max(pace.step, fitting) : fitting;
            pace.chatter = trial.passesJump ? pace.chatter + 1 : trial.h > 2 * slidingStep() ? 0 : pace.chatter;
            if (m_model.method().isAutomatic() && gear == Gear::Usual) {
                tryStiffGear(state, room, trial);
            }
            log.attempts.push_back({state.time, trial.h, std::min(trial.error, 1.0)});
            if (trial.trace) {
                trial.trace->attempts.assign(log.attempts.begin() + static_cast<std::ptrdiff_t>(firstAttempt),
                                             log.attempts.end());
            }
            return trial;
        }
        log.attempts.push_back({state.time, trial.h, trial.error});
        pace.step = fitting;
        if (pace.step < tolerance::leastStiffGain * pace.usualStep) {
            pace.step = std::min(pace.step, std::exchange(pace.usualStep, 0));
        }
        if (pace.step < tolerance::roundingOfSum *
                            (state.time + tolerance::roundingOfSum * tolerance::roundingOfSum * m_model.lane().dt)) {
            throw m_failure.value_or(StepFailure{Outcome::StepTooSmall});
        }
    }
}

/// As for bodies: the way to know whether an implicit method can take far longer steps is to try, ever more seldom.
void EquationAdvance::tryStiffGear(State& state, double room, Trial& trial) {
    constexpr long long firstTry = 32;
    constexpr long long longestWait = 1024;
    Pace& pace = state.paces.front();
    const double usual = trial.h;
    if (room < tolerance::stiffGain / 2 * usual) {
        return;
    }
    ++pace.stepsSinceSwitch;
    if (pace.stepsSinceSwitch < firstTry || !(std::has_single_bit(static_cast<std::size_t>(pace.stepsSinceSwitch)) ||
                                              pace.stepsSinceSwitch % longestWait == 0)) {
        return;
    }
    if (Trial stiff =
            attempt(state, fittedStep(room, tolerance::stiffGain * usual), Gear::Stiff, trial.trace.has_value());
        stiff.error <= 1) {
        pace = {.step = stiff.h, .travel = pace.travel, .usualStep = usual};
        trial = std::move(stiff);
    }
}

void EquationAdvance::accept(State& state, Trial trial, double time) const {
    state.time = time;
    state.unknowns = std::move(trial.values);
    state.memories.front().second = std::move(trial.memory);
    state.effort = m_system.effort;
    m_equations.findRates(time, state.unknowns, state.rates);
    for (std::size_t i = 0; i < state.paces.size(); ++i) {
        state.paces[i].travel = std::max(state.paces[i].travel, std::abs(state.unknowns[i]));
    }
}

void EquationAdvance::takeOwnSteps(State& state, double end, StepLog& log) {
    // Every so many steps it looks how far it has got. Of the steps before the first look, each has a frame.
    constexpr std::size_t stepsInLook = 4000;
    constexpr double mostSteps = 1e7;
    const double duration = m_model.scene().duration;
    double atLastLook = state.time;
    for (std::size_t taken = 1; state.time < end; ++taken) {
        Trial trial = chooseStep(state, end - state.time, log);
        const double h = trial.h;
        if (log.trace && (log.trace->length == 0 || log.trace->start + log.trace->length < log.traceTime)) {
            log.trace = trial.trace;
        }
        accept(state, std::move(trial), h < end - state.time ? state.time + h : end);
        log.substeps.push_back({state.time, h});

        const bool isWanted = log.wanted == InnerFrames::AtEventsAndOwnSteps ||
                              (log.wanted == InnerFrames::AtEventsAndShortSteps && 3 * h < m_model.lane().dt);
        const bool isApart = log.frames.empty() ||
                             state.time - log.frames.back().time > std::min(state.time / 100, duration / stepsInLook);
        if (state.time < end && isWanted && log.wantsFramesOf(state) && (taken < stepsInLook || isApart)) {
            log.frames.push_back(state);
            log.results[state.time] = ~std::uint64_t{0};
        }
        if (taken % stepsInLook == 0) {
            const double gone = state.time - std::exchange(atLastLook, state.time);
            // Steps that are still growing with the time may yet get there.
            if (gone < 0.9 * state.time && (duration - state.time) / gone * stepsInLook > mostSteps &&
                taken >= (m_model.method().isAutomatic() ? 25 : 2) * stepsInLook) {
                throw StepFailure{Outcome::TooManySteps};
            }
        }
    }
}

/// The first step is a share of the time in which the rates change, as Hairer, Nørsett and Wanner advise.
void EquationAdvance::beginPaces(State& state) const {
    if (!state.paces.empty()) {
        return;
    }
    for (std::size_t i = 0; i < state.unknowns.size(); ++i) {
        state.paces.push_back(
            {.travel = std::max(std::abs(state.unknowns[i]), std::abs(m_model.scene().unknowns[i].start))});
    }
    double rate = 10 / m_model.scene().duration;
    for (const Entry& entry : m_equations.jacobian(state.time, state.unknowns)) {
        rate = std::max(rate, entry.row == entry.column ? std::abs(entry.value) : std::sqrt(std::abs(entry.value)));
    }
    state.paces.front().step = std::max(std::pow(m_model.lane().tolerance, 1.0 / m_model.method().errorOrder) / rate,
                                        tolerance::roundingOfSolve * state.time);
}

} // namespace impetus::physics
