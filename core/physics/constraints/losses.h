#pragma once

#include "core/physics/solver/row.h"

#include <impetus/ledger.h>

#include <algorithm>

namespace impetus::physics {

/// The energy that some impulses took, and the part of it that friction took.
struct Losses {
    double friction = 0;
    double total = 0;
    /// What belts put in meanwhile.
    double supplied = 0;

    void addWork(const Row& row, double work) {
        total -= work;
        friction -= row.normal >= 0 ? work : 0;
    }
    Losses& operator+=(const Losses& more) {
        friction += more.friction;
        total += more.total;
        supplied += more.supplied;
        return *this;
    }
    /// Normal and friction impulses can do work on each other, as when a slip reverses. Neither loss is negative for
    /// that. A gain in the total is no physics, and is left to show as energy error.
    Losses withoutGain() const {
        return {std::clamp(friction, 0.0, std::max(total, 0.0)), std::max(total, 0.0), supplied};
    }
    void enterIn(Ledger& ledger) const {
        const Losses lost = withoutGain();
        ledger.workIn += supplied;
        ledger.frictionLoss += lost.friction;
        ledger.impactLoss += lost.total - lost.friction;
    }
};

/// The work of an impulse that acts when some share of a step is still to go, from its row's mean rate over the step
/// and its change of rate. Under steady forces, these add up to exactly the change in energy.
inline double workOf(double impulse, double shareToGo, double meanRate, double changeOfRate) {
    return impulse * (meanRate + (0.5 - shareToGo) * changeOfRate);
}

inline double lossesIn(const Ledger& ledger) {
    return ledger.dragLoss + ledger.frictionLoss + ledger.impactLoss;
}

inline Ledger operator+(const Ledger& a, const Ledger& b) {
    return {a.dragLoss + b.dragLoss, a.frictionLoss + b.frictionLoss, a.impactLoss + b.impactLoss, a.workIn + b.workIn};
}

} // namespace impetus::physics
