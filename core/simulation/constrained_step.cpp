#include "core/simulation/constrained_step.h"

#include <algorithm>

namespace impetus {

ConstrainedStep::ConstrainedStep(IslandTools& tools)
    : m_tools(tools), m_world(tools.world), m_solver(tools.world),
      m_response(accelerationResponse(tools.model.method())),
      // With less than half, as for explicit Euler, a contact could not follow a curved surface.
      m_firstShare(std::clamp(m_response, 0.5, 1.0)),
      // Without joints inside, these two become RATTLE and SHAKE, and stay symplectic.
      m_jointsInside(tools.model.method().scheme != Scheme::Verlet &&
                     tools.model.method().scheme != Scheme::SymplecticEuler),
      m_start(m_world.bodies), m_kicks(m_world.table) {}

void ConstrainedStep::begin(IslandState& state, double h, int sweeps) {
    m_h = h;
    m_solver.sweeps = sweeps;
    for (const int body : m_tools.island->bodies) {
        m_start[body] = m_world.bodies[body];
    }

    Rows& rows = m_solver.rows;
    m_startErrors.clear();
    for (const JointEquation& equation : m_tools.joints.beginRows(rows)) {
        m_startErrors.push_back(equation.error);
    }
    m_tools.joints.addMotorRows(rows, h);
    m_tools.joints.readLoads(state.loads, h, rows);
    m_closed.clear();
    double smallest = INFINITY;
    for (ContactPoint& point : state.points) {
        if (point.closed) {
            m_closed.push_back(&point);
            smallest = std::min(smallest, point.size);
            addRows(point, m_world.friction == FrictionModel::Unclamped ? 0 : frictionOf(m_world, point), m_kicks,
                    rows);
            rows[rows.size() - 2].impulse = h * point.force.x;
            rows.back().impulse = h * point.force.y;
        }
    }
    m_sweepTolerance = sweeps > 0 && !m_closed.empty() ? 1e-7 * smallest / m_world.dt : 0;
    holdForces();

    state.notes.carriedSlope.clear();
    m_tools.free.take(m_tools.startTime + state.elapsed, h, m_world.bodies, state.ledger, state.notes, state.trace);
}

void ConstrainedStep::holdForces() {
    const std::vector<int>& bodies = m_tools.island->bodies;
    Rows& rows = m_solver.rows;
    const bool unclamped = m_world.friction == FrictionModel::Unclamped;
    Twists& velocities = m_solver.twists;
    velocities.readVelocities(bodies, m_world.bodies);
    m_kicks.zero(bodies);
    m_accounts.clear();
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const double held = m_jointsInside && i < m_startErrors.size() ? 0 : rows[i].impulse;
        // Unclamped friction is exactly this: a force that nothing corrects.
        const double adjustable = unclamped && rows.isTangent(i) ? 0 : held;
        m_accounts.push_back({held, adjustable, velocities.rate(rows[i])});
        if (adjustable != 0) {
            m_kicks.apply(rows[i], adjustable);
        }
    }
    Twists& all = m_solver.twists;
    for (const int body : bodies) {
        all[body] = m_kicks[body];
    }
    for (std::size_t i = rows.firstContact + 1; unclamped && i < rows.size(); i += 2) {
        all.apply(rows[i], m_accounts[i].held);
    }
    m_tools.free.system.hold(all, m_h);
    if (m_jointsInside) {
        m_tools.free.system.include(m_tools.joints);
    }
}

Losses ConstrainedStep::finish(IslandState& state) {
    correctPositions(state);
    correctVelocities(state);
    if (state.trace) {
        traceImpulses(*state.trace);
    }
    state.elapsed += m_h;
    return enterWork(state.ledger);
}

