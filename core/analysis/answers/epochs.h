#pragma once

#include "core/analysis/answers/exact_part.h"

namespace impetus {

/// The epoch that begins at a frame: applies the inputs that are due, and sums each body's own load. Empty if a force
/// other than a spring is not linear.
std::optional<Epoch> epochFrom(const Model& model, Frame start);

/// Moving bodies that springs tie together, with those springs.
struct SpringGroup {
    std::vector<int> bodies;
    std::vector<const Spring*> springs;
};
/// Every moving body is in one.
std::vector<SpringGroup> springGroups(const Epoch& epoch);

} // namespace impetus
