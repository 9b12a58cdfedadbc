#include "core/constraints/contact_motion.h"
#include "core/numerics/outcome.h"
#include "core/simulation/constrained_step.h"

#include <algorithm>
#include <limits>

// Stage 2 of ConstrainedStep. An impulse here changes a velocity, and the position by h times that.
namespace impetus {

void ConstrainedStep::correctPositions(IslandState& state) {
    const std::vector<int>& bodies = m_tools.island->bodies;
    Rows& rows = m_solver.rows;
    for (std::size_t i = m_startErrors.size(); i < rows.firstContact; ++i) {
        rows[i].limit *= m_firstShare;
    }
    m_roundOff = findRoundOff();
    m_freeEnd.clear();
    for (const int body : bodies) {
        m_freeEnd.push_back(m_world.bodies[body]);
    }
    m_tooLong = false;
    if (iteratePositions(false) || m_solver.sweeps > 0) {
        return;
    }
    m_tooLong = !m_closed.empty();
    // The directions at the start can be too far off, as when a linkage passes its straight position.
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        m_world.bodies[bodies[i]] = m_freeEnd[i];
    }
    m_tools.joints.forgetRedundant();
    if (iteratePositions(true)) {
        return;
    }
    state.budgetHit = true;
    const bool torn = std::ranges::any_of(m_tools.joints.equations(), [this](const JointEquation& equation) {
        return !(std::abs(equation.error) < 1e-2 * m_tools.joints.shortestArm());
    });
    // A load hung from a rope that is pulled dead straight: only an endless force could hold it.
    const bool locked = rows.size() == m_startErrors.size() && undidTheFreeStep();
    if (torn || locked) {
        throw StepFailure{Outcome::ConstraintsFailed};
    }
}

bool ConstrainedStep::undidTheFreeStep() const {
    double moved = 0;
    double corrected = 0;
    for (std::size_t i = 0; i < m_freeEnd.size(); ++i) {
        const int body = m_tools.island->bodies[i];
        moved += length(m_freeEnd[i].position - m_start[body].position);
        corrected += length(m_freeEnd[i].position - m_world.bodies[body].position);
    }
    return corrected > moved / 2;
}

double ConstrainedStep::findRoundOff() const {
    double roundOff = m_tools.joints.roundOff();
    for (std::size_t k = 0; k < m_closed.size() && m_solver.sweeps == 0; ++k) {
        roundOff = std::max(roundOff, m_world.roundOff(m_closed[k]->a) + m_world.roundOff(m_closed[k]->b));
    }
    for (const MotorEquation& motor : m_tools.joints.motors()) {
        const double angles = std::abs(m_world.bodies[motor.row.a].angle) + std::abs(m_world.bodies[motor.row.b].angle);
        roundOff = std::max(roundOff, std::numeric_limits<double>::epsilon() * angles);
    }
    return roundOff;
}

bool ConstrainedStep::iteratePositions(bool alongEndDirections) {
    const std::vector<int>& bodies = m_tools.island->bodies;
    const bool crowded = m_solver.sweeps > 0;
    for (std::size_t i = 0; i < m_accounts.size(); ++i) {
        m_solver.rows[i].impulse = m_firstShare * m_accounts[i].adjustable;
    }
    const double tolerance = 4 * m_roundOff / m_h;

    const int mostIterations = !crowded ? 60 : m_tools.joints.empty() ? 1 : 8;
    double previous = INFINITY;
    for (int iteration = 0, setbacks = 0;; ++iteration) {
        // A crowd's gaps close along straight lines, so it needs its true ones only at the end.
        if (!crowded || iteration == mostIterations) {
            findEndTouches();
        }
        measure();
        if (iteration == mostIterations) {
            return false;
        }
        if (alongEndDirections || m_jointsInside || (crowded && iteration > 0)) {
            aimAtEnd(alongEndDirections);
        }
        m_solver.twists.zero(bodies);
        if (!crowded) {
            const double error = m_solver.error();
            const bool slow = !(error < previous / 2);
            if (error <= tolerance || (slow && error <= 1e3 * tolerance)) {
                return std::ranges::all_of(m_tools.joints.equationsAt(m_world.bodies), [&](const JointEquation& held) {
                    return held.row.limit > 0 || std::abs(held.error) <= 1e5 * m_roundOff;
                });
            }
            if (slow && ++setbacks > (alongEndDirections ? 8 : 1)) {
                return false;
            }
            previous = error;
        }
        m_solver.solve(tolerance / 2 + m_sweepTolerance);
        for (const int body : bodies) {
            const Twist& change = m_solver.twists[body];
            BodyState& state = m_world.bodies[body];
            state = {state.position + m_h * change.linear, state.angle + m_h * change.angular,
                     state.velocity + change.linear, state.spin + change.angular};
            if (!(std::abs(state.position.x) + std::abs(state.position.y) + std::abs(state.angle) < divergenceLimit)) {
                throw StepFailure{Outcome::Overflowed};
            }
        }
    }
}

