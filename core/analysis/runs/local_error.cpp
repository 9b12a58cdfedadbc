#include "core/analysis/runs/local_error.h"

#include "core/physics/simulation/stepper.h"
#include "core/scene/methods/catalogue.h"

#include <algorithm>

namespace impetus::analysis {
namespace {

constexpr std::size_t mostLocalErrors = 300;
/// For one lane, as workOf() counts it.
constexpr double localErrorWork = 1e6;

/// An adaptive pair is made to take each of its steps again just as long, as the plain method of its first weights.
std::shared_ptr<const Model> withFixedSteps(const std::shared_ptr<const Model>& model) {
    if (!model->method().isAdaptive()) {
        return model;
    }
    Scene scene = physicalScene(*model);
    Lane& lane = scene.lanes.front() = laneBeside(model->lane(), "custom");
    lane.settings.clear();
    lane.coefficients = Tableau{model->method().tableau()->a, model->method().tableau()->b};
    return std::make_shared<const Model>(scene, 0);
}

/// The start and the end of each step.
std::vector<Vec2> stepsOf(const Recording& recording) {
    std::vector<Vec2> steps;
    const Model& model = recording.model();
    const bool isAdaptive = model.method().isAdaptive();
    const auto count = static_cast<std::size_t>(isAdaptive ? std::ssize(recording.substeps()) : recording.last().step);
    for (std::size_t i = 0; i < count; i += (count - 1) / mostLocalErrors + 1) {
        const auto step = static_cast<long long>(i);
        const StepLog::Substep own = isAdaptive ? recording.substeps()[i] : StepLog::Substep();
        steps.push_back(isAdaptive ? Vec2{std::max(0.0, own.time - own.length), own.time}
                                   : Vec2{model.timeAt(step), std::min(model.timeAt(step + 1), recording.endTime())});
    }
    // A lane that ends as a step begins has one of no length.
    std::erase_if(steps, [](Vec2 step) { return step.y <= step.x; });
    return steps;
}

} // namespace

Samples localErrorSamples(const LaneResult& lane, int body) {
    const Method& method = lane.model->method();
    if (method.isAutomatic() || method.isReplay()) {
        return {};
    }
    const std::shared_ptr<const Model> model = withFixedSteps(lane.model);
    Stepper stepper(model);
    const auto trueState = [&](double time) {
        State state{time > 0 ? lane.answer->frameAt(time) : model->firstFrame()};
        state.switches.clear();
        state.tallies.resize(model->tallied().size());
        return state;
    };
    const std::ptrdiff_t earlierSteps = method.multistep() != nullptr ? std::ssize(method.multistep()->alpha) - 2 : 0;

    Samples samples;
    double work = 0;
    for (const auto [start, end] : stepsOf(*lane.recording)) {
        if (!lane.answer->covers(end) || work > localErrorWork) {
            break;
        }
        // A multistep method remembers the true solution too, from steps that each begin on it.
        const double h = end - start;
        std::optional<State> state = State();
        for (std::ptrdiff_t back = std::min(earlierSteps, std::ptrdiff_t{std::lround(start / h)}); back >= 0 && state;
             --back) {
            State from = trueState(std::max(0.0, start - static_cast<double>(back) * h));
            from.memories = std::move(state->memories);
            state = stepper.stepUpTo(from, from.time + h);
        }
        if (state) {
            work += workOf(*model, *state);
            samples.push_back({end, end, distanceBetween(*model, *state, lane.answer->frameAt(end), body), true});
        }
    }
    return samples;
}

} // namespace impetus::analysis
