#include "core/physics/simulation/islands/step_journal.h"

#include "core/physics/simulation/events/searches.h"
#include "core/physics/simulation/islands/tallies.h"

#include <map>

namespace impetus::physics {
namespace {

/// Only bodies are followed closely between the ends of a segment. The rest goes in a straight line.
void addBetween(const Segment& segment, double time, Frame& frame) {
    const double length = segment.end.time - segment.start.time;
    const double s = length > 0 ? std::clamp((time - segment.start.time) / length, 0.0, 1.0) : 0;
    const Snapshot& end = segment.beforeChange ? *segment.beforeChange : segment.end;
    for (const auto entry : ledgerEntries) {
        frame.ledger.*entry += std::lerp(segment.start.ledger.*entry, end.ledger.*entry, s);
    }
    addTallies(frame, segment.tallies, s);
    for (std::size_t i = 0; i < end.loads.size(); ++i) {
        loadIn(frame, segment.island.joints, i) = loadBetween(segment.start.loads[i], end.loads[i], s);
    }
    for (std::size_t i = 0; i < end.switches.size(); ++i) {
        const SwitchState& first = segment.start.switches[i];
        SwitchState& state = frame.switches[first.id] = first;
        state.side = std::lerp(first.side, end.switches[i].side, s);
    }
    std::vector<Contact> contacts = segment.start.contacts();
    const std::vector<Contact> later = end.contacts();
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        if (Contact& contact = contacts[i]; contacts.size() == later.size() && later[i].pair() == contact.pair()) {
            contact.point += s * (later[i].point - contact.point);
            for (const auto entry : {&Contact::normalForce, &Contact::frictionForce, &Contact::slipSpeed}) {
                contact.*entry = std::lerp(contact.*entry, later[i].*entry, s);
            }
        }
    }
    // A speculative contact is not yet one to show.
    std::ranges::copy_if(contacts, std::back_inserter(frame.contacts), [&](const Contact& contact) {
        return segment.island.regime->locatesChanges || contact.normalForce > 0;
    });
}

} // namespace

StepJournal::StepJournal(const Model& model, const Timeline& timeline, const Frame& frame, StepLog& log)
    : m_model(model), m_timeline(timeline), m_frame(frame), m_log(log), m_firstEvent(std::ssize(log.events)),
      m_firstFrame(std::ssize(log.frames)) {}

void StepJournal::noteSegment(const Segment& segment, const Snapshot& end, std::span<const Event> bounces) {
    constexpr std::size_t mostSubsteps = 100'000;
    m_log.events.insert(m_log.events.end(), bounces.begin(), bounces.end());
    m_log.shortfall = std::max(m_log.shortfall, segment.shortfall);
    noteSlack(segment.island, segment.start.loads, end);
    if (end.trace && (m_log.trace->stages.empty() || m_log.trace->start + m_log.trace->length < m_log.traceTime)) {
        m_log.trace = end.trace;
        m_log.trace->attempts = segment.attempts;
    }
    if (!segment.attempts.empty() && end.time > segment.start.time) {
        for (const StepAttempt& attempt : segment.attempts) {
            m_attempts.emplace_back(end.bodies.ids().front(), attempt);
        }
        m_attempts.back().second.length = end.time - segment.start.time;
    }
    if ((m_model.method().isAdaptive() || segment.wasSplit) && segment.request.h > 0 &&
        m_substeps.size() < mostSubsteps) {
        m_substeps.push_back({end.bodies.ids().front(), {m_frame.time + end.time, segment.request.h}});
    }
}

Event StepJournal::eventOf(EventKind kind, const Island& island, const Limit& limit, const Snapshot& now) const {
    const JointSet::Member& first = island.joints.members()[limit.firstMember];
    const Ends& ends = m_model.scene().joints[first.law->source].ends;
    return {kind, m_frame.time + now.time, m_model.bodies().indexOf(ends.a),
            ends.b.empty() ? -1 : m_model.bodies().indexOf(ends.b),
            first.law->pointOn(first.law->a, first.endsIn(now.bodies))};
}

bool StepJournal::noteSlack(const Island& island, std::span<const JointLoad> before, const Snapshot& now) {
    // Tensions that are only means come and go.
    if (!island.regime->findsForces) {
        return false;
    }
    const std::size_t count = m_log.events.size();
    for (const Limit& limit : island.joints.limitsAt(now.bodies, island.resolution)) {
        const auto bears = [&](std::span<const JointLoad> loads) {
            return std::ranges::any_of(loads.subspan(limit.firstMember, limit.count),
                                       [](const JointLoad& load) { return load.multipliers[0] > 0; });
        };
        if (island.joints.members()[limit.firstMember].law->sides != JointLaw::Sides::Stop && bears(before) &&
            !bears(now.loads)) {
            m_log.events.push_back(eventOf(EventKind::Slack, island, limit, now));
        }
    }
    return m_log.events.size() > count;
}

