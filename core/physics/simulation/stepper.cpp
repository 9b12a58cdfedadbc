#include "core/physics/simulation/stepper.h"

#include "core/physics/simulation/crossings.h"
#include "core/physics/simulation/engines/game_world.h"
#include "core/physics/simulation/equations/equation_advance.h"
#include "core/physics/simulation/health.h"
#include "core/physics/simulation/inputs.h"
#include "core/physics/simulation/interpolation.h"
#include "core/physics/simulation/islands/scene_advance.h"
#include "core/scene/methods/catalogue.h"

#include <algorithm>
#include <numeric>

namespace impetus::physics {

namespace {

std::unique_ptr<Advance> makeAdvance(const Model& model, const StopToken& stop) {
    if (model.equations() != nullptr) {
        return std::make_unique<EquationAdvance>(model, stop);
    }
    if (model.method().isGameEngine()) {
        return (model.method().scheme == Scheme::Xpbd ? makeXpbd : makeSequentialImpulses)(model, stop);
    }
    return std::make_unique<SceneAdvance>(model, stop);
}

/// The same physics under the automatic lane, for what a student's results leave out.
std::shared_ptr<const Model> truthBehind(const Model& replay) {
    Scene scene = replay.scene();
    scene.lanes = {{.integrator = std::string(automaticId), .dt = replay.lane().dt}};
    scene.until.clear();
    return std::make_shared<const Model>(scene, 0);
}

} // namespace

struct Stepper::Parts {
    Parts(std::shared_ptr<const Model> shared, StopToken token)
        : model(std::move(shared)), stop(std::move(token)), watch(*model) {
        if (model->replay() != nullptr) {
            truth.emplace(truthBehind(*model), stop);
        } else if (!model->scene().until.empty()) {
            until.emplace(*model, model->scene().until, Gauge::AsCrossing);
        }
    }

    Advance& sceneUnder(const Controls& controls) {
        if (std::exchange(revision, &model->under(controls)) != &model->under(controls)) {
            scene = makeAdvance(*revision, stop);
        }
        return *scene;
    }

    /// How long after the start of the step the next input is due.
    double untilInput(const State& state, double stepStart) const {
        const std::size_t index = state.controls.inputsApplied;
        return index < model->inputs().size() ? model->inputs()[index].time - stepStart : INFINITY;
    }

    /// On both sides of a jump, so that curves have sharp corners there.
    static void noteCorner(const State& state, StepLog& log) {
        if (log.wantsFramesOf(state) && (log.frames.empty() || log.frames.back() != state)) {
            log.frames.push_back(state);
        }
    }

    void applyInput(State& state, StepLog& log) const {
        if (log.frames.empty() || log.frames.back().time < state.time) {
            noteCorner(state, log);
        }
        log.events.push_back(applyNextInput(*model, state));
        state.memories.clear();
        noteCorner(state, log);
    }

    void takeStep(const State& from, State& state, double h, double end, StepLog& log) {
        state = from;
        if (truth) {
            replayTo(state, end);
        } else if (model->method().isGameEngine()) {
            playFrame(state, h, log);
        } else {
            advanceThroughInputs(state, h, log);
        }
        state.time = isFailure(state.stoppedBy) ? state.time : end;
        state.step = from.step + 1;
        checkPotentials(state);
        watch.update(state, from, log);
    }

    /// Inputs split the step, so that each acts at its own time in every lane.
    void advanceThroughInputs(State& state, double h, StepLog& log) {
        const double start = state.time;
        const double instant = tolerance::negligible * h;
        for (double done = 0; h - done > instant;) {
            while (untilInput(state, start) <= done + instant) {
                applyInput(state, log);
            }
            const double upTo = untilInput(state, start) < h - instant ? untilInput(state, start) : h;
            sceneUnder(state.controls).advance(state, upTo - done, log);
            if (isFailure(state.stoppedBy)) {
                return;
            }
            done = upTo;
            state.time = start + done;
        }
    }

    /// A game splits no step. It reads its inputs between frames, and shows a time within one by interpolating.
    void playFrame(State& state, double h, StepLog& log) {
        const double whole = model->lane().dt;
        while (untilInput(state, state.time) <= tolerance::negligible * whole) {
            applyInput(state, log);
        }
        const std::optional<Frame> before =
            h < (1 - tolerance::negligible) * whole ? std::optional<Frame>(state) : std::nullopt;
        sceneUnder(state.controls).advance(state, whole, log);
        if (before) {
            state.time += whole;
            static_cast<Frame&>(state) = frameBetween(*before, state, before->time + h, false);
        }
    }

    void replayTo(State& state, double end) {
        const Replay& replay = *model->replay();
        replay.restore(state);
        const State known = std::move(state);
        StepLog unread{InnerFrames::None};
        truth->m_parts->takeStep(known, state, end - known.time, end, unread);
        replay.show(state);
        state.effort = {};
        state.health = {};
        state.hasEnded = end >= replay.times().back();
    }

    /// A gradient may have a value where its potential has none, as that of ln(x) has below 0.
    void checkPotentials(const State& state) const {
        if (!model->hasFormulaForces() || std::isfinite(model->potential(state) + state.ledger.workIn)) {
            return;
        }
        Frame alone = state;
        std::vector<bool>& enabled = alone.controls.enabled;
        for (std::size_t i = 0; i < enabled.size(); ++i) {
            enabled.assign(enabled.size(), false);
            enabled[i] = state.controls.enabled[i];
            if (!std::isfinite(model->potential(alone))) {
                throw StepFailure{Outcome::ForceNotFinite, model->under(state.controls).forces()[i].get()};
            }
        }
        throw StepFailure{Outcome::ForceNotFinite};
    }