void ConstrainedStep::correctVelocities(IslandState& state) {
    const std::vector<int>& bodies = m_tools.island->bodies;
    Rows& rows = m_solver.rows;
    Twists& twists = m_solver.twists;
    const double lastShare = 1 - m_firstShare;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        m_accounts[i].firstImpulse = rows[i].impulse;
    }

    // The rest of each held impulse comes out, to go back in along the directions at the end of the step.
    for (const int body : bodies) {
        twists.set(body, m_world.bodies[body].velocity - lastShare * m_kicks[body].linear,
                   m_world.bodies[body].spin - lastShare * m_kicks[body].angular);
    }
    m_tools.joints.beginRows(rows);
    for (Row& row : rows) {
        row.limit = INFINITY;
    }
    m_tools.joints.addMotorRows(rows, m_h);
    m_accountOfRow.clear();
    for (std::size_t i = 0; i < rows.size(); ++i) {
        m_accountOfRow.push_back(i);
        rows[i].target = i < m_startErrors.size() ? 0 : m_tools.joints.motors()[i - m_startErrors.size()].motor.speed;
    }
    for (std::size_t k = 0; k < m_closed.size(); ++k) {
        ContactPoint& point = *m_closed[k];
        const std::size_t normal = rows.firstContact + 2 * k;
        const bool unclamped = m_world.friction == FrictionModel::Unclamped;
        point.touch = m_endTouches[k];
        point.closed = m_accounts[normal].firstImpulse > 0 || point.touches() || (unclamped && point.force.y != 0);
        if (point.closed) {
            addRows(point, unclamped ? 0 : frictionOf(m_world, point), twists, rows);
            m_accountOfRow.push_back(normal);
            m_accountOfRow.push_back(normal + 1);
        }
    }
    // The bounds apply to the sum of both stages' impulses.
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const Account& account = m_accounts[m_accountOfRow[i]];
        rows[i].impulse = account.firstImpulse + lastShare * account.adjustable;
        twists.apply(rows[i], lastShare * account.adjustable);
    }
    // In a crowd this stage is what damps a stack's swaying, so it needs as many sweeps as the last.
    if (!m_solver.solve(m_sweepTolerance)) {
        state.budgetHit = true;
    }
    twists.writeVelocities(bodies, m_world.bodies);

    std::size_t k = 0;
    for (ContactPoint* point : m_closed) {
        if (point->closed) {
            point->velocity = {twists.rate(rows.normal(k)), twists.rate(rows.tangent(k))};
            ++k;
        }
    }
}

/// A contact that holds does no work, so work as small as round-off is left out.
Losses ConstrainedStep::enterWork(Ledger& ledger) const {
    const Rows& rows = m_solver.rows;
    Losses losses;
    for (std::size_t i = m_startErrors.size(); i < rows.size(); ++i) {
        const Account& account = m_accounts[m_accountOfRow[i]];
        const double whole = rows[i].impulse + account.held - account.adjustable;
        const double first = account.firstImpulse - m_firstShare * account.adjustable + m_response * account.held;
        const double work =
            workOf(first, whole, account.distance / m_h, m_solver.twists.rate(rows[i]) - account.startRate);
        if (i < rows.firstContact) {
            ledger.workIn += work;
        } else if (m_world.friction == FrictionModel::Unclamped && rows.isTangent(i)) {
            // When it overshoots it gives energy back, and the ledger shows that.
            ledger.frictionLoss -= work;
        } else if (std::abs(work) * m_h > std::abs(whole) * 100 * m_roundOff) {
            losses.total -= work;
            losses.friction -= rows.isTangent(i) ? work : 0;
        }
    }
    return losses;
}

void ConstrainedStep::writeMeanForces(IslandState& state) {
    Rows& rows = m_solver.rows;
    m_tools.joints.writeLoads(rows, m_h, state.loads);
    std::size_t k = 0;
    for (ContactPoint* point : m_closed) {
        if (point->closed) {
            const Row& tangent = rows.tangent(k);
            const double push = rows.normal(k++).impulse;
            if (m_world.friction != FrictionModel::Unclamped) {
                point->force.y = tangent.impulse / m_h;
            }
            point->force.x = push / m_h;
            point->sticking = tangent.friction > 0 &&
                              (std::abs(tangent.impulse) < 0.999 * tangent.friction * push || !point->slips());
        }
    }
}

void ConstrainedStep::traceImpulses(StepTrace& trace) {
    std::erase_if(trace.impulses, [](const ImpulseTrace& impulse) { return !impulse.impact; });
    Rows& rows = m_solver.rows;
    std::size_t i = rows.firstContact;
    for (const ContactPoint* point : m_closed) {
        if (!point->closed) {
            continue;
        }
        if (point->a == trace.body || point->b == trace.body) {
            const Account& account = m_accounts[m_accountOfRow[i + 1]];
            Row tangent = rows[i + 1];
            tangent.impulse += account.held - account.adjustable;
            trace.impulses.push_back(traceOf(m_world, *point, rows[i], tangent, m_solver.twists));
        }
        i += 2;
    }
}

} // namespace impetus
