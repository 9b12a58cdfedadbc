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

inline constexpr std::size_t springBatch = 64;

/// For up to one batch, whose a and b are places in x and in sums. It adds nothing, and returns false, if the ends of
/// some spring meet: that needs the spring's own law.
bool addPlainSprings(std::span<const PlainSpring> springs, const double* x, double* sums);

} // namespace impetus
