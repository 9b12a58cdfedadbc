#include "core/analysis/recording/recorder.h"

#include "core/analysis/recording/watched_body.h"

#include <algorithm>

namespace impetus::analysis {
namespace {

// More would not show on a chart, and would make every redraw slow.
constexpr std::size_t mostFrames = 40'000;
constexpr std::size_t mostCheckpoints = 16'384;

constexpr std::size_t mostSubsteps = 40'000;
constexpr std::size_t mostShortfalls = 2'000;
/// A frame with more contacts keeps only those of the watched body: in a pile they outweigh the bodies five to one.
constexpr std::size_t mostContacts = 2'000;

// The rest of the budget is for events and substeps.
constexpr double historyShare = 0.7;
constexpr double checkpointShare = 0.2;
/// Of the frames that there is room for.
constexpr double spareShare = 0.3;

std::size_t bytesOf(const Frame& frame) {
    constexpr std::size_t allocatorOverhead = 128;
    std::size_t ways = 0;
    for (const JointLoad& load : frame.joints) {
        ways += load.way ? sizeof(RopeWay) + allocatorOverhead + load.way->nodes.size() * sizeof(RopeNode) : 0;
    }
    return sizeof(State) + sizeof(KeptFrame) + allocatorOverhead + frame.bodies.size() * sizeof(BodyState) +
           2 * frame.unknowns.size() * sizeof(double) + frame.contacts.size() * sizeof(Contact) +
           frame.bonds.size() * sizeof(Bond) + frame.switches.size() * sizeof(SwitchState) +
           frame.tallies.size() * sizeof(Tally) + ways + frame.joints.size() * (sizeof(JointLoad) + sizeof(Motor)) +
           frame.controls.enabled.size() / 8;
}

std::size_t checkpointBytesOf(const State& state) {
    std::size_t bytes = bytesOf(state) + state.paces.size() * sizeof(Pace);
    for (const auto& memory : state.memories) {
        bytes += sizeof(memory) + memory.second.size() * sizeof(double);
    }
    return bytes;
}

std::shared_ptr<const Frame> lightened(const Frame& frame, const Scene& scene) {
    auto light = std::make_shared<Frame>(frame);
    if (frame.contacts.size() > mostContacts) {
        const int watched = watchedBody(scene);
        std::erase_if(light->contacts, [&](const Contact& c) { return c.a != watched && c.b != watched; });
        light->contacts.shrink_to_fit();
    }
    return light;
}

} // namespace

Recorder::Recorder(const std::shared_ptr<const Model>& model, std::size_t budget, const StopToken& stop)
    : m_budget(budget), m_stepper(model, stop), m_state(m_stepper.start()), m_peaks(*model) {
    m_recording.m_model = model;
    keepState(m_state, true);
    keepCheckpoint();
}

Recorder::Recorder(Recording earlier, std::size_t budget, const StopToken& stop)
    : m_recording(std::move(earlier)), m_budget(budget), m_stepper(m_recording.m_model, stop),
      m_state(m_recording.last()), m_peaks(m_recording.model()) {}

bool Recorder::step() {
    if (m_recording.diverged()) {
        return false;
    }
    const double from = m_state.time;
    const std::size_t contacts = m_state.contacts.size();
    // Where short steps crowd together they are all kept, for as long as that leaves room for the rows.
    const double rows = static_cast<double>(m_recording.model().stepCount());
    const double room = std::min<double>(mostFrames, historyShare * static_cast<double>(m_budget) /
                                                         static_cast<double>(bytesOf(m_state)));
    const double inner = static_cast<double>(m_recording.m_entries.size()) - static_cast<double>(m_state.step);
    const double spare = std::min(spareShare * room, 0.9 * room - rows) - inner;
    m_log.spareFrames = m_recording.m_stride == 1 && spare > 0 ? static_cast<std::size_t>(spare) : 0;
    if (const Outcome outcome = m_stepper.step(m_state, &m_log); outcome != Outcome::Stepped) {
        m_recording.m_outcome = outcome == Outcome::Cancelled ? Outcome::Stepped : outcome;
        return false;
    }
    keepStep(contacts);
    keepCheckpoint();
    keepEvents();
    if (m_log.shortfall != Shortfall::None) {
        keepShortfall(from);
    }
    if (historyLoad() > 1) {
        thinHistory();
    }
    return true;
}

std::shared_ptr<const Recording> Recorder::snapshot() {
    if (!isKept(m_state)) {
        keepState(m_state, false);
    }
    if (m_recording.m_stride > 1) {
        thinHistory();
    }
    m_recording.m_last = std::make_shared<State>(m_state);
    return std::make_shared<Recording>(m_recording);
}

void Recorder::keepStep(std::size_t contactsBefore) {
    const bool located = !m_log.frames.empty();
    const bool eventless = m_log.events.empty() && m_state.contacts.size() <= contactsBefore;
    const bool smooth = located || eventless;
    const bool passedPeak = m_recording.m_stride > 1 && m_peaks.passedPeak(m_state);
    if (passedPeak && !isKept(m_passedOver)) {
        keepState(m_passedOver, false);
    }
    for (const Frame& corner : m_log.frames) {
        const auto result = m_log.results.find(corner.time);
        keepFrame({lightened(corner, m_recording.model().scene()), m_state.step, false, smooth,
                   result == m_log.results.end() ? 0 : result->second});
    }
    if (m_state.step % m_recording.m_stride == 0) {
        keepState(m_state, smooth);
        m_peaks.restart();
    } else {
        m_passedOver = m_state;
    }
}

bool Recorder::isKept(const State& state) const {
    const KeptFrame& last = m_recording.m_entries.back();
    return last.step > state.step || (last.step == state.step && last.isStep);
}

void Recorder::keepState(const State& state, bool smooth) {
    keepFrame({lightened(state, m_recording.model().scene()), state.step, true, smooth});
}

void Recorder::keepFrame(KeptFrame kept) {
    m_recording.m_frameBytes += bytesOf(*kept.frame);
    m_recording.m_entries.push_back(std::move(kept));
}

void Recorder::keepEvents() {
    for (const Event& event : m_log.events) {
        m_recording.m_events.add(event);
    }
    for (const StepAttempt& attempt : m_log.attempts) {
        if (!attempt.isAccepted()) {
            m_recording.m_rejected.add(attempt);
        }
    }
    std::vector<StepLog::Substep>& substeps = m_recording.m_substeps;
    substeps.insert(substeps.end(), m_log.substeps.begin(), m_log.substeps.end());
    if (substeps.size() > mostSubsteps) {
        thinSubsteps(substeps, 8 * m_state.time / mostSubsteps);
    }
}

void Recorder::keepShortfall(double from) {
    std::vector<Recording::Stretch>& hits = m_recording.m_shortfalls;
    if (!hits.empty() && (hits.back().to >= from || hits.size() == mostShortfalls)) {
        hits.back().to = m_state.time;
    } else {
        hits.push_back({from, m_state.time});
    }
}

double Recorder::historyLoad() const {
    return std::max(static_cast<double>(m_recording.m_entries.size()) / mostFrames,
                    static_cast<double>(m_recording.m_frameBytes) / (historyShare * static_cast<double>(m_budget)));
}

void Recorder::thinHistory() {
    std::vector<KeptFrame>& frames = m_recording.m_entries;
    const auto thinFrom = [&](std::size_t first) {
        const auto bytesFromFirst = [&] {
            std::size_t bytes = 0;
            for (const KeptFrame& kept : std::span(frames).subspan(first)) {
                bytes += bytesOf(*kept.frame);
            }
            return bytes;
        };
        m_recording.m_frameBytes -= bytesFromFirst();
        m_peaks.thin(frames, first, m_recording.m_stride);
        m_recording.m_frameBytes += bytesFromFirst();
    };

    if (m_recording.m_stride > 1) {
        thinFrom(m_thinned);
    }
    while (historyLoad() > 0.7 && m_recording.m_stride <= m_state.step) {
        m_recording.m_stride *= 2;
        thinFrom(0);
    }
    m_thinned = frames.size() - 1;
    while (!frames[m_thinned].isStep || frames[m_thinned].step % m_recording.m_stride != 0) {
        --m_thinned;
    }
}

void Recorder::keepCheckpoint() {
    if (m_state.step % m_recording.m_checkpointStride != 0) {
        return;
    }
    auto& checkpoints = m_recording.m_checkpoints;
    checkpoints.push_back(std::make_shared<State>(m_state));
    m_recording.m_checkpointBytes += checkpointBytesOf(m_state);
    const auto budget = static_cast<std::size_t>(checkpointShare * static_cast<double>(m_budget));
    while (checkpoints.size() > 1 && (checkpoints.size() > mostCheckpoints || m_recording.m_checkpointBytes > budget)) {
        m_recording.m_checkpointStride *= 2;
        std::erase_if(checkpoints, [&](const std::shared_ptr<const State>& state) {
            const bool dropped = state->step % m_recording.m_checkpointStride != 0;
            m_recording.m_checkpointBytes -= dropped ? checkpointBytesOf(*state) : 0;
            return dropped;
        });
    }
}

} // namespace impetus::analysis
