#include "core/analysis/runs/task_answers.h"

#include "core/analysis/runs/physics_view.h"
#include "core/analysis/runs/run_result.h"
#include "core/base/limits.h"
#include "core/base/text/number_text.h"
#include "core/base/text/words.h"
#include "core/physics/simulation/model.h"
#include "core/scene/schema/paths.h"
#include "core/scene/schema/unit_names.h"

namespace impetus::analysis {
namespace {

/// The two runs must agree to this share of what a pupil is allowed.
constexpr double agreement = 0.05;
/// Below this share of its formula's largest size, an answer is zero. A share of zero would allow nothing, so a pupil's
/// number is then judged as if the answer were the next share of that size.
constexpr double asGoodAsZero = 1e-7;
constexpr double standInForZero = 0.01;

RunResult runFor(Scene scene, const Task& task, const StopToken& stop) {
    Sweep wanted{.result = task.result};
    if (task.at) {
        // So that a step ends there. The forces of the start are found over a first step, so there must be one.
        scene =
            withDuration(scene, *task.at > 1e-9 * scene.duration ? std::min(scene.duration, *task.at) : scene.duration);
        wanted.after = *task.at * (1 - 1e-9);
    }
    return resultOfRun(std::make_shared<const Model>(scene, 0), {task.answer}, wanted, stop, task.at);
}

Scene withFinerSteps(Scene scene) {
    Lane& lane = scene.lanes.front();
    lane.tolerance /= 100;
    lane.dt = std::max(0.61 * lane.dt, scene.duration / limits::steps);
    return scene;
}

/// A largest value that comes last, and has not levelled off, says only where the run was cut.
bool isCutShort(const Scene& scene, const Task& task, const TaskAnswer& answer, const StopToken& stop) {
    if (task.result == "final" || answer.time < (1 - 1e-6) * scene.duration) {
        return false;
    }
    const RunResult earlier = runFor(withDuration(scene, 0.9 * scene.duration), task, stop);
    return std::abs(earlier.values.front() - answer.value) > agreement * answer.allowance;
}

/// A formula that stays below this is zero all along: it is of what a contact or a joint holds still, or has a factor
/// such as cos 90°. Among atoms, or under gravitation, true values are as small.
double roundOffIn(const Scene& scene) {
    const auto gravitates = [](const SceneForce& force) { return std::holds_alternative<Gravitation>(force.law); };
    const auto isTiny = [](const Body& body) { return body.mass < 1e-9; };
    if (scene.isEquation() || std::ranges::any_of(scene.forces, gravitates) ||
        std::ranges::any_of(scene.bodies, isTiny)) {
        return 0;
    }
    return !scene.joints.empty() || Model(scene, 0).canCollide() ? 1e-9 : 1e-13;
}

TaskAnswer answerTo(const Scene& scene, const Task& task, const StopToken& stop) {
    if (task.at == Task::never) {
        return {.doubt = say("Its time is negative, or has no finite value.")};
    }
    const RunResult first = runFor(scene, task, stop);
    const RunResult second = first.doubt.empty() ? runFor(withFinerSteps(scene), task, stop) : first;
    if (!second.doubt.empty()) {
        return {.doubt = second.doubt};
    }
    if (second.isIndeterminate) {
        return {.doubt = say("Statics alone does not decide this force.")};
    }
    TaskAnswer answer{second.values.front(), second.times.front(), task.tolerance * std::abs(second.values.front())};
    const double size = second.sizes.front() < roundOffIn(scene) ? 1 : second.sizes.front();
    if (std::abs(answer.value) <= asGoodAsZero * size) {
        answer = {0, answer.time, task.tolerance * standInForZero * size};
    }
    if (std::abs(first.values.front() - second.values.front()) > agreement * answer.allowance) {
        answer.doubt = say("Two careful runs give {first} and {second}, so the motion is too sensitive to predict.",
                           numberText(first.values.front(), 6), numberText(second.values.front(), 6));
    } else if (isCutShort(scene, task, answer, stop)) {
        answer.doubt = say("The value is still changing when the run reaches its duration, {time}.",
                           amountText(scene.view.figure.units, scene.duration, "s", 4));
    }
    return answer;
}

} // namespace

Scene sceneOfTasks(const Scene& scene) {
    Scene own = applyLaneSettings(scene, 0);
    own.lanes.resize(1);
    own.lanes.front().settings.clear();
    own.lanes.front().label.clear();
    own.lanes.front().frame.clear();
    own.view.frame.clear();
    own.view.physics = true;
    own.data = {};
    return shownScene(std::move(own));
}

std::vector<TaskAnswer> answersTo(const Scene& scene, const StopToken& stop) {
    const Scene own = sceneOfTasks(scene);
    std::vector<TaskAnswer> answers(own.tasks.size());
    std::ranges::transform(own.tasks, answers.begin(), [&](const Task& task) { return answerTo(own, task, stop); });
    return answers;
}

std::string doubtAmong(const std::vector<TaskAnswer>& answers) {
    const auto doubtful = std::ranges::find_if(answers, [](const TaskAnswer& one) { return !one.doubt.empty(); });
    return doubtful == answers.end() ? ""
                                     : say("Task {number}: {reason}", doubtful - answers.begin() + 1, doubtful->doubt);
}

} // namespace impetus::analysis
