#include "core/simulation/island_finder.h"

#include "core/numerics/disjoint_sets.h"

namespace impetus {

IslandFinder::IslandFinder(const Model& model) : m_model(model) {
    for (int body = 0; body < std::ssize(model.colliders()); ++body) {
        if (model.canCollide() && model.colliders()[body].collides) {
            m_colliding.push_back(body);
        }
    }
    for (const auto& force : model.forces()) {
        std::vector<int> tied = force->tiedBodies();
        m_ties.emplace_back();
        if (!tied.empty()) {
            std::erase_if(tied, [&](int body) { return !model.bodies().moves(body); });
            m_ties.back() = std::move(tied);
        }
    }
}

void IslandFinder::findPairs(std::span<const Pose> poses, std::span<const double> reaches, std::vector<Pair>& pairs) {
    m_broadPhase.findPairs(m_colliding, poses, reaches, pairs);
    if (!m_model.joints().empty()) {
        std::erase_if(pairs, [this](Pair pair) { return !m_model.mayTouch(pair.a, pair.b); });
    }
}

std::span<const Island> IslandFinder::findIslands(std::span<const Pair> pairs, const Controls& controls) {
    const BodyTable& table = m_model.bodies();
    DisjointSets groups(table.starts.size());
    for (std::size_t force = 0; force < m_ties.size(); ++force) {
        if (controls.enabled[force] && m_ties[force]) {
            for (const int body : *m_ties[force]) {
                groups.join(m_ties[force]->front(), body);
            }
        }
    }
    const auto forEachLink = [&](const auto& visit) {
        for (const Pair pair : pairs) {
            visit(pair.a, pair.b);
        }
        for (const JointFrame& joint : m_model.joints()) {
            visit(joint.a, joint.b);
        }
    };
    // A fixed body passes nothing on, so it joins no islands.
    forEachLink([&](int a, int b) { groups.join(table.moves(a) ? a : b, table.moves(b) ? b : a); });
    std::vector<char> constrained(table.starts.size());
    forEachLink([&](int a, int b) { constrained[groups.groupOf(table.moves(a) ? a : b)] = 1; });

    int count = 0;
    int freeIsland = -1;
    m_islandOf.assign(table.starts.size(), -1);
    for (const int body : table.moving) {
        const int group = groups.groupOf(body);
        int& island = constrained[group] != 0 ? m_islandOf[group] : freeIsland;
        if (island < 0) {
            island = count++;
            m_islands.resize(std::max<std::size_t>(m_islands.size(), count));
            m_islands[island].bodies.clear();
            m_islands[island].forces.clear();
            m_islands[island].joints.clear();
            m_islands[island].pairs.clear();
        }
        m_islandOf[body] = island;
        m_islands[island].bodies.push_back(body);
    }
    for (const Pair pair : pairs) {
        m_islands[islandOf(pair.a, pair.b)].pairs.push_back(pair);
    }
    for (int joint = 0; joint < std::ssize(m_model.joints()); ++joint) {
        if (const int island = islandOf(m_model.joints()[joint].a, m_model.joints()[joint].b); island >= 0) {
            m_islands[island].joints.push_back(joint);
        }
    }
    const std::span islands = std::span(m_islands).first(count);
    dealForces(islands, controls);
    return islands;
}

void IslandFinder::dealForces(std::span<Island> islands, const Controls& controls) const {
    for (std::size_t i = 0; i < m_ties.size(); ++i) {
        if (!controls.enabled[i]) {
            continue;
        }
        const Force* force = m_model.forces()[i].get();
        if (!m_ties[i]) {
            for (Island& island : islands) {
                island.forces.push_back(force);
            }
        } else if (!m_ties[i]->empty()) {
            islands[m_islandOf[m_ties[i]->front()]].forces.push_back(force);
        }
    }
    if (const Force* hand = m_model.hand(controls)) {
        if (const int island = m_islandOf[hand->tiedBodies().front()]; island >= 0) {
            islands[island].forces.push_back(hand);
        }
    }
}

} // namespace impetus
