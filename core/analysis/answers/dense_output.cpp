#include "core/analysis/answers/dense_output.h"

#include "core/physics/simulation/equations/equation_advance.h"

#include <algorithm>

namespace impetus::analysis {
namespace {

constexpr std::size_t mostNodes = 4;

/// What one node's position and velocity add to the position, and to the velocity.
struct NodeWeights {
    double positionByPosition = 0;
    double positionByVelocity = 0;
    double velocityByPosition = 0;
    double velocityByVelocity = 0;
};

/// Hermite's basis: (1 - 2 L'(tj) (t - tj)) L^2 and (t - tj) L^2, where L is Lagrange's polynomial for node j.
NodeWeights weightsOf(std::span<const double> times, std::size_t node, double time) {
    double value = 1;
    double slope = 0;
    double slopeAtNode = 0;
    for (std::size_t other = 0; other < times.size(); ++other) {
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

/// The frames of up to four of a body's own steps about a frame and the next, with no corner or contact among them.
/// Empty unless there is one on each side.
std::vector<std::size_t> nodesAround(const Recording& run, std::size_t index, int body) {
    const Frame& here = run.frame(index);
    const auto next = [&](std::size_t from, int way) -> std::optional<std::size_t> {
        for (std::size_t i = from; i < run.size(); i += way) {
            const Frame& frame = run.frame(i);
            if (run.isCorner(i) || !frame.contacts.empty() || frame.controls != here.controls ||
                frame.switches != here.switches) {
                break;
            }
            if (run.isResultFor(i, body)) {
                return i;
            }
        }
        return std::nullopt;
    };
    std::optional<std::size_t> early = next(index, -1);
    std::optional<std::size_t> late = next(index + 1, 1);
    std::vector<std::size_t> nodes;
    const auto add = [&](std::optional<std::size_t>& node, int way) {
        if (!node || nodes.size() == mostNodes) {
            return;
        }
        // Two islands that end a step together leave a frame each.
        if (std::ranges::count(nodes, run.frame(*node).time, [&](std::size_t i) { return run.frame(i).time; }) == 0) {
            nodes.push_back(*node);
        }
        node = next(*node + way, way);
    };
    for (const bool isBetween = early && late; isBetween && nodes.size() < mostNodes && (early || late);) {
        add(early, -1);
        add(late, 1);
    }
    return nodes;
}

Frame onChord(Frame frame, const Frame& next, double time) {
    for (std::size_t i = 0; i < frame.unknowns.size(); ++i) {
        frame.rates[i] = (next.unknowns[i] - frame.unknowns[i]) / (next.time - frame.time);
        frame.unknowns[i] += (time - frame.time) * frame.rates[i];
    }
    frame.time = time;
    return frame;
}

} // namespace

Frame denseFrameAt(const Recording& run, double time) {
    const std::size_t index = run.indexAt(time);
    // A stiff equation's rates are too rough for a polynomial to follow, so the method itself goes the rest of the way.
    if (const Frame& before = run.frame(index);
        run.model().equations() != nullptr && time > before.time && time < run.endTime()) {
        try {
            const std::optional<Frame> stepped =
                EquationAdvance(run.model().under(before.controls), {}).frameAfter(before, time);
            return stepped ? *stepped : onChord(before, run.frame(index + 1), time);
        } catch (const StepFailure&) {
            return run.frameAt(time);
        }
    }
    Frame frame = run.frameAt(time);
    if (run.stride() > 1) {
        return frame;
    }
    std::vector<double> times;
    for (const int body : run.model().bodies().moving) {
        const std::vector<std::size_t> nodes = nodesAround(run, index, body);
        if (nodes.empty()) {
            continue;
        }
        times.resize(nodes.size());
        std::ranges::transform(nodes, times.begin(), [&](std::size_t node) { return run.frame(node).time; });
        // Summing shifts from a nearby step, not positions, keeps rounding small far from the origin.
        const BodyState& base = run.frame(nodes.front()).bodies[body];
        BodyState& sum = frame.bodies[body] = {base.position, base.angle};
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            const NodeWeights w = weightsOf(times, node, time);
            const BodyState& known = run.frame(nodes[node]).bodies[body];
            const Vec2 shift = known.position - base.position;
            const double turn = known.angle - base.angle;
            sum.position += w.positionByPosition * shift + w.positionByVelocity * known.velocity;
            sum.angle += w.positionByPosition * turn + w.positionByVelocity * known.spin;
            sum.velocity += w.velocityByPosition * shift + w.velocityByVelocity * known.velocity;
            sum.spin += w.velocityByPosition * turn + w.velocityByVelocity * known.spin;
        }
    }
    return frame;
}

} // namespace impetus::analysis
