#pragma once

#include "core/analysis/answers/answer.h"
#include "core/analysis/recording/recording.h"
#include "core/physics/simulation/health.h"

#include <chrono>

namespace impetus::analysis {

struct LaneResult {
    std::shared_ptr<const Model> model;
    /// What tells this lane from the others.
    std::string label;
    /// Never null. It also says how and when the lane ended.
    std::shared_ptr<const Recording> recording;
    /// Never null, but of kind None until it is found. Lanes with the same physics hold the same pointer.
    std::shared_ptr<const Answer> answer;
};

/// Every lane of a scene, run and recorded. Shared as a pointer to const, and cheap to keep.
struct Results {
    Scene scene;
    /// How far the lanes run: the scene's duration or later, or to where its `until` ends the last of them.
    double until = 0;
    std::vector<LaneResult> lanes;
    /// False while lanes or answers are still being computed.
    bool complete = true;

    /// How far every lane that has not diverged has got.
    double readyTime() const;
    /// Whether some lane has further to go. Answers may be missing even if none has.
    bool isUnderWay() const { return readyTime() < until; }
    /// From 0 to 1.
    double progress() const;
    /// The nearest time after this one, or with `direction` -1 before it, at which any lane ends a step.
    std::optional<double> stepFrom(double time, int direction) const;
};

struct RunOptions {
    /// Runs on past the scene's duration, if this is later.
    double until = 0;
    /// Earlier results, whole or partial. Lanes and answers whose physics is unchanged are kept or carried on.
    std::shared_ptr<const Results> previous;
    StopToken stop;
    /// Called on the calling thread, at this interval, for as long as the run lasts. Without threads, between jobs.
    std::function<void(std::shared_ptr<const Results>)> onPartial;
    std::chrono::milliseconds partialInterval{100};
    /// The first call comes sooner, so that a slider shows something of its new value at once.
    std::chrono::milliseconds firstInterval{8};
    /// Leave the answers out if nothing will be compared with them.
    bool answers = true;
    /// For a caller with no threads: the lanes take at least one step each, share about this long, and are then handed
    /// back incomplete, to be carried on as `previous`. Answers get as long again, once the lanes have ended.
    std::optional<std::chrono::microseconds> slice;
};

/// Runs the lanes of a valid scene and finds their answers, in parallel, and waits. Null if it was stopped.
std::shared_ptr<const Results> computeResults(const Scene& scene, const RunOptions& options = {});

/// Why a lane's curves are not to be trusted, as far as it has run. Empty if there is no reason.
std::optional<Warning> warningOf(const LaneResult& lane);

/// A sentence on the first lane that has gone wrong, unless a method that is on show is to blame. Otherwise empty.
std::string faultIn(const Results& results);

/// Whether it diverged, or made up energy and so went far faster or far further than the true motion.
bool runsAway(const LaneResult& lane);

} // namespace impetus::analysis
