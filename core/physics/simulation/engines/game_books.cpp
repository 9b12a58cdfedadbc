// The part of a GameWorld that no game needs: its ledger, its forces and its trace.
#include "core/physics/constraints/losses.h"
#include "core/physics/simulation/engines/game_world.h"
#include "core/physics/simulation/free_body.h"

#include <algorithm>

namespace impetus::physics {

void GameWorld::note(StepLog& log, int substep, int iteration, double perImpulse,
                     const std::function<double(std::size_t row)>& missOf) {
    constexpr std::size_t mostIterations = 400;
    constexpr std::size_t fewRows = 12;
    if (m_stop.isRequested()) {
        throw StepFailure{Outcome::Cancelled};
    }
    if (!log.trace || !bodies.has(log.trace->body)) {
        return;
    }
    std::vector<IterationTrace>& all = log.trace->iterations;
    all.resize(std::min(all.size(), mostIterations - 1));
    const int slot = bodies.ref(log.trace->body).slot;
    IterationTrace& now =
        all.emplace_back(IterationTrace{.substep = substep, .number = iteration, .body = bodies.states[slot]});
    now.body.velocity = velocities[slot].linear;
    now.body.spin = velocities[slot].angular;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        // Looking must change nothing.
        const Row row = rows[i];
        const Meaning meaning = meanings[i];
        const bool isOfContact = meaning.kind >= RowKind::Normal;
        const std::optional<ContactPoint> point = isOfContact ? std::optional(m_points[meaning.owner]) : std::nullopt;
        const double miss = missOf(i);
        rows[i] = row;
        meanings[i] = meaning;
        if (point) {
            m_points[meaning.owner] = *point;
        }

        const bool isClamped = miss > 0 ? row.impulse >= tolerance::atBound * rows.upperBound(row)
                                        : miss < 0 && row.impulse <= tolerance::atBound * rows.lowerBound(row);
        now.residual = std::max(now.residual, isClamped || row.isIdle() ? 0 : std::abs(miss));
        if (!row.isIdle() && now.rows.size() < fewRows &&
            (rows.size() <= fewRows || row.a.body == slot || row.b.body == slot)) {
            const JointLaw* law = point ? nullptr : m_joints.members()[meaning.owner].law;
            now.rows.push_back({meaning.kind, point ? point->a.id : law->a, point ? point->b.id : law->b,
                                point ? -1 : law->source, row.impulse / perImpulse, isClamped ? 0 : miss, isClamped});
        }
    }
}

void GameWorld::finish(State& state, StepLog& log) {
    bodies.writeVelocities(velocities);
    for (const auto& [position, angle, velocity, spin] : bodies.states) {
        if (!(dot(position, position) + dot(velocity, velocity) + angle * angle + spin * spin <=
              divergenceLimit * divergenceLimit)) {
            throw StepFailure{Outcome::Overflowed};
        }
    }
    enterWork(state, log);
    enterForces(state);
    enterTallies(state);
    bodies.writeTo(state.bodies);
    if (log.trace && bodies.has(log.trace->body)) {
        if (log.trace->length == 0) {
            log.trace->start = m_time;
            log.trace->before = m_before[bodies.ref(log.trace->body).slot];
        }
        log.trace->length += m_h;
        log.trace->after = state.bodies[log.trace->body];
    }
}

/// An impulse does work at the mean of the velocities before and after. What a joint does, and what a correction puts
/// in, is no physics, and is left to show as energy error.
void GameWorld::enterWork(State& state, StepLog& log) const {
    Losses losses;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const Row& row = rows[i];
        const Meaning& meaning = meanings[i];
        if (row.impulse == 0 || meaning.kind == RowKind::Joint ||
            (meaning.kind == RowKind::Limit && meaning.force != 0)) {
            continue;
        }
        const double before = m_velocitiesBefore.rate(row);
        const double work = row.impulse * (before + velocities.rate(row)) / 2;
        if (meaning.kind == RowKind::Motor) {
            const bool isFriction = m_joints.members()[meaning.owner].law->friction > 0;
            (isFriction ? state.ledger.frictionLoss : state.ledger.workIn) += isFriction ? -work : work;
            continue;
        }
        const double ofBelt = meaning.kind == RowKind::Friction ? row.impulse * row.target : 0;
        losses.supplied += ofBelt;
        losses.addWork(row, work - ofBelt);
        if (meaning.kind == RowKind::Normal && meaning.force == 0 && -before > 2 * m_h * m_pull) {
            const ContactPoint& point = m_points[meaning.owner];
            log.events.push_back({EventKind::Impact, m_time, point.a.id, point.b.id, placeOf(bodies, point),
                                  row.impulse * row.b.linear + rows[i + 1].impulse * rows[i + 1].b.linear});
        }
    }
    losses.enterIn(state.ledger);
}

/// They are means over the step.
void GameWorld::enterForces(State& state) {
    std::vector<JointLoad> loads;
    m_joints.writeLoads(bodies, rows, m_h, loads);
    for (std::size_t i = 0; i < loads.size(); ++i) {
        loads[i].closed = loads[i].multipliers[0] > 0;
        state.joints[m_joints.members()[i].id] = loads[i];
    }
    for (std::size_t i = m_joints.rowCount(); i < rows.size(); ++i) {
        const Row& row = rows[i];
        ContactPoint& point = m_points[meanings[i].owner];
        const double force = row.impulse / m_h;
        if (meanings[i].kind == RowKind::Normal) {
            point.force.x = force;
            point.closed = force > 0 || point.touches();
        } else if (meanings[i].kind == RowKind::Friction) {
            point.force.y = force;
            point.sticking = std::abs(row.impulse) < tolerance::atBound * rows.upperBound(row);
            point.velocity.y = velocities.rate(row) - row.target;
        } else {
            point.rollForce = force;
        }
    }
    state.contacts = contactsAt(bodies, m_points);
}

/// The state has the step's forces already, and the bodies as they began it.
void GameWorld::enterTallies(State& state) const {
    const double time = std::exchange(state.time, m_time);
    for (std::size_t i = 0; i < m_model.tallied().size(); ++i) {
        const auto [body, source] = m_model.tallied()[i];
        BodyState mean = state.bodies[body];
        const Twist& after = velocities[bodies.ref(body).slot];
        mean.velocity = (mean.velocity + after.linear) / 2;
        mean.spin = (mean.spin + after.angular) / 2;
        for (const AppliedForce& applied : forcesOn(m_model, state, body)) {
            state.tallies[i].add(applied.source == source ? m_h : 0, {applied.force, applied.powerOn(mean)});
        }
    }
    state.time = time;
}

} // namespace impetus::physics
