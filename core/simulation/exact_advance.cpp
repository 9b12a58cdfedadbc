#include "core/simulation/exact_advance.h"

#include "core/simulation/contact_changes.h"

#include <algorithm>
#include <functional>

namespace impetus {

bool ExactAdvance::advance(IslandState& state, double until, long long budget, IslandLog& log) {
    using Ending = EventSearch::Ending;
    const long long lastWork = m_tools.world.work + budget;
    // Hard impacts can come by the thousand. Many events of other kinds are the chatter of bodies settling on one
    // another, which has no end. When patience with it runs out, the constraints of one step absorb it.
    const bool small = m_tools.island->bodies.size() <= 4;
    settle(state, log, std::vector(state.contacts));
    int patience = small                                                                                 ? 12
                   : std::ranges::any_of(state.points, std::bind_front(&ExactAdvance::isCreeping, this)) ? 0
                                                                                                         : 2;

    while (until - state.elapsed > 1e-12 * until) {
        if (patience < -16 || m_tools.world.work > lastWork) {
            return false;
        }
        // A change of force that is a little late matters only at second order, unlike an impact.
        m_search.changePrecision = patience <= 0 ? 1 : small ? 1e-7 : 1e-4;
        if (patience <= 0) {
            for (ContactPoint& point : state.points) {
                point.closed = point.closed || isCreeping(point);
            }
        }
        EventSearch::Found found = m_search.advance(state, until - state.elapsed, lastWork);
        m_tools.load(found.state);
        m_tools.noteTravel(state, found.state.elapsed - state.elapsed);
        std::swap(state, found.state);
        const IslandState& before = found.state;
        if (found.ending == Ending::Uneventful) {
            const bool absorbed =
                noteChanges(before.contacts, state, log) || state.ledger.impactLoss > before.ledger.impactLoss;
            state.budgetHit = state.budgetHit || (absorbed && patience <= 0);
            break;
        }
        if (found.ending != Ending::Impact) {
            patience -= found.ending == Ending::Change ? 1 : 4;
        } else if (std::ranges::any_of(state.points,
                                       [this](const auto& p) { return p.approaches() && isCreeping(p); })) {
            --patience;
        }
        if (found.justBefore && found.justBefore->elapsed > before.elapsed) {
            log.noteKnot(*found.justBefore);
        }
        settle(state, log, before.contacts);
    }
    state.elapsed = until;
    return true;
}

/// Open, but so near and so slow that the applied forces could close it within about a step.
bool ExactAdvance::isCreeping(const ContactPoint& point) const {
    const double dt = m_tools.world.dt;
    const double pull =
        std::max(length(m_tools.accelerations[point.a].linear), length(m_tools.accelerations[point.b].linear));
    return !point.closed && point.material.restitution < 1 &&
           point.touch.gap < std::min(pull * dt * dt, point.size / 20) && std::abs(point.velocity.x) < 2 * pull * dt;
}

bool ExactAdvance::noteChanges(std::span<const Contact> before, const IslandState& state, IslandLog& log) const {
    const std::vector<Event> changes = changesBetween(m_tools.world.table, before, state.contacts);
    for (const Event& change : changes) {
        log.events.emplace_back(change).time = m_tools.startTime + state.elapsed;
    }
    return !changes.empty();
}

void ExactAdvance::settle(IslandState& state, IslandLog& log, std::span<const Contact> before) {
    World& world = m_tools.world;
    const Island& island = *m_tools.island;
    findPoints(world, island.pairs, state.contacts, exactLedge, state.points);
    if (m_tools.separation.separate(island.bodies, m_tools.joints, state.points, {.slop = 0, .sweeps = 30})) {
        findPoints(world, island.pairs, state.contacts, exactLedge, state.points);
    }

    const Ledger ledgerBefore = state.ledger;
    std::vector<ImpulseTrace> traces;
    m_tools.joints.forgetRedundant();
    m_tools.impacts.traces = state.trace ? &traces : nullptr;
    const bool struck = m_tools.impacts.resolve(island.bodies, m_tools.joints, state.points, state.ledger);
    m_tools.impacts.traces = nullptr;
    if (struck) {
        log.noteKnot({state.elapsed, state.bodies, state.loads, ledgerBefore, state.contacts});
        state.budgetHit = state.budgetHit || m_tools.impacts.gaveUp();
        noteImpacts(state, log);
    }
    for (const ImpulseTrace& trace : traces) {
        if ((trace.a == state.trace->body || trace.b == state.trace->body) && state.trace->impulses.size() < 16) {
            state.trace->impulses.push_back(trace);
        }
    }
    m_tools.save(state);

    m_tools.joints.findRedundant();
    m_tools.findSupport(state);
    if (noteChanges(before, state, log) || struck || state.elapsed > 0) {
        log.noteKnot(state);
    }
}

/// One event a pair, at the centre of its points' impulses.
void ExactAdvance::noteImpacts(const IslandState& state, IslandLog& log) const {
    const std::vector<Vec2>& impulses = m_tools.impacts.impulses();
    double largest = 0;
    for (const Vec2 impulse : impulses) {
        largest = std::max(largest, length(impulse));
    }
    for (std::size_t i = 0; i < state.points.size();) {
        const Pair pair = state.points[i].pair();
        Event event{EventKind::Impact, m_tools.startTime + state.elapsed, pair.a, pair.b};
        double push = 0;
        for (; i < state.points.size() && state.points[i].pair() == pair; ++i) {
            const Vec2 normal = state.points[i].touch.normal;
            event.impulse += impulses[i].x * normal + impulses[i].y * perp(normal);
            event.point += impulses[i].x * placeOf(m_tools.world, state.points[i]);
            push += impulses[i].x;
        }
        if (push > 1e-9 * largest) {
            event.point = event.point / push;
            log.events.push_back(event);
        }
    }
}

} // namespace impetus
