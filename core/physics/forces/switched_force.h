#pragma once

#include "core/storeys.h"

#include <impetus/force.h>

namespace impetus::physics {

/// A force that jumps or has a corner somewhere. Every lane ends a step there.
class SwitchedForce : public Force {
public:
    /// Adds the numbers, in the SwitchTable, of the switches that it has on some bodies.
    virtual void addSwitches(std::span<const int> bodies, std::vector<int>& switches) const = 0;
};

} // namespace impetus::physics
