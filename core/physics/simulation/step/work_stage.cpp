#include "core/physics/simulation/step/stages.h"
#include "core/scene/tracks/curve.h"

// The work of an impulse comes from its row's rates. For a lasting contact those are the true ones, along the surfaces,
// and that is its physics: none for a normal force, and force times slip for friction. What the impulse really did to
// the energy comes from the straight rows that it acted along. The difference is the error of holding it.
namespace impetus::physics {
namespace {

/// The bodies' mean velocities over the step, and those at its two ends.
struct StepMotion {
    StepMotion(const Bodies& before, const Bodies& after, double h) {
        before.readVelocities(first);
        after.readVelocities(last);
        after.weigh(mean);
        for (std::size_t slot = 0; slot < after.size(); ++slot) {
            mean.set(slot, (after.states[slot].position - before.states[slot].position) / h,
                     (after.states[slot].angle - before.states[slot].angle) / h);
        }
    }

    double workAlong(const Row& row, double impulse, double shareToGo) const {
        return workOf(impulse, shareToGo, mean.rate(row), last.rate(row) - first.rate(row));
    }

    Twists first;
    Twists last;
    Twists mean;
};

double turnOf(const Bodies& before, const ContactPoint& start, const Bodies& after, const ContactPoint& end) {
    double turn = length(end.geometry.normal - start.geometry.normal);
    for (const BodyRef body : {start.a, start.b}) {
        if (!after.pose(body).shape->isDisc()) {
            turn = std::max(turn, std::abs(after[body].angle - before[body].angle));
        }
    }
    return turn;
}

/// Null if neither of the point's bodies is a track.
const TrackCurve* trackOf(const Bodies& bodies, const ContactPoint& point) {
    const TrackCurve* ofA = bodies.pose(point.a).shape->track.get();
    return ofA != nullptr ? ofA : bodies.pose(point.b).shape->track.get();
}

double trackTurnIn(const StepTerms& terms, const StepImpulses& impulses, const Snapshot& end) {
    double turn = 0;
    for (const JointSet::Member& member : terms.island.joints.members()) {
        if (const TrackCurve* wire = member.isLimit() ? nullptr : member.law->wire()) {
            // Beside a cusp the bend is so tight that even a bead at rest would fall out of it within the step.
            const double fall = std::abs(wire->at(member.along).curvature) * terms.island.pull * terms.h * terms.h / 8;
            turn =
                std::max({turn, fall, wire->turnBetween(member.along, member.law->follow(member.endsIn(end.bodies)))});
        }
    }
    for (const std::size_t index : impulses.closed) {
        const ContactPoint& point = terms.start.points[index];
        const ContactGeometry& now = end.points[index].geometry;
        const TrackCurve* track = point.touches() ? trackOf(end.bodies, point) : nullptr;
        turn = std::max(
            turn, track != nullptr && point.force.x > 0 ? track->turnBetween(point.geometry.along, now.along) : 0);
        // As an edge rocks on a gentle hump, the contact races along it, and its force changes as fast.
        if (track != nullptr && point.feature.corner < 0 && point.feature.side != 0) {
            const bool edgeIsOnA = point.geometry.surfaceA == Surface::Face;
            const BodyRef polygon = edgeIsOnA ? point.a : point.b;
            const double travel =
                std::max(length(edgeIsOnA ? now.armA - point.geometry.armA : now.armB - point.geometry.armB),
                         std::abs(point.geometry.bendRadius * terms.start.bodies[polygon].spin) * terms.h);
            turn = std::max(turn, 4 * travel / end.bodies.pose(polygon).shape->outerRadius);
        }
    }
    return turn;
}

/// As a contact's force is held only while it turns little, a wire's friction is while it turns and grows little.
double turnOfWire(const StepTerms& terms, const StepImpulses& impulses, const JointSet::DrivenJoint& driven,
                  std::size_t row) {
    const JointSet::Member& bead = terms.island.joints.members()[driven.member];
    if (impulses.endLoads.empty()) {
        return 0;
    }
    const double load = impulses.endLoads[bead.firstEquation];
    const double usual =
        std::abs(load) + std::abs(bead.tension) + terms.island.pull * impulses.whole[row].effectiveMass;
    // It has no way to catch up, as a contact that is pressed shut has, so it is held to less.
    constexpr double strictness = 4;
    return strictness * std::max(length(impulses.whole[row].a.linear - impulses.first[row].a.linear),
                                 std::abs(load - bead.tension) / usual);
}

/// Whether a row of a limit or of a point follows surfaces that touched all through the step.
bool isLasting(const StepTerms& terms, const ContactPoint* point, std::size_t row) {
    if (point == nullptr) {
        return terms.island.joints.memberOf(row).touches;
    }
    // What is left at the shortest step is a body that has run into a corner of a track.
    const bool isShortest = terms.h <= tolerance::shortestSplit * terms.island.resolution;
    return point->touches() && !(isShortest && trackOf(terms.start.bodies, *point) != nullptr);
}

} // namespace

HoldingError enterWork(const StepTerms& terms, const StepImpulses& impulses, Snapshot& end) {
    const JointSet& joints = terms.island.joints;
    HoldingError error{.trackTurn = trackTurnIn(terms, impulses, end)};
    if (impulses.whole.size() == joints.equationCount() && !joints.hasLimitWith(JointSet::Grip::OneSided)) {
        return error;
    }
    const StepMotion motion(terms.start.bodies, end.bodies, terms.h);
    const bool followsBends = terms.island.regime->followsBends;
    Losses losses;
    for (const auto& [row, shareToGo] : impulses.bounces) {
        losses.addWork(row, motion.workAlong(row, row.impulse, shareToGo) - row.impulse * row.target);
        end.ledger.workIn += row.impulse * row.target;
    }

    for (std::size_t i = 0; i < impulses.whole.size(); ++i) {
        const auto [held, adjustable, distance] = impulses.accounts[i];
        const Row& atStart = impulses.first[i];
        const Row& atEnd = impulses.whole[i];
        const double whole = atEnd.impulse + held - adjustable;
        const double first = atStart.impulse - terms.firstShare * adjustable + terms.response * held;
        // Joints do no work, but for taking up the jolt of a bounce.
        if ((whole == 0 && first == 0) || (atEnd.isEquality() && impulses.bounces.empty())) {
            continue;
        }
        const double done = motion.workAlong(atStart, first, 1) + motion.workAlong(atEnd, whole - first, 0);
        if (atEnd.isEquality()) {
            losses.addWork(atEnd, done);
            continue;
        }
        if (i >= joints.equationCount() && i < joints.rowCount()) {
            if (const JointSet::DrivenJoint& driven = joints.motors()[i - joints.equationCount()];
                driven.friction > 0) {
                losses += {-done, -done};
                error.turn = std::max(error.turn, turnOfWire(terms, impulses, driven, i));
            } else {
                end.ledger.workIn += done;
            }
            continue;
        }
        // A belt's row aims at the belt's speed. What that speed does is put in, and the rest is the work of the slip.
        const double supplied = whole * atEnd.target;
        end.ledger.workIn += supplied;

        const bool isOfPoint = i >= joints.rowCount();
        const std::size_t index =
            isOfPoint ? impulses.closed[((atEnd.normal < 0 ? i : atEnd.normal) - joints.rowCount()) / 2] : 0;
        const ContactPoint* point = isOfPoint ? &terms.start.points[index] : nullptr;
        const double changeOfRate = motion.last.rate(atEnd) - motion.first.rate(atStart);
        const double work = !followsBends || !isLasting(terms, point, i)
                                ? done - supplied
                                : workOf(first, 1, distance / terms.h, changeOfRate) +
                                      workOf(whole - first, 0, distance / terms.h, changeOfRate);
        const double roundOff = std::abs(whole) * tolerance::roundOffsOfWork * impulses.roundOff / terms.h;
        error.energy += done - supplied - work;
        error.noise += roundOff + std::abs(whole) * terms.residual.allowed;
        if (atEnd.normal < 0 && held > 0 && followsBends) {
            error.turn =
                std::max(error.turn, isOfPoint ? turnOf(terms.start.bodies, *point, end.bodies, end.points[index])
                                               : length(atEnd.a.linear - atStart.a.linear) +
                                                     length(atEnd.b.linear - atStart.b.linear));
        }
        if (end.bodies.world().friction.isHeld && atEnd.normal >= 0) {
            // When it overshoots it gives energy back, and the ledger shows that.
            end.ledger.frictionLoss -= work;
        } else if (std::abs(work) > roundOff) {
            losses.addWork(atEnd, work);
        }
    }
    losses.enterIn(end.ledger);
    error.energy = std::abs(error.energy + std::max(0.0, -losses.total));
    return error;
}

} // namespace impetus::physics
