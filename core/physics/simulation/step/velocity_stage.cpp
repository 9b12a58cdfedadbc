#include "core/physics/simulation/step/stages.h"

namespace impetus::physics {
namespace {

void traceImpulses(const StepTerms& terms, const StepImpulses& impulses, const Twists& velocities, Snapshot& end) {
    StepTrace& trace = *end.trace;
    std::erase_if(trace.impulses, [](const ImpulseTrace& impulse) { return !impulse.impact; });
    std::size_t i = terms.island.joints.rowCount();
    for (const std::size_t index : impulses.closed) {
        if (const ContactPoint& point = end.points[index];
            point.closed && (point.a.id == trace.body || point.b.id == trace.body)) {
            Row tangent = impulses.whole[i + 1];
            tangent.impulse += impulses.accounts[i + 1].held - impulses.accounts[i + 1].adjustable;
            trace.impulses.push_back(traceOf(end.bodies, point, impulses.whole[i], tangent, velocities));
        }
        i += 2;
    }
}

} // namespace

bool correctVelocities(const StepTerms& terms, ImpulseSolver& solver, StepImpulses& impulses, Snapshot& end) {
    const JointSet& joints = terms.island.joints;
    const FrictionLaw& friction = end.bodies.world().friction;
    const double lastShare = 1 - terms.firstShare;

    // The rest of each held impulse comes out, to go back in along the directions at the end of the step.
    Twists& twists = impulses.velocities;
    end.bodies.place();
    end.bodies.readVelocities(twists);
    for (std::size_t slot = 0; slot < end.bodies.size(); ++slot) {
        twists[slot].linear -= lastShare * impulses.kicks[slot].linear;
        twists[slot].angular -= lastShare * impulses.kicks[slot].angular;
    }
    Rows& rows = impulses.whole;
    std::vector<JointEquation> equations;
    joints.beginRows(end.bodies, twists, equations, rows);
    for (std::size_t i = 0; i < equations.size(); ++i) {
        if (const JointSet::Member& member = joints.memberOf(i);
            member.grip == JointSet::Grip::OneSided && impulses.first[i].impulse == 0 &&
            equations[i].error > tolerance::gap * member.law->span) {
            rows[i].limitTo(0);
        }
    }
    joints.addMotorRows(end.bodies, twists, rows, terms.h);
    for (std::size_t i = equations.size(); i < rows.size(); ++i) {
        const JointSet::DrivenJoint& driven = joints.motors()[i - equations.size()];
        rows[i].target = driven.motor.speed;
        if (driven.friction > 0 && !impulses.endLoads.empty()) {
            // Friction was held along the wire as it lay at the start, and what of that is now across it is no load.
            const std::size_t across = joints.members()[driven.member].firstEquation;
            const double turned = dot(impulses.first[i].a.linear, rows[across].a.linear);
            const double load = std::abs(impulses.endLoads[across] + turned * impulses.accounts[i].held / terms.h);
            rows[i].limitTo(std::lerp(rows[i].upper, driven.friction * load * terms.h, lastShare));
        }
    }
    for (const std::size_t index : impulses.closed) {
        ContactPoint& point = end.points[index];
        point.closed = (point.closed && (impulses.first[rows.size()].impulse > 0 || point.touches())) ||
                       (friction.isHeld && point.force.y != 0);
        addRows(point, point.closed ? friction.ofContact(point.material, point.sticking) : 0, twists, rows);
        rows[rows.size() - 2].upper = point.closed ? INFINITY : 0;
    }
    for (const std::size_t k : impulses.rolling) {
        const ContactPoint& point = end.points[impulses.closed[k]];
        addRollingRow(point, joints.rowCount() + 2 * k, twists, rows);
        if (!point.closed) {
            rows.back().friction = 0;
        }
    }

    // The bounds apply to the sum of both stages' impulses.
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (!rows[i].isIdle()) {
            rows[i].impulse = impulses.first[i].impulse + lastShare * impulses.accounts[i].adjustable;
            twists.apply(rows[i], lastShare * impulses.accounts[i].adjustable);
        } else if (i >= joints.rowCount()) {
            // A point that was opened keeps its bodies apart, but none of their speed.
            twists.apply(rows[i], -impulses.first[i].impulse);
        }
    }
    // Where friction jams, round-off may be out of reach. What is left is then judged against a step's worth of speed.
    const bool solved =
        terms.solve(solver, rows, twists, impulses.roundOff / terms.island.resolution / tolerance::solveMargin) ||
        residualOf(rows, twists) <=
            tolerance::jammedResidual * (scaleOf(rows, twists) + terms.island.pull * terms.island.resolution);
    end.bodies.writeVelocities(twists);

    std::size_t i = joints.rowCount();
    for (const std::size_t index : impulses.closed) {
        end.points[index].velocity = {twists.rate(rows[i]), twists.rate(rows[i + 1]) - rows[i + 1].target};
        i += 2;
    }
    for (const std::size_t k : impulses.rolling) {
        end.points[impulses.closed[k]].roll = twists.rate(rows[i++]);
    }
    if (end.trace) {
        traceImpulses(terms, impulses, twists, end);
    }
    return solved;
}

} // namespace impetus::physics
