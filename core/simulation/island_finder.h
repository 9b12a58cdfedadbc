#pragma once

#include "core/simulation/island.h"
#include "core/simulation/model.h"

namespace impetus {

/// Splits a scene into islands, so that the cost of an impact falls only on the bodies that it can concern.
class IslandFinder {
public:
    explicit IslandFinder(const Model& model);

    /// The pairs that could collide if each body moved by its reach, in order.
    void findPairs(std::span<const Pose> poses, std::span<const double> reaches, std::vector<Pair>& pairs);

    /// Bodies with no joint and nothing near all go into one island. The result lasts until the next call.
    std::span<const Island> findIslands(std::span<const Pair> pairs, const Controls& controls);

    /// The number of the island that holds a or, if a is fixed, b. It is -1 if both are fixed.
    int islandOf(int a, int b) const { return m_islandOf[a] >= 0 ? m_islandOf[a] : m_islandOf[b]; }

private:
    void dealForces(std::span<Island> islands, const Controls& controls) const;

    const Model& m_model;
    std::vector<int> m_colliding;
    BroadPhase m_broadPhase;
    /// By force, the moving bodies that it ties together. It has none if it acts on each body alone.
    std::vector<std::optional<std::vector<int>>> m_ties;
    std::vector<int> m_islandOf;
    /// Kept from step to step for their storage.
    std::vector<Island> m_islands;
};

} // namespace impetus
