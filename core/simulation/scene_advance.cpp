#include "core/simulation/scene_advance.h"

#include "core/simulation/corners.h"

#include <algorithm>
#include <utility>

namespace impetus {
namespace {

/// Beyond this many touching points a direct solve is too slow.
constexpr long long mostDirectPoints = 96;

void addSubsteps(const Notebook& notes, StepLog& log) {
    for (const auto& [time, length] : notes.substeps) {
        log.substeps.push_back({time, length});
    }
}

} // namespace

SceneAdvance::SceneAdvance(const Model& model, std::stop_token stop)
    : m_model(model), m_tools(model, std::move(stop)), m_step(m_tools), m_exact(m_tools, m_step),
      m_crowd(m_tools, m_step), m_finder(model), m_reaches(model.colliders().size()) {}

void SceneAdvance::advance(State& state, double h, StepLog& log) {
    if (!m_model.canCollide() && m_model.joints().empty()) {
        advanceFreely(state, h, log);
        return;
    }
    // The islands rest on a guess at how far each body will move. If an impact proves it wrong, all begins again.
    constexpr int mostAttempts = 6;
    loadWorld(state);
    estimateReaches(state, h);
    for (int attempt = 1;; ++attempt) {
        formIslands(state, log.trace);
        for (std::size_t i = 0; i < m_islands.size(); ++i) {
            advanceIsland(i, state, h);
        }
        if (attempt == mostAttempts || !missedAPair(state, attempt >= 3)) {
            break;
        }
    }
    mergeLogs(state, log);
    mergeIslands(state);
}

void SceneAdvance::findSupport(State& state) {
    if (!m_model.canCollide() && m_model.joints().empty()) {
        return;
    }
    loadWorld(state);
    estimateReaches(state, 0);
    formIslands(state, {});
    for (std::size_t i = 0; i < m_islands.size(); ++i) {
        IslandState& island = m_states[i];
        m_tools.select(m_islands[i], state.controls);
        m_tools.save(island);
        m_tools.joints.findRedundant();
        findPoints(m_tools.world, m_islands[i].pairs, {}, exactLedge, island.points);
        // A stack whose forces began at zero would sag while its sweeps caught up, so the first solve is thorough.
        const auto touching = std::ranges::count_if(island.points, &ContactPoint::touches);
        m_tools.findSupport(island, touching <= mostDirectPoints ? 0 : static_cast<int>(100 + 2'000'000 / touching));
    }
    mergeIslands(state);
}

void SceneAdvance::advanceFreely(State& state, double h, StepLog& log) {
    FreeStep& free = m_tools.free;
    if (std::exchange(m_inputsWhenSelected, state.controls.inputsApplied) != state.controls.inputsApplied) {
        free.system.select(m_model.bodies().moving, m_model.activeForces(state.controls));
    }
    free.system.effort = state.effort;
    Notebook notes{state.adaptiveStep, std::move(state.carriedSlope)};
    free.take(state.time, h, state.bodies, state.ledger, notes, log.trace);
    state.effort = free.system.effort;
    state.adaptiveStep = notes.adaptiveStep;
    state.carriedSlope = std::move(notes.carriedSlope);
    addSubsteps(notes, log);
}

void SceneAdvance::loadWorld(const State& state) {
    m_tools.startTime = state.time;
    std::ranges::copy(state.bodies, m_tools.world.bodies.begin());
    if (m_model.canCollide()) {
        m_tools.world.place(m_model.bodies().moving);
    }
}

void SceneAdvance::estimateReaches(const State& state, double h) {
    if (!m_model.canCollide()) {
        return;
    }
    m_tools.free.system.select(m_model.bodies().moving, m_model.activeForces(state.controls));
    m_tools.free.system.appliedAccelerations(state.time, state.bodies, m_tools.accelerations);
    for (const int body : m_model.bodies().moving) {
        const Collider& shape = m_model.colliders()[body];
        const Twist& acceleration = m_tools.accelerations[body];
        const double shift = (length(state.bodies[body].velocity) + length(acceleration.linear) * h) * h;
        const double turn = (std::abs(state.bodies[body].spin) + std::abs(acceleration.angular) * h) * h;
        const double sweep = shape.isDisc() ? 0 : std::min(turn, 2.0) * shape.outerRadius;
        m_reaches[body] = 1.1 * (shift + sweep) + 0.01 * shape.innerRadius;
    }
    m_finder.findPairs(m_tools.world.poses, m_reaches, m_pairs);
}

void SceneAdvance::formIslands(const State& state, const std::optional<StepTrace>& trace) {
    m_islands = m_finder.findIslands(m_pairs, state.controls);
    m_states.resize(std::max(m_states.size(), m_islands.size()));
    m_logs.resize(m_states.size());
    for (std::size_t i = 0; i < m_islands.size(); ++i) {
        IslandState& island = m_states[i];
        island.elapsed = 0;
        island.ledger = {};
        island.contacts.clear();
        island.loads.clear();
        for (const int joint : m_islands[i].joints) {
            island.loads.push_back(state.joints[joint]);
        }
        island.notes = {state.adaptiveStep};
        island.trace = trace && std::ranges::binary_search(m_islands[i].bodies, trace->body) ? trace : std::nullopt;
        island.budgetHit = false;
        m_logs[i].events.clear();
        m_logs[i].knots.clear();
    }
    for (const Contact& contact : state.contacts) {
        m_states[m_finder.islandOf(contact.a, contact.b)].contacts.push_back(contact);
    }
    std::ranges::fill(m_tools.travel, 0);
    m_mostEffort = {};
}

void SceneAdvance::advanceIsland(std::size_t index, const State& state, double h) {
    const Island& island = m_islands[index];
    IslandState& now = m_states[index];
    IslandLog& log = m_logs[index];
    m_tools.select(island, state.controls);
    m_tools.save(now);
    m_tools.free.system.effort = {};
    const bool keepsKnots = state.bodies.size() <= mostBodiesWithCorners;
    if (keepsKnots) {
        log.knots.push_back(now);
    }

    if (island.isFree()) {
        m_tools.free.take(state.time, h, m_tools.world.bodies, now.ledger, now.notes, now.trace);
        m_tools.noteTravel(now, h);
        m_tools.save(now);
        now.contacts.clear();
        now.elapsed = h;
    } else if (const long long budget = budgetFor(island, now); budget == 0 || !m_exact.advance(now, h, budget, log)) {
        m_crowd.advance(now, h, log);
    }

    if (keepsKnots) {
        log.knots.push_back(now);
    }
    const Effort& spent = m_tools.free.system.effort;
    for (const auto count : {&Effort::evaluations, &Effort::jacobians, &Effort::newtonIterations}) {
        m_mostEffort.*count = std::max(m_mostEffort.*count, spent.*count);
    }
}

/// The work that an island may spend on locating events in one step, or zero if it is a crowd. The more bodies a scene
/// has, the less each island gets, so that the cost of a step stays in proportion.
long long SceneAdvance::budgetFor(const Island& island, IslandState& state) {
    const long long bodies = std::ssize(island.bodies);
    const double crowding = static_cast<double>(m_model.bodies().moving.size()) / 20;
    const auto share = static_cast<long long>(3e5 / (1 + crowding * crowding * crowding * crowding));
    const long long plainTrial = 20 + 2 * bodies + 4 * std::ssize(island.pairs);
    if (island.pairs.empty() || bodies <= 4) {
        return std::max(share, 30 * plainTrial);
    }
    if (8 * plainTrial > share) {
        return 0;
    }
    findPoints(m_tools.world, island.pairs, {}, exactLedge, state.points);
    const long long touching = std::ranges::count_if(state.points, &ContactPoint::touches);
    return touching <= mostDirectPoints && 8 * (plainTrial + 4 * touching * touching) <= share ? share : 0;
}

/// Whether some body went so much farther than its reach that it may have met one that it was not paired with.
/// If so, the reaches and the pairs are made larger, and the world is back at the start.
bool SceneAdvance::missedAPair(const State& state, bool beGenerous) {
    std::vector<double>& travel = m_tools.travel;
    bool escaped = false;
    for (std::size_t i = 0; i < m_islands.size() && m_model.canCollide(); ++i) {
        for (const int body : m_islands[i].bodies) {
            // A crowd takes up a small overlap in its next step, which is far cheaper than doing this one again.
            const double slack = m_states[i].budgetHit ? m_model.colliders()[body].innerRadius / 2 : 0;
            travel[body] = std::max(0.0, travel[body] - slack);
            escaped = escaped || (m_model.colliders()[body].collides && travel[body] > m_reaches[body]);
        }
    }
    if (!escaped) {
        return false;
    }
    loadWorld(state);
    std::vector<Pair> needed;
    m_finder.findPairs(m_tools.world.poses, travel, needed);
    if (std::ranges::includes(m_pairs, needed)) {
        return false;
    }
    const double farthest = std::ranges::max(travel);
    for (const int body : m_model.bodies().moving) {
        m_reaches[body] = std::max(m_reaches[body], 1.5 * (beGenerous ? farthest : travel[body]));
    }
    m_finder.findPairs(m_tools.world.poses, m_reaches, m_pairs);
    return true;
}

void SceneAdvance::mergeIslands(State& state) {
    state.contacts.clear();
    for (std::size_t i = 0; i < m_islands.size(); ++i) {
        mergeKnot(m_islands[i], m_states[i], state);
    }
    sortContacts(state.contacts);
}

void SceneAdvance::mergeLogs(State& state, StepLog& log) {
    const auto earlierEvents = std::ssize(log.events);
    const Notebook* busiest = nullptr;
    for (std::size_t i = 0; i < m_islands.size(); ++i) {
        const IslandState& island = m_states[i];
        log.events.insert(log.events.end(), m_logs[i].events.begin(), m_logs[i].events.end());
        log.budgetHit = log.budgetHit || island.budgetHit;
        if (island.trace) {
            log.trace = island.trace;
        }
        if (busiest == nullptr || island.notes.adaptiveStep < busiest->adaptiveStep) {
            busiest = &island.notes;
        }
    }
    std::ranges::stable_sort(log.events.begin() + earlierEvents, log.events.end(), {}, &Event::time);
    addCorners(state, m_islands, std::span(m_logs).first(m_islands.size()), log.corners);
    if (busiest != nullptr) {
        state.adaptiveStep = busiest->adaptiveStep;
        addSubsteps(*busiest, log);
    }
    for (const auto count : {&Effort::evaluations, &Effort::jacobians, &Effort::newtonIterations}) {
        state.effort.*count += m_mostEffort.*count;
    }
}

} // namespace impetus
