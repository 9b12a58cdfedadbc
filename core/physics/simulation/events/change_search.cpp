#include "core/physics/simulation/events/searches.h"

#include <utility>

namespace impetus::physics {
namespace {

enum class Hold { None, Slipping, Sticking };

bool isSameSurface(const BodyTable& table, const Contact& p, const Contact& q) {
    if (p.pair() == q.pair()) {
        return true;
    }
    if ((table.moves(p.a) && table.moves(p.b)) || (table.moves(q.a) && table.moves(q.b))) {
        return false;
    }
    const auto moverOf = [&](const Contact& contact) { return table.moves(contact.a) ? contact.a : contact.b; };
    const auto pushOf = [&](const Contact& contact) {
        return table.moves(contact.a) ? -contact.normal : contact.normal;
    };
    return moverOf(p) == moverOf(q) && dot(pushOf(p), pushOf(q)) > tolerance::sameSurface;
}

Hold holdAt(const BodyTable& table, const Contact& place, std::span<const Contact> contacts) {
    Hold hold = Hold::None;
    for (const Contact& contact : contacts) {
        // One whose load has only passed to other supports has not lifted off.
        if ((contact.normalForce > 0 || contact.isIndeterminate) && isSameSurface(table, place, contact)) {
            hold = std::max(hold, contact.sticking ? Hold::Sticking : Hold::Slipping);
        }
    }
    return hold;
}

struct Probe {
    Snapshot snapshot;
    /// For each sliding point and each motor, how much faster it still slips than counts as rest.
    std::vector<double> slips;
    /// Some contact has broken loose or lifted off.
    bool changed = false;

