#include "core/constraints/impact_law.h"

#include <algorithm>

namespace impetus {

bool ImpactLaw::isDue(const ContactPoint& point) const {
    return point.approaches() || (m_world.friction == FrictionModel::NoSlip && point.rests() && point.slips());
}

bool ImpactLaw::resolve(std::span<const int> bodies, JointSet& joints, std::span<ContactPoint> points, Ledger& ledger) {
    m_bodies = bodies;
    m_points = points;
    m_impulses.assign(points.size(), {});
    m_gaveUp = false;
    const auto anyDue = [&] { return std::ranges::any_of(points, [this](const auto& point) { return isDue(point); }); };
    if (!anyDue() && !jointsAreJolted(joints)) {
        return false;
    }
    // An impact passes from body to body, one round each, as in Newton's cradle.
    const long long lastWork = m_world.work + 10'000;
    const double firstApproach = fastestApproach();
    do {
        m_gaveUp = m_world.work > lastWork;
        // Rounds with e < 1 can go on for ever, ever weaker.
        strike(joints, m_gaveUp || fastestApproach() < 1e-7 * firstApproach, ledger);
    } while (!m_gaveUp && anyDue());
    return true;
}

double ImpactLaw::fastestApproach() const {
    double fastest = 0;
    for (const ContactPoint& point : m_points) {
        fastest = point.touches() ? std::max(fastest, -point.velocity.x) : fastest;
    }
    return fastest;
}

/// None if the load that the point bears would close it again within half a step.
double ImpactLaw::restitutionOf(const ContactPoint& point, double approach) const {
    const double yield = m_world.table.inverseMasses[point.a] + m_world.table.inverseMasses[point.b];
    const double e = point.material.restitution;
    return e * approach < point.force.x * yield * m_world.dt / 4 ? 0 : e;
}

/// A starting velocity or a flick can go against a joint.
bool ImpactLaw::jointsAreJolted(JointSet& joints) {
    if (joints.empty()) {
        return false;
    }
    m_solver.twists.readVelocities(m_bodies, m_world.bodies);
    joints.beginRows(m_solver.rows);
    return m_solver.error() > 1e-7 * m_solver.scale() + 1e3 * joints.roundOff() / m_world.dt;
}

void ImpactLaw::strike(JointSet& joints, bool inelastic, Ledger& ledger) {
    Rows& rows = m_solver.rows;
    const bool bounces = !inelastic && m_world.friction != FrictionModel::NoSlip;
    joints.beginRows(rows);
    m_taking.clear();
    const double approach = fastestApproach();
    for (std::size_t i = 0; i < m_points.size(); ++i) {
        const ContactPoint& point = m_points[i];
        // A contact that cannot bounce has no reason to wait for its round.
        if (isDue(point) || (point.touches() && (!bounces || restitutionOf(point, approach) == 0))) {
            m_taking.push_back(i);
            addRows(point, 0, m_solver.twists, rows);
        }
    }
    m_owed.assign(m_taking.size(), 0);
    Losses lost = solvePhase(0);

    for (std::size_t k = 0; k < m_taking.size(); ++k) {
        const ContactPoint& point = m_points[m_taking[k]];
        m_owed[k] = bounces ? restitutionOf(point, approach) * rows.normal(k).impulse : 0;
        if (traces != nullptr && rows.normal(k).impulse + std::abs(rows.tangent(k).impulse) > 0) {
            traces->push_back(traceOf(m_world, point, rows.normal(k), rows.tangent(k), m_solver.twists));
            traces->back().impact = true;
        }
    }
    const auto accept = [&] {
        m_solver.twists.writeVelocities(m_bodies, m_world.bodies);
        for (std::size_t k = 0; k < m_taking.size(); ++k) {
            m_impulses[m_taking[k]] += {rows.normal(k).impulse, rows.tangent(k).impulse};
        }
        for (ContactPoint& point : m_points) {
            point.velocity = velocityAt(m_world, point);
        }
    };
    accept();
    if (std::ranges::any_of(m_owed, [](double owed) { return owed > 0; })) {
        const Losses more = reboundWithoutGain(lost.total);
        lost = {lost.friction + more.friction, lost.total + more.total};
        accept();
    }
    enterLosses(lost, ledger);
}

/// Gives back what is owed, or as large a share of it as creates no energy.
Losses ImpactLaw::reboundWithoutGain(double allowedGain) {
    const auto gains = [&](const Losses& losses) { return -losses.total > allowedGain * (1 + 1e-13); };
    if (const Losses whole = solvePhase(1); !gains(whole)) {
        return whole;
    }
    double low = 0;
    double high = 1;
    for (int halving = 0; halving < 44; ++halving) {
        const double middle = (low + high) / 2;
        (gains(solvePhase(middle)) ? high : low) = middle;
    }
    return solvePhase(low);
}

/// Solves one phase from the world's velocities, in which each point pushes with at least a share of what it owes.
Losses ImpactLaw::solvePhase(double rebound) {
    Rows& rows = m_solver.rows;
    Twists& twists = m_solver.twists;
    twists.readVelocities(m_bodies, m_world.bodies);
    m_ratesBefore.clear();
    for (Row& row : rows) {
        row.impulse = 0;
        m_ratesBefore.push_back(twists.rate(row));
    }
    const auto setFriction = [&](std::size_t k, bool sticking) {
        ContactPoint& point = m_points[m_taking[k]];
        point.sticking = sticking;
        Row& tangent = rows.tangent(k);
        tangent.friction = frictionOf(m_world, point);
        const bool cancelsAllSlip = m_world.friction == FrictionModel::NoSlip && isDue(point);
        tangent.limit = cancelsAllSlip ? INFINITY : tangent.friction * rebound * m_owed[k];
    };
    for (std::size_t k = 0; k < m_taking.size(); ++k) {
        setFriction(k, !m_points[m_taking[k]].slips());
        twists.apply(rows.normal(k), rebound * m_owed[k]);
    }
    for (bool again = true; again;) {
        m_solver.solve();
        again = false;
        for (std::size_t k = 0; k < m_taking.size(); ++k) {
            const ContactPoint& point = m_points[m_taking[k]];
            if (point.sticking && point.material.staticFriction > point.material.kineticFriction &&
                std::abs(twists.rate(rows.tangent(k))) > point.speedTolerance) {
                setFriction(k, false);
                again = true;
            }
        }
    }
    for (std::size_t k = 0; k < m_taking.size(); ++k) {
        rows.normal(k).impulse += rebound * m_owed[k];
    }

    // The work of an impulse is the impulse times the mean of the rates before and after.
    Losses losses;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const double loss = -rows[i].impulse * (m_ratesBefore[i] + twists.rate(rows[i])) / 2;
        losses.total += loss;
        losses.friction += rows.isTangent(i) ? loss : 0;
    }
    return losses;
}

} // namespace impetus
