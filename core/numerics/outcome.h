#pragma once

#include <string_view>

namespace impetus {

enum class Outcome {
    Stepped,
    Overflowed,
    NewtonFailed,
    StepTooSmall,
    ConstraintsFailed,
    JointsLocked,
    TooManyEvents,
    TooLarge,
    Cancelled
};

/// Why a lane ended, as a clause: "a value passed 1e30".
std::string_view describe(Outcome outcome);

/// Thrown from inside a step to abandon it. It never leaves the Stepper.
struct StepFailure {
    Outcome outcome;
};

/// A lane has diverged once any of its values passes this.
inline constexpr double divergenceLimit = 1e30;

} // namespace impetus
