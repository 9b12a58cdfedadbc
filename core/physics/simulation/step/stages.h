#pragma once

#include "core/physics/constraints/impact_law.h"
#include "core/physics/simulation/step/body_system.h"

// The stages of a ConstrainedStep, each in the file of its name, and what they hand on.
namespace impetus::physics {

/// The step being taken. No stage changes it.
struct StepTerms {
    const Island& island;
    const Snapshot& start;
    double h = 0;
    /// The method's theta, and the share of each held impulse that belongs to the position stage.
    double response = 0.5;
    double firstShare = 0.5;
    /// Whether the method solves for the joints' forces itself, so that they are not held.
    bool jointsInside = true;
    /// What the solves may leave beyond round-off: nothing, but in a crowd.
    Residual residual;

    bool solve(ImpulseSolver& solver, Rows& rows, Twists& twists, double allowance) const {
        return island.isCrowd() ? solver.solveWithin(rows, twists, residual.plus(allowance))
                                : solver.solveExactly(rows, twists, allowance);
    }
};

/// The impulses of one step. Its rows are the joints', then a normal and a tangent for each closed point, and last one
/// for each of those that has rolling friction.
struct StepImpulses {
    struct Account {
        /// The held force times h, and the part of that which the later stages may correct.
        double held = 0;
        double adjustable = 0;
        /// How far the row moves in the step, along the true surfaces.
        double distance = 0;
    };
    /// An impulse of an impact that did not end the step, and the share of the step that was left.
    struct Bounce {
        Row row;
        double shareToGo = 0;
    };

    /// Along the directions at the start, with the impulses of the position stage.
    Rows first;
    /// Along the directions at the end, with those of both stages together.
    Rows whole;
    std::vector<Account> accounts;
    /// The closed points, as places among the start's.
    std::vector<std::size_t> closed;
    /// Those with rolling friction, as places among the closed.
    std::vector<std::size_t> rolling;
    std::vector<Bounce> bounces;
    /// What the adjustable impulses do to the bodies, and the velocities that all the impulses leave.
    Twists kicks;
    Twists velocities;
    /// With a rough wire: each joint equation's multiplier at the end of the step. Empty in a crowd.
    std::vector<double> endLoads;
    /// The joints' errors at the start.
    std::vector<JointEquation> startEquations;
    /// In the positions that the rows measure.
    double roundOff = 0;
};

/// Lays out the rows with the forces of the start, and returns what holding those over the step does to the bodies.
Twists holdForces(const StepTerms& terms, StepImpulses& impulses);

enum class Aim {
    /// The method as it is meant. For a long step it may have no solution.
    AlongStart,
    /// A projection, which nearly always has one, but loses energy.
    AlongEnd
};

/// Corrects the impulses at the start until the positions at the end are allowed, and gives the closed points their
/// geometry there. Returns whether it succeeded. Throws StepFailure if the joints lock or come apart.
bool correctPositions(const StepTerms& terms, Aim aim, ImpulseSolver& solver, StepImpulses& impulses, Snapshot& end);

/// Corrects the impulses at the end until the velocities are allowed. Points stay closed if they still touch.
bool correctVelocities(const StepTerms& terms, ImpulseSolver& solver, StepImpulses& impulses, Snapshot& end);

/// Where an island's bodies touch one another and nothing fixed, makes its angular momentum what the applied
/// forces alone would leave.
void keepAngularMomentum(const StepTerms& terms, const StepImpulses& impulses, BodySystem& system, Snapshot& end);

/// How far holding the contacts' forces has led a step astray.
struct HoldingError {
    /// In joules, what the contacts did beyond their physics, and how much of that may be only the solver's residual.
    double energy = 0;
    double noise = 0;
    /// In radians, the most that a loaded contact turned.
    double turn = 0;
    /// In radians, the most of a track's bending that a contact or a bead has passed.
    double trackTurn = 0;
};

/// Enters the work of the motors, the contacts and the bounces in the ledger.
HoldingError enterWork(const StepTerms& terms, const StepImpulses& impulses, Snapshot& end);

} // namespace impetus::physics
