#pragma once

#include "core/simulation/model.h"
#include "core/simulation/step_log.h"

#include <stop_token>

namespace impetus {

enum class Outcome { Stepped, Overflowed, NewtonFailed, StepTooSmall, ConstraintsFailed, Cancelled };

/// Why a lane ended, as a clause: "a value passed 1e30".
std::string_view describe(Outcome outcome);

/// Advances states of one model. It holds only scratch space: use one a thread.
class Stepper {
public:
    /// A stop request ends even a long step promptly.
    explicit Stepper(std::shared_ptr<const Model> model, std::stop_token stop = {});
    Stepper(Stepper&&) noexcept;
    Stepper& operator=(Stepper&&) noexcept;
    ~Stepper();

    /// The state at t = 0, before any input.
    State start();

    /// Takes one step, which is shortened if it would pass the scene's duration. Unless it returns Stepped, the state
    /// is left as it was.
    Outcome step(State& state, StepLog* log = nullptr);

private:
    struct Parts;
    std::unique_ptr<Parts> m_parts;
};

} // namespace impetus
