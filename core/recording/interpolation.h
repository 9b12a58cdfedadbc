#pragma once

#include "core/simulation/state.h"

namespace impetus {

/// The frame at a time strictly between two others. If `curved`, a path is the cubic that meets both velocities,
/// wherever those agree with the distance covered; otherwise it is straight, and so cannot overshoot.
Frame frameBetween(const Frame& before, const Frame& after, double time, bool curved);

} // namespace impetus
