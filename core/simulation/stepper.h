#pragma once

#include "core/numerics/outcome.h"
#include "core/simulation/model.h"
#include "core/simulation/step_log.h"

#include <stop_token>

namespace impetus {

/// Advances states of one model. It holds only scratch space: use one a thread.
class Stepper {
public:
    /// A stop request ends even a long step promptly.
    explicit Stepper(std::shared_ptr<const Model> model, const std::stop_token& stop = {});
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
