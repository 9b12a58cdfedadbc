#pragma once

#include "core/base/text/message.h"

#include <impetus/force.h>

namespace impetus::base {

enum class Outcome {
    Stepped,
    /// The scene's `until` has turned true, which is no failure.
    Ended,
    Overflowed,
    ForceNotFinite,
    NewtonFailed,
    StepTooSmall,
    ConstraintsFailed,
    JointsLocked,
    RopeRunsIn,
    RopeUnwraps,
    StuckAtJump,
    Wedged,
    TooManyEvents,
    TooManySteps,
    TooLarge,
    Cancelled
};

inline bool isFailure(Outcome outcome) {
    return outcome != Outcome::Stepped && outcome != Outcome::Ended;
}

/// Why a lane ended, as a whole reason to follow a colon: "a value passed 1e30".
std::string describe(Outcome outcome);

/// Thrown from inside a step to abandon it. It never leaves the Stepper.
struct StepFailure {
    Outcome outcome;
    /// The one that is not finite.
    const Force* force = nullptr;
    /// The joint that has stopped making sense, by its place in the scene.
    int joint = -1;
    /// The unknown whose rate is not finite.
    int unknown = -1;
};

/// A lane has diverged once any of its values passes this.
inline constexpr double divergenceLimit = 1e30;

} // namespace impetus::base
