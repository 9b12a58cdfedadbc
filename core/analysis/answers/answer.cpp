#include "core/analysis/answers/answer.h"

#include "core/analysis/answers/exact_answer.h"
#include "core/analysis/answers/exact_solution.h"
#include "core/analysis/answers/reference_answer.h"
#include "core/analysis/recording/recording.h"
#include "core/physics/simulation/lane_walk.h"
#include "core/scene/schema/paths.h"

#include <algorithm>

namespace impetus::analysis {

bool Answer::covers(double time) const {
    return kind != AnswerKind::None && time <= horizon * (1 + 1e-12);
}

double Answer::uncertaintyAt(double time) const {
    if (spread.empty()) {
        return 0;
    }
    return std::ranges::lower_bound(spread.begin(), spread.end() - 1, time, {}, &Vec2::x)->y;
}

Scene physicalScene(const Model& model) {
    const Scene& scene = model.scene();
    return {.duration = scene.duration,
            .lanes = {{.friction = model.canCollide() ? physicalFriction(model.lane()) : FrictionModel::Coulomb}},
            .bodies = scene.bodies,
            .forces = scene.forces,
            .joints = scene.joints,
            .inputs = scene.inputs,
            .view = {.figure = {.units = scene.view.figure.units}},
            .parameters = scene.parameters,
            .until = scene.until,
            .unknowns = scene.unknowns,
            .invariant = scene.invariant};
}

std::optional<double> endOf(Scene physical, const StopToken& stop) {
    constexpr double mostWork = 2e6;
    if (physical.until.empty()) {
        return std::nullopt;
    }
    physical.lanes.front().integrator = automaticId;
    physical.lanes.front().dt = physical.duration / 400;
    LaneWalk walk(std::make_shared<const Model>(physical, 0), InnerFrames::None, stop);
    while (workOf(walk.model(), walk.state()) < mostWork && walk.step(physical.duration)) {
    }
    return walk.state().hasEnded ? std::optional(walk.state().time) : std::nullopt;
}

std::shared_ptr<const Answer> findAnswer(const Scene& physical, double until, const StopToken& stop) {
    const double span = std::max(physical.duration, until);
    Scene scene = withDuration(physical, span);
    const std::optional<double> end = endOf(scene, stop);
    scene.duration = end ? std::min(span, 1.25 * *end) : span;
    scene.until.clear();
    scene.lanes.front().dt = scene.duration;
    const auto model = std::make_shared<const Model>(scene, 0);

    Answer answer = scene.isEquation() ? exactSolution(model, stop) : exactAnswer(model, stop);
    if (!answer.covers(end.value_or(span)) && !stop.isRequested()) {
        Answer reference = referenceAnswer(model, stop);
        if (reference.horizon >= answer.horizon) {
            answer = std::move(reference);
        }
    }
    answer.span = span;
    if (end && answer.covers(*end)) {
        answer.end = *end;
        answer.note.clear();
        answer.isSensitive = false;
        std::erase_if(answer.frames, [&](const Frame& frame) { return frame.time >= *end; });
        answer.frames.push_back(answer.frameAt(*end));
    }
    return stop.isRequested() ? nullptr : std::make_shared<const Answer>(std::move(answer));
}

double distanceBetween(const Model& model, const Frame& a, const Frame& b, int body) {
    // A student's results answer only for the columns that they have.
    const std::optional<Frame> overlaid =
        model.replay() != nullptr ? std::optional(model.replay()->overlaid(b, a)) : std::nullopt;
    const Frame& own = overlaid ? *overlaid : a;
    double distance = 0;
    for (std::size_t i = 0; i < own.unknowns.size(); ++i) {
        distance = std::hypot(distance, own.unknowns[i] - b.unknowns[i]);
    }
    for (const int one : body == everyBody ? std::span(model.bodies().moving) : std::span<const int>(&body, 1)) {
        const Vec2 shift = own.bodies[one].position - b.bodies[one].position;
        const double turn = own.bodies[one].angle - b.bodies[one].angle;
        distance = std::max(distance, std::hypot(shift.x, shift.y, turn * model.colliders()[one].outerRadius));
    }
    return distance;
}

} // namespace impetus::analysis
