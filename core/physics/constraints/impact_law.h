#pragma once

#include "core/physics/constraints/contact_point.h"
#include "core/physics/constraints/joint_set.h"
#include "core/physics/constraints/losses.h"
#include "core/physics/solver/impulse_solver.h"

namespace impetus::physics {

struct Impact {
    Losses losses;
    /// By point: x along the normal, y along the tangent.
    std::vector<Vec2> impulses;
    /// By equation of the joints.
    std::vector<double> jointImpulses;
    /// The working of each point's impulse in each round, up to a limit.
    std::vector<ImpulseTrace> traces;
    /// False if the rounds had no end, and the last was made not to bounce while it still mattered.
    bool solved = true;
    /// By motor of the joints, if any is a rough wire.
    std::vector<double> wireImpulses;
};

/// Poisson's law with Coulomb's friction: compress until nothing approaches, then give back e times that impulse.
/// Newton's law, which reverses the speed instead, can create energy when there is friction.
class ImpactLaw {
public:
    explicit ImpactLaw(StopToken stop) : m_solver(std::move(stop)) {}

    struct Terms {
        double resolution = 0;
        /// The points and the limits are left to the step.
        bool jointsOnly = false;
        bool traced = false;
        /// The residual that may be left, as a share of the fastest approach. Zero for round-off.
        double precision = 0;
        /// The island's.
        double pull = 0;
    };

    /// Changes the bodies' velocities until no point and no limit approaches, and their joints hold. Empty if there was
    /// nothing to do. A sticky point that is struck adds a bond to the joints, and is left with an endless gap.
    std::optional<Impact> resolve(Bodies& bodies, JointSet& joints, std::span<ContactPoint> points, Terms terms);

private:
    struct Phase {
        Losses losses;
        bool solved = true;
        /// Of what was owed.
        double share = 0;
    };

    void beginRound(const Bodies& bodies, const JointSet& joints, bool bounces);
    bool jointsAreJolted(const Bodies& bodies, const JointSet& joints, double resolution);
    bool strike(Bodies& bodies, std::span<ContactPoint> points, bool traced, Impact& impact);
    std::vector<ImpulseTrace> traceCompression(const Bodies& bodies);
    Phase solvePhase(const Bodies& bodies, double rebound);
    void openWithoutWedging(const FrictionLaw& friction);
    Phase reboundWithoutGain(const Bodies& bodies, double allowedGain);
    std::size_t rowOf(std::size_t striker) const { return m_equations.size() + 2 * striker; }
    Row& normalOf(std::size_t striker) { return m_rows[rowOf(striker)]; }
    Row& tangentOf(std::size_t striker) { return m_rows[rowOf(striker) + 1]; }

    ImpulseSolver m_solver;
    /// That share, and the speed that it comes to.
    double m_precision = 0;
    double m_allowance = 0;
    const JointSet* m_joints = nullptr;
    /// Those of the joints, of the strikers, and last of any rough wires.
    Rows m_rows;
    Twists m_twists;
    std::vector<JointEquation> m_equations;
    /// The points and the limits of one round.
    std::vector<ContactPoint*> m_strikers;
    std::vector<Limit> m_limits;
    /// By row: its e, the impulse that it is to give back, and its rate as a phase begins.
    std::vector<double> m_restitutions;
    std::vector<double> m_owed;
    std::vector<double> m_ratesBefore;
};

/// Among those that touch.
double fastestApproach(std::span<const ContactPoint> points, std::span<const Limit> limits = {});

/// Whether a point is pressed shut hard enough to count as a support, beside the pull of its island.
bool bearsLoad(const World& world, const ContactPoint& point, double pull);

/// The restitution of a point that is struck at some speed. It has none if the load that it bears would end the hop too
/// soon to count.
double restitutionOf(const World& world, const ContactPoint& point, double approach, double resolution);

} // namespace impetus::physics
