// Sequential impulses: the solver of Box2D, Bullet and most other games (Catto, 2005 and 2006).
//
// A step of length h is symplectic Euler, with a pause in the middle to mend the velocities:
//
//     v += h a        the scene's forces act
//     solve           each joint and contact gives its impulse
//     x += h v        the bodies move
//
// ONE ROW. Each thing that must hold is a function C(x) of the positions: a rod's stretch, or the gap between two
// surfaces. Its rate is linear in the velocities, C' = J v. For a contact with normal n, at the arms ra and rb,
//
//     J v = n . (vb + wb x rb - va - wa x ra).
//
// A joint or a normal force does no work on a motion that it allows, so it acts along J. An impulse p changes the
// velocities by M^-1 J^T p, and so changes the rate by J M^-1 J^T p. To bring the rate to a target, then,
//
//     p = m (target - J v),    where    m = 1 / (J M^-1 J^T)    is the row's effective mass.
//
// MANY ROWS. Mending one row spoils its neighbours, so they are visited in turn, again and again. That is the
// Gauss-Seidel method for J M^-1 J^T p = target - J v, with no matrix ever formed. A game stops after a fixed number of
// iterations, however far from solved it is. Each one carries a load through about one more body, and a light body
// passes on only the share of a heavy load that its mass allows, so tall or top-heavy stacks sag.
//
// BOUNDS. A contact may push and not pull, and friction is at most mu times that push. Both limits are on the sum of a
// row's impulses in this step, and not on each: a later iteration must be able to take back what an earlier one gave.
//
// WARM START. A stack at rest needs the same impulses in every step. Beginning from the last step's lets the
// iterations of all the steps add up.
//
// DRIFT. C' = 0 holds only at the start of the step, and a contact is found only once it overlaps. So C drifts from 0.
//   - Baumgarte's correction aims at the rate -beta C / h, which mends the share beta of C in each step. That speed is
//     real, so it puts in energy.
//   - Projection moves the bodies after the step by the same formula, with C for the rate, and gives them no speed.
// Either way a little overlap, the slop, is left alone, so that a resting contact is not lost and found by turns.
#include "core/physics/simulation/engines/game_world.h"
#include "core/scene/methods/catalogue.h"

#include <algorithm>

namespace impetus::physics {
namespace {

class SequentialImpulses final : public Advance {
public:
    SequentialImpulses(const Model& model, const StopToken& stop)
        : m_world(model, stop), m_settings(model.lane().engine), m_iterations(iterationsOf(model.lane())) {}

    void advance(State& state, double h, StepLog& log) override {
        m_world.begin(state, state.time, h);
        m_world.accelerate(state);

        m_world.findRows(state, 0, h);
        aim(h);
        if (m_settings.warmStart) {
            warmStart(h);
        }
        note(log, 0);
        for (int iteration = 1; iteration <= m_iterations; ++iteration) {
            for (Row& row : m_world.rows) {
                solve(row);
            }
            note(log, iteration);
        }

        m_world.move();
        if (m_settings.correction == EngineSettings::Correction::Projection) {
            project();
        }
        m_world.finish(state, log);
    }

private:
    /// The part of C that is to be mended: all of a joint's, and a contact's beyond the slop.
    double faultOf(const GameWorld::Meaning& meaning) const {
        const double allowed = meaning.kind == RowKind::Normal ? m_settings.slop : 0;
        return meaning.isOneSided() ? std::min(meaning.error + allowed, 0.0) : meaning.error;
    }

    /// Sets the rate that each row is to have. Friction and motors have theirs already.
    void aim(double h) {
        const double beta = m_settings.correction == EngineSettings::Correction::Baumgarte ? m_settings.baumgarte : 0;
        for (std::size_t i = 0; i < m_world.rows.size(); ++i) {
            if (const GameWorld::Meaning& meaning = m_world.meanings[i]; meaning.hasPlace()) {
                const double mending = -beta / h * faultOf(meaning);
                m_world.rows[i].target = meaning.isOneSided() ? std::max(mending, meaning.rebound) : mending;
            }
        }
    }

    void warmStart(double h) {
        for (std::size_t i = 0; i < m_world.rows.size(); ++i) {
            give(m_world.rows[i], h * m_world.meanings[i].force);
        }
    }

    /// The heart of it: the impulse that would be right if no other row changed.
    void solve(Row& row) { give(row, row.effectiveMass * (row.target - m_world.velocities.rate(row))); }

    /// Applies as much of an impulse as keeps the row's sum within its bounds.
    void give(Row& row, double wanted) {
        const double least = m_world.rows.lowerBound(row) - row.impulse;
        const double most = m_world.rows.upperBound(row) - row.impulse;
        const double impulse = std::min(std::max(wanted, least), most);
        m_world.velocities.apply(row, impulse);
        row.impulse += impulse;
    }

    /// The same iterations for the positions. Each shift turns the rows, so each is measured afresh.
    void project() {
        // The ledger needs the rows along which the impulses acted.
        const Rows solved = m_world.rows;
        m_world.bodies.place();
        for (int iteration = 0; iteration < m_iterations; ++iteration) {
            for (std::size_t i = 0; i < m_world.rows.size(); ++i) {
                if (m_world.meanings[i].hasPlace()) {
                    m_world.measure(i);
                    m_world.shift(m_world.rows[i], -m_world.rows[i].effectiveMass * faultOf(m_world.meanings[i]));
                }
            }
        }
        m_world.rows = solved;
    }

    void note(StepLog& log, int iteration) {
        m_world.note(log, 0, iteration, 1,
                     [&](std::size_t i) { return m_world.rows[i].target - m_world.velocities.rate(m_world.rows[i]); });
    }

    GameWorld m_world;
    EngineSettings m_settings;
    int m_iterations;
};

} // namespace

std::unique_ptr<Advance> makeSequentialImpulses(const Model& model, const StopToken& stop) {
    return std::make_unique<SequentialImpulses>(model, stop);
}

} // namespace impetus::physics
