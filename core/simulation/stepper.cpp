#include "core/simulation/stepper.h"

#include "core/simulation/health.h"
#include "core/simulation/inputs.h"
#include "core/simulation/islands/scene_advance.h"

namespace impetus {

struct Stepper::Parts {
    Parts(std::shared_ptr<const Model> shared, const std::stop_token& stop)
        : model(std::move(shared)), scene(*model, stop), watch(*model) {}

    /// How long after the start of the step the next input is due.
    double untilInput(double stepStart) const {
        const std::size_t index = next.controls.inputsApplied;
        return index < model->inputs().size() ? model->inputs()[index].time - stepStart : INFINITY;
    }

    void applyInput(StepLog& log) {
        const bool drawn = log.wantsFramesOf(next);
        if (drawn && (log.frames.empty() || log.frames.back().time < next.time)) {
            log.frames.push_back(next);
        }
        log.events.push_back(applyNextInput(*model, next));
        next.memories.clear();
        if (drawn) {
            log.frames.push_back(next);
        }
    }

    /// Inputs split the step, so that each acts at its own time in every lane.
    void takeStep(StepLog& log) {
        const double start = next.time;
        const double h = model->lengthOfStep(next.step);
        const double instant = 1e-9 * h;
        for (double done = 0; done < h;) {
            while (untilInput(start) <= done + instant) {
                applyInput(log);
            }
            const double until = untilInput(start) < h - instant ? untilInput(start) : h;
            scene.advance(next, until - done, log);
            done = until;
            next.time = start + done;
        }
        next.time = model->timeAt(++next.step);
        watch.update(next, start, log);
    }

    std::shared_ptr<const Model> model;
    SceneAdvance scene;
    HealthWatch watch;
    State next;
    StepLog unreadLog{InnerFrames::None};
};

Stepper::Stepper(std::shared_ptr<const Model> model, const std::stop_token& stop)
    : m_parts(std::make_unique<Parts>(std::move(model), stop)) {}
Stepper::Stepper(Stepper&&) noexcept = default;
Stepper& Stepper::operator=(Stepper&&) noexcept = default;
Stepper::~Stepper() = default;

State Stepper::start() {
    State state{m_parts->model->firstFrame()};
    try {
        m_parts->scene.findFirstForces(state);
    } catch (const StepFailure&) {
        // The first step meets the same failure, and reports it.
        return {m_parts->model->firstFrame()};
    }
    return state;
}

Outcome Stepper::step(State& state, StepLog* log) {
    StepLog& notes = log != nullptr ? *log : m_parts->unreadLog;
    notes.clear();
    if (m_parts->model->isTangled()) {
        return Outcome::TooLarge;
    }
    m_parts->next = state;
    try {
        m_parts->takeStep(notes);
    } catch (const StepFailure& failure) {
        notes.clear();
        return failure.outcome;
    }
    std::swap(state, m_parts->next);
    return Outcome::Stepped;
}

} // namespace impetus
