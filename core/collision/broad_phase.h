#pragma once

#include "core/collision/pose.h"

#include <compare>
#include <span>

namespace impetus {

/// Two bodies that may touch, with a < b.
struct Pair {
    int a = 0;
    int b = 0;

    auto operator<=>(const Pair&) const = default;
};

/// Finds the bodies that are near one another, by sorting their bounding boxes along the scene's longer side.
class BroadPhase {
public:
    /// Gives, in order, the pairs among some bodies that could touch if each moved by its reach.
    /// Throws StepFailure if there are too many to hold.
    void findPairs(std::span<const int> bodies, std::span<const Pose> poses, std::span<const double> reaches,
                   std::vector<Pair>& pairs);

    /// Whether two fixed bodies count as a pair.
    bool pairsFixedBodies = false;

private:
    struct Bounds {
        Vec2 low;
        Vec2 high;
        Vec2 centre;
        double radius;
        int body;
        bool fixed;
    };

    void sortBounds(std::span<const int> bodies, std::span<const Pose> poses, std::span<const double> reaches);
    void sortPairs(std::size_t bodyCount, std::vector<Pair>& pairs);

    std::vector<Bounds> m_bounds;
    std::vector<Pair> m_found;
    std::vector<int> m_offsets;
};

} // namespace impetus
