#include "core/analysis/runs/results.h"

#include "core/analysis/recording/recorder.h"
#include "core/analysis/runs/lane_labels.h"
#include "core/base/numerics/workers.h"

#include <algorithm>
#include <mutex>

namespace impetus::analysis {
namespace {

/// Whether two lanes take the same steps, whatever they are called and however they are shown.
bool runAlike(const Model& a, const Model& b) {
    const auto numerics = [](Lane lane) {
        lane.label.clear();
        lane.settings.clear();
        lane.frame.clear();
        return lane;
    };
    return numerics(a.lane()) == numerics(b.lane()) && a.tallied() == b.tallied() &&
           a.scene().view.body == b.scene().view.body && physicalScene(a) == physicalScene(b);
}

bool hasReached(const Recording& recording, double until) {
    return recording.diverged() || recording.hasEnded() || recording.endTime() >= until;
}

/// Results in the making. Each job fills in its own part, under the lock.
class Computation {
public:
    Computation(const Scene& scene, const RunOptions& options)
        : m_options(options), m_results{scene, std::max(scene.duration, options.until), {}, false},
          m_budget(recordingBudget / std::max<std::size_t>(scene.lanes.size(), 1)) {
        const auto pending = std::make_shared<const Answer>();
        for (std::string& label : laneLabels(scene)) {
            if (!options.stop.isRequested()) {
                const auto model = std::make_shared<const Model>(scene, m_results.lanes.size());
                m_results.lanes.push_back({model, std::move(label), earlierRecording(model), pending});
            }
        }
    }

    std::shared_ptr<const Results> run() {
        std::vector<std::function<void()>> jobs;
        for (LaneResult& lane : m_results.lanes) {
            if (!hasReached(*lane.recording, m_results.until)) {
                jobs.emplace_back([this, &lane] { record(lane); });
            }
        }
        m_laneJobs = jobs.size();
        if (m_options.answers) {
            addAnswerJobs(jobs);
        }
        const auto publish = [this] {
            if (m_options.onPartial && !m_options.stop.isRequested()) {
                m_options.onPartial(copy());
            }
        };
        runTogether(jobs, m_options.partialInterval, publish, m_laneJobs, m_options.firstInterval);
        const auto isAnswered = [&](const LaneResult& lane) {
            return !m_options.answers || lane.answer->span >= m_results.until;
        };
        m_results.complete = !m_options.slice || (haveLanesEnded() && std::ranges::all_of(m_results.lanes, isAnswered));
        if (haveLanesEnded()) {
            endWithTheLanes();
        }
        return m_options.stop.isRequested() ? nullptr : copy();
    }

private:
    bool haveLanesEnded() const { return !m_options.slice || !m_results.isUnderWay(); }

    /// Once `until` has ended every lane, there is nothing more to chart or to play.
    void endWithTheLanes() {
        double last = 0;
        bool anyEnded = false;
        for (const LaneResult& lane : m_results.lanes) {
            last = std::max(last, lane.recording->endTime());
            anyEnded = anyEnded || lane.recording->hasEnded();
        }
        if (anyEnded && last > 1e-6 * m_results.until) {
            m_results.until = std::min(m_results.until, last);
        }
    }

    std::span<const LaneResult> earlierLanes() const {
        return m_options.previous ? m_options.previous->lanes : std::span<const LaneResult>();
    }

    std::shared_ptr<const Recording> earlierRecording(const std::shared_ptr<const Model>& model) const {
        for (const LaneResult& earlier : earlierLanes()) {
            if (m_options.previous->until <= m_results.until && earlier.recording->bytes() <= m_budget &&
                runAlike(*earlier.model, *model)) {
                return earlier.recording;
            }
        }
        return Recorder(model, m_budget).snapshot();
    }

    std::shared_ptr<const Answer> earlierAnswer(const Scene& physical) const {
        for (const LaneResult& earlier : earlierLanes()) {
            if (earlier.answer->model && physicalScene(*earlier.model) == physical) {
                return earlier.answer;
            }
        }
        return nullptr;
    }

    void addAnswerJobs(std::vector<std::function<void()>>& jobs) {
        std::vector<std::pair<Scene, std::vector<LaneResult*>>> groups;
        for (LaneResult& lane : m_results.lanes) {
            Scene physical = physicalScene(*lane.model);
            const auto group = std::ranges::find_if(groups, [&](const auto& known) { return known.first == physical; });
            (group == groups.end() ? groups.emplace_back(std::move(physical), 0) : *group).second.push_back(&lane);
        }
        for (auto& group : groups) {
            // An answer that stops short of a longer run still serves until the longer one is found.
            const std::shared_ptr<const Answer> earlier = earlierAnswer(group.first);
            const double reach = earlier ? earlier->span : 0;
            if (earlier && reach <= m_results.until) {
                share(earlier, group.second);
            }
            if (reach != m_results.until) {
                jobs.emplace_back([this, group = std::move(group)] {
                    if (const auto answer = answerTo(group.first)) {
                        share(answer, group.second);
                    }
                });
            }
        }
    }

    std::shared_ptr<const Answer> answerTo(const Scene& physical) {
        if (m_options.slice && !m_answerStop) {
            m_answerStop.emplace(m_options.stop, *m_options.slice);
        }
        const StopToken& stop = m_answerStop ? m_answerStop->token() : m_options.stop;
        return haveLanesEnded() && !stop.isRequested() ? findAnswer(physical, m_results.until, stop) : nullptr;
    }

    void share(const std::shared_ptr<const Answer>& answer, const std::vector<LaneResult*>& lanes) {
        const std::scoped_lock lock(m_mutex);
        for (LaneResult* lane : lanes) {
            lane->answer = answer;
        }
    }