    bool hasStopped() const {
        return std::ranges::any_of(slips, [](double slip) { return slip <= 0; });
    }
};

/// The snapshot's points must still be those of the start, in their order.
std::vector<double> slipsIn(const Island& island, const Snapshot& start, const Snapshot& snapshot) {
    std::vector<double> slips;
    const auto add = [&](double before, double now, double rest) { slips.push_back((before > 0 ? now : -now) - rest); };
    const bool slipsEnd = start.bodies.world().friction.endsSlipInTime();
    for (std::size_t i = 0; i < start.points.size(); ++i) {
        const ContactPoint& before = start.points[i];
        const ContactPoint& now = snapshot.points[i];
        const double rest = now.closed ? before.speedTolerance : -INFINITY;
        if (slipsEnd && before.force.x > 0 && before.slips() && before.material.staticFriction > 0) {
            add(before.velocity.y, now.velocity.y, rest);
        }
        if (before.force.x > 0 && before.rolls()) {
            add(before.roll, now.roll, rest);
        }
    }
    for (const JointSet::DrivenJoint& driven : island.joints.motors()) {
        const auto lackIn = [&](const Bodies& bodies) {
            Twists velocities;
            bodies.readVelocities(velocities);
            return driven.motor.speed - velocities.rate(island.joints.rowOf(driven, bodies));
        };
        const double rest = tolerance::force * (std::abs(driven.motor.speed) + 1 / island.resolution);
        if (std::abs(lackIn(start.bodies)) > 2 * rest) {
            add(lackIn(start.bodies), lackIn(snapshot.bodies), rest);
        }
    }
    return slips;
}

/// Whether a rough wire held its bead, and no longer does.
bool breaksLoose(const Island& island, const Snapshot& start, const Snapshot& now) {
    return std::ranges::any_of(island.joints.motors(), [&](const JointSet::DrivenJoint& driven) {
        const auto hasToSpare = [&](const JointLoad& load) {
            return std::abs(load.drive) <
                   (1 - tolerance::manyRoundOffs * tolerance::force) * driven.friction * std::abs(load.multipliers[0]);
        };
        return hasToSpare(start.loads[driven.member]) && !hasToSpare(now.loads[driven.member]);
    });
}

/// Carries on the slip's fall between the last two probes before the stop. It aims just short of the stop, and once
/// there just past it.
double guessStop(const Probe& earlier, const Probe& early, const Probe& late, double nudge) {
    const double time = early.snapshot.time;
    double stop = INFINITY;
    for (std::size_t i = 0; i < late.slips.size(); ++i) {
        if (const double fall = earlier.slips[i] - early.slips[i]; late.slips[i] <= 0 && fall > 0) {
            stop = std::min(stop, time + (time - earlier.snapshot.time) * early.slips[i] / fall);
        }
    }
    return stop - time > 2 * nudge ? stop - nudge : stop + nudge;
}

} // namespace

std::vector<Event> changesBetween(const BodyTable& table, std::span<const Contact> before,
                                  std::span<const Contact> after) {
    std::vector<Event> changes;
    const auto holdsAlike = [](const Contact& p, const Contact& q) {
        return p.pair() == q.pair() && p.sticking == q.sticking && (p.normalForce > 0) == (q.normalForce > 0);
    };
    if (std::ranges::equal(before, after, holdsAlike)) {
        return changes;
    }
    for (const Contact& contact : before) {
        const bool noted = !changes.empty() && changes.back().a == contact.a && changes.back().b == contact.b;
        if (contact.normalForce == 0 || noted) {
            continue;
        }
        if (const Hold now = holdAt(table, contact, after); now != holdAt(table, contact, before)) {
            const EventKind kind = now == Hold::None       ? EventKind::LiftOff
                                   : now == Hold::Sticking ? EventKind::Stick
                                                           : EventKind::Slip;
            const auto moved = std::ranges::find(after, contact.pair(), &Contact::pair);
            changes.push_back({kind, 0, contact.a, contact.b, moved == after.end() ? contact.point : moved->point});
        }
    }
    return changes;
}

/// Narrows the time between a probe before the first change and one after it.
ContactChange locateChange(const Island& island, const Snapshot& start, Snapshot end, const StepTo& stepTo,
                           const std::function<void(Snapshot&)>& refresh) {
    const double precision =
        start.bodies.size() <= tolerance::fewBodies ? tolerance::changeTime : tolerance::changeTimeAmongMany;
    const std::vector<Contact> contacts = start.contacts();
    const auto examine = [&](Snapshot snapshot) {
        std::vector<double> slips = slipsIn(island, start, snapshot);
        refresh(snapshot);
        bool changed = !changesBetween(start.bodies.world().table, contacts, snapshot.contacts()).empty();
        for (std::size_t i = 0; i < snapshot.loads.size(); ++i) {
            const JointSet::Member& member = island.joints.members()[i];
            changed = changed || (member.isLimit() && member.grip == JointSet::Grip::Firm &&
                                  snapshot.loads[i].multipliers[0] == 0);
        }
        changed = changed || island.joints.hasRewound(snapshot.loads) || breaksLoose(island, start, snapshot);
        changed = changed || !std::ranges::equal(start.switches, snapshot.switches, {}, &SwitchState::isHeld,
                                                 &SwitchState::isHeld);
        return Probe{std::move(snapshot), std::move(slips), changed};
    };
    Probe late = examine(std::move(end));
    if (!late.changed && !late.hasStopped()) {
        return {std::move(late.snapshot)};
    }
    Probe early{start, slipsIn(island, start, start)};
    std::optional<Probe> earlier;
    const double narrowest = std::max(precision * island.resolution, tolerance::roundingOfSum * late.snapshot.time);
    for (int iteration = 0; late.snapshot.time - early.snapshot.time > narrowest; ++iteration) {
        double time = earlier ? guessStop(*earlier, early, late, precision * island.resolution / 4) : INFINITY;
        if (!(time > early.snapshot.time && time < late.snapshot.time) || (iteration > 3 && iteration % 2 == 0)) {
            time = (early.snapshot.time + late.snapshot.time) / 2;
        }
        if (Probe probe = examine(stepTo(time)); probe.changed || probe.hasStopped()) {
            late = std::move(probe);
        } else {
            earlier = std::exchange(early, std::move(probe));
        }
    }
    return {std::move(late.snapshot), std::move(early.snapshot), late.hasStopped(), precision};
}

} // namespace impetus::physics
