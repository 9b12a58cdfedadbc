#include "core/base/numerics/outcome.h"
#include "core/physics/simulation/step/stages.h"

#include <limits>

// The first half of RATTLE. The method has taken the bodies from x0 to x*, where a joint's error or a contact's gap
// C(x*) is a little off. A further impulse p at the start, along the rows J = dC/dx that they had there, gives
//     v = v* + M^-1 J^T p,    x = x* + h M^-1 J^T p,
// and is to make C(x) = 0. To first order C(x) = C(x*) + h K p, with K = J M^-1 J^T, so
//     K p = -C(x*) / h.
// That is an impact's problem with -C / h as each row's target, and the same bounds: a contact only pushes, and for
// friction C is the distance slipped. As C is curved, the stage measures it again at x and repeats: Newton's method,
// with the slope of the start. If the rows turn too far in a step there is no solution, and the step is split.
namespace impetus::physics {
namespace {

class PositionStage {
public:
    PositionStage(const StepTerms& terms, ImpulseSolver& solver, StepImpulses& impulses, Snapshot& end)
        : m_terms(terms), m_joints(terms.island.joints), m_solver(solver), m_impulses(impulses), m_rows(impulses.first),
          m_end(end) {
        end.bodies.weigh(m_twists);
    }

    bool iterate(Aim aim) {
        const Regime& regime = *m_terms.island.regime;
        for (std::size_t i = 0; i < m_rows.size(); ++i) {
            m_rows[i].impulse = m_terms.firstShare * m_impulses.accounts[i].adjustable;
        }
        const double allowance = 4 * m_impulses.roundOff / m_terms.h;
        double previous = INFINITY;
        for (int iteration = 0, setbacks = 0; iteration < regime.mostCorrections; ++iteration) {
            measure();
            // A method with the joints inside has kept to them already, and is only projected onto them. But the
            // jolt of a landing must go through them along the start, or it would change the angular momentum.
            if (aim == Aim::AlongEnd || (m_terms.jointsInside && regime.locatesChanges)) {
                aimAtEnd(aim);
            }
            m_end.bodies.weigh(m_twists);
            if (iteration >= regime.leastCorrections) {
                const double residual = residualOf(m_rows, m_twists);
                const bool slow = !(residual < previous / 2);
                if (residual <= allowance + m_terms.residual.noise() ||
                    (slow && residual <= tolerance::manyRoundOffs * allowance)) {
                    return true;
                }
                if (slow && ++setbacks > (aim == Aim::AlongEnd ? 8 : 1)) {
                    return false;
                }
                previous = residual;
            }
            m_terms.solve(m_solver, m_rows, m_twists, allowance / 2);
            move();
        }
        measure();
        return false;
    }

    bool redundantEquationsHold() const {
        const double allowed = tolerance::solveMargin * tolerance::manyRoundOffs * m_impulses.roundOff +
                               m_terms.residual.noise() * m_terms.h;
        return std::ranges::all_of(m_joints.redundant(), [&](std::size_t i) {
            return std::abs(m_equations[i].error) <= allowed + std::abs(m_impulses.startEquations[i].error);
        });
    }

    bool isTorn() const {
        for (std::size_t i = 0; i < m_equations.size(); ++i) {
            const double off = m_joints.memberOf(i).grip == JointSet::Grip::Firm ? std::abs(m_equations[i].error)
                                                                                 : -m_equations[i].error;
            if (m_joints.memberOf(i).grip != JointSet::Grip::Idle &&
                !(off < tolerance::tornJoint * m_joints.shortestArm())) {
                return true;
            }
        }
        return false;
    }

    /// Whether the joints have taken back most of the way that their bodies went without them.
    bool undid(const Bodies& freeEnd) const {
        double moved = 0;
        double corrected = 0;
        for (const JointSet::Member& member : m_joints.members()) {
            for (const BodyRef body : {member.a, member.b}) {
                moved += length(freeEnd[body].position - m_terms.start.bodies[body].position);
                corrected += length(freeEnd[body].position - m_end.bodies[body].position);
            }
        }
        return corrected > moved / 2;
    }

private:
    void move() {
        for (std::size_t slot = 0; slot < m_end.bodies.size(); ++slot) {
            const Twist& change = m_twists[slot];
            BodyState& state = m_end.bodies.states[slot];
            state = {state.position + m_terms.h * change.linear, state.angle + m_terms.h * change.angular,
                     state.velocity + change.linear, state.spin + change.angular};
            if (!(std::abs(state.position.x) + std::abs(state.position.y) + std::abs(state.angle) < divergenceLimit)) {
                throw StepFailure{Outcome::Overflowed};
            }
        }
    }

