#pragma once

#include <impetus/force.h>

#include <optional>

namespace impetus {

/// An undamped spring between two centres of mass. Chains and nets have thousands, so the accumulator sums them in one
/// tight loop and not one call each.
struct PlainSpring {
    int a = 0;
    int b = 0;
    double stiffness = 0;
    double length = 0;
};

std::optional<PlainSpring> asPlainSpring(const Force& force);

} // namespace impetus
