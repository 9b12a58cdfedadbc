#include "core/collision/sweep.h"

#include "core/collision/touch.h"

#include <algorithm>

namespace impetus {
namespace {

/// The most that turning can move a body's outline in a whole step.
double turningTravel(const Collider& shape, const Path& path) {
    const double turn =
        std::abs(path.to.angle - path.from.angle) + std::abs(path.to.spin - path.from.spin) * path.duration / 2;
    return shape.isDisc() ? 0 : turn * shape.outerRadius;
}

} // namespace

BodyState Path::at(double fraction) const {
    const double bow = fraction * (fraction - 1) * duration / 2;
    const Vec2 kick = to.velocity - from.velocity;
    const double twist = to.spin - from.spin;
    return {from.position + fraction * (to.position - from.position) + bow * kick,
            from.angle + fraction * (to.angle - from.angle) + bow * twist, from.velocity + fraction * kick,
            from.spin + fraction * twist};
}

double Path::travel(const Collider& shape) const {
    return length(to.position - from.position) + length(to.velocity - from.velocity) * duration / 8 +
           std::min(turningTravel(shape, *this), 2 * shape.outerRadius);
}

std::optional<double> firstOverlap(const Collider& shapeA, const Path& a, const Collider& shapeB, const Path& b,
                                   const Sweep& sweep) {
    const Vec2 shift = (b.to.position - b.from.position) - (a.to.position - a.from.position);
    const Vec2 kick = (b.to.velocity - b.from.velocity) - (a.to.velocity - a.from.velocity);
    // No gap closes faster than this, in distance per step.
    const double speed =
        length(shift) + length(kick) * a.duration / 2 + turningTravel(shapeA, a) + turningTravel(shapeB, b);
    const double size = std::min(shapeA.innerRadius, shapeB.innerRadius);
    // A quarter of the thinner body is the longest stride that nothing can hide in.
    const double stride = std::min(std::max(sweep.stride * size, speed / 64), size / 4);

    constexpr int mostLooks = 20'000;
    double fraction = sweep.from;
    for (int look = 0; look < mostLooks && fraction + stride / speed < 1; ++look) {
        const double gap = separation(Pose(shapeA, a.at(fraction)), Pose(shapeB, b.at(fraction)));
        if (look > 0 && gap < -sweep.depth) {
            return fraction;
        }
        fraction += std::max(gap, stride) / speed;
    }
    return std::nullopt;
}

} // namespace impetus
