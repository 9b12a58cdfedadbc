#include "core/scene/types/rope_course.h"

#include <algorithm>
#include <numbers>
#include <numeric>

// How a rope looks. None of this touches its physics.

namespace impetus::scene {
namespace {

constexpr int ropeParts = 24;

/// A parabola. It leans a little to one side, so that an upright leg does not just double back on itself.
std::vector<Vec2> sagging(const RopeLeg& leg, double sag) {
    const Vec2 across = perp(leg.direction);
    const Vec2 down = Vec2{0, -1} + 0.4 * (across.y > 0 ? -across : across);
    std::vector<Vec2> points;
    for (int i = 0; i <= ropeParts; ++i) {
        const double s = double(i) / ropeParts;
        points.push_back(leg.from + s * (leg.to - leg.from) + 4 * s * (1 - s) * sag * down);
    }
    return points;
}

} // namespace

std::vector<Vec2> hanging(const RopeLeg& leg, double spare) {
    double low = 0;
    double high = leg.length + spare;
    for (int halving = 0; halving < 16; ++halving) {
        const std::vector<Vec2> points = sagging(leg, std::midpoint(low, high));
        double size = 0;
        for (std::size_t i = 1; i < points.size(); ++i) {
            size += length(points[i] - points[i - 1]);
        }
        (size < leg.length + spare ? low : high) = std::midpoint(low, high);
    }
    return sagging(leg, low);
}

std::vector<Vec2> RopeCourse::lineAt(const RopeWay::StateOf& stateOf) const {
    const std::vector<RopeLeg> legs = way.legsAt(stateOf);
    const double slack = slackAt(stateOf);
    double straight = 1e-9 * length;
    for (const RopeLeg& leg : legs) {
        straight += leg.length;
    }

    std::vector<Vec2> points;
    for (std::size_t i = 0; i < legs.size(); ++i) {
        const RopeLeg& leg = legs[i];
        const double radius = way.nodes[i].radius;
        const double wrap = i > 0 && radius != 0
                                ? std::copysign(std::clamp(way.wrapAt(i, legs), 0.0, 2 * std::numbers::pi), radius)
                                : 0;
        for (int part = ropeParts; wrap != 0 && part > 0; --part) {
            const Vec2 out = -radius * perp(leg.direction);
            points.push_back(leg.from - out + rotated(out, -wrap * part / ropeParts));
        }
        const double spare = slack * (leg.length + 1e-9 * length) / straight;
        std::ranges::copy(slack > 1e-4 * length ? hanging(leg, spare) : std::vector{leg.from, leg.to},
                          std::back_inserter(points));
    }
    return points;
}

} // namespace impetus::scene
