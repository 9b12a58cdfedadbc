#pragma once

#include <impetus/ledger.h>

#include <algorithm>

namespace impetus {

/// The energy that some contact impulses took, and the part of it that friction took.
struct Losses {
    double friction = 0;
    double total = 0;
};

/// The work of an impulse, given as the part at the start of a step and the whole. Each part does the work of itself
/// times the mean of the rates before and after it, and that adds up to this.
inline double workOf(double first, double whole, double meanRate, double changeOfRate) {
    return whole * meanRate + (whole - 2 * first) * changeOfRate / 2;
}

/// Normal and friction impulses can do work on each other, as when a slip reverses. Neither loss is negative for that.
inline void enterLosses(const Losses& losses, Ledger& ledger) {
    const double total = std::max(losses.total, 0.0);
    const double friction = std::clamp(losses.friction, 0.0, total);
    ledger.frictionLoss += friction;
    ledger.impactLoss += total - friction;
}

} // namespace impetus
