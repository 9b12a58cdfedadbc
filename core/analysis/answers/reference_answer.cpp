#include "core/analysis/answers/reference_answer.h"

#include "core/analysis/answers/dense_output.h"
#include "core/analysis/recording/recorder.h"
#include "core/base/text/message.h"
#include "core/scene/schema/unit_names.h"

#include <algorithm>

namespace impetus::analysis {
namespace {

constexpr std::size_t mostReferenceBodies = 100;
constexpr std::size_t referenceBudget = std::size_t{48} << 20;
/// For the rough run, as workOf() counts it. The fine run may take three times as much.
constexpr double roughWork = 2e6;
/// The runs have parted when they are this far apart, as a share of the size of the motion: a few pixels.
constexpr double partingShare = 0.005;
constexpr std::size_t mostDrawnFrames = 8'000;

/// A run of the automatic lane, with so many rows.
struct ReferencePlan {
    double steps = 0;
    double tolerance = 1e-8;
};

/// Runs until the duration, the end of the budget, or a step that `goOn` rejects.
std::shared_ptr<const Recording> runPlan(Scene scene, const ReferencePlan& plan, double work, const StopToken& stop,
                                         const std::function<bool(const Recorder&)>& goOn) {
    Lane& lane = scene.lanes.front();
    lane.integrator = automaticId;
    lane.dt = scene.duration / plan.steps;
    lane.tolerance = plan.tolerance;
    const auto model = std::make_shared<const Model>(scene, 0);
    Recorder recorder(model, referenceBudget, stop);
    recorder.keepOnlyShortSteps();
    while (recorder.state().time < scene.duration && workOf(*model, recorder.state()) < work && !stop.isRequested() &&
           recorder.step() && !recorder.state().health.offSince && goOn(recorder)) {
    }
    return recorder.snapshot();
}

/// Contacts and motors are held constant over a step, so a very tight tolerance would be wasted on them.
bool holdsForces(const Recorder& recorder) {
    const State& state = recorder.state();
    return !state.contacts.empty() ||
           std::ranges::any_of(state.joints, [](const JointLoad& load) { return load.drive != 0; }) ||
           std::ranges::any_of(recorder.log().events, [](const Event& e) { return e.kind != EventKind::Input; }) ||
           std::ranges::any_of(state.controls.motors, [](const Motor& motor) { return motor.maxTorque > 0; });
}

struct RoughRun {
    std::shared_ptr<const Recording> recording;
    /// Its steps do not line up with the rough run's, so that comparing them tests the interpolation too.
    ReferencePlan finer;
};

RoughRun roughRun(const Model& model, const StopToken& stop) {
    const Scene& scene = model.scene();
    bool smooth = true;
    double substeps = 0;
    const auto run = runPlan(scene, {400, 1e-11}, roughWork, stop, [&](const Recorder& recorder) {
        substeps += static_cast<double>(recorder.log().substeps.size());
        smooth = !holdsForces(recorder);
        return smooth;
    });
    if (smooth) {
        const double wanted = 2 * substeps * scene.duration / std::max(run->endTime(), scene.duration / 400);
        return {run, {std::floor(std::clamp(wanted, 1000.0, 24'000.0) / 10) * 10 + 1, 1e-13}};
    }
    const double steps = std::round(std::clamp(100 * scene.duration, 800.0, 12'000.0));
    return {runPlan(scene, {steps, 1e-6}, roughWork, stop, [](const Recorder&) { return true; }),
            {2 * steps + 1, 1e-8}};
}

/// The farthest that any body gets from its start, or its own size if that is more.
double sizeOfMotion(const Recording& run) {
    double size = 0;
    // The last row before a blow-up is no measure of the rest.
    for (std::size_t i = 0; i < run.size() && run.model().equations() != nullptr; ++i) {
        if (run.diverged() && run.frame(i).time > 0.99 * run.endTime()) {
            break;
        }
        size = std::max(size, distanceBetween(run.model(), run.frame(i), run.frame(0)));
    }
    for (const int body : run.model().bodies().moving) {
        size = std::max(size, run.model().colliders()[body].outerRadius);
        for (std::size_t i = 0; i < run.size(); ++i) {
            size = std::max(size, length(run.frame(i).bodies[body].position - run.frame(0).bodies[body].position));
        }
    }
    return size;
}

/// Fills in the spread and the horizon. Returns whether the runs parted.
bool compareRuns(Answer& answer, const Recording& rough, const Recording& fine) {
    const double parting = partingShare * sizeOfMotion(rough);
    double spread = 0;
    for (std::size_t i = 0; i < rough.size() && rough.frame(i).time <= fine.endTime(); ++i) {
        if (rough.isCorner(i)) {
            continue;
        }
        const Frame& frame = rough.frame(i);
        const Frame finer = denseFrameAt(fine, frame.time);
        if (rough.model().equations() != nullptr) {
            spread = std::max(spread, distanceBetween(*answer.model, frame, finer));
        }
        for (const int body : rough.model().bodies().moving) {
            // A contact's force is held, so between the rows the two runs lag by different amounts.
            if (rough.isStep(i) || (rough.isResultFor(i, body) && frame.contacts.empty())) {
                spread = std::max(spread, distanceBetween(*answer.model, frame, finer, body));
            }
        }
        if (spread > parting) {
            return true;
        }
        answer.spread.push_back({frame.time, spread});
        answer.horizon = frame.time;
    }
    return false;
}

std::vector<Frame> framesUpTo(const Recording& run, double horizon) {
    const std::size_t count = run.indexAt(horizon) + 1;
    const std::size_t stride = 1 + count / mostDrawnFrames;
    std::vector<Frame> frames;
    for (std::size_t i = 0; i < count; ++i) {
        if (i % stride == 0 || !run.isStep(i)) {
            frames.push_back(run.frame(i));
        }
    }
    frames.push_back(denseFrameAt(run, horizon));
    return frames;
}

} // namespace

Answer referenceAnswer(const std::shared_ptr<const Model>& model, const StopToken& stop) {
    Answer answer{.model = model};
    if (model->bodies().moving.size() > mostReferenceBodies) {
        answer.note = say("There is no reference for a scene of over {most} moving bodies.", mostReferenceBodies);
        return answer;
    }
    const RoughRun rough = roughRun(*model, stop);
    const auto fine = runPlan(model->scene(), rough.finer, 3 * roughWork, stop, [&](const Recorder& recorder) {
        return recorder.state().time < rough.recording->endTime();
    });
    answer.isSensitive = compareRuns(answer, *rough.recording, *fine);

    const bool hasFailed = rough.recording->diverged() || fine->diverged();
    answer.isSensitive = answer.isSensitive && !(hasFailed && model->equations() != nullptr &&
                                                 answer.horizon > 0.99 * rough.recording->endTime());
    if (answer.horizon <= 0) {
        answer.note = answer.isSensitive ? say("There is no reference: two careful runs part company.")
                      : hasFailed        ? say("There is no reference: a careful run can go no further.")
                                         : say("There is no reference: a careful run would take too long.");
        return answer;
    }
    if (answer.horizon < model->scene().duration) {
        const std::string end = amountText(model->scene().view.figure.units, answer.horizon, "s");
        answer.note =
            answer.isSensitive
                ? say("The reference is trusted only up to {time}, where two careful runs part company.", end)
            : hasFailed
                ? say("The reference is trusted only up to {time}, where a careful run can go no further.", end)
                : say("The reference is trusted only up to {time}, where a careful run would take too long.", end);
    }
    answer.kind = AnswerKind::Reference;
    answer.frameAt = [fine, horizon = answer.horizon](double time) {
        return denseFrameAt(*fine, std::min(time, horizon));
    };
    answer.frames = framesUpTo(*fine, answer.horizon);
    return answer;
}

} // namespace impetus::analysis
