#include "core/physics/simulation/step/constrained_step.h"

namespace impetus::physics {

namespace {

/// Whether an island was at rest, and has come through a step with no more than round-off.
bool hasNotMoved(const StepTerms& terms, double roundOff, const Snapshot& end) {
    const Bodies& before = terms.start.bodies;
    if (terms.start.isOnBelt()) {
        return false;
    }
    const double drift = tolerance::force * terms.island.pull * terms.h;
    const double slowest = tolerance::roundOffsOfSpeed * roundOff / terms.island.resolution + drift;
    for (std::size_t slot = 0; slot < before.size(); ++slot) {
        const BodyState& after = end.bodies.states[slot];
        const double shift = length(after.position - before.states[slot].position) +
                             before.radius(slot) * std::abs(after.angle - before.states[slot].angle);
        if (!(before.speedBound(slot) <= slowest && end.bodies.speedBound(slot) <= slowest) ||
            (before.radius(slot) == 0 && after.spin != 0) ||
            shift > tolerance::fewRoundOffs * roundOff + drift * terms.h) {
            return false;
        }
    }
    return true;
}

} // namespace

ConstrainedStep::ConstrainedStep(const Model& model, const StopToken& stop)
    : free(model, stop), m_method(model.method()), m_response(m_method.accelerationResponse()),
      m_inJointCoordinates(model.lane().coordinates == Coordinates::Joint), m_solver(stop), m_impactLaw(stop) {}

Attempt ConstrainedStep::take(const Island& island, const Snapshot& start, const StepRequest& request) {
    // With a first share under a half, as for explicit Euler, a contact could not follow a curved surface.
    const double firstShare = std::clamp(m_response, 0.5, 1.0);
    const StepTerms terms{island, start, request.h, m_response, firstShare, !m_method.meetsJointsByImpulses};
    const bool touches = start.touches();
    const bool constrained = touches || (!island.joints.empty() && !m_inJointCoordinates);
    // Earlier steps outlive a small correction for the joints, but not a force that is held for one step.
    const bool forgets =
        constrained && (m_method.multistep() == nullptr || touches || !island.joints.motors().empty() ||
                        island.joints.hasLimitWith(JointSet::Grip::OneSided));
    Attempt attempt{start, request};
    Snapshot& end = attempt.end;
    end.time += terms.h;

    // 1. The method takes its step, with each constraint's force held as it was at the start.
    free.system.select(island, start);
    if (forgets) {
        end.memory.clear();
    }
    if (m_inJointCoordinates) {
        free.useCoordinatesOf(island.joints, end.bodies);
    } else if (constrained) {
        free.system.hold(holdForces(terms, m_impulses), terms.h);
        if (terms.jointsInside) {
            free.system.include(island.joints, end.bodies);
        }
    }
    free.take(island.clock + start.time, terms.h, request.gear, end.bodies.states, end.ledger, end.memory, end.trace);
    if (m_method.isAdaptive()) {
        attempt.methodError = free.error();
    }
    if (free.system.balance().holdsAny()) {
        attempt.strainedAt = free.system.balance().strainedAt() - island.clock;
        attempt.switchSwing = free.system.balance().swing();
    }
    if (!constrained) {
        free.system.keepOnSwitches(island.clock + end.time, end.bodies);
        end.bodies.place();
        return attempt;
    }
    if (forgets) {
        end.memory.clear();
    }
    if (island.isCrowd()) {
        correctCrowd(terms, attempt);
    } else {
        correct(terms, attempt);
    }
    return attempt;
}

void ConstrainedStep::correct(const StepTerms& terms, Attempt& attempt) {
    Snapshot& end = attempt.end;
    const bool isPushed = end.ledger.workIn != terms.start.ledger.workIn && terms.start.touches();
    const auto freeEnd = isPushed ? end.bodies.states : std::vector<BodyState>();

    // 2. Impulses at the start are corrected until the positions at the end are allowed.
    attempt.solved = correctPositions(terms, attempt.request.aim, m_solver, m_impulses, end);
    if (!attempt.solved && attempt.request.aim == Aim::AlongStart) {
        return;
    }

    if (terms.island.joints.hasFriction()) {
        m_impulses.endLoads = free.system.jointLoads(terms.island.clock + end.time, terms.island.joints, end.bodies);
        for (std::size_t i = 0; i < m_impulses.endLoads.size(); ++i) {
            m_impulses.endLoads[i] += m_impulses.accounts[i].held / terms.h;
        }
    }

    // 3. Impulses at the end are corrected until the velocities are.
    attempt.solved = correctVelocities(terms, m_solver, m_impulses, end) && attempt.solved;
    free.system.keepOnSwitches(terms.island.clock + end.time, end.bodies);

    // 4. Their work goes into the ledger, unless the bodies moved only because the held forces lagged behind the load.
    if (attempt.solved && hasNotMoved(terms, m_impulses.roundOff, end)) {
        keepAtRest(terms.start, end);
    } else {
        account(terms, freeEnd, attempt);
    }
}

void ConstrainedStep::account(const StepTerms& terms, std::span<const BodyState> freeEnd, Attempt& attempt) {
    attempt.holdingError = enterWork(terms, m_impulses, attempt.end);
    if ((terms.start.touches() || !terms.island.regime->locatesChanges) && !free.system.balance().holdsAny()) {
        keepAngularMomentum(terms, m_impulses, free.system, attempt.end);
    }
    if (!freeEnd.empty()) {
        // A held force that lags behind its load shifts a body by t^3, so on average three quarters through the step.
        const double time = terms.island.clock + terms.start.time + 0.75 * terms.h;
        attempt.end.ledger.workIn += free.system.workOfShift(time, freeEnd, attempt.end.bodies);
    }
}

/// Ends a step with nothing moved, so that no error can build up however long an island stands.
void ConstrainedStep::keepAtRest(const Snapshot& start, Snapshot& end) {
    for (std::size_t slot = 0; slot < start.bodies.size(); ++slot) {
        end.bodies.states[slot] = {start.bodies.states[slot].position, start.bodies.states[slot].angle};
    }
    end.bodies.place();
    end.ledger = start.ledger;
}

} // namespace impetus::physics
