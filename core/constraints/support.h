#pragma once

#include "core/constraints/contact_point.h"
#include "core/constraints/impulse_solver.h"
#include "core/constraints/joint_set.h"

namespace impetus {

/// Finds the forces that resting contacts, joints and motors exert at one instant: those of a free-body diagram.
/// It also decides which contacts stick, and which are closed for the next step.
class Support {
public:
    explicit Support(World& world) : m_world(world), m_solver(world) {}

    /// The accelerations are those from the applied forces alone. The forces in points and loads are the first guess.
    /// Sweeps are as in ImpulseSolver.
    void solve(std::span<const int> bodies, const Twists& accelerations, JointSet& joints,
               std::span<ContactPoint> points, std::vector<JointLoad>& loads, int sweeps);

private:
    void solveWithUrgency(double urgency);
    bool isJammed() const;
    bool letGoOfSlipping();
    void writePoints();

    World& m_world;
    ImpulseSolver m_solver;
    std::span<const int> m_bodies;
    const Twists* m_accelerations = nullptr;
    JointSet* m_joints = nullptr;
    std::span<ContactPoint> m_points;
    std::span<const JointLoad> m_loads;
    std::vector<ContactPoint*> m_resting;
};

} // namespace impetus