/// One event a limit, and one a pair at the centre of its points' impulses.
void StepJournal::noteImpact(const Island& island, const Snapshot& now, const Impact& impact) {
    if (!impact.solved) {
        m_log.shortfall = Shortfall::Unsolved;
    }
    double largest = 0;
    for (const Vec2 impulse : impact.impulses) {
        largest = std::max(largest, length(impulse));
    }
    std::vector<JointEquation> equations;
    for (const Limit& limit : island.joints.limitsAt(now.bodies, island.resolution)) {
        const auto jerks = std::span(impact.jointImpulses).subspan(limit.firstEquation, limit.count);
        if (std::ranges::max(jerks) > tolerance::negligible * largest) {
            const JointSet::Member& last = island.joints.members()[limit.firstMember + limit.count - 1];
            const bool isStop = last.law->sides == JointLaw::Sides::Stop;
            last.law->addEquations(last.endsIn(now.bodies), equations);
            m_log.events.push_back(eventOf(isStop ? EventKind::Impact : EventKind::Snap, island, limit, now));
            m_log.events.back().impulse =
                jerks.back() * (isStop ? -equations.back().a.linear : equations.back().b.linear);
        }
    }
    for (std::size_t i = 0; i < impact.impulses.size();) {
        const Pair pair = now.points[i].pair();
        Event event{EventKind::Impact, m_frame.time + now.time, pair.a, pair.b};
        double push = 0;
        for (; i < now.points.size() && now.points[i].pair() == pair; ++i) {
            const Vec2 normal = now.points[i].geometry.normal;
            const Vec2 impulse = impact.impulses[i];
            event.impulse += impulse.x * normal + impulse.y * perp(normal);
            event.point += impulse.x * placeOf(now.bodies, now.points[i]);
            push += impulse.x;
        }
        if (push > tolerance::negligible * largest) {
            event.point = event.point / push;
            m_log.events.push_back(event);
        }
    }
}

bool StepJournal::noteChanges(double time, std::span<const Contact> before, std::span<const Contact> after) {
    const std::vector<Event> changes = changesBetween(m_model.bodies(), before, after);
    for (const Event& change : changes) {
        m_log.events.emplace_back(change).time = m_frame.time + time;
    }
    return !changes.empty();
}

void StepJournal::noteOwnStep(double time) {
    // Past the spare frames, so many are kept in a run, and so many each time that its clock grows by a factor of e.
    constexpr double mostInARun = 20'000;
    constexpr double mostInAFold = 100;
    if (m_log.wanted < InnerFrames::AtEventsAndShortSteps || !m_log.wantsFramesOf(m_frame)) {
        return;
    }
    const double now = m_frame.time + time;
    const double gap = now - (m_log.frames.empty() ? m_frame.time : m_log.frames.back().time);
    const bool isDue = gap > std::min(m_model.scene().duration / mostInARun, now / mostInAFold);
    if (m_log.spareFrames == 0 && (!isDue || m_log.wanted == InnerFrames::AtEventsAndShortSteps)) {
        return;
    }
    std::uint64_t bodies = 0;
    bool isShort = false;
    for (const int body : m_model.bodies().moving) {
        if (const Segment& next = m_timeline.planOf(body)->segment; next.start.time == time) {
            bodies |= std::uint64_t{1} << body;
            isShort = isShort || next.request.h < m_model.lane().dt / 3;
        }
    }
    if (m_log.wanted == InnerFrames::AtEventsAndShortSteps && !isShort) {
        return;
    }
    if (m_log.spareFrames > 0) {
        --m_log.spareFrames;
    }
    noteFrame(time);
    if (m_model.method().isAdaptive()) {
        m_log.results[now] |= bodies;
    }
}

void StepJournal::noteFrame(double time, std::span<const Contact> contacts, const Snapshot* known) {
    if (!m_log.wantsFramesOf(m_frame)) {
        return;
    }
    Frame& frame = m_log.frames.emplace_back(m_frame);
    frame.time += time;
    frame.contacts.assign(contacts.begin(), contacts.end());
    for (const int body : m_model.bodies().moving) {
        if (const Plan* plan = m_timeline.planOf(body);
            plan != nullptr && (known == nullptr || !known->bodies.has(body))) {
            const Segment& segment = plan->segment;
            const BodyRef ref = segment.start.bodies.ref(body);
            frame.bodies[body] = m_timeline.pathOf(body).at(time);
            if (!m_model.method().followsCurves() && time > segment.start.time) {
                const double s = (time - segment.start.time) / (segment.end.time - segment.start.time);
                const BodyState& from = segment.start.bodies[ref];
                frame.bodies[body].velocity = from.velocity + s * (segment.end.bodies[ref].velocity - from.velocity);
                frame.bodies[body].spin = std::lerp(from.spin, segment.end.bodies[ref].spin, s);
            }
            if (ref.slot == 0) {
                addBetween(segment, time, frame);
            }
        }
    }
    if (known != nullptr) {
        const Segment& segment = m_timeline.planOf(known->bodies.ids().front())->segment;
        writeInto(segment.island, *known, frame);
        addTallies(frame, segment.tallies);
    }
    sortContacts(frame.contacts);
}

void StepJournal::close() {
    std::ranges::stable_sort(m_log.events.begin() + m_firstEvent, m_log.events.end(), {}, &Event::time);
    std::ranges::stable_sort(m_log.frames.begin() + m_firstFrame, m_log.frames.end(), {}, &Frame::time);
    // Of several islands, the one with the most steps stands for the scene.
    std::map<int, int> counts;
    for (const auto& [body, substep] : m_substeps) {
        ++counts[body];
    }
    const auto busiest = std::ranges::max_element(counts, {}, &std::pair<const int, int>::second);
    for (const auto& [body, substep] : m_substeps) {
        if (body == busiest->first) {
            m_log.substeps.push_back(substep);
        }
    }
    // Islands that meet or part change their first body, so another's attempts fill any time that this one lacks.
    std::ranges::stable_sort(m_attempts, {},
                             [&](const auto& own) { return std::pair(own.second.start, own.first != busiest->first); });
    constexpr double nearlyAll = 1 - 1e-6;
    double reached = -INFINITY;
    for (const auto& [body, attempt] : m_attempts) {
        if (attempt.start >= reached) {
            m_log.attempts.push_back(attempt);
            if (attempt.isAccepted()) {
                reached = attempt.start + nearlyAll * attempt.length;
            }
        }
    }
}

} // namespace impetus::physics
