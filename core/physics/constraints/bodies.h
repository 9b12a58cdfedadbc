#pragma once

#include "core/base/numerics/disjoint_sets.h"
#include "core/physics/constraints/world.h"

#include <limits>

namespace impetus::physics {

/// A body by its number in the scene, and by its slot among some Bodies. All fixed bodies share the last slot.
struct BodyRef {
    int id = 0;
    int slot = 0;
};

/// Some moving bodies at one instant, among the world's fixed ones.
class Bodies {
public:
    Bodies() = default;
    /// The numbers must be in order. Each body's state is asked for by its number.
    Bodies(const World& world, std::vector<int> ids, const auto& stateOf) : m_world(&world), m_ids(std::move(ids)) {
        states.reserve(size());
        for (const int id : m_ids) {
            states.push_back(stateOf(id));
        }
        place();
    }

    const World& world() const { return *m_world; }
    const std::vector<int>& ids() const { return m_ids; }
    std::size_t size() const { return m_ids.size(); }
    /// The body must be one of these, or fixed.
    BodyRef ref(int id) const {
        // A crowd's bodies are often numbered without a break.
        const std::size_t guess = m_ids.empty() ? 0 : id - m_ids.front();
        return guess < size() && m_ids[guess] == id ? BodyRef{id, static_cast<int>(guess)} : search(id);
    }
    bool has(int id) const { return isMoving(ref(id)); }
    /// The slot of a pair's first moving body.
    int moverOf(Pair pair) const { return ref(m_world->table.moves(pair.a) ? pair.a : pair.b).slot; }
    /// Joins a pair's slots, unless one of the two is fixed and so passes nothing on.
    void join(Pair pair, DisjointSets& sets) const;

    const BodyState& operator[](BodyRef body) const {
        return isMoving(body) ? states[body.slot] : m_world->table.starts[body.id];
    }
    const Pose& pose(BodyRef body) const {
        return isMoving(body) ? m_poses[body.slot] : m_world->startingPoses[body.id];
    }
    /// Brings the poses up to date with the states.
    void place();
    void place(int slot) {
        if (!m_poses.empty()) {
            m_poses[slot] = Pose(m_world->colliders[m_ids[slot]], states[slot]);
        }
    }
    /// How far rounding can misplace a body's outline. Tolerances follow this and the bodies' sizes, not one metre.
    double roundOff(BodyRef body) const {
        const BodyState& state = (*this)[body];
        const double size = m_world->colliders[body.id].outerRadius;
        return std::numeric_limits<double>::epsilon() *
               (std::abs(state.position.x) + std::abs(state.position.y) + size * (1 + std::abs(state.angle)));
    }
    /// No part of a body moves faster than this.
    double speedBound(std::size_t slot) const {
        const auto& [position, angle, velocity, spin] = states[slot];
        return std::abs(velocity.x) + std::abs(velocity.y) + radius(slot) * std::abs(spin);
    }
    double radius(std::size_t slot) const { return m_world->colliders[m_ids[slot]].outerRadius; }
    double kineticEnergy() const;

    /// Makes twists for these bodies, all at rest.
    void weigh(Twists& twists) const;
    void readVelocities(Twists& twists) const;
    void writeVelocities(const Twists& twists);
    void writeTo(std::span<BodyState> sceneStates) const;

    /// By slot.
    std::vector<BodyState> states;

private:
    BodyRef search(int id) const;
    bool isMoving(BodyRef body) const { return static_cast<std::size_t>(body.slot) < m_ids.size(); }

    const World* m_world = nullptr;
    std::vector<int> m_ids;
    std::vector<Pose> m_poses;
};

} // namespace impetus::physics
