#pragma once

#include "core/physics/constraints/contact_point.h"
#include "core/physics/constraints/joint_set.h"
#include "core/physics/constraints/losses.h"
#include "core/physics/simulation/step_log.h"

#include <algorithm>

namespace impetus::physics {

/// How an island deals with what happens inside a step. One is chosen as the island is built, and the step only reads
/// it. The values here are those for a few bodies, and crowd/crowd.h has those for a heap.
struct Regime {
    /// Each change between sticking, slipping and lifting off is located, and ends a step.
    bool locatesChanges = true;
    /// So does each impact. If not, every near pair is a constraint of the step.
    bool locatesImpacts = true;
    /// The forces are found at each instant. If not, they are means over the last step.
    bool findsForces = true;
    /// A step follows the bends of surfaces and the corners of typed forces, as it must for more than first order.
    bool followsBends = true;
    /// The overlap that is left alone, and how near a body must be to be stopped with the island, in inner radii.
    double overlap = 0;
    double neighbourhood = tolerance::nearGaps * tolerance::gap;
    double slop = tolerance::slop;
    double contactEnergy = tolerance::contactEnergy;
    /// However short a step is, it may use this share of the error that the automatic lane's whole ledger may have.
    double leastLedgerShare = 1e-4;
    /// A lead within so many times its noise of zero is on its switch.
    double switchWidth = tolerance::manyRoundOffs;
    /// What an adaptive lane's resolution is multiplied by, and for how many resolutions a plan may last.
    double coarsening = 1;
    double longestPlan = INFINITY;
    /// The rounds of the position stage.
    int leastCorrections = 0;
    int mostCorrections = 60;
};

inline constexpr Regime eventDriven{};
/// Bodies are chattering to rest, with no end of events. Slow impacts and changes are left to the step's constraints.
inline constexpr Regime settling{.locatesChanges = false, .neighbourhood = 0.05, .longestPlan = tolerance::chatterTime};

/// Moving bodies whose states in the scene are all of one time, on their way to becoming islands.
struct Group {
    double time = 0;
    /// Each list is in order.
    std::vector<int> bodies;
    /// The pairs of these belong together, and their forces are the warm start.
    std::vector<Contact> contacts;
    /// Further pairs that belong together.
    std::vector<Pair> pairs;
    const Regime* regime = &eventDriven;
    /// As in Island.
    std::vector<double> reaches;
};

/// What stays the same while some bodies, which touch or are tied together, take a step.
struct Island {
    const Regime* regime = &eventDriven;
    std::vector<const Force*> forces;
    JointSet joints;
    /// Those whose points it follows, in order.
    std::vector<Pair> pairs;
    /// In a crowd, by slot: while no body moves farther than this, those pairs are all that can meet.
    std::vector<double> reaches;
    /// The scene's time when the snapshots' time is zero.
    double clock = 0;
    /// The largest acceleration that the applied forces give one of its bodies.
    double pull = 0;
    /// The time within which contacts need not be followed. It is a named method's step. An adaptive lane takes it from
    /// how soon the bodies would fall through their own size, so that the spacing of its rows decides nothing.
    double resolution = 0;

    Fineness fineness() const { return {resolution, regime->slop}; }
    /// Whether a step from some time is only a few thousand roundings of the clock long.
    bool isInstant(double time, double h) const { return h < tolerance::roundingOfSolve * (clock + time + resolution); }
    /// How closely an event can be located, at some time.
    double narrowestAt(double time) const {
        return std::max(tolerance::impactTime * resolution, tolerance::rounding * time);
    }
    bool isCrowd() const { return !regime->locatesImpacts; }
};

/// An island at one instant. A trial step works on a copy.
struct Snapshot {
    double time = 0;
    Bodies bodies;
    std::vector<ContactPoint> points;
    /// By member of the island's joints.
    std::vector<JointLoad> loads;
    /// Only what has been added since the island's step began.
    Ledger ledger;
    IntegratorMemory memory;
    std::optional<StepTrace> trace;
    /// Those of the island's typed forces, in order.
    std::vector<SwitchState> switches;

    std::vector<Contact> contacts() const { return contactsAt(bodies, points); }
    /// A belt does work even on a body that stands still.
    bool isOnBelt() const {
        return bodies.world().hasBelt && std::ranges::any_of(points, [](const ContactPoint& point) {
                   return point.closed && point.surfaceSpeed != 0;
               });
    }
    bool touches() const { return std::ranges::any_of(points, &ContactPoint::closed); }
};

/// Where a frame keeps the load of one of an island's joints. A bond that is new to the frame is added.
inline JointLoad& loadIn(Frame& frame, const JointSet& joints, std::size_t member) {
    if (const int id = joints.members()[member].id; id >= 0) {
        return frame.joints[id];
    }
    const Bond& bond = joints.bonds()[joints.bonds().size() - (joints.members().size() - member)];
    const auto known =
        std::ranges::find_if(frame.bonds, [&](const Bond& own) { return own.a == bond.a && own.b == bond.b; });
    return (known == frame.bonds.end() ? frame.bonds.emplace_back(bond) : *known).load;
}

/// Puts an island's bodies and loads into a frame of the whole scene, and adds its ledger.
inline void writeInto(const Island& island, const Snapshot& snapshot, Frame& frame) {
    snapshot.bodies.writeTo(frame.bodies);
    for (std::size_t i = 0; i < snapshot.loads.size(); ++i) {
        loadIn(frame, island.joints, i) = snapshot.loads[i];
    }
    for (const SwitchState& state : snapshot.switches) {
        frame.switches[state.id] = state;
    }
    frame.ledger = frame.ledger + snapshot.ledger;
}

} // namespace impetus::physics