    /// Finds how far each row has moved since the start, and sets its target to the rate that would put that right.
    void measure() {
        const Bodies& before = m_terms.start.bodies;
        Bodies& after = m_end.bodies;
        const double perTime = 1 / m_terms.h;
        // What was already off at the start is put right over a whole resolution, or a very short step would need a
        // huge speed.
        const double mended = std::min(1.0, m_terms.h / m_terms.island.resolution);
        m_joints.beginRows(after, m_twists, m_equations, m_endRows);
        std::size_t i = 0;
        for (; i < m_equations.size(); ++i) {
            const JointSet::Member& member = m_joints.memberOf(i);
            const double error = m_impulses.startEquations[i].error;
            const double left = member.grip == JointSet::Grip::Firm
                                    ? (1 - mended) * error
                                    : std::min(error, member.touches ? (1 - mended) * error : 0);
            m_impulses.accounts[i].distance = m_equations[i].error - error;
            m_rows[i].target = (left - m_equations[i].error) * perTime;
        }

        for (std::size_t slot = 0; slot < after.size(); ++slot) {
            m_twists.set(slot, after.states[slot].position - before.states[slot].position,
                         after.states[slot].angle - before.states[slot].angle);
        }
        for (const JointSet::DrivenJoint& driven : m_joints.motors()) {
            m_impulses.accounts[i].distance = m_twists.rate(m_rows[i]);
            m_rows[i].target = driven.motor.speed - m_impulses.accounts[i].distance * perTime;
            ++i;
        }

        if (!m_impulses.closed.empty()) {
            after.place();
        }
        for (const std::size_t index : m_impulses.closed) {
            const ContactPoint& point = m_terms.start.points[index];
            ContactGeometry& now = m_end.points[index].geometry;
            now = geometryAt(after.pose(point.a), after.pose(point.b), point.feature);
            const double gap = point.geometry.gap;
            const bool lasts = point.touches() && m_terms.island.regime->followsBends;
            const double slip = (lasts ? slipDistance(before, point, after, now) : m_twists.rate(m_rows[i + 1])) +
                                point.surfaceSpeed * m_terms.h;
            // An overlap only gets no worse here. Pushing it out would feed the held forces, and shake a stack.
            const double room = std::max(gap, 0.0) * (lasts ? mended : 1);
            m_impulses.accounts[i].distance = now.gap - gap;
            m_impulses.accounts[i + 1].distance = slip;
            m_rows[i++].target = -(room + now.gap - gap) * perTime;
            m_rows[i++].target = -slip * perTime;
        }
        for (; i < m_rows.size(); ++i) {
            m_impulses.accounts[i].distance = m_twists.rate(m_rows[i]);
            m_rows[i].target = -m_impulses.accounts[i].distance * perTime;
        }
    }

    /// Turns the joints' rows, and perhaps the contacts', to the directions that have just been measured.
    void aimAtEnd(Aim aim) {
        if (aim == Aim::AlongEnd) {
            m_joints.addMotorRows(m_end.bodies, m_twists, m_endRows, 0);
            for (const std::size_t index : m_impulses.closed) {
                addRows(m_end.points[index], 0, m_twists, m_endRows);
            }
        }
        for (std::size_t i = 0; i < m_endRows.size(); ++i) {
            if (aim == Aim::AlongStart && m_joints.memberOf(i).grip != JointSet::Grip::Firm) {
                continue;
            }
            m_rows[i].a = m_endRows[i].a;
            m_rows[i].b = m_endRows[i].b;
            m_rows[i].effectiveMass = m_endRows[i].effectiveMass;
        }
    }

    const StepTerms& m_terms;
    const JointSet& m_joints;
    ImpulseSolver& m_solver;
    StepImpulses& m_impulses;
    Rows& m_rows;
    Snapshot& m_end;
    Twists m_twists;
    std::vector<JointEquation> m_equations;
    Rows m_endRows;
};

double roundOffOfRows(const StepTerms& terms, const StepImpulses& impulses, const Bodies& bodies) {
    const JointSet& joints = terms.island.joints;
    double roundOff = joints.roundOff(bodies);
    for (const std::size_t index : impulses.closed) {
        const ContactPoint& point = terms.start.points[index];
        roundOff = std::max(roundOff, bodies.roundOff(point.a) + bodies.roundOff(point.b));
    }
    for (const JointSet::DrivenJoint& driven : joints.motors()) {
        const JointSet::Member& member = joints.members()[driven.member];
        const double angles = std::abs(bodies[member.a].angle) + std::abs(bodies[member.b].angle);
        roundOff = std::max(roundOff, std::numeric_limits<double>::epsilon() * angles);
    }
    return roundOff;
}

} // namespace

bool correctPositions(const StepTerms& terms, Aim aim, ImpulseSolver& solver, StepImpulses& impulses, Snapshot& end) {
    const JointSet& joints = terms.island.joints;
    for (std::size_t i = joints.equationCount(); i < joints.rowCount(); ++i) {
        impulses.first[i].limitTo(terms.firstShare * impulses.first[i].upper);
    }
    impulses.roundOff = roundOffOfRows(terms, impulses, end.bodies);
    const Bodies freeEnd = joints.redundant().empty() ? Bodies() : end.bodies;
    PositionStage stage(terms, solver, impulses, end);
    bool solved = stage.iterate(aim);

    if (solved && !stage.redundantEquationsHold()) {
        // They were redundant only for an instant. A linkage may be passing its straight position, or it may be unable
        // to leave it: a load on a chain that is pulled dead straight.
        end.bodies = freeEnd;
        for (const std::size_t i : joints.redundant()) {
            impulses.first[i].limitTo(INFINITY);
        }
        solved = stage.iterate(Aim::AlongEnd);
        if (!solved || stage.undid(freeEnd)) {
            throw StepFailure{Outcome::JointsLocked};
        }
    }
    if (!solved && aim == Aim::AlongEnd && stage.isTorn()) {
        throw StepFailure{Outcome::ConstraintsFailed};
    }
    return solved;
}

} // namespace impetus::physics
