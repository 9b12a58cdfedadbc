#pragma once

#include "core/constraints/contact_point.h"
#include "core/constraints/impulse_solver.h"
#include "core/constraints/joint_set.h"
#include "core/constraints/losses.h"

namespace impetus {

/// Poisson's law with Coulomb's friction: compress until nothing approaches, then give back e times that impulse.
/// Newton's law, which reverses the speed instead, can create energy when there is friction.
class ImpactLaw {
public:
    explicit ImpactLaw(World& world) : m_world(world), m_solver(world) {}

    /// Whether a point must have an impulse before the bodies can move on.
    bool isDue(const ContactPoint& point) const;

    /// Changes the velocities of some bodies in the world until no point approaches and their joints hold.
    /// Returns whether there was anything to do.
    bool resolve(std::span<const int> bodies, JointSet& joints, std::span<ContactPoint> points, Ledger& ledger);

    /// By point, of the last call: x along the normal, y along the tangent.
    const std::vector<Vec2>& impulses() const { return m_impulses; }
    /// The last call ran out of rounds, and ended with no restitution.
    bool gaveUp() const { return m_gaveUp; }

    /// If set, it takes the working of each impact.
    std::vector<ImpulseTrace>* traces = nullptr;

private:
    double fastestApproach() const;
    double restitutionOf(const ContactPoint& point, double approach) const;
    bool jointsAreJolted(JointSet& joints);
    void strike(JointSet& joints, bool inelastic, Ledger& ledger);
    Losses solvePhase(double rebound);
    Losses reboundWithoutGain(double allowedGain);

    World& m_world;
    ImpulseSolver m_solver;
    std::span<const int> m_bodies;
    std::span<ContactPoint> m_points;
    /// The points in this round, and for each the impulse that it is to give back.
    std::vector<std::size_t> m_taking;
    std::vector<double> m_owed;
    std::vector<double> m_ratesBefore;
    std::vector<Vec2> m_impulses;
    bool m_gaveUp = false;
};

} // namespace impetus
