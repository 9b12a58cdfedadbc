#pragma once

#include "core/analysis/results.h"
#include "core/recording/watched_body.h"

namespace impetus {

enum class Quantity {
    // Of one body.
    Speed,
    /// The speed as far down as it has true digits, and zero below: what a log scale may show.
    ResolvedSpeed,
    VelocityX,
    VelocityY,
    PositionX,
    PositionY,
    Angle,
    Spin,
    /// |spin| times radius, which equals the speed when a disc rolls.
    RimSpeed,
    /// The distance from the answer's position, at the lane's own steps, as far as the answer can be trusted.
    Error,
    // Of one body's contacts, summed. Forces are magnitudes; all are zero while it touches nothing.
    NormalForce,
    FrictionForce,
    StaticLimit,
    KineticLimit,
    SlipSpeed,
    // Of the whole scene.
    Kinetic,
    Potential,
    /// Kinetic plus potential.
    TotalEnergy,
    DragLoss,
    FrictionLoss,
    ImpactLoss,
    WorkIn,
    EnergyError,
    MomentumX,
    MomentumY,
    /// About the origin.
    AngularMomentum,
    /// The steps that an adaptive method chose; for any other, its fixed step.
    StepSize,
};

/// A point of a curve. Against time, x is the time. Values are finite.
struct Sample {
    double time = 0;
    double x = 0;
    double y = 0;
    /// One of the method's own results, and so worth a marker.
    bool isStep = false;
};
using Samples = std::vector<Sample>;

/// The value in one frame; NaN if it has none, as Error and StepSize never do.
double valueOf(Quantity quantity, const Model& model, const Frame& frame, int body);

/// A lane's curve against time. A quantity of one body is empty if `body` is -1.
Samples laneSamples(const LaneResult& lane, Quantity quantity, int body);
/// The same for an answer, up to its horizon. Empty for the ledger, the errors and the step size.
Samples answerSamples(const Answer& answer, Quantity quantity, int body);

/// The two axes of a curve that is not drawn against time.
struct Portrait {
    enum Kind { Trajectory, AlongX, AlongY, Turning, Swinging };
    Kind kind = Trajectory;
    /// Swinging is the angle from straight down about a pivot: this point of this body, or of the world if it is -1.
    int pivotBody = -1;
    Vec2 pivot;
    /// "x (m)" and "vx (m/s)", say.
    std::string xTitle = "x (m)";
    std::string yTitle = "y (m)";
};

/// Position against velocity, in whichever way the body mostly moves. Portrait{} is the trajectory.
Portrait phasePortraitOf(const Results& results, int body);
Vec2 pointOf(const Portrait& portrait, const Frame& frame, int body);
Samples laneSamples(const LaneResult& lane, const Portrait& portrait, int body);
Samples answerSamples(const Answer& answer, const Portrait& portrait, int body);

/// What must be said beside any figure of error: that the reference ends early, is itself too rough, or is missing.
/// Empty if nothing.
std::string errorCaveat(const Results& results);

} // namespace impetus
