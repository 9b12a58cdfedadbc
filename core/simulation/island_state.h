#pragma once

#include "core/constraints/contact_point.h"
#include "core/integrators/integrator.h"
#include "core/simulation/step_log.h"

namespace impetus {

/// An island's share of a frame.
struct Knot {
    /// Since the islands were found.
    double elapsed = 0;
    /// In the island's order.
    std::vector<BodyState> bodies;
    std::vector<JointLoad> loads;
    /// Only what the island has added since then.
    Ledger ledger;
    std::vector<Contact> contacts;
};

/// An island part of the way through a step. A trial step works on a copy.
struct IslandState : Knot {
    std::vector<ContactPoint> points;
    Notebook notes;
    std::optional<StepTrace> trace;
    bool budgetHit = false;
};

/// What happened to an island on its way through a step.
struct IslandLog {
    std::vector<Event> events;
    /// Its start, both sides of each event, and its end. Left empty if corners are not wanted.
    std::vector<Knot> knots;

    void noteKnot(const Knot& knot) {
        constexpr std::size_t mostKnots = 2000;
        if (!knots.empty() && knots.size() < mostKnots) {
            knots.push_back(knot);
        }
    }
};

inline Ledger operator+(const Ledger& a, const Ledger& b) {
    return {a.dragLoss + b.dragLoss, a.frictionLoss + b.frictionLoss, a.impactLoss + b.impactLoss, a.workIn + b.workIn};
}

} // namespace impetus
