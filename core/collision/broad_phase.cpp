#include "core/collision/broad_phase.h"

#include "core/numerics/outcome.h"

#include <algorithm>
#include <numeric>

namespace impetus {

void BroadPhase::findPairs(std::span<const int> bodies, std::span<const Pose> poses, std::span<const double> reaches,
                           std::vector<Pair>& pairs) {
    constexpr std::size_t mostPairs = 400'000;
    sortBounds(bodies, poses, reaches);
    m_found.clear();
    for (auto first = m_bounds.begin(); first != m_bounds.end(); ++first) {
        for (auto second = first + 1; second != m_bounds.end() && second->low.x <= first->high.x; ++second) {
            // One comparison that is nearly always false is quicker than two that are a toss-up.
            if (std::max(first->low.y, second->low.y) > std::min(first->high.y, second->high.y)) {
                continue;
            }
            const Vec2 d = second->centre - first->centre;
            const double near = first->radius + second->radius;
            if (dot(d, d) <= near * near && (pairsFixedBodies || !first->fixed || !second->fixed)) {
                m_found.push_back({std::min(first->body, second->body), std::max(first->body, second->body)});
            }
        }
        if (m_found.size() > mostPairs) {
            throw StepFailure{Outcome::TooLarge};
        }
    }
    sortPairs(poses.size(), pairs);
}

void BroadPhase::sortBounds(std::span<const int> bodies, std::span<const Pose> poses, std::span<const double> reaches) {
    m_bounds.clear();
    Vec2 sum;
    Vec2 sumOfSquares;
    for (const int body : bodies) {
        const Pose& pose = poses[body];
        const double radius = pose.shape->outerRadius;
        Vec2 high = pose.shape->isDisc() ? Vec2{radius, radius} : Vec2{};
        Vec2 low = -high;
        for (const Vec2 corner : pose.shape->corners) {
            const Vec2 p = pose.toWorld(corner);
            low = {std::min(low.x, p.x), std::min(low.y, p.y)};
            high = {std::max(high.x, p.x), std::max(high.y, p.y)};
        }
        const Vec2 at = pose.position;
        const Vec2 margin{reaches[body], reaches[body]};
        m_bounds.push_back({at + low - margin, at + high + margin, at, radius + margin.x, body, pose.shape->fixed});
        sum += at;
        sumOfSquares += {at.x * at.x, at.y * at.y};
    }
    const Vec2 spread = static_cast<double>(bodies.size()) * sumOfSquares - Vec2{sum.x * sum.x, sum.y * sum.y};
    if (spread.y > spread.x) {
        for (Bounds& bounds : m_bounds) {
            std::swap(bounds.low.x, bounds.low.y);
            std::swap(bounds.high.x, bounds.high.y);
        }
    }
    std::ranges::sort(m_bounds, {}, [](const Bounds& bounds) { return bounds.low.x; });
}

/// Deals the pairs out by their first body, which leaves only a few to sort in each heap.
void BroadPhase::sortPairs(std::size_t bodyCount, std::vector<Pair>& pairs) {
    m_offsets.assign(bodyCount + 1, 0);
    for (const Pair& pair : m_found) {
        ++m_offsets[pair.a + 1];
    }
    std::partial_sum(m_offsets.begin(), m_offsets.end(), m_offsets.begin());
    pairs.resize(m_found.size());
    for (const Pair& pair : m_found) {
        pairs[m_offsets[pair.a]++] = pair;
    }
    int begin = 0;
    for (const int end : m_offsets) {
        if (end - begin > 1) {
            std::ranges::sort(pairs.begin() + begin, pairs.begin() + end, {}, &Pair::b);
        }
        begin = end;
    }
}

} // namespace impetus