void ConstrainedStep::findEndTouches() {
    if (!m_tools.island->pairs.empty()) {
        m_world.place(m_tools.island->bodies);
    }
    m_endTouches.resize(m_closed.size());
    for (std::size_t k = 0; k < m_closed.size(); ++k) {
        const ContactPoint& point = *m_closed[k];
        m_endTouches[k] = touchAt(m_world.poses[point.a], m_world.poses[point.b], point.feature);
    }
}

/// Turns the rows to the directions that have just been found.
void ConstrainedStep::aimAtEnd(bool contactsToo) {
    Rows& rows = m_solver.rows;
    const auto turn = [](Row& row, const Row& to) {
        row = {to.a, to.b, to.direction, to.armA, to.armB, row.target, row.impulse, to.limit, row.friction, to.mass};
    };
    std::size_t i = 0;
    for (const JointEquation& equation : m_tools.joints.equations()) {
        turn(rows[i++], equation.row);
    }
    for (std::size_t k = 0; contactsToo && k < m_closed.size(); ++k) {
        ContactPoint point = *m_closed[k];
        point.touch = m_endTouches[k];
        Rows turned;
        addRows(point, 0, m_solver.twists, turned);
        turn(rows.normal(k), turned[0]);
        turn(rows.tangent(k), turned[1]);
    }
}

/// Finds how far each row has moved since the start, and sets its target to the rate that would put that right.
void ConstrainedStep::measure() {
    Rows& rows = m_solver.rows;
    const double perTime = 1 / m_h;
    // What was already off at the start is put right over a whole dt, or a very short step would need a huge speed.
    const double kept = std::max(0.0, 1 - m_h / m_world.dt);
    std::size_t i = 0;
    for (const JointEquation& equation : m_tools.joints.equationsAt(m_world.bodies)) {
        rows[i].target = (kept * m_startErrors[i] - equation.error) * perTime;
        ++i;
    }

    Twists& moves = m_solver.twists;
    for (const int body : m_tools.island->bodies) {
        moves.set(body, m_world.bodies[body].position - m_start[body].position,
                  m_world.bodies[body].angle - m_start[body].angle);
    }
    for (const MotorEquation& equation : m_tools.joints.motors()) {
        m_accounts[i].distance = moves.rate(equation.row);
        rows[i].target = equation.motor.speed - m_accounts[i].distance * perTime;
        ++i;
    }

    const bool crowded = m_solver.sweeps > 0;
    for (std::size_t k = 0; k < m_closed.size(); ++k, i += 2) {
        const ContactPoint& point = *m_closed[k];
        const double gap = point.touch.gap;
        const double opening = crowded ? moves.rate(rows[i]) : m_endTouches[k].gap - gap;
        const double slip = crowded ? moves.rate(rows[i + 1])
                                    : slipDistance(m_world, point, m_start[point.a], m_start[point.b], m_endTouches[k]);
        // An overlap only gets no worse here. Pushing it out would feed the held forces, and shake a stack.
        const double room = std::max(gap, 0.0) * (crowded ? 1 : 1 - kept);
        m_accounts[i].distance = opening;
        m_accounts[i + 1].distance = slip;
        rows[i].target = -(room + opening) * perTime;
        rows[i + 1].target = -slip * perTime;
    }
}

} // namespace impetus
