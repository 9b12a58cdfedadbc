#include "core/constraints/support.h"

#include "core/constraints/contact_motion.h"

#include <algorithm>

// Accelerations obey the same rule as velocities, so the impulse solver finds them: everything is multiplied by dt.
namespace impetus {
namespace {

/// A share of the forces at work that is only round-off.
constexpr double negligibleShare = 1e-10;

} // namespace

void Support::solve(std::span<const int> bodies, const Twists& accelerations, JointSet& joints,
                    std::span<ContactPoint> points, std::vector<JointLoad>& loads, int sweeps, double urgency) {
    m_bodies = bodies;
    m_accelerations = &accelerations;
    m_joints = &joints;
    m_points = points;
    m_loads = loads;
    m_solver.sweeps = sweeps;

    solveWithUrgency(urgency);
    // If friction jams (Painleve's paradox) or a motor is very strong, the slip can end that soon. Then a step will do.
    if (isJammed()) {
        solveWithUrgency(1);
    }
    joints.writeLoads(m_solver.rows, m_world.dt, loads);
    writePoints();
}

void Support::solveWithUrgency(double urgency) {
    const double dt = m_world.dt;
    Rows& rows = m_solver.rows;
    const std::vector<JointEquation>& equations = m_joints->beginRows(rows);
    for (std::size_t i = 0; i < equations.size(); ++i) {
        rows[i].target = -dt * equations[i].bias;
    }
    m_joints->addMotorRows(rows, dt);
    for (std::size_t i = equations.size(); i < rows.size(); ++i) {
        const double spin = m_world.bodies[rows[i].a].spin - m_world.bodies[rows[i].b].spin;
        const double speed = m_joints->motors()[i - equations.size()].motor.speed;
        rows[i].target = std::abs(speed - spin) > 1e-12 * std::abs(speed) ? urgency * (speed - spin) : 0;
    }
    m_joints->readLoads(m_loads, dt, rows);

    m_resting.clear();
    for (ContactPoint& point : m_points) {
        point.sticking = !point.slips();
        if (point.rests()) {
            const std::size_t k = m_resting.size();
            m_resting.push_back(&point);
            // Unclamped friction follows from the normal force afterwards, and no-slip ends a slip with an impulse.
            const bool solvesFriction = m_world.friction == FrictionModel::Coulomb ||
                                        (m_world.friction == FrictionModel::NoSlip && point.sticking);
            addRows(point, solvesFriction ? frictionOf(m_world, point) : 0, m_solver.twists, rows);
            const Vec2 bias = dt * biasOf(m_world, point);
            rows.normal(k).target = -bias.x;
            rows.tangent(k).target = -bias.y - (point.sticking ? 0 : urgency * point.velocity.y);
            rows.normal(k).impulse = dt * point.force.x;
            rows.tangent(k).impulse = dt * point.force.y;
        }
    }

    for (const int body : m_bodies) {
        m_solver.twists.set(body, dt * (*m_accelerations)[body].linear, dt * (*m_accelerations)[body].angular);
    }
    m_solver.applyStartingImpulses();
    do {
        m_solver.solve(m_solver.sweeps > 0 ? negligibleShare * m_solver.scale() : 0);
    } while (letGoOfSlipping() && m_solver.sweeps == 0);
}

/// Contacts that static friction cannot hold are left with kinetic friction. Returns whether that changed anything.
bool Support::letGoOfSlipping() {
    const double negligible = negligibleShare * m_solver.scale();
    bool changed = false;
    for (std::size_t k = 0; k < m_resting.size(); ++k) {
        ContactPoint& point = *m_resting[k];
        Row& tangent = m_solver.rows.tangent(k);
        const bool atLimit = std::abs(tangent.impulse) >= 0.999 * tangent.friction * m_solver.rows.normal(k).impulse;
        if (point.sticking && atLimit && std::abs(m_solver.twists.rate(tangent) - tangent.target) > negligible) {
            point.sticking = false;
            const double kinetic = std::min(tangent.friction, frictionOf(m_world, point));
            changed = changed || kinetic < tangent.friction;
            tangent.friction = kinetic;
        }
    }
    return changed;
}

/// Whether the forces found would bring far more energy into play within one step than there is.
bool Support::isJammed() const {
    const BodyTable& table = m_world.table;
    const auto energyOf = [&](int body, const Twist& twist, double time) {
        return table.kineticEnergy(body, {.velocity = time * twist.linear, .spin = time * twist.angular});
    };
    double found = 0;
    double atHand = 0;
    for (const int body : m_bodies) {
        found += energyOf(body, m_solver.twists[body], 1);
        atHand +=
            table.kineticEnergy(body, m_world.bodies[body]) + energyOf(body, (*m_accelerations)[body], m_world.dt);
    }
    return found > 16 * atHand;
}

void Support::writePoints() {
    Rows& rows = m_solver.rows;
    const double dt = m_world.dt;
    const double negligible = negligibleShare * m_solver.scale();
    for (std::size_t k = 0; k < m_resting.size(); ++k) {
        ContactPoint& point = *m_resting[k];
        const Row& normal = rows.normal(k);
        const bool loaded = normal.impulse > negligible * normal.mass;
        point.force = loaded ? Vec2{normal.impulse, rows.tangent(k).impulse} / dt : Vec2{};
        point.sticking = point.sticking && rows.tangent(k).friction > 0;
        point.closed = true;
        if (m_world.friction == FrictionModel::Unclamped && point.slips()) {
            point.force.y = -std::copysign(point.material.kineticFriction * point.force.x, point.velocity.y);
        }
    }
    for (ContactPoint& point : m_points) {
        if (point.rests()) {
            continue;
        }
        point.force = {};
        point.closed = false;
        if (point.touches() && point.velocity.x > 0) {
            // A hop that would be over within half a step counts as rest. That ends the endless run of ever smaller
            // bounces, with no threshold speed.
            const Row row{point.a, point.b, point.touch.normal, cross(point.touch.armA, point.touch.normal),
                          cross(point.touch.armB, point.touch.normal)};
            const double fallInOneStep = -m_solver.twists.rate(row) - dt * biasOf(m_world, point).x;
            point.closed = point.velocity.x < fallInOneStep / 4;
        }
    }
}

} // namespace impetus
