// Extended position-based dynamics (Macklin, Müller and Chentanez, 2016; for rigid bodies, Müller and others, 2020).
//
// It never solves for a velocity. Each substep, of length s, lets the bodies fly and then puts them back:
//
//     v += s a,  x += s v      where they would get to with nothing to hold them
//     project                  each joint and contact moves them to where it allows
//     v = (x - x0) / s         the velocity is whatever got them there from x0
//
// ONE ROW. Each thing that must hold is a function C(x) of the positions, with the gradient J. Let it give way like a
// spring of stiffness 1 / alpha, where alpha is the compliance. Its force is then -J^T C / alpha, and a backward Euler
// step from the free position y is
//
//     M (x - y) = J^T lambda,    C(x) + alpha lambda / s^2 = 0,
//
// where lambda is s^2 times the force. Take a guess that meets the first equation, and change lambda by d. That moves
// the bodies by M^-1 J^T d, and so changes C by about w d, where w = J M^-1 J^T. The second equation then gives
//
//     d = -(C + alpha lambda / s^2) / (w + alpha / s^2).
//
// With no compliance that is the shortest way back to C = 0, where heavy bodies count as hard to move.
//
// MANY ROWS. They are visited in turn, as in the Gauss-Seidel method, and each is measured afresh where the last one
// left the bodies. Nothing is carried from step to step. The stretch that one iteration leaves is of the order of s^2,
// so a chain gains most from more substeps. A stack needs more iterations too, to settle its tilt.
//
// BOUNDS. A contact or a rope keeps lambda at 0 or more. Friction is a row whose C is how far the surfaces have slid in
// this substep, and its lambda stays within mu times the contact's. A motor's C is how far it is from having turned at
// its speed, and its lambda stays within s^2 times its torque.
//
// BOUNCES. A projection stops a body dead, so a bounce is added afterwards, as an impulse.
//
// Nothing drifts, as C itself is mended. But each projection cuts a corner, as backward Euler does, and so a swing
// loses energy.
#include "core/physics/simulation/engines/game_world.h"
#include "core/scene/methods/catalogue.h"

#include <algorithm>

namespace impetus::physics {
namespace {

/// Bodies this near, as a share of their size, get a row, since a projection may push one into the other.
constexpr double contactMargin = 0.1;

class Xpbd final : public Advance {
public:
    Xpbd(const Model& model, const StopToken& stop)
        : m_world(model, stop), m_compliance(model.lane().engine.compliance),
          m_substeps(static_cast<int>(model.lane().engine.substeps)), m_iterations(iterationsOf(model.lane())) {}

    void advance(State& state, double h, StepLog& log) override {
        s = h / m_substeps;
        for (int substep = 0; substep < m_substeps; ++substep) {
            m_world.begin(state, state.time + substep * s, s);
            m_world.accelerate(state);
            m_world.move();

            // Until the velocities are found, a row's `impulse` is its lambda.
            m_world.findRows(state, contactMargin, s * s);
            note(log, substep, 0);
            for (int iteration = 1; iteration <= m_iterations; ++iteration) {
                // Friction comes last, or it would fight the tilt that one corner's push gives and the next one's takes
                // back.
                for (const bool isFriction : {false, true}) {
                    for (std::size_t i = 0; i < m_world.rows.size(); ++i) {
                        if ((m_world.rows[i].normal >= 0) == isFriction) {
                            project(i);
                        }
                    }
                }
                note(log, substep, iteration);
            }

            findVelocities();
            bounce();
            m_world.finish(state, log);
        }
    }

private:
    /// J (x - x0): how far the bodies have gone along a row in this substep.
    double travelAlong(const Row& row) const {
        double travel = 0;
        for (const JacobianBlock* block : {&row.a, &row.b}) {
            if (static_cast<std::size_t>(block->body) < m_world.bodies.size()) {
                travel += moveOf(block->body).rate(*block);
            }
        }
        return travel;
    }

    Twist moveOf(std::size_t slot) const {
        const BodyState& now = m_world.bodies.states[slot];
        return {now.position - m_world.before(slot).position, now.angle - m_world.before(slot).angle};
    }

    /// alpha / s^2. Friction and motors do not give way.
    double softnessOf(std::size_t i) const { return m_world.meanings[i].hasPlace() ? m_compliance / (s * s) : 0; }

    /// -(C + alpha lambda / s^2), which is to become zero.
    double missOf(std::size_t i) {
        const Row& row = m_world.rows[i];
        const double error = m_world.meanings[i].hasPlace() ? m_world.measure(i) : travelAlong(row) - s * row.target;
        return -(error + softnessOf(i) * row.impulse);
    }

    double bounded(const Row& row, double sum) const {
        return std::min(std::max(sum, m_world.rows.lowerBound(row)), m_world.rows.upperBound(row));
    }

    /// The heart of it: the shift that would be right if no other row moved the bodies.
    void project(std::size_t i) {
        Row& row = m_world.rows[i];
        const double miss = missOf(i);
        const double wanted = row.impulse + miss * row.effectiveMass / (1 + softnessOf(i) * row.effectiveMass);
        const double lambda = bounded(row, wanted);
        m_world.shift(row, lambda - row.impulse);
        row.impulse = lambda;
    }

    void findVelocities() {
        for (std::size_t slot = 0; slot < m_world.bodies.size(); ++slot) {
            const Twist move = moveOf(slot);
            m_world.velocities.set(slot, move.linear / s, move.angular / s);
        }
        for (Row& row : m_world.rows) {
            row.impulse /= s;
        }
    }

    /// Each contact that has just been struck is given the rate at which it should part, and the friction that goes
    /// with that. A soft one bounces by itself.
    void bounce() {
        for (int iteration = 0; iteration < m_iterations && m_compliance == 0; ++iteration) {
            for (std::size_t i = 0; i < m_world.rows.size(); ++i) {
                Row& row = m_world.rows[i];
                const std::size_t contact = row.normal < 0 ? i : row.normal;
                if (m_world.meanings[contact].rebound > 0 && m_world.rows[contact].impulse > 0) {
                    const double target = i == contact ? m_world.meanings[i].rebound : row.target;
                    const double wanted = row.impulse + row.effectiveMass * (target - m_world.velocities.rate(row));
                    m_world.velocities.setImpulse(row, bounded(row, wanted));
                }
            }
        }
    }

    void note(StepLog& log, int substep, int iteration) {
        m_world.note(log, substep, iteration, s, [&](std::size_t i) { return missOf(i); });
    }

    GameWorld m_world;
    double m_compliance;
    int m_substeps;
    int m_iterations;
    double s = 0;
};

} // namespace

std::unique_ptr<Advance> makeXpbd(const Model& model, const StopToken& stop) {
    return std::make_unique<Xpbd>(model, stop);
}

} // namespace impetus::physics
