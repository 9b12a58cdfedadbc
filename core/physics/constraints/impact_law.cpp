#include "core/physics/constraints/impact_law.h"

#include <utility>

// An impact is too brief to move anything, and only changes velocities. With u = J v the rates of the rows and p their
// impulses, M dv = J^T p gives
//     u' = u + K p,    K = J M^-1 J^T.
// Compression finds the p that ends every approach: on a normal row p >= 0, u' >= 0 and p u' = 0, and friction stays
// within mu p. Restitution is a second such solve, in which each normal pushes with at least e times its first impulse.
// For one smooth contact these are p = -u / K and then e p, so u' = u + (1 + e) K p = -e u, which is Newton's law.
//
// A phase changes the energy by p (u + u') / 2, so that contact loses (1 - e^2) u^2 / 2K. Where friction or unequal e
// couple the rows the sum can be a gain, and the rebound is then cut until it is none.
namespace impetus::physics {
namespace {

/// Whether a point must have an impulse before the bodies can move on.
bool isDue(const FrictionLaw& friction, const ContactPoint& point) {
    return point.approaches() || (friction.grips && point.rests() && point.slips());
}

/// Welds the sticky pairs that are being struck, and returns the point of each.
std::vector<ContactPoint*> stick(const Bodies& bodies, JointSet& joints, std::span<ContactPoint> points) {
    std::vector<ContactPoint*> struck;
    for (ContactPoint& point : points) {
        if (point.sticky && point.approaches() && joints.wouldStick(bodies.world(), point.pair())) {
            joints.addBond(bodies, {point.a.id, point.b.id, bodies[point.a], bodies[point.b]});
            struck.push_back(&point);
        }
    }
    for (ContactPoint& point : points) {
        if (!struck.empty() && joints.isBonded(point.pair())) {
            point.geometry.gap = INFINITY;
        }
    }
    return struck;
}

ImpulseTrace traceOfWeld(const Bodies& bodies, std::span<const BodyState> before, const ContactPoint& point,
                         Vec2 applied) {
    const auto earlier = [&](BodyRef body) {
        return body.slot < std::ssize(before) ? before[body.slot] : bodies[body];
    };
    return {.a = point.a.id,
            .b = point.b.id,
            .point = bodies[point.a].position + point.geometry.armA,
            .normal = point.geometry.normal,
            .arms = {point.geometry.armA, point.geometry.armB},
            .applied = applied,
            .impact = {{.welds = true,
                        .before = {earlier(point.a), earlier(point.b)},
                        .after = {bodies[point.a], bodies[point.b]}}}};
}

} // namespace

double fastestApproach(std::span<const ContactPoint> points, std::span<const Limit> limits) {
    double fastest = 0;
    for (const Limit& limit : limits) {
        if (limit.approaches()) {
            fastest = std::max(fastest, limit.fastestApproach);
        }
    }
    for (const ContactPoint& point : points) {
        if (point.touches()) {
            fastest = std::max(fastest, -point.velocity.x);
        }
    }
    return fastest;
}

bool bearsLoad(const World& world, const ContactPoint& point, double pull) {
    return point.force.x * world.yieldOf(point.pair()) > tolerance::bearingLoad * pull && pull > 0;
}

double restitutionOf(const World& world, const ContactPoint& point, double approach, double resolution) {
    const double e = world.friction.restitution(point.material);
    return hopIsRest(e * approach, point.force.x * world.yieldOf(point.pair()), resolution) ? 0 : e;
}

std::optional<Impact> ImpactLaw::resolve(Bodies& bodies, JointSet& joints, std::span<ContactPoint> points,
                                         Terms terms) {
    // Only a body that is wedged between elastic ones, with no room at all, needs so many.
    constexpr int mostRounds = 20'000;
    // Friction among many bodies may not be solved to round-off. What a few such rounds leave is another meeting.
    constexpr int mostInexactRounds = 3;
    if (terms.jointsOnly) {
        points = {};
    }
    const World& world = bodies.world();
    const auto due = [&](const ContactPoint& point) { return isDue(world.friction, point); };
    const auto anythingIsDue = [&] {
        m_limits = terms.jointsOnly ? std::vector<Limit>() : joints.limitsAt(bodies, terms.resolution);
        return std::ranges::any_of(points, due) || std::ranges::any_of(m_limits, &Limit::approaches);
    };
    if (!anythingIsDue() && !jointsAreJolted(bodies, joints, terms.resolution)) {
        return std::nullopt;
    }
    Impact impact{.impulses = std::vector<Vec2>(points.size())};
    const double firstApproach = fastestApproach(points, m_limits);
    m_joints = &joints;
    m_precision = terms.precision;
    m_allowance = terms.precision * firstApproach;
    for (ContactPoint& point : points) {
        point.speedTolerance += 2 * m_allowance;
    }
    // An impact passes from body to body, one round each, as in Newton's cradle.
    int round = 0;
    int inexact = 0;
    do {
        const double approach = fastestApproach(points, m_limits);
        const bool bounces = ++round < mostRounds && approach >= tolerance::weakestRound * firstApproach;
        impact.solved = round < mostRounds || approach <= tolerance::crowdResidual * firstApproach;
        const std::vector<ContactPoint*> stuck = stick(bodies, joints, points);
        const std::vector<BodyState> before = terms.traced && !stuck.empty() ? bodies.states : std::vector<BodyState>();
        beginRound(bodies, joints, bounces);
        impact.jointImpulses.resize(m_equations.size());
        impact.wireImpulses.resize(joints.hasFriction() ? joints.motors().size() : 0);
        m_strikers.clear();
        for (ContactPoint& point : points) {
            const double e = bounces ? restitutionOf(world, point, approach, terms.resolution) : 0;
            // A contact that cannot bounce has no reason to wait for its round, unless it is to stick then.
            // Nor has one that bears a load: a stack takes a blow as one body.
            if (due(point) || (point.touches() && bearsLoad(world, point, terms.pull)) ||
                (point.touches() && e == 0 && !(point.sticky && point.force.x == 0))) {
                m_strikers.push_back(&point);
                m_restitutions.insert(m_restitutions.end(), {e, 0});
                addRows(point, 0, m_twists, m_rows);
            }
        }
        if (joints.hasFriction()) {
            joints.addMotorRows(bodies, m_twists, m_rows, 0);
            m_restitutions.resize(m_rows.size());
        }
        if (!strike(bodies, points, terms.traced, impact)) {
            ++inexact;
        }
        for (std::size_t k = 0; k < stuck.size(); ++k) {
            const std::size_t weld = joints.members()[joints.members().size() - stuck.size() + k].firstEquation;
            const Vec2 impulse{impact.jointImpulses[weld], impact.jointImpulses[weld + 1]};
            const Vec2 normal = stuck[k]->geometry.normal;
            const Vec2 applied{dot(normal, impulse), cross(normal, impulse)};
            impact.impulses[stuck[k] - points.data()] += applied;
            if (terms.traced) {
                impact.traces.push_back(traceOfWeld(bodies, before, *stuck[k], applied));
            }
        }
    } while (round < mostRounds && inexact < mostInexactRounds && anythingIsDue());
    return impact;
}

/// Lays out the joints' rows. A limit takes part as a point does.
void ImpactLaw::beginRound(const Bodies& bodies, const JointSet& joints, bool bounces) {
    bodies.weigh(m_twists);
    joints.beginRows(bodies, m_twists, m_equations, m_rows);
    m_restitutions.assign(m_equations.size(), 0);
    for (const Limit& limit : m_limits) {
        const double e = bounces ? joints.members()[limit.firstMember].law->restitution : 0;
        limit.engage(m_rows, limit.approaches() || (limit.grips() && e == 0));
        std::ranges::fill(std::span(m_restitutions).subspan(limit.firstEquation, limit.count), e);
    }
}

/// A starting velocity or a flick can go against a joint.
bool ImpactLaw::jointsAreJolted(const Bodies& bodies, const JointSet& joints, double resolution) {
    if (joints.empty()) {
        return false;
    }
    bodies.readVelocities(m_twists);
    joints.beginRows(bodies, m_twists, m_equations, m_rows);
    return residualOf(m_rows, m_twists) > tolerance::jolt * scaleOf(m_rows, m_twists) +
                                              tolerance::manyRoundOffs * joints.roundOff(bodies) / resolution;
}

/// Returns whether it was solved to round-off.
bool ImpactLaw::strike(Bodies& bodies, std::span<ContactPoint> points, bool traced, Impact& impact) {
    constexpr std::size_t mostTraces = 1000;
    Losses lost;
    bool exact = true;
    const auto accept = [&](const Phase& phase) {
        bodies.writeVelocities(m_twists);
        for (std::size_t k = 0; k < m_strikers.size(); ++k) {
            impact.impulses[m_strikers[k] - points.data()] += {normalOf(k).impulse, tangentOf(k).impulse};
        }
        for (std::size_t i = 0; i < m_equations.size(); ++i) {
            impact.jointImpulses[i] += m_rows[i].impulse;
        }
        for (std::size_t k = 0; k < impact.wireImpulses.size(); ++k) {
            impact.wireImpulses[k] += m_rows[rowOf(m_strikers.size()) + k].impulse;
        }
        for (ContactPoint& point : points) {
            measureMotion(bodies, point);
        }
        lost += phase.losses;
        exact = exact && phase.solved;
    };

    m_owed.assign(m_rows.size(), 0);
    const Phase compression = solvePhase(bodies, 0);
    double owed = 0;
    for (std::size_t i = 0; i < m_rows.size(); ++i) {
        m_owed[i] = m_restitutions[i] * m_rows[i].impulse;
        owed += m_owed[i];
    }
    std::vector<ImpulseTrace> traces =
        traced && impact.traces.size() < mostTraces ? traceCompression(bodies) : std::vector<ImpulseTrace>();
    accept(compression);
    double share = 0;
    if (owed > 0) {
        const Phase rebound =
            reboundWithoutGain(bodies, lost.total + owed * (m_allowance + roundOffOf(m_rows, m_twists)));
        share = rebound.share;
        accept(rebound);
    }
    for (std::size_t k = 0; k < traces.size(); ++k) {
        const ContactPoint& point = *m_strikers[k];
        ImpulseTrace& trace = traces[k];
        trace.applied += owed > 0 ? Vec2{normalOf(k).impulse, tangentOf(k).impulse} : Vec2();
        trace.impact->share = share;
        trace.impact->velocityAfter = point.velocity;
        trace.impact->after = {bodies[point.a], bodies[point.b]};
        if (trace.applied != Vec2()) {
            impact.traces.push_back(trace);
        }
    }
    impact.losses += lost.withoutGain();
    return exact;
}

std::vector<ImpulseTrace> ImpactLaw::traceCompression(const Bodies& bodies) {
    const auto pushes =
        std::ranges::count_if(m_rows, [](const Row& row) { return row.normal < 0 && row.impulse != 0; });
    std::vector<ImpulseTrace> traces;
    for (std::size_t k = 0; k < m_strikers.size(); ++k) {
        const ContactPoint& point = *m_strikers[k];
        traces.push_back(traceOf(bodies, point, normalOf(k), tangentOf(k), m_twists));
        traces.back().impact = {.restitution = m_restitutions[rowOf(k)],
                                .isShared = pushes > 1,
                                .before = {bodies[point.a], bodies[point.b]}};
    }
    return traces;
}

/// Gives back what is owed, or as large a share of it as creates no energy.
ImpactLaw::Phase ImpactLaw::reboundWithoutGain(const Bodies& bodies, double allowedGain) {
    const auto gains = [&](const Phase& phase) { return -phase.losses.total > allowedGain; };
    if (const Phase whole = solvePhase(bodies, 1); !gains(whole)) {
        return whole;
    }
    double low = 0;
    double high = 1;
    while (high - low > std::max(m_precision, tolerance::roundingOfLongSum)) {
        const double middle = (low + high) / 2;
        (gains(solvePhase(bodies, middle)) ? high : low) = middle;
    }
    return solvePhase(bodies, low);
}

/// A wheel that rolls into a rough ramp may climb it or jam against the ground: Coulomb's law allows both. It climbs if
/// the contacts that were at rest are first taken as smooth, so that only those that are pressed go on to grip.
void ImpactLaw::openWithoutWedging(const FrictionLaw& friction) {
    std::vector<std::pair<Row*, double>> smoothed;
    for (std::size_t k = 0; k < m_strikers.size(); ++k) {
        if (Row& tangent = tangentOf(k); tangent.friction > 0 && !isDue(friction, *m_strikers[k])) {
            smoothed.emplace_back(&tangent, std::exchange(tangent.friction, 0));
        }
    }
    if (!smoothed.empty()) {
        m_solver.solveExactly(m_rows, m_twists, m_allowance);
    }
    for (const auto& [tangent, coefficient] : smoothed) {
        tangent->friction = coefficient;
    }
}

/// Solves one phase from the bodies' velocities, in which each point pushes with at least a share of what it owes.
ImpactLaw::Phase ImpactLaw::solvePhase(const Bodies& bodies, double rebound) {
    const FrictionLaw& friction = bodies.world().friction;
    bodies.readVelocities(m_twists);
    m_ratesBefore.clear();
    for (Row& row : m_rows) {
        row.impulse = 0;
        m_ratesBefore.push_back(m_twists.rate(row) - row.target);
    }
    const auto setFriction = [&](std::size_t k, bool sticking) {
        ContactPoint& point = *m_strikers[k];
        point.sticking = sticking;
        Row& tangent = tangentOf(k);
        tangent.friction = friction.ofImpact(point.material, sticking);
        tangent.limitTo(friction.grips && isDue(friction, point) ? INFINITY
                                                                 : tangent.friction * rebound * m_owed[rowOf(k)]);
    };
    for (std::size_t k = 0; k < m_strikers.size(); ++k) {
        setFriction(k, !m_strikers[k]->slips());
        m_twists.apply(normalOf(k), rebound * m_owed[rowOf(k)]);
    }
    for (std::size_t i = 0; i < m_equations.size(); ++i) {
        m_twists.apply(m_rows[i], rebound * m_owed[i]);
    }
    if (rebound == 0) {
        openWithoutWedging(friction);
    }

    Phase phase{.share = rebound};
    const std::size_t firstWire = rowOf(m_strikers.size());
    int wireRounds = 0;
    for (bool again = true; again;) {
        phase.solved = m_solver.solveExactly(m_rows, m_twists, m_allowance);
        again = ++wireRounds < tolerance::frictionRounds && m_joints->limitFriction(m_rows, firstWire, m_twists);
        for (std::size_t k = 0; k < m_strikers.size(); ++k) {
            const ContactPoint& point = *m_strikers[k];
            if (point.sticking && point.material.staticFriction > point.material.kineticFriction &&
                std::abs(m_twists.rate(tangentOf(k)) + point.surfaceSpeed) > point.speedTolerance) {
                setFriction(k, false);
                again = true;
            }
        }
    }
    for (std::size_t i = 0; i < m_rows.size(); ++i) {
        Row& row = m_rows[i];
        if (row.normal < 0) {
            row.impulse += rebound * m_owed[i];
        }
        const double work = row.impulse * (m_ratesBefore[i] + m_twists.rate(row) - row.target) / 2;
        phase.losses.addWork(row, work);
        phase.losses += {i >= firstWire ? -work : 0, 0, row.impulse * row.target};
    }
    return phase;
}

} // namespace impetus::physics
