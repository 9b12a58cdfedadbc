#include "core/simulation/step/constrained_step.h"

#include "core/simulation/step/crowd.h"

namespace impetus {

ConstrainedStep::ConstrainedStep(const Model& model, const StopToken& stop)
    : free(model, stop), m_method(model.method()), m_response(m_method.accelerationResponse()),
      m_inJointCoordinates(model.lane().coordinates == Coordinates::Joint), m_solver(stop), m_impactLaw(stop) {}

Attempt ConstrainedStep::take(const Island& island, const Snapshot& start, const StepRequest& request) {
    // With a first share under a half, as for explicit Euler, a contact could not follow a curved surface.

    const StepTerms terms{island,
                          start,
                          request.h,
                          m_response,
                          std::clamp(m_response, 0.5, 1.0),
                          !m_method.meetsJointsByImpulses,
                          island.regime == Regime::Crowd ? residualOfCrowd(m_method, island, start) : Residual()};
    const bool touches = std::ranges::any_of(start.points, &ContactPoint::closed);
    const bool constrained = touches || (!island.joints.empty() && !m_inJointCoordinates);
    // Earlier steps outlive a small correction for the joints, but not a force that is held for one step.
    const bool forgets =
        constrained && (m_method.multistep() == nullptr || touches || !island.joints.motors().empty() ||
                        island.joints.hasLimitWith(JointSet::Grip::OneSided));
    Attempt attempt{start};
    Snapshot& end = attempt.end;
    end.time += terms.h;

    // 1. The method takes its step, with each constraint's force held as it was at the start.
    free.system.select(end.bodies.ids(), island.forces);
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
    if (!constrained) {
        end.bodies.place();
        return attempt;
    }
    if (forgets) {
        end.memory.clear();
    }
    if (terms.isCrowd() && staysAtRest(island, start, m_impulses.first, end)) {
        keepAtRest(start, end);
        return attempt;
    }

    // 2. In a crowd, bodies that met on the way bounce.
    const auto unbounced = terms.isCrowd() ? end.bodies.states : std::vector<BodyState>();
    std::optional<Bounces> bounces = terms.isCrowd() ? bounceCrowd(terms, m_impactLaw, end) : Bounces();

    // 3. Impulses at the start are corrected until the positions at the end are allowed.
    attempt.solved = correctPositions(terms, request.aim, m_solver, m_impulses, end) && bounces;
    if (!attempt.solved && request.aim == Aim::AlongStart) {
        return attempt;
    }
    end.bodies.place();

    // 4. Impulses at the end are corrected until the velocities are.
    attempt.solved = correctVelocities(terms, m_solver, m_impulses, end) && attempt.solved;

    // 5. Their work goes into the ledger.
    Bounces bounced = std::move(bounces).value_or(Bounces());
    attempt.holdingError = enterWork(terms, m_impulses, bounced, end);
    attempt.events = std::move(bounced.events);
    if (terms.isCrowd()) {
        end.ledger.workIn += free.system.workOfShift(island.clock + end.time, unbounced, end.bodies);
        addLandings(terms, m_impulses, end, attempt.events);
    }
    return attempt;
}

} // namespace impetus
