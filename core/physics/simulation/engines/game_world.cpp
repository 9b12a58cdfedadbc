#include "core/physics/simulation/engines/game_world.h"

#include "core/physics/constraints/near_pairs.h"

#include <algorithm>

namespace impetus::physics {

GameWorld::GameWorld(const Model& model, StopToken stop)
    : bodies(model.world(), model.bodies().moving, [&](int id) { return model.bodies().starts[id]; }), m_model(model),
      m_stop(std::move(stop)), m_forces(model.bodies()) {
    for (int id = 0; id < std::ssize(model.joints()); ++id) {
        if (!model.scene().joints[model.joints()[id]->source].isCut) {
            m_jointIds.push_back(id);
        }
    }
}

void GameWorld::begin(const State& state, double time, double h) {
    m_time = time;
    m_h = h;
    std::ranges::transform(bodies.ids(), bodies.states.begin(), [&](int id) { return state.bodies[id]; });
    m_before = bodies.states;
    bodies.readVelocities(velocities);
    m_velocitiesBefore = velocities;
}

void GameWorld::accelerate(State& state) {
    m_forces.select(bodies.ids(), m_model.activeForces(state.controls));
    const std::size_t n = m_forces.coordinates();
    m_packed.assign(3 * n, 0);
    double* x = m_packed.data();
    double* v = x + n;
    double* force = v + n;
    m_forces.pack(state.bodies, x, v);
    const Loads loads = m_forces.addLoads(m_time, x, v, force);
    if (m_model.hasFormulaForces() && !std::isfinite(loads.dissipated + loads.supplied)) {
        throw StepFailure{Outcome::ForceNotFinite, m_forces.brokenForce(m_forces.motion(m_time, x, v))};
    }
    ++state.effort.evaluations;
    state.ledger.dragLoss += m_h * loads.dissipated;
    state.ledger.workIn += m_h * loads.supplied;

    double squared = 0;
    for (std::size_t slot = 0; slot < bodies.size(); ++slot) {
        const auto [linear, angular] = m_forces.places()[bodies.ids()[slot]];
        Twist& twist = velocities[slot];
        const Vec2 acceleration = twist.inverseMass * Vec2{force[linear], force[linear + 1]};
        twist.linear += m_h * acceleration;
        twist.angular += angular < 0 ? 0 : m_h * twist.inverseInertia * force[angular];
        squared = std::max(squared, dot(acceleration, acceleration));
    }
    m_pull = std::sqrt(squared);
}

void GameWorld::move() {
    for (std::size_t slot = 0; slot < bodies.size(); ++slot) {
        bodies.states[slot].position += m_h * velocities[slot].linear;
        bodies.states[slot].angle += m_h * velocities[slot].angular;
    }
}

void GameWorld::findRows(const State& state, double margin, double bounding) {
    bodies.place();
    meanings.clear();
    addJointRows(state, bounding, margin > 0);
    if (m_model.canCollide()) {
        addContactRows(state, margin);
    }
}

void GameWorld::addJointRows(const State& state, double bounding, bool takesSlack) {
    m_joints = JointSet(bodies, m_jointIds, state.controls.motors, state.joints);
    m_joints.beginRows(bodies, velocities, m_equations, rows);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const JointSet::Member& member = m_joints.memberOf(i);
        Meaning& meaning = meanings.emplace_back(Meaning{
            member.isLimit() ? RowKind::Limit : RowKind::Joint, static_cast<int>(&member - m_joints.members().data()),
            m_equations[i].error, 0, state.joints[member.id].multipliers[i - member.firstEquation]});
        if (member.isLimit() && (takesSlack || meaning.error <= tolerance::gap * member.law->span)) {
            rows[i].upper = INFINITY;
            meaning.rebound = reboundOf(rows[i], member.law->restitution);
        }
    }
    m_joints.addMotorRows(bodies, velocities, rows, bounding);
    for (const JointSet::DrivenJoint& driven : m_joints.motors()) {
        rows[meanings.size()].target = driven.motor.speed;
        meanings.push_back({RowKind::Motor, static_cast<int>(driven.member), 0, 0,
                            state.joints[m_joints.members()[driven.member].id].drive});
    }
}

void GameWorld::addContactRows(const State& state, double margin) {
    findPoints(bodies, nearPairs(bodies, boxesAround(bodies, margin + tolerance::nearGaps * tolerance::gap)),
               state.contacts, {m_h, tolerance::crowdSlop}, m_points);
    // Each row must wait for the last that moved its bodies. So in a heap the two halves take turns, and the processor
    // works on both at once.
    constexpr int fewPoints = 100;
    const int count = static_cast<int>(m_points.size());
    for (int turn = 0; turn < count; ++turn) {
        const int i = count <= fewPoints ? turn : turn / 2 + turn % 2 * ((count + 1) / 2);
        ContactPoint& point = m_points[i];
        point.closed = point.geometry.gap <= point.gapTolerance + 2 * margin * point.size;
        if (!point.closed) {
            continue;
        }
        // A face holds for as long as either end does: a few iterations always leave some slip at the other.
        const auto holds = [&](int j) {
            return j >= 0 && j < std::ssize(m_points) && m_points[j].pair() == point.pair() &&
                   (m_points[j].sticking || !m_points[j].slips());
        };
        const std::size_t normal = rows.size();
        addRows(point,
                holds(i) || holds(i - 1) || holds(i + 1) ? point.material.staticFriction
                                                         : point.material.kineticFriction,
                velocities, rows);
        meanings.push_back({RowKind::Normal, i, point.geometry.gap, reboundOf(rows[normal], point.material.restitution),
                            point.force.x});
        meanings.push_back({RowKind::Friction, i, 0, 0, point.force.y});
        if (point.rollRadius > 0) {
            addRollingRow(point, normal, velocities, rows);
            meanings.push_back({RowKind::Rolling, i, 0, 0, point.rollForce});
        }
    }
}

/// What two steps' fall would give is rest, or nothing would ever lie still.
double GameWorld::reboundOf(const Row& row, double restitution) const {
    const double approach = restitution > 0 ? -m_velocitiesBefore.rate(row) : 0;
    return approach > 2 * m_h * m_pull ? restitution * approach : 0;
}

double GameWorld::measure(std::size_t row) {
    Meaning& meaning = meanings[row];
    Row& own = rows[row];
    if (meaning.kind == RowKind::Normal) {
        ContactPoint& point = m_points[meaning.owner];
        point.geometry = geometryAt(bodies.pose(point.a), bodies.pose(point.b), point.feature);
        const Row fresh = normalRowOf(point);
        std::tie(own.a, own.b, meaning.error) = std::tie(fresh.a, fresh.b, point.geometry.gap);
    } else {
        const JointSet::Member& member = m_joints.members()[meaning.owner];
        m_equations.clear();
        member.law->addEquations(member.endsIn(bodies), m_equations);
        const JointEquation& fresh = m_equations[row - member.firstEquation];
        own.a = {member.a.slot, fresh.a.linear, fresh.a.angular};
        own.b = {member.b.slot, fresh.b.linear, fresh.b.angular};
        meaning.error = fresh.error;
    }
    velocities.weigh(own);
    return meaning.error;
}

void GameWorld::shift(const Row& row, double amount) {
    for (const JacobianBlock* block : {&row.a, &row.b}) {
        if (const Twist& twist = velocities[block->body]; twist.inverseMass > 0 && amount != 0) {
            bodies.states[block->body].position += amount * twist.inverseMass * block->linear;
            bodies.states[block->body].angle += amount * twist.inverseInertia * block->angular;
            bodies.place(block->body);
        }
    }
}

} // namespace impetus::physics
