#pragma once

#include "core/collision/broad_phase.h"

#include <impetus/force.h>

namespace impetus {

/// Moving bodies that are advanced together, since they may affect one another within the step. Each list is in order.
struct Island {
    std::vector<int> bodies;
    std::vector<const Force*> forces;
    std::vector<int> joints;
    /// The pairs that may touch.
    std::vector<Pair> pairs;

    bool isFree() const { return joints.empty() && pairs.empty(); }
};

} // namespace impetus
