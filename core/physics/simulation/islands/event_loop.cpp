#include "core/physics/simulation/islands/event_loop.h"

#include "core/base/numerics/outcome.h"
#include "core/physics/constraints/near_pairs.h"
#include "core/physics/simulation/crowd/crowd.h"
#include "core/physics/simulation/islands/tallies.h"

#include <utility>

namespace impetus::physics {
namespace {

/// Hard impacts can come by the thousand, and each is located. Many events of other kinds are the chatter of bodies
/// that settle on one another, which has no end.
const Regime* regimeAfter(double chatter, std::size_t bodies) {
    const double patience = bodies <= tolerance::fewBodies ? tolerance::chatterAmongFew : tolerance::chatterAmongMany;
    return chatter < patience ? &eventDriven : chatter < patience + tolerance::chatterOfSettling ? &settling : &crowded;
}

/// How much an impact that is about to happen counts as chatter.
double chatterOf(const Island& island, const Snapshot& now) {
    double chatter = 0;
    const auto count = [&](const auto& struck, double restitution) {
        if (struck.approaches()) {
            chatter = std::max(chatter, isCreeping(island, struck) ? 1 : restitution < 1 ? tolerance::lossyChatter : 0);
        }
    };
    for (const Limit& limit : island.joints.limitsAt(now.bodies, island.resolution)) {
        count(limit, island.joints.members()[limit.firstMember].law->restitution);
    }
    for (const ContactPoint& point : now.points) {
        count(point, point.material.restitution);
    }
    return chatter;
}

/// Bodies that a contact brought together may be stepped apart next time, and what was remembered of all fits none.
bool staysWhole(const Island& island, const BodyTable& table) {
    return std::ranges::none_of(island.pairs, [&](Pair pair) { return table.moves(pair.a) && table.moves(pair.b); });
}

} // namespace

EventLoop::EventLoop(const Model& model, const IslandBuilder& builder, IslandStepper& stepper, Timeline& timeline,
                     State& state, double h, StepLog& log)
    : m_model(model), m_builder(builder), m_stepper(stepper), m_timeline(timeline), m_state(state), m_h(h), m_log(log),
      m_journal(model, timeline, state, log) {}

void EventLoop::run() {
    begin();
    while (const std::optional<Timeline::Occasion> next = m_timeline.next()) {
        if (next->meeting) {
            meet(*next->meeting);
        } else {
            endSegment(next->body);
        }
    }
    finish();
}

void EventLoop::begin() {
    m_state.paces.resize(m_state.bodies.size());
    m_stepper.takeEffort();
    const std::optional<Frame> before = m_log.wantsFramesOf(m_state) ? std::optional<Frame>(m_state) : std::nullopt;
    m_timeline.begin(m_h, launch({.bodies = m_model.bodies().moving, .contacts = std::move(m_state.contacts)}, {}));
    m_state.contacts.clear();
    m_state.memories.clear();
    if (before && m_launchWasEventful) {
        m_log.frames.push_back(*before);
        m_journal.noteFrame(0);
    }
}

void EventLoop::endSegment(int body) {
    if (const Segment& segment = m_timeline.planOf(body)->segment;
        segment.beforeChange && segment.beforeChange->time > segment.start.time) {
        m_journal.noteFrameWith(*segment.beforeChange);
    } else if (segment.endsInSwitch) {
        m_journal.noteFrameWith(segment.end);
    }
    Plan plan = m_timeline.take(body);
    Segment& segment = plan.segment;
    const double time = segment.end.time;
    if (segment.island.regime->locatesChanges && !segment.beforeChange && !segment.endsInSnap &&
        !segment.endsInSwitch &&
        std::ranges::equal(segment.start.contacts(), segment.end.contacts(), {}, &Contact::pair, &Contact::pair)) {
        // Nothing has happened but that a step is over, so the same island takes the next.
        m_journal.noteSegment(segment, segment.end, {});
        addTallies(m_state, segment.tallies);
        m_state.ledger = m_state.ledger + std::exchange(segment.end.ledger, {});
        segment.island.joints.findRedundant(segment.end.bodies);
        std::vector<Plan> plans;
        plans.push_back(planFor(std::move(segment.island), std::move(segment.end), plan.history));
        m_timeline.add(std::move(plans));
        m_journal.noteOwnStep(time);
        return;
    }
    const double chatter = segment.beforeChange || segment.endsInSnap ? 1 : 0;
    const Snapshot end = std::move(segment.end);
    const std::vector<Event> bounces = std::move(segment.events);
    Halt halt{{time}};
    stop(plan, end, bounces, halt);
    restart(std::move(halt), chatter);
}

void EventLoop::meet(const Meeting& meeting) {
    const std::vector<Attempt> cuts = locateMeeting(meeting, m_timeline.segmentsOf(meeting.pair), m_stepper);
    Halt halt{{cuts.front().end.time}};
    for (const Attempt& cut : cuts) {
        stop(m_timeline.take(cut.end.bodies.ids().front()), cut.end, cut.events, halt);
    }
    restart(std::move(halt), 1);
}

void EventLoop::finish() {
    History all;
    for (const int body : m_model.bodies().moving) {
        if (m_timeline.planOf(body) == nullptr) {
            continue;
        }
        auto [segment, history] = m_timeline.take(body);
        all.merge(history);
        m_journal.noteSegment(segment, segment.end, segment.events);
        addTallies(m_state, segment.tallies);
        writeInto(segment.island, segment.end, m_state);
        std::vector<Contact> contacts = segment.end.contacts();
        if (segment.island.regime->findsForces) {
            m_journal.noteChanges(m_h, segment.start.contacts(), contacts);
        }
        if (m_state.contacts.empty()) {
            m_state.contacts = std::move(contacts);
        } else {
            m_state.contacts.insert(m_state.contacts.end(), contacts.begin(), contacts.end());
        }
        if (segment.island.regime->locatesChanges && !segment.end.memory.empty() &&
            staysWhole(segment.island, m_model.bodies())) {
            m_state.memories.emplace_back(body, std::move(segment.end.memory));
        }
    }
    sortContacts(m_state.contacts);
    // Islands are evaluated apart, so the scene's cost is that of the costliest.
    all.add(m_state.effort);
    m_state.effort = all.effort;
    if (!m_model.method().isAdaptive()) {
        m_state.paces.clear();
    }
    m_journal.close();
}

void EventLoop::stop(const Plan& plan, const Snapshot& end, std::span<const Event> bounces, Halt& halt) {
    const Segment& segment = plan.segment;
    m_journal.noteSegment(segment, end, bounces);
    if (!m_model.tallied().empty()) {
        halt.history.add(m_stepper.takeEffort());
        addTallies(m_state, talliesOver(m_model, m_state, m_stepper, segment, end, bounces));
    }
    writeInto(segment.island, end, m_state);
    halt.history.merge(plan.history);
    std::ranges::copy(end.bodies.ids(), std::back_inserter(halt.group.bodies));
    std::ranges::copy(end.contacts(), std::back_inserter(halt.group.contacts));
    if (segment.island.isCrowd()) {
        halt.hasCrowd = true;
        return;
    }
    // One that is about to lift off does so where it has got to.
    const auto gapOf = [](const ContactPoint& point) { return point.geometry.gap; };
    for (Contact contact : segment.start.contacts()) {
        if (const auto points = std::ranges::equal_range(end.points, contact.pair(), {}, &ContactPoint::pair)) {
            contact.point = placeOf(end.bodies, *std::ranges::min_element(points, {}, gapOf));
        }
        halt.earlierContacts.push_back(contact);
    }
}

/// Whatever touches the stopped bodies feels their impact too. A crowd takes in all that might touch it.
void EventLoop::stopNeighbours(Halt& halt) {
    const double time = halt.group.time;
    const std::vector<Collider>& colliders = m_model.colliders();
    std::vector<int> near;
    for (std::size_t i = 0; i < halt.group.bodies.size(); ++i) {
        const int body = halt.group.bodies[i];
        if (!colliders[body].collides) {
            continue;
        }
        const Regime& regime = halt.hasCrowd ? crowded : *halt.group.regime;
        const Pose pose(colliders[body], m_state.bodies[body]);
        const double reach =
            regime.neighbourhood * colliders[body].innerRadius + tolerance::roundingOfSolve * length(pose.position);
        m_timeline.sweptBoxes().findNear(boundsOf(pose).widened(reach), near);
        for (const int other : near) {
            const Plan* plan = m_timeline.planOf(other);
            if (plan != nullptr && plan->segment.start.time <= time && time <= plan->segment.end.time &&
                (!regime.locatesImpacts ||
                 separation(pose, Pose(colliders[other], m_timeline.pathOf(other).at(time))) <= reach)) {
                const Attempt cut = m_stepper.probe(plan->segment, time);
                stop(m_timeline.take(other), cut.end, cut.events, halt);
            }
        }
    }
}

/// The chatter is counted if there turns out to be no impact.
void EventLoop::restart(Halt halt, double chatterIfIdle) {
    Group& group = halt.group;
    History& history = halt.history;
    group.regime = regimeAfter(history.chatter, group.bodies.size());
    if (m_model.canCollide()) {
        stopNeighbours(halt);
    }
    std::ranges::sort(group.bodies);
    sortContacts(group.contacts);
    sortContacts(halt.earlierContacts);
    history.add(m_stepper.takeEffort());

    const double time = group.time;
    if (!halt.hasCrowd) {
        history.chatter += strike(halt, chatterIfIdle);
    }
    group.regime = regimeAfter(history.chatter, group.bodies.size());
    m_timeline.add(launch(std::move(group), history));
    m_journal.noteFrame(time);
}

/// Resolves the impact among the stopped bodies, and leaves them with the contacts that last. Returns its chatter.
double EventLoop::strike(Halt& halt, double chatterIfIdle) {
    Group& group = halt.group;
    group.regime = &eventDriven;
    auto [island, now] = m_builder.build(group, m_state);
    if (m_model.canCollide()) {
        mergePairs(island.pairs, touchingPairs(now.bodies));
    }
    now.trace = traceFor(now.bodies);
    m_stepper.prepare(island, now, group.contacts);
    // Only an adaptive lane's step is long enough for chatter to die down and begin again.
    if (now.time > halt.history.chatterSince + tolerance::chatterTime * island.resolution) {
        halt.history.chatter = 0;
        halt.history.chatterSince = now.time;
    }
    const double chatter = chatterOf(island, now);

    const std::vector<JointLoad> loads = now.loads;
    const std::optional<Impact> impact = m_stepper.settle(island, now);
    if (impact) {
        m_journal.noteFrame(now.time, group.contacts);
        m_journal.noteImpact(island, now, *impact);
        addTallies(m_state, talliesOf(m_model, island, now, *impact));
    }
    m_journal.noteSlack(island, loads, now);
    writeInto(island, now, m_state);
    if (now.trace) {
        m_log.trace = now.trace;
    }
    group.contacts = now.contacts();
    m_journal.noteChanges(now.time, halt.earlierContacts, group.contacts);
    return impact ? chatter : chatterIfIdle;
}

std::vector<Plan> EventLoop::launch(Group group, const History& history) {
    m_launchWasEventful = false;
    const double horizon = m_h - group.time;
    std::vector<Group> parts = m_builder.split(std::move(group), m_state, horizon);
    std::vector<Plan> plans;
    plans.reserve(parts.size());
    for (const Group& part : parts) {
        auto [island, start] = m_builder.build(part, m_state);
        const auto memory = std::ranges::lower_bound(m_state.memories, part.bodies.front(), {},
                                                     &std::pair<int, IntegratorMemory>::first);
        if (memory != m_state.memories.end() && memory->first == part.bodies.front() && part.regime->locatesChanges) {
            start.memory = std::move(memory->second);
        }
        start.trace = traceFor(start.bodies);
        m_stepper.prepare(island, start, part.contacts);
        const std::vector<JointLoad> loads = island.joints.hasLimits() ? start.loads : std::vector<JointLoad>();
        if (const std::optional<Impact> impact = m_stepper.settle(island, start)) {
            m_journal.noteImpact(island, start, *impact);
            addTallies(m_state, talliesOf(m_model, island, start, *impact));
            m_launchWasEventful = true;
        }
        m_launchWasEventful |= m_stepper.takeSwitches(island, start);
        m_launchWasEventful |= m_journal.noteSlack(island, loads, start);
        if (part.regime->findsForces && !part.contacts.empty()) {
            m_launchWasEventful |= m_journal.noteChanges(part.time, part.contacts, start.contacts());
        }
        plans.push_back(planFor(std::move(island), std::move(start), history));
    }
    return plans;
}

Plan EventLoop::planFor(Island island, Snapshot start, History history) {
    constexpr long long mostSegments = 2'000'000;
    if (++history.segments > mostSegments) {
        throw StepFailure{Outcome::TooManyEvents};
    }
    const double until = std::min(m_h, start.time + island.regime->longestPlan * island.resolution);
    Plan plan{m_stepper.plan(std::move(island), std::move(start), until, m_state.paces), history};
    plan.history.add(m_stepper.takeEffort());
    if (Segment& segment = plan.segment; !m_model.tallied().empty()) {
        segment.tallies = talliesOver(m_model, m_state, m_stepper, segment, segment.end, segment.events);
    }
    return plan;
}

std::optional<StepTrace> EventLoop::traceFor(const Bodies& bodies) const {
    return m_log.trace && bodies.has(m_log.trace->body) ? m_log.trace : std::nullopt;
}

} // namespace impetus::physics
