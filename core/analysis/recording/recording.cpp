#include "core/analysis/recording/recording.h"

#include "core/physics/simulation/interpolation.h"
#include "core/scene/methods/catalogue.h"

#include <algorithm>

namespace impetus::analysis {
namespace {

/// In force evaluations of one free body: a millisecond or two.
constexpr double quickReplayWork = 40'000;

std::size_t lastAtOrBefore(const std::vector<KeptFrame>& frames, double time) {
    const auto after =
        std::ranges::upper_bound(frames, time, {}, [](const KeptFrame& kept) { return kept.frame->time; });
    return after == frames.begin() ? 0 : after - frames.begin() - 1;
}

Frame frameAmong(const std::vector<KeptFrame>& frames, double time, bool curved) {
    const std::size_t index = lastAtOrBefore(frames, time);
    const Frame& before = *frames[index].frame;
    if (index + 1 == frames.size() || time <= before.time) {
        return before;
    }
    const KeptFrame& after = frames[index + 1];
    return frameBetween(before, *after.frame, time, curved && after.smooth);
}

} // namespace

bool Recording::isResult(std::size_t index) const {
    return isStep(index) ||
           std::ranges::all_of(m_model->bodies().moving, [&](int body) { return isResultFor(index, body); });
}

std::size_t Recording::indexAt(double time) const {
    return lastAtOrBefore(m_entries, time);
}

Frame Recording::frameAt(double time) const {
    if (m_stride > 1 && time > 0 && time < endTime() && isQuickToReplay()) {
        return replayedFrameAt(time);
    }
    return frameAmong(m_entries, time, m_stride == 1 && m_model->method().followsCurves());
}

long long Recording::stepAt(double time) const {
    long long low = 0;
    long long high = m_last->step;
    while (low < high) {
        const long long middle = high - (high - low) / 2;
        if (m_model->timeAt(middle) <= time) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

std::optional<State> Recording::stateAt(long long step, const StopToken& stop) const {
    if (step >= m_last->step) {
        return *m_last;
    }
    State state = *m_checkpoints[static_cast<std::size_t>(std::max(step, 0LL) / m_checkpointStride)];
    Stepper stepper(m_model, stop);
    while (state.step < step) {
        if (stop.isRequested() || stepper.step(state) != Outcome::Stepped) {
            return std::nullopt;
        }
    }
    return state;
}

std::size_t Recording::bytes() const {
    return m_frameBytes + m_checkpointBytes + m_events.kept.size() * sizeof(Event) +
           m_substeps.size() * sizeof(StepLog::Substep) + m_shortfalls.size() * sizeof(Stretch);
}

bool Recording::isQuickToReplay() const {
    const double share = static_cast<double>(m_checkpointStride) / static_cast<double>(m_last->step);
    return share * workOf(*m_model, *m_last) <= quickReplayWork;
}

Frame Recording::replayedFrameAt(double time) const {
    State state = stateAt(stepAt(time)).value();
    std::vector<KeptFrame> frames{{std::make_shared<Frame>(state)}};
    StepLog log;
    Stepper(m_model).step(state, &log);
    log.frames.push_back(state);
    for (Frame& corner : log.frames) {
        frames.push_back({std::make_shared<Frame>(std::move(corner))});
    }
    return frameAmong(frames, time, log.events.empty() && m_model->method().followsCurves());
}

double workOf(const Model& model, const State& state) {
    const auto bodies = static_cast<double>(model.bodies().moving.size());
    double size =
        1 + bodies + static_cast<double>(state.unknowns.size()) / 8 + 10 * static_cast<double>(model.joints().size());
    for (const SceneForce& force : model.scene().forces) {
        size += traitsOf(force.law).scope == ForceTraits::EachPair ? bodies * bodies / 4 : 0.5;
    }
    const double collisions = model.canCollide() ? 10 * bodies + 50 * static_cast<double>(state.contacts.size()) : 0;
    // A game engine's work is in its iterations.
    const double sweeps = model.method().isGameEngine()
                              ? iterationsOf(model.lane()) * (size + static_cast<double>(state.contacts.size())) / 10
                              : 0;
    return (size + sweeps) * static_cast<double>(state.effort.evaluations + 10 * state.effort.jacobians) +
           collisions * static_cast<double>(state.step);
}

} // namespace impetus::analysis
