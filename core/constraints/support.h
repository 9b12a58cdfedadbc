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

    /// Asked to end its slip this many times sooner than in a step, a sliding contact or a motor gives all that it has.
    /// Any more, and a slip that is only round-off would get the full force too.
    static constexpr double usualUrgency = 1e3;

    /// The accelerations are those from the applied forces alone. The forces in points and loads are the first guess.
    /// Sweeps are as in ImpulseSolver.
    void solve(std::span<const int> bodies, const Twists& accelerations, JointSet& joints,
               std::span<ContactPoint> points, std::vector<JointLoad>& loads, int sweeps, double urgency);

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
