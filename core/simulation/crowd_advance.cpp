#include "core/simulation/crowd_advance.h"

#include <algorithm>
#include <tuple>

namespace impetus {

CrowdAdvance::CrowdAdvance(IslandTools& tools, ConstrainedStep& step)
    : m_tools(tools), m_world(tools.world), m_step(step), m_noJoints(m_world), m_accelerations(m_world.table),
      m_lastBounce(m_world.bodies.size()) {}

void CrowdAdvance::advance(IslandState& state, double until, IslandLog& log) {
    const Island& island = *m_tools.island;
    const double h = until - state.elapsed;
    m_tools.joints.forgetRedundant();
    m_tools.impacts.resolve(island.bodies, m_tools.joints, {}, state.ledger);
    m_tools.joints.findRedundant();

    findPoints(m_world, island.pairs, state.contacts, crowdLedge, state.points);
    for (ContactPoint& point : state.points) {
        point.closed = true;
        if (m_world.friction == FrictionModel::Unclamped) {
            point.force.y =
                point.slips() ? -std::copysign(point.material.kineticFriction * point.force.x, point.velocity.y) : 0;
        }
    }
    const int sweeps = std::clamp(2400 / static_cast<int>(state.points.size() + 1), 6, 100);
    m_step.begin(state, h, sweeps);
    m_bounces.clear();
    if (m_world.friction != FrictionModel::NoSlip) {
        bounceAll(state, h, log);
    }
    Losses losses = m_step.finish(state);
    addLossesOfBounces(h, losses);
    enterLosses(losses, state.ledger);
    m_step.writeMeanForces(state);
    listContacts(m_world, state.points, state.contacts);
    m_tools.separation.separate(island.bodies, m_tools.joints, state.points,
                                {.slop = 2e-3, .sweeps = (sweeps + 1) / 2});

    m_tools.noteTravel(state, h);
    m_tools.save(state);
    state.elapsed = until;
    state.budgetHit = !state.contacts.empty();
}

/// The work of a bounce is known only now, since the other impulses of the step have changed the rates that it acted
/// at.
void CrowdAdvance::addLossesOfBounces(double h, Losses& losses) const {
    const auto lossOf = [&](const Row& row, double lead) {
        double meanRate = 0;
        double changeOfRate = 0;
        for (const auto& [body, sign, arm] : {std::tuple(row.a, -1, row.armA), std::tuple(row.b, 1, row.armB)}) {
            const BodyState& from = m_step.start()[body];
            const BodyState& to = m_world.bodies[body];
            meanRate += sign * (dot(row.direction, to.position - from.position) + arm * (to.angle - from.angle)) / h;
            changeOfRate += sign * (dot(row.direction, to.velocity - from.velocity) + arm * (to.spin - from.spin));
        }
        return -workOf(lead * row.impulse, row.impulse, meanRate, changeOfRate);
    };
    for (const auto& [normal, tangent, lead] : m_bounces) {
        const double friction = lossOf(tangent, lead);
        losses.friction += friction;
        losses.total += friction + lossOf(normal, lead);
    }
}

/// One bounce can bring on the next, so it goes over the points again for the bodies that have just bounced.
void CrowdAdvance::bounceAll(IslandState& state, double h, IslandLog& log) {
    if (std::ranges::all_of(state.points, [](const ContactPoint& point) { return point.material.restitution == 0; })) {
        return;
    }
    for (const int body : m_tools.island->bodies) {
        const BodyState& from = m_step.start()[body];
        m_accelerations.set(body, (m_world.bodies[body].velocity - from.velocity) / h,
                            (m_world.bodies[body].spin - from.spin) / h);
        m_lastBounce[body] = 0;
    }
    const int mostPasses = std::max(4, 2000 / static_cast<int>(state.points.size()));
    bool bounced = true;
    for (int pass = 0; pass < mostPasses && bounced; ++pass) {
        bounced = false;
        for (const ContactPoint& point : state.points) {
            if (std::max(m_lastBounce[point.a], m_lastBounce[point.b]) >= pass && bounce(point, state, h, log)) {
                for (const int body : {point.a, point.b}) {
                    m_lastBounce[body] = m_world.table.moves(body) ? pass + 1 : 0;
                }
                bounced = true;
            }
        }
    }
}

/// If the free step has carried two bodies into each other, goes back along their parabolas to when they met, applies
/// the impact law to that pair alone, and moves them on to the end of the step.
bool CrowdAdvance::bounce(const ContactPoint& point, IslandState& state, double h, IslandLog& log) {
    const auto& [normal, gap, armA, armB, surfaceA, surfaceB, pastSeam] = point.touch;
    const Row row{point.a, point.b, normal, cross(armA, normal), cross(armB, normal)};
    const BodyState& a = m_world.bodies[point.a];
    const BodyState& b = m_world.bodies[point.b];
    const double endRate = dot(normal, b.velocity - a.velocity) + row.armB * b.spin - row.armA * a.spin;
    // As in a small island, a hop that would be over within half a step is rest.
    const auto pullOn = [&](int body) {
        return dot(m_tools.accelerations[body].linear, m_tools.accelerations[body].linear);
    };
    const double rebound = -endRate * point.material.restitution * 4 / m_world.dt;
    if (endRate > -point.speedTolerance || rebound * rebound <= std::max(pullOn(point.a), pullOn(point.b))) {
        return false;
    }
    const BodyState& startA = m_step.start()[point.a];
    const BodyState& startB = m_step.start()[point.b];
    const double endGap = std::max(gap, 0.0) +
                          dot(normal, b.position - startB.position - a.position + startA.position) +
                          row.armB * (b.angle - startB.angle) - row.armA * (a.angle - startA.angle);
    if (endGap > point.gapTolerance) {
        return false;
    }
    const double meetingRate = -std::sqrt(std::max(0.0, endRate * endRate - 2 * m_accelerations.rate(row) * endGap));
    const double since = std::clamp(2 * endGap / (endRate + meetingRate), 0.0, h);

    const std::array bodies{point.a, point.b};
    const std::array ends{a, b};
    for (const int body : bodies) {
        m_world.bodies[body].velocity -= since * m_accelerations[body].linear;
        m_world.bodies[body].spin -= since * m_accelerations[body].angular;
    }
    const std::array meeting{a, b};
    ContactPoint met = point;
    met.touch.gap = 0;
    met.velocity = velocityAt(m_world, met);
    Ledger unused;
    const bool struck = m_tools.impacts.resolve(bodies, m_noJoints, {&met, 1}, unused);
    for (std::size_t i = 0; i < 2; ++i) {
        BodyState& now = m_world.bodies[bodies[i]];
        const Vec2 kick = now.velocity - meeting[i].velocity;
        const double twist = now.spin - meeting[i].spin;
        now = {ends[i].position + since * kick, ends[i].angle + since * twist, ends[i].velocity + kick,
               ends[i].spin + twist};
    }
    if (struck) {
        const Vec2 impulse = m_tools.impacts.impulses().front();
        m_bounces.push_back({row, {point.a, point.b, perp(normal), dot(armA, normal), dot(armB, normal)}, since / h});
        m_bounces.back().normal.impulse = impulse.x;
        m_bounces.back().tangent.impulse = impulse.y;
        log.events.push_back({EventKind::Impact, m_tools.startTime + state.elapsed + h - since, point.a, point.b,
                              placeOf(m_world, met), impulse.x * normal + impulse.y * perp(normal)});
    }
    return struck;
}

} // namespace impetus
