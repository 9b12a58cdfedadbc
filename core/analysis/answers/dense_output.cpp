#include "core/analysis/answers/dense_output.h"

#include <algorithm>

namespace impetus {
namespace {

constexpr std::size_t nodeCount = 4;

/// What one node's position and velocity add to the position, and to the velocity.
struct NodeWeights {
    double positionByPosition = 0;
    double positionByVelocity = 0;
    double velocityByPosition = 0;
    double velocityByVelocity = 0;
};

/// Hermite's basis: (1 - 2 L'(tj) (t - tj)) L^2 and (t - tj) L^2, where L is Lagrange's polynomial for node j.
NodeWeights weightsOf(const std::array<double, nodeCount>& times, std::size_t node, double time) {
    double value = 1;
    double slope = 0;
    double slopeAtNode = 0;
    for (std::size_t other = 0; other < nodeCount; ++other) {
        if (other != node) {
            const double inverse = 1 / (times[node] - times[other]);
            slope = (slope * (time - times[other]) + value) * inverse;
            value *= (time - times[other]) * inverse;
            slopeAtNode += inverse;
        }
    }
    const double offset = time - times[node];
    const double tilt = 1 - 2 * slopeAtNode * offset;
    return {tilt * value * value, offset * value * value, 2 * value * (tilt * slope - slopeAtNode * value),
            value * (value + 2 * offset * slope)};
}

/// The first of four steps around a frame with no corner or contact among them.
std::optional<std::size_t> smoothStretch(const Recording& run, std::size_t index) {
    for (const std::size_t before : {1, 0, 2}) {
        const std::size_t first = index - before;
        bool smooth = before <= index && first + nodeCount <= run.size();
        for (std::size_t i = first; smooth && i < first + nodeCount; ++i) {
            smooth =
                run.isStep(i) && run.frame(i).contacts.empty() && run.frame(i).controls == run.frame(first).controls;
        }
        if (smooth) {
            return first;
        }
    }
    return std::nullopt;
}

} // namespace

Frame denseFrameAt(const Recording& run, double time) {
    Frame frame = run.frameAt(time);
    const std::size_t index = run.indexAt(time);
    const std::optional<std::size_t> first = smoothStretch(run, index);
    if (!first || run.stride() > 1 || time <= run.frame(index).time) {
        return frame;
    }

    std::array<double, nodeCount> times{};
    for (std::size_t node = 0; node < nodeCount; ++node) {
        times[node] = run.frame(*first + node).time;
    }
    // Summing shifts from a nearby step, not positions, keeps rounding small far from the origin.
    const std::vector<BodyState>& base = run.frame(index).bodies;
    std::ranges::transform(base, frame.bodies.begin(), [](const BodyState& s) {
        return BodyState{s.position, s.angle};
    });
    for (std::size_t node = 0; node < nodeCount; ++node) {
        const NodeWeights w = weightsOf(times, node, time);
        for (const int body : run.model().bodies().moving) {
            const BodyState& known = run.frame(*first + node).bodies[body];
            const Vec2 shift = known.position - base[body].position;
            const double turn = known.angle - base[body].angle;
            BodyState& sum = frame.bodies[body];
            sum.position += w.positionByPosition * shift + w.positionByVelocity * known.velocity;
            sum.angle += w.positionByPosition * turn + w.positionByVelocity * known.spin;
            sum.velocity += w.velocityByPosition * shift + w.velocityByVelocity * known.velocity;
            sum.spin += w.velocityByPosition * turn + w.velocityByVelocity * known.spin;
        }
    }
    return frame;
}

} // namespace impetus
