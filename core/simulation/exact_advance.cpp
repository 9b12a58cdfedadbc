#include "core/simulation/exact_advance.h"

#include "core/simulation/contact_changes.h"

#include <algorithm>

namespace impetus {

bool ExactAdvance::advance(IslandState& state, double until, long long budget, IslandLog& log) {
    using Ending = EventSearch::Ending;
    const long long lastWork = m_tools.world.work + budget;
    // Real impacts can come by the thousand. So many events of other kinds are chatter, which leads nowhere.
    int patience = 40;

    settle(state, log, std::vector(state.contacts));
    while (until - state.elapsed > 1e-12 * until) {
        if (patience < 0 || m_tools.world.work > lastWork) {
            return false;
        }
        EventSearch::Found found = m_search.advance(state, until - state.elapsed, lastWork);
        m_tools.load(found.state);
        m_tools.noteTravel(state, found.state.elapsed - state.elapsed);
        std::swap(state, found.state);
        if (found.ending == Ending::Uneventful) {
            break;
        }
        patience -= found.ending == Ending::Impact ? 0 : found.ending == Ending::Change ? 1 : 8;
        if (found.justBefore && found.justBefore->elapsed > found.state.elapsed) {
            log.noteKnot(*found.justBefore);
        }
        settle(state, log, found.state.contacts);
    }
    state.elapsed = until;
    return true;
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
    const std::vector<Event> changes = changesBetween(world.table, before, state.contacts);
    for (const Event& change : changes) {
        log.events.emplace_back(change).time = m_tools.startTime + state.elapsed;
    }
    if (struck || state.elapsed > 0 || !changes.empty()) {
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
