#include "core/physics/constraints/contact_forces.h"

// Accelerations obey the same rule as velocities, so the impulse solver finds them: all is multiplied by the
// resolution.
namespace impetus::physics {

void ContactForceSolver::solve(const Problem& problem, std::span<ContactPoint> points, std::vector<JointLoad>& loads) {
    m_limits = problem.joints.limitsAt(problem.bodies, problem.resolution);
    const auto isShared = [](const ContactPoint& point) { return point.isIndeterminate && !point.isMean; };
    // Loads that were shared out, and still balance, are as they should be.
    const bool isSettled = solveRows(problem, points, loads) && std::ranges::any_of(points, isShared);
    // If friction jams (Painleve's paradox) or a motor is very strong, the slip can end that soon. Then a step will do.
    if (isJammed(problem)) {
        solveRows({problem.bodies, problem.joints, problem.accelerations, problem.resolution, 1}, points, loads);
    }
    m_selfStress.clear();
    if (!isSettled && mayBeIndeterminate(problem)) {
        shareLoads(problem);
    }
    const std::vector<JointLoad> before = isSettled ? loads : std::vector<JointLoad>();
    problem.joints.writeLoads(problem.bodies, m_rows, problem.resolution, loads);
    for (std::size_t i = 0; i < before.size(); ++i) {
        loads[i].isIndeterminate = before[i].isIndeterminate;
    }
    if (!isSettled) {
        markIndeterminate(problem, points, loads);
    }
    writeLimits(problem, loads);
    writePoints(problem, points);
}

bool ContactForceSolver::solveRows(const Problem& problem, std::span<ContactPoint> points,
                                   std::span<const JointLoad> loads) {
    const auto& [bodies, joints, accelerations, dt, decayFactor] = problem;
    const FrictionLaw& friction = bodies.world().friction;
    bodies.readVelocities(m_twists);
    joints.beginRows(bodies, m_twists, m_equations, m_rows);
    joints.dropRedundant(m_rows);
    for (const Limit& limit : m_limits) {
        limit.engage(m_rows, limit.rests());
    }
    for (std::size_t i = 0; i < m_equations.size(); ++i) {
        m_rows[i].target = -dt * m_equations[i].bias;
    }
    joints.addMotorRows(bodies, m_twists, m_rows, dt);
    for (std::size_t i = m_equations.size(); i < m_rows.size(); ++i) {
        const double speed = joints.motors()[i - m_equations.size()].motor.speed;
        const double lack = speed - m_twists.rate(m_rows[i]);
        m_rows[i].target = std::abs(lack) > tolerance::roundingOfSolve * std::abs(speed) ? decayFactor * lack : 0;
    }
    joints.readLoads(loads, dt, m_rows);

    m_resting.clear();
    m_firstContactRow = m_rows.size();
    for (ContactPoint& point : points) {
        point.sticking = !point.slips();
        if (point.rests()) {
            m_resting.push_back(&point);
            const bool solvesFriction = point.sticking || friction.endsSlipInTime();
            addRows(point, solvesFriction ? friction.ofContact(point.material, point.sticking) : 0, m_twists, m_rows);
            const Vec2 bias = dt * biasOf(bodies, point);
            Row& normal = normalOf(m_resting.size() - 1);
            Row& tangent = tangentOf(m_resting.size() - 1);
            normal.target = -bias.x;
            tangent.target = -bias.y - (point.sticking ? 0 : decayFactor * point.velocity.y);
            normal.impulse = dt * point.force.x;
            tangent.impulse = dt * point.force.y;
        }
    }

    for (std::size_t k = 0; k < m_resting.size(); ++k) {
        if (const ContactPoint& point = *m_resting[k]; point.rollRadius > 0) {
            addRollingRow(point, m_firstContactRow + 2 * k, m_twists, m_rows);
            m_rows.back().target = point.rolls() ? -decayFactor * point.roll : 0;
            m_rows.back().impulse = dt * point.rollForce;
        }
    }

    for (std::size_t body = 0; body < bodies.size(); ++body) {
        m_twists.set(body, dt * accelerations[body].linear, dt * accelerations[body].angular);
    }
    for (const Row& row : m_rows) {
        m_twists.apply(row, row.impulse);
    }
    const bool wasSolved = residualOf(m_rows, m_twists) <= tolerance::balanced * scaleOf(m_rows, m_twists);
    // Solving again would only stir the round-off, and a step at rest would never repeat.
    if (!wasSolved) {
        m_solver.solveExactly(m_rows, m_twists);
    }
    // These forces are only the step's warm start, so one that falls short does no harm.
    while (letGoOfSlipping(friction)) {
        m_solver.solveExactly(m_rows, m_twists);
    }
    for (int round = 0; round < tolerance::frictionRounds && joints.limitFriction(m_rows, m_equations.size(), m_twists);
         ++round) {
        m_solver.solveExactly(m_rows, m_twists);
    }
    return wasSolved;
}

/// Contacts that static friction cannot hold are left with kinetic friction. Returns whether that changed anything.
bool ContactForceSolver::letGoOfSlipping(const FrictionLaw& friction) {
    const double negligible = tolerance::force * scaleOf(m_rows, m_twists);
    bool changed = false;
    for (std::size_t k = 0; k < m_resting.size(); ++k) {
        ContactPoint& point = *m_resting[k];
        Row& tangent = tangentOf(k);
        const bool atLimit = std::abs(tangent.impulse) >= tolerance::atBound * m_rows.upperBound(tangent);
        if (point.sticking && atLimit && std::abs(m_twists.rate(tangent) - tangent.target) > negligible) {
            point.sticking = false;
            const double kinetic = std::min(tangent.friction, friction.ofContact(point.material, false));
            changed = changed || kinetic < tangent.friction;
            tangent.friction = kinetic;
        }
    }
    return changed;
}

/// Statics settles every force unless the supports close a loop. The two ends of a flat contact are one support.
bool ContactForceSolver::mayBeIndeterminate(const Problem& problem) const {
    if (!problem.joints.redundant().empty()) {
        return true;
    }
    if (m_resting.empty() && m_limits.empty()) {
        return false;
    }
    DisjointSets linked(m_twists.size());
    for (const JointSet::Member& member : problem.joints.members()) {
        if (!m_rows[member.firstEquation].isIdle() && !linked.join(member.a.slot, member.b.slot)) {
            return true;
        }
    }
    for (std::size_t k = 0; k < m_resting.size(); ++k) {
        const ContactPoint& point = *m_resting[k];
        if (!(k > 0 && point.isFlatWith(*m_resting[k - 1])) && !linked.join(point.a.slot, point.b.slot)) {
            return true;
        }
    }
    return false;
}

void ContactForceSolver::shareLoads(const Problem& problem) {
    // Sliding friction follows the loads, so the motion changes with them, and they with the motion.
    constexpr int mostRounds = 3;
    const auto limitRedundant = [&](bool isFree) {
        for (const std::size_t i : problem.joints.redundant()) {
            m_rows[i].lower = isFree ? -INFINITY : m_rows[i].impulse;
            m_rows[i].upper = isFree ? INFINITY : m_rows[i].impulse;
        }
    };
    double arm = problem.joints.empty() ? 0 : problem.joints.shortestArm();
    for (const int body : problem.bodies.ids()) {
        arm = std::max(arm, problem.bodies.world().colliders[body].outerRadius);
    }
    for (int round = 0; round < mostRounds; ++round) {
        limitRedundant(true);
        m_selfStress = m_sharing.findSelfStress(m_rows, m_twists, arm);
        // The two ends of a flat contact may strain against each other, but only their sum is a force on a body.
        for (std::size_t k = 1; k < m_resting.size(); ++k) {
            if (const std::size_t row = m_firstContactRow + 2 * k + 1; m_resting[k]->isFlatWith(*m_resting[k - 1])) {
                m_selfStress[row] += std::exchange(m_selfStress[row - 2], 0);
            }
        }
        if (std::ranges::none_of(m_selfStress, [](double load) { return std::abs(load) > tolerance::selfStress; })) {
            return;
        }
        const Rows rows = m_rows;
        const Twists twists = m_twists;
        m_sharing.share(m_rows, m_twists);
        limitRedundant(false);
        const double residual = residualOf(m_rows, m_twists);
        if (!m_solver.solveExactly(m_rows, m_twists)) {
            m_rows = rows;
            m_twists = twists;
            return;
        }
        if (residual <= tolerance::manyRoundOffs * tolerance::force * scaleOf(m_rows, m_twists)) {
            return;
        }
    }
}

void ContactForceSolver::markIndeterminate(const Problem& problem, std::span<ContactPoint> points,
                                           std::span<JointLoad> loads) const {
    for (ContactPoint& point : points) {
        point.isIndeterminate = point.isMean = false;
    }
    for (std::size_t i = 0; i < m_selfStress.size(); ++i) {
        if (std::abs(m_selfStress[i]) <= tolerance::selfStress) {
            continue;
        }
        if (i < m_equations.size()) {
            loads[&problem.joints.memberOf(i) - problem.joints.members().data()].isIndeterminate = true;
        } else if (i < m_firstContactRow) {
            loads[problem.joints.motors()[i - m_equations.size()].member].isIndeterminate = true;
        } else {
            const std::size_t normal = m_rows[i].normal < 0 ? i : m_rows[i].normal;
            m_resting[(normal - m_firstContactRow) / 2]->isIndeterminate = true;
        }
    }
}

/// Whether the forces found would bring far more energy into play within one step than there is.
bool ContactForceSolver::isJammed(const Problem& problem) const {
    const Bodies& bodies = problem.bodies;
    const auto energyOf = [&](const Twists& twists, double time) {
        double sum = 0;
        for (std::size_t slot = 0; slot < bodies.size(); ++slot) {
            sum += bodies.world().table.kineticEnergy(
                bodies.ids()[slot], {.velocity = time * twists[slot].linear, .spin = time * twists[slot].angular});
        }
        return sum;
    };
    return energyOf(m_twists, 1) >
           tolerance::jammedEnergy * (bodies.kineticEnergy() + energyOf(problem.accelerations, problem.resolution));
}

void ContactForceSolver::writePoints(const Problem& problem, std::span<ContactPoint> points) {
    const double dt = problem.resolution;
    const double negligible = tolerance::force * scaleOf(m_rows, m_twists);
    std::size_t rolling = m_firstContactRow + 2 * m_resting.size();
    for (std::size_t k = 0; k < m_resting.size(); ++k) {
        ContactPoint& point = *m_resting[k];
        const bool loaded = normalOf(k).impulse > negligible * normalOf(k).effectiveMass;
        point.force = loaded ? Vec2{normalOf(k).impulse, tangentOf(k).impulse} / dt : Vec2{};
        point.rollForce = point.rollRadius > 0 ? m_rows[rolling++].impulse / dt : 0;
        point.sticking = point.sticking && tangentOf(k).friction > 0;
        point.closed = true;
        if (problem.bodies.world().friction.isHeld) {
            point.force.y = heldFrictionOf(point);
        }
    }
    for (ContactPoint& point : points) {
        if (!point.rests()) {
            const double pull = -m_twists.rate(normalRowOf(point)) / dt - biasOf(problem.bodies, point).x;
            point.force = {};
            point.rollForce = 0;
            point.closed = point.touches() && point.velocity.x > 0 && hopIsRest(point.velocity.x, pull, dt);
        }
    }
}

void ContactForceSolver::writeLimits(const Problem& problem, std::span<JointLoad> loads) const {
    const double dt = problem.resolution;
    const double negligible = m_limits.empty() ? 0 : tolerance::force * scaleOf(m_rows, m_twists);
    for (const Limit& limit : m_limits) {
        double pull = 0;
        for (const Row& row : std::span(m_rows).subspan(limit.firstEquation, limit.count)) {
            pull += (row.target - m_twists.rate(row)) / dt;
        }
        for (std::size_t k = 0; k < limit.count; ++k) {
            const Row& row = m_rows[limit.firstEquation + k];
            JointLoad& load = loads[limit.firstMember + k];
            if (!(row.impulse > negligible * row.effectiveMass)) {
                load.multipliers[0] = 0;
            }
            load.closed = limit.rests() || (limit.touches() && !limit.grips() && hopIsRest(limit.parting, pull, dt));
        }
    }
}

} // namespace impetus::physics
