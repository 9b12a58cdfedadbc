#include "core/physics/simulation/step/stages.h"

namespace impetus::physics {

Twists holdForces(const StepTerms& terms, StepImpulses& impulses) {
    const auto& [time, bodies, points, loads, ledger, memory, trace, switches] = terms.start;
    const JointSet& joints = terms.island.joints;
    const FrictionLaw& friction = bodies.world().friction;
    Rows& rows = impulses.first;
    bodies.weigh(impulses.kicks);
    joints.beginRows(bodies, impulses.kicks, impulses.startEquations, rows);
    joints.dropRedundant(rows);
    joints.addMotorRows(bodies, impulses.kicks, rows, terms.h);
    joints.readLoads(loads, terms.h, rows);
    impulses.closed.clear();
    impulses.rolling.clear();
    impulses.bounces.clear();
    impulses.endLoads.clear();
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (const ContactPoint& point = points[i]; point.closed) {
            if (point.rollRadius > 0) {
                impulses.rolling.push_back(impulses.closed.size());
            }
            impulses.closed.push_back(i);
            addRows(point, friction.ofContact(point.material, point.sticking), impulses.kicks, rows);
            rows[rows.size() - 2].impulse = terms.h * point.force.x;
            rows.back().impulse = terms.h * point.force.y;
        }
    }

    for (const std::size_t k : impulses.rolling) {
        const ContactPoint& point = points[impulses.closed[k]];
        addRollingRow(point, joints.rowCount() + 2 * k, impulses.kicks, rows);
        rows.back().impulse = terms.h * point.rollForce;
    }

    impulses.accounts.clear();
    for (const Row& row : rows) {
        const double held = terms.jointsInside && row.isEquality() ? 0 : row.impulse;
        // Unclamped friction is exactly this: a force that nothing corrects.
        const double adjustable = friction.isHeld && row.normal >= 0 && row.friction == 0 ? 0 : held;
        impulses.accounts.push_back({held, adjustable});
        if (adjustable != 0) {
            impulses.kicks.apply(row, adjustable);
        }
    }
    Twists all = impulses.kicks;
    if (friction.isHeld) {
        for (std::size_t i = 0; i < rows.size(); ++i) {
            all.apply(rows[i], impulses.accounts[i].held - impulses.accounts[i].adjustable);
        }
    }
    return all;
}

} // namespace impetus::physics
