#include "core/simulation/event_search.h"

#include "core/collision/sweep.h"
#include "core/simulation/contact_changes.h"

#include <algorithm>
#include <utility>

namespace impetus {
namespace {

/// As a share of dt.
constexpr double impactPrecision = 1e-13;

} // namespace

bool Probe::hasStopped() const {
    return std::ranges::any_of(slips, [](double slip) { return slip <= 0; });
}

EventSearch::EventSearch(IslandTools& tools, ConstrainedStep& step)
    : m_tools(tools), m_world(tools.world), m_step(step) {}

EventSearch::Found EventSearch::advance(const IslandState& start, double length, long long lastWork) {
    m_start = &start;
    m_lastWork = lastWork;
    Probe end = probeAt(length);
    Ending quietEnding = Ending::Uneventful;
    while (m_step.wasTooLong() && changePrecision < 1 && length > m_world.dt / 64 && m_world.work <= m_lastWork) {
        length /= 4;
        end = probeAt(length);
        quietEnding = Ending::Change;
    }
    std::optional<Probe> early;
    const auto fromEarly = [&](Probe late) {
        if (!early) {
            noteSlips(early.emplace(Probe{start}));
        }
        return locate(std::move(*early), std::move(late));
    };
    // A body can pass right through another within a step, so the way between the ends is looked at too.
    for (auto suspect = firstSuspect(end, 0); suspect; suspect = firstSuspect(end, *suspect)) {
        Probe probe = probeAt(*suspect * length);
        if (probe.isEventful()) {
            return fromEarly(std::move(probe));
        }
        if (m_world.work > m_lastWork) {
            return {Ending::Unresolved, std::move(probe.state)};
        }
        early = std::move(probe);
    }
    return end.isEventful() ? fromEarly(std::move(end)) : Found{quietEnding, std::move(end.state)};
}

Probe EventSearch::probeAt(double length) {
    const Island& island = *m_tools.island;
    m_world.work += 10 + 2 * std::ssize(island.bodies) + 2 * std::ssize(island.pairs);
    Probe probe{*m_start, length};
    IslandState& state = probe.state;
    m_tools.load(state);
    m_step.begin(state, length, 0);
    enterLosses(m_step.finish(state), state.ledger);
    state.budgetHit = state.budgetHit || m_step.wasTooLong();
    m_tools.save(state);
    noteSlips(probe);

    listContacts(m_world, state.points, state.contacts);
    findPoints(m_world, island.pairs, state.contacts, exactLedge, state.points);
    findSunk(probe);
    if (!probe.sunk) {
        m_tools.findSupport(state);
        probe.changed =
            changePrecision < 1 && !changesBetween(m_world.table, m_start->contacts, state.contacts).empty();
    }
    return probe;
}

/// The probe's points must still be those of the start, in their order.
void EventSearch::noteSlips(Probe& probe) const {
    probe.slips.assign(m_start->points.size(), INFINITY);
    if (changePrecision >= 1) {
        return;
    }
    for (std::size_t i = 0; i < probe.slips.size() && m_world.friction == FrictionModel::Coulomb; ++i) {
        const ContactPoint& before = m_start->points[i];
        const ContactPoint& now = probe.state.points[i];
        if (now.closed && before.force.x > 0 && before.slips() && before.material.staticFriction > 0) {
            probe.slips[i] = (before.velocity.y > 0 ? now.velocity.y : -now.velocity.y) - before.speedTolerance;
        }
    }
    noteMotorSlips(probe);
}

void EventSearch::noteMotorSlips(Probe& probe) const {
    const std::vector<int>& bodies = m_tools.island->bodies;
    const auto spinOf = [&](const IslandState& state, int body) {
        return m_world.table.moves(body) ? state.bodies[std::ranges::lower_bound(bodies, body) - bodies.begin()].spin
                                         : 0;
    };
    for (const auto& [row, motor, joint] : m_tools.joints.motors()) {
        const double before = motor.speed - (spinOf(*m_start, row.a) - spinOf(*m_start, row.b));
        const double now = motor.speed - (spinOf(probe.state, row.a) - spinOf(probe.state, row.b));
        const double tolerance = 1e-10 * (std::abs(motor.speed) + 1 / m_world.dt);
        probe.slips.push_back(std::abs(before) > 2 * tolerance ? (before > 0 ? now : -now) - tolerance : INFINITY);
    }
}

double EventSearch::overlapAtStart(Pair pair) const {
    double gap = 0;
    for (const ContactPoint& point : std::ranges::equal_range(m_start->points, pair, {}, &ContactPoint::pair)) {
        gap = std::min(gap, point.touch.gap);
    }
    return -gap;
}

void EventSearch::findSunk(Probe& probe) const {
    double deepest = 0;
    for (const ContactPoint& point : probe.state.points) {
        if (point.touch.gap < -point.gapTolerance) {
            const double touchingGap = -overlapAtStart(point.pair());
            if (const double depth = touchingGap - point.touch.gap; depth > std::max(deepest, point.gapTolerance)) {
                deepest = depth;
                probe.sunk = point;
                probe.touchingGap = touchingGap;
            }
        }
    }
}

std::optional<double> EventSearch::firstSuspect(const Probe& end, double from) {
    m_tools.load(end.state);
    const auto pathOf = [&](int body) { return Path{m_step.start()[body], m_world.bodies[body], end.length}; };
    std::optional<double> first;
    for (const Pair pair : m_tools.island->pairs) {
        const Collider& a = m_world.colliders[pair.a];
        const Collider& b = m_world.colliders[pair.b];
        const double size = std::min(a.innerRadius, b.innerRadius);
        // A parabola is only near the way of a body that rolls or pivots, so a closed pair gets some slack.
        const bool closed = std::ranges::any_of(
            std::ranges::equal_range(m_start->points, pair, {}, &ContactPoint::pair), &ContactPoint::closed);
        const Sweep sweep{from, overlapAtStart(pair) + (closed ? 0.05 : exactLedge) * size, closed ? 0.25 : 0.01};
        if (const auto found = firstOverlap(a, pathOf(pair.a), b, pathOf(pair.b), sweep);
            found && !(first && *first < *found)) {
            first = found;
        }
    }
    return first;
}

/// Narrows the time between a probe before the first event and one after it.
EventSearch::Found EventSearch::locate(Probe early, Probe late) {
    std::optional<Probe> earlier;
    for (int iteration = 0; m_world.work <= m_lastWork; ++iteration) {
        const double width = late.length - early.length;
        if (late.sunk && width <= impactPrecision * m_world.dt) {
            return {Ending::Unresolved, std::move(late.state)};
        }
        if (!late.sunk && width <= changePrecision * m_world.dt) {
            // A slip this near its end still has its full force.
            if (late.hasStopped()) {
                m_tools.load(early.state);
                m_tools.findSupport(early.state, 0, Support::usualUrgency / changePrecision);
            }
            return {Ending::Change, std::move(late.state), std::move(early.state)};
        }
        double length = late.sunk ? guessImpact(early, late) : guessStop(earlier, early, late);
        if (!(length > early.length && length < late.length) || (iteration > 3 && iteration % 2 == 0)) {
            length = early.length + width / 2;
        }

        Probe probe = probeAt(length);
        if (probe.isEventful()) {
            late = std::move(probe);
            continue;
        }
        if (late.sunk) {
            const ContactPoint point = followTo(probe, *late.sunk);
            if (std::abs(point.touch.gap - late.touchingGap) <= point.gapTolerance && point.velocity.x < 0 &&
                point.touch.gap - late.touchingGap <= point.gapTolerance / 8) {
                return {Ending::Impact, std::move(probe.state)};
            }
        }
        earlier = std::exchange(early, std::move(probe));
    }
    return {Ending::Unresolved, std::move(early.state)};
}

ContactPoint EventSearch::followTo(const Probe& probe, ContactPoint point) {
    m_tools.load(probe.state);
    point.touch = touchAt(m_world.poses[point.a], m_world.poses[point.b], point.feature);
    point.velocity = velocityAt(m_world, point);
    return point;
}

/// Where the gap is zero on the parabola through both probes' gaps that has their change of speed.
double EventSearch::guessImpact(const Probe& early, const Probe& late) {
    const ContactPoint before = followTo(early, *late.sunk);
    const double width = late.length - early.length;
    const double c = before.touch.gap - late.touchingGap;
    if (c < -before.gapTolerance) {
        return NAN;
    }
    const double a = (late.sunk->velocity.x - before.velocity.x) * width / 2;
    const double b = late.sunk->touch.gap - before.touch.gap - a;
    const double root = std::sqrt(b * b - 4 * a * std::max(c, 0.0));
    return early.length + width * (b < 0 ? 2 * c / (root - b) : (b + root) / (-2 * a));
}

/// Carries on the slip's fall between the last two probes before the stop. It aims just short of the stop, and once
/// there just past it.
double EventSearch::guessStop(const std::optional<Probe>& earlier, const Probe& early, const Probe& late) const {
    double stop = INFINITY;
    for (std::size_t i = 0; earlier && i < late.slips.size(); ++i) {
        if (const double fall = earlier->slips[i] - early.slips[i]; late.slips[i] <= 0 && fall > 0) {
            stop = std::min(stop, early.length + (early.length - earlier->length) * early.slips[i] / fall);
        }
    }
    const double nudge = changePrecision * m_world.dt / 4;
    return stop - early.length > 2 * nudge ? stop - nudge : stop + nudge;
}

} // namespace impetus
