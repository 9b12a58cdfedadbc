#include "core/analysis/quantities.h"

#include <algorithm>
#include <numbers>

namespace impetus {
namespace {

/// A body on a rod, or pinned away from its centre, swings about the joint's other end.
std::optional<Portrait> swingOf(const Model& model, int body) {
    std::optional<Portrait> swing;
    for (const auto& law : model.joints()) {
        const JointLaw& joint = *law;
        const int other = joint.a == body ? joint.b : joint.a;
        // Of a chain's two joints, the one to a fixed body, or else to the earlier body, is the one it hangs from.
        const bool holds = !model.bodies().moves(other) || (other < body && !swing);
        if ((joint.a == body || joint.b == body) && joint.swings(body) && holds) {
            swing = {Portrait::Swinging, other == model.bodies().world() ? -1 : other,
                     joint.a == body ? joint.anchorB : joint.anchorA, "Angle θ (rad)", "Angular velocity ω (rad/s)"};
        }
    }
    return swing;
}

/// Adds a frame's point. An angle of swing is kept continuous as the body goes over the top.
void addPoint(Samples& samples, const Portrait& portrait, const Frame& frame, int body, bool isStep) {
    Vec2 point = pointOf(portrait, frame, body);
    if (portrait.kind == Portrait::Swinging && !samples.empty()) {
        point.x = samples.back().x + std::remainder(point.x - samples.back().x, 2 * std::numbers::pi);
    }
    if (std::isfinite(point.x) && std::isfinite(point.y)) {
        samples.push_back({frame.time, point.x, point.y, isStep});
    }
}

} // namespace

Portrait phasePortraitOf(const Results& results, int body) {
    Portrait alongX{Portrait::AlongX, -1, {}, "Position x (m)", "Velocity vx (m/s)"};
    if (body < 0 || results.lanes.empty()) {
        return alongX;
    }
    const LaneResult& lane = results.lanes.front();
    if (const std::optional<Portrait> swing = swingOf(*lane.model, body)) {
        return *swing;
    }
    // A phase portrait shows velocity changing, so choose the way in which it changes most.
    const Recording& recording = *lane.recording;
    std::array<double, 3> change{};
    for (std::size_t i = 1; i < recording.size(); ++i) {
        const BodyState& before = recording.frame(i - 1).bodies[body];
        const BodyState& after = recording.frame(i).bodies[body];
        change[0] += std::abs(after.velocity.x - before.velocity.x) + 1e-9 * std::abs(after.velocity.x);
        change[1] += std::abs(after.velocity.y - before.velocity.y) + 1e-9 * std::abs(after.velocity.y);
        change[2] += std::abs(after.angle - before.angle) * lane.model->colliders()[body].outerRadius;
    }
    if (change[0] + change[1] < 1e-6 * change[2]) {
        return {Portrait::Turning, -1, {}, "Angle (rad)", "Spin (rad/s)"};
    }
    return change[1] > 1.5 * change[0] ? Portrait{Portrait::AlongY, -1, {}, "Position y (m)", "Velocity vy (m/s)"}
                                       : alongX;
}

Vec2 pointOf(const Portrait& portrait, const Frame& frame, int body) {
    const BodyState& state = frame.bodies[body];
    switch (portrait.kind) {
    case Portrait::Trajectory:
        return state.position;
    case Portrait::AlongX:
        return {state.position.x, state.velocity.x};
    case Portrait::AlongY:
        return {state.position.y, state.velocity.y};
    case Portrait::Turning:
        return {state.angle, state.spin};
    case Portrait::Swinging:
        break;
    }
    const BodyState holder = portrait.pivotBody < 0 ? BodyState() : frame.bodies[portrait.pivotBody];
    const Vec2 anchor = rotated(portrait.pivot, holder.angle);
    const Vec2 arm = state.position - holder.position - anchor;
    const Vec2 velocity = state.velocity - holder.velocity - holder.spin * perp(anchor);
    return {std::atan2(arm.x, -arm.y), cross(arm, velocity) / dot(arm, arm)};
}

Samples laneSamples(const LaneResult& lane, const Portrait& portrait, int body) {
    Samples samples;
    for (std::size_t i = 0; body >= 0 && i < lane.recording->size(); ++i) {
        addPoint(samples, portrait, lane.recording->frame(i), body, lane.recording->isStep(i));
    }
    return samples;
}

Samples answerSamples(const Answer& answer, const Portrait& portrait, int body) {
    Samples samples;
    for (std::size_t i = 0; body >= 0 && i < answer.frames.size(); ++i) {
        addPoint(samples, portrait, answer.frames[i], body, false);
    }
    return samples;
}

} // namespace impetus
