#include "core/analysis/runs/step_working.h"

#include "core/physics/simulation/linearisation.h"

#include <algorithm>

namespace impetus::analysis {
namespace {

constexpr std::size_t mostLinearisedBodies = 300;

StepWorking::Forces ownForces(const Model& model, const Frame& frame, int body) {
    const Linearisation whole = linearise(model, frame);
    const detail::Slot place = whole.places[body];
    const std::array own{place.linear, place.linear + 1, place.angular};
    const std::size_t count = place.angular < 0 ? 2 : 3;
    StepWorking::Forces forces;
    for (std::size_t i = 0; i < count; ++i) {
        forces.force[i] = whole.force(own[i]);
        for (Eigen::Index column = 0; column < whole.force.size(); ++column) {
            const double byPosition = whole.forceByPosition(own[i], column);
            const double byVelocity = whole.forceByVelocity(own[i], column);
            if (const std::size_t j = std::ranges::find(own, column) - own.begin(); j < count) {
                forces.byPosition[i][j] = byPosition;
                forces.byVelocity[i][j] = byVelocity;
            } else {
                forces.coupled = forces.coupled || byPosition != 0 || byVelocity != 0;
            }
        }
    }
    return forces;
}

} // namespace

long long stepUnderWay(const Recording& recording, double time) {
    const double instant = 1e-9 * recording.model().lane().dt;
    // An impact on the very boundary is the later step's first act.
    const std::vector<Event>& events = recording.events();
    for (auto event = std::ranges::lower_bound(events, time - instant, {}, &Event::time);
         event != events.end() && event->time <= time + instant; ++event) {
        if (event->kind == EventKind::Impact && event->time < recording.endTime()) {
            return recording.stepAt(event->time);
        }
    }
    // Past its last good step, a lane that diverged is at the step that failed.
    const bool failing = recording.diverged() && time > recording.endTime() + instant;
    return failing ? recording.last().step : recording.stepAt(std::min(time, recording.endTime()) - instant);
}

std::optional<StepWorking> workStep(const Recording& recording, long long step, int body, double time,
                                    const StopToken& stop) {
    std::optional<State> state = recording.stateAt(step, stop);
    if (!state) {
        return std::nullopt;
    }
    const Model& model = recording.model();
    Frame before = *state;
    StepLog log;
    log.trace = StepTrace{.body = body};
    log.traceTime = model.method().isAdaptive() ? time * (1 - 1e-12) : INFINITY;
    StepWorking working{state->step, state->time, model.timeAt(state->step + 1)};
    working.outcome = Stepper(recording.sharedModel(), stop).step(*state, &log);
    if (working.outcome == Outcome::Cancelled) {
        return std::nullopt;
    }
    working.trace = log.trace.value();
    if (model.equations() != nullptr) {
        working.jacobian =
            working.trace.length > 0
                ? model.under(state->controls).equations()->jacobian(working.trace.start, working.trace.equation.before)
                : std::vector<Entry>();
        return working;
    }
    working.settled = state->bodies[body];

    const bool implicit = model.method().isImplicit();
    if (implicit && !working.trace.isInJointCoordinates && !working.trace.stages.empty() &&
        model.bodies().moving.size() <= mostLinearisedBodies) {
        for (const Frame& frame : log.frames) {
            before = frame.time < working.trace.start + working.trace.length / 2 ? frame : before;
        }
        before.bodies[body] = working.trace.before;
        working.forces = ownForces(model, before, body);
    }
    return working;
}

} // namespace impetus::analysis