    std::optional<State> stepUpTo(const State& from, double time) {
        State state;
        StepLog log{InnerFrames::None};
        try {
            takeStep(from, state, time - from.time, time, log);
        } catch (const StepFailure& failure) {
            if (failure.outcome == Outcome::Cancelled) {
                throw;
            }
            return std::nullopt;
        }
        return isFailure(state.stoppedBy) ? std::nullopt : std::optional(std::move(state));
    }

    /// Fills in `next`, as far as the time `end`.
    void stepWatching(const State& from, double h, double end, StepLog& log) {
        log.clear();
        takeStep(from, next, h, end, log);
        const TakenStep taken{*model, from, log, next, [&](double time) { return stepUpTo(from, time); }};
        const std::vector<State> rises = risesIn(taken, *until, next.until, true);
        if (!rises.empty() && rises.front().time < end) {
            log.clear();
            takeStep(from, next, rises.front().time - from.time, rises.front().time, log);
        }
        next.hasEnded = !rises.empty();
    }

    /// What cannot be computed beyond the end, such as a force underground, must not keep a lane from reaching it.
    void stepToUntil(const State& from, StepLog& log) {
        constexpr int mostHalvings = 30;
        try {
            stepWatching(from, model->lengthOfStep(from.step), model->timeAt(from.step + 1), log);
        } catch (const StepFailure& failure) {
            if (failure.outcome != Outcome::ForceNotFinite) {
                throw;
            }
            double good = from.time;
            double bad = model->timeAt(from.step + 1);
            for (int halving = 0; halving < mostHalvings; ++halving) {
                const double middle = std::midpoint(good, bad);
                (stepUpTo(from, middle) ? good : bad) = middle;
            }
            if (good > from.time) {
                stepWatching(from, good - from.time, good, log);
            }
            if (good == from.time || !next.hasEnded) {
                throw;
            }
        }
    }

    int indexOf(const Force* force) const {
        for (std::size_t number = 0; number <= model->revisionCount(); ++number) {
            const auto& forces = model->revision(number).forces();
            const auto index = std::ranges::find(forces, force, &std::shared_ptr<const Force>::get) - forces.begin();
            if (index < std::ssize(model->scene().forces)) {
                return static_cast<int>(index);
            }
        }
        return -1;
    }

    std::shared_ptr<const Model> model;
    StopToken stop;
    /// Each revision of the model is advanced by its own.
    const Model* revision = nullptr;
    std::unique_ptr<Advance> scene;
    /// Of a lane of results.
    std::optional<Stepper> truth;
    std::optional<Gauge> until;
    HealthWatch watch;
    State next;
    StepLog unreadLog{InnerFrames::None};
};

Stepper::Stepper(std::shared_ptr<const Model> model, const StopToken& stop)
    : m_parts(std::make_unique<Parts>(std::move(model), stop)) {}
Stepper::Stepper(Stepper&&) noexcept = default;
Stepper& Stepper::operator=(Stepper&&) noexcept = default;
Stepper::~Stepper() = default;

State Stepper::start() {
    if (const Replay* replay = m_parts->model->replay()) {
        State shown = m_parts->truth->start();
        replay->show(shown);
        shown.hasEnded = replay->times().size() == 1;
        return shown;
    }
    State state{m_parts->model->firstFrame()};
    try {
        m_parts->sceneUnder(state.controls).findFirstForces(state);
    } catch (const StepFailure&) {
        // The first step meets the same failure, and reports it.
        return {m_parts->model->firstFrame()};
    }
    return state;
}

Outcome Stepper::step(State& state, StepLog* log) {
    StepLog& notes = log != nullptr ? *log : m_parts->unreadLog;
    notes.clear();
    Parts& parts = *m_parts;
    if (state.hasEnded || parts.model->tangle()) {
        return parts.model->tangle().value_or(Outcome::Ended);
    }
    if (isFailure(state.stoppedBy)) {
        return state.stoppedBy;
    }
    const InnerFrames wanted = notes.wanted;
    Outcome outcome = Outcome::Stepped;
    try {
        if (parts.until) {
            notes.wanted = InnerFrames::AtEventsAndOwnSteps;
            parts.stepToUntil(state, notes);
        } else {
            parts.takeStep(state, parts.next, parts.model->lengthOfStep(state.step),
                           parts.model->timeAt(state.step + 1), notes);
        }
        std::swap(state, parts.next);
    } catch (const StepFailure& failure) {
        notes.clear();
        state.health.brokenForce = parts.indexOf(failure.force);
        state.health.brokenJoint = failure.joint;
        state.health.brokenUnknown = failure.unknown;
        outcome = failure.outcome;
    }
    notes.wanted = wanted;
    if (wanted == InnerFrames::None) {
        notes.frames.clear();
    }
    return outcome;
}

std::optional<State> Stepper::stepUpTo(const State& state, double time) {
    try {
        return m_parts->stepUpTo(state, time);
    } catch (const StepFailure&) {
        return std::nullopt;
    }
}

} // namespace impetus::physics
