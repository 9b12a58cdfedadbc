#include "core/simulation/step/stages.h"

// The work of an impulse comes from its row's rates. For a lasting contact those are the true ones, along the surfaces,
// and that is its physics: none for a normal force, and force times slip for friction. What the impulse really did to
// the energy comes from the straight rows that it acted along. The difference is the error of holding it.
namespace impetus {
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
        turn =
            after.pose(body).shape->isDisc() ? turn : std::max(turn, std::abs(after[body].angle - before[body].angle));
    }
    return turn;
}

} // namespace

HoldingError enterWork(const StepTerms& terms, const StepImpulses& impulses, std::span<const Bounce> bounces,
                       Snapshot& end) {
    const JointSet& joints = terms.island.joints;
    HoldingError error;
    if (impulses.whole.size() == joints.equationCount()) {
        return error;
    }
    const StepMotion motion(terms.start.bodies, end.bodies, terms.h);
    Losses losses;
    for (const Bounce& bounce : bounces) {
        for (const Row* row : {&bounce.normal, &bounce.tangent}) {
            losses.addWork(*row, motion.workAlong(*row, row->impulse, bounce.shareToGo));
        }
    }
    // Joints do no work, but for taking up the jolt of a bounce.
    for (std::size_t i = bounces.empty() ? joints.equationCount() : 0; i < impulses.whole.size(); ++i) {
        const auto [held, adjustable, distance] = impulses.accounts[i];
        const Row& atStart = impulses.first[i];
        const Row& atEnd = impulses.whole[i];
        const double whole = atEnd.impulse + held - adjustable;
        const double first = atStart.impulse - terms.firstShare * adjustable + terms.response * held;
        if (whole == 0 && first == 0) {
            continue;
        }
        const double done = motion.workAlong(atStart, first, 1) + motion.workAlong(atEnd, whole - first, 0);
        if (i < joints.equationCount()) {
            losses.addWork(atEnd, done);
            continue;
        }
        if (i < joints.rowCount()) {
            end.ledger.workIn += done;
            continue;
        }

        const std::size_t index = impulses.closed[(i - joints.rowCount()) / 2];
        const ContactPoint& point = terms.start.points[index];
        const double changeOfRate = motion.last.rate(atEnd) - motion.first.rate(atStart);
        const double work = terms.isCrowd() || !point.touches()
                                ? done
                                : workOf(first, 1, distance / terms.h, changeOfRate) +
                                      workOf(whole - first, 0, distance / terms.h, changeOfRate);
        const double roundOff = std::abs(whole) * 100 * impulses.roundOff / terms.h;
        error.energy += done - work;
        error.noise += roundOff + std::abs(whole) * terms.residual.allowed;
        if (atEnd.normal < 0 && point.force.x > 0 && !terms.isCrowd()) {
            error.turn = std::max(error.turn, turnOf(terms.start.bodies, point, end.bodies, end.points[index]));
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

} // namespace impetus
