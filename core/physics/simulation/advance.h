#pragma once

#include "core/physics/simulation/state.h"
#include "core/physics/simulation/step_log.h"

namespace impetus::physics {

/// Advances a whole scene over a stretch of time with no inputs. It holds only scratch space.
class Advance {
public:
    virtual ~Advance() = default;

    /// Moves everything but the state's time and step on by h. Throws StepFailure; or, if it got some of the way, sets
    /// the state's `stoppedBy` and its time.
    virtual void advance(State& state, double h, StepLog& log) = 0;
    /// Finds what touches at the start of a run, and the forces of contacts and joints, without moving anything.
    virtual void findFirstForces(State& /*state*/) {}
};

} // namespace impetus::physics