    void record(LaneResult& lane) {
        using Clock = std::chrono::steady_clock;
        Recorder recorder(*lane.recording, m_budget, m_options.stop);
        const auto publish = [&] {
            std::shared_ptr<const Recording> recording = recorder.snapshot();
            const std::scoped_lock lock(m_mutex);
            lane.recording.swap(recording);
        };
        // Each wait is half as long again as the last, so that what is handed on is never much out of date.
        std::chrono::microseconds wait = m_options.firstInterval / 6;
        const auto start = Clock::now();
        auto due = start + wait;
        while (recorder.state().time < m_results.until && !m_options.stop.isRequested() && recorder.step()) {
            if (m_options.slice && (Clock::now() - start) * m_laneJobs >= *m_options.slice) {
                break;
            }
            if (m_options.onPartial && Clock::now() >= due) {
                publish();
                wait = std::min<std::chrono::microseconds>(wait + wait / 2, m_options.partialInterval / 2);
                due = Clock::now() + wait;
            }
        }
        publish();
    }

    std::shared_ptr<const Results> copy() {
        const std::scoped_lock lock(m_mutex);
        return std::make_shared<const Results>(m_results);
    }

    const RunOptions& m_options;
    Results m_results;
    std::size_t m_budget;
    std::size_t m_laneJobs = 0;
    std::optional<StopSource> m_answerStop;
    std::mutex m_mutex;
};

} // namespace

double Results::readyTime() const {
    double ready = until;
    for (const LaneResult& lane : lanes) {
        ready = hasReached(*lane.recording, until) ? ready : std::min(ready, lane.recording->endTime());
    }
    return ready;
}

double Results::progress() const {
    double done = 0;
    for (const LaneResult& lane : lanes) {
        done += hasReached(*lane.recording, until) ? 1 : lane.recording->endTime() / until;
    }
    return complete ? 1 : std::min(0.99, done / static_cast<double>(lanes.size()));
}

std::optional<double> Results::stepFrom(double time, int direction) const {
    // Times this close are one: three steps of 0.1 s end where one of 0.3 s does.
    const double from = time + direction * 1e-12 * time;
    std::optional<double> nearest;
    for (const LaneResult& lane : lanes) {
        const double whole = lane.model->timeAt(lane.recording->stepAt(std::max(from, 0.0)) + (direction > 0 ? 1 : 0));
        // A condition ends a lane within a step.
        const double end = scene.until.empty() ? whole : std::min(whole, lane.recording->endTime());
        if (end <= lane.recording->endTime() && direction * (end - time) > 0 &&
            (!nearest || direction * (end - *nearest) < 0)) {
            nearest = end;
        }
    }
    return nearest;
}

std::shared_ptr<const Results> computeResults(const Scene& scene, const RunOptions& options) {
    return Computation(scene, options).run();
}

std::optional<Warning> warningOf(const LaneResult& lane) {
    return warningOf(*lane.model, lane.recording->last(), lane.recording->outcome());
}

std::string faultIn(const Results& results) {
    for (const LaneResult& lane : results.lanes) {
        const std::optional<Warning> warning = warningOf(lane);
        if (warning && warning->blame != Blame::Nothing &&
            (warning->blame != Blame::Method || results.scene.view.physics)) {
            return warningText(lane.label, *warning);
        }
    }
    return {};
}

bool runsAway(const LaneResult& lane) {
    const Recording& recording = *lane.recording;
    if (recording.diverged()) {
        return true;
    }
    constexpr std::size_t probes = 61;
    const Model& model = *lane.model;
    const Frame& first = recording.frame(0);
    const Energy start = model.energy(first);
    const std::vector<Frame>& truth = lane.answer->frames;
    std::vector<double> kinetic{start.kinetic};
    double range = 0;
    for (std::size_t back = 0; back < truth.size(); back += truth.size() / probes + 1) {
        const Frame& frame = truth[truth.size() - 1 - back];
        kinetic.push_back(model.energy(frame).kinetic);
        range = std::max(range, distanceBetween(model, frame, first));
    }
    if (model.equations() != nullptr) {
        for (std::size_t back = 0; back < recording.size(); back += recording.size() / probes + 1) {
            const Frame& frame = recording.frame(recording.size() - 1 - back);
            if (range > 0 && lane.answer->covers(frame.time) && distanceBetween(model, frame, first) > 4 * range) {
                return true;
            }
        }
        return false;
    }
    // A peak at which the answer ends, as two bodies fall together, counts for nothing.
    std::ranges::sort(kinetic);
    const double usual = std::max(start.kinetic, kinetic[kinetic.size() * 9 / 10]);
    const double truePeak = lane.answer->covers(recording.endTime()) ? kinetic.back() : usual;
    double peak = 0;
    double earlyPeak = start.kinetic;
    for (std::size_t back = 0; back < recording.size(); back += recording.size() / probes + 1) {
        const Frame& frame = recording.frame(recording.size() - 1 - back);
        const Energy energy = model.energy(frame);
        if (lane.answer->covers(frame.time) && distanceBetween(model, frame, first) > 4 * range &&
            usual > 1e-9 * std::abs(start.potential) && energy.error > 1e-3 * usual) {
            return true;
        }
        peak = std::max(peak, energy.kinetic);
        earlyPeak = std::max(earlyPeak, 2 * back < recording.size() ? 0.0 : energy.kinetic);
    }
    // A lane that only jitters, where the true motion is rest, goes nowhere.
    return peak > 6 * truePeak && model.energy(recording.last()).error >= 0.1 * peak &&
           (truePeak > 1e-6 * peak || peak > 4 * earlyPeak);
}

} // namespace impetus::analysis
