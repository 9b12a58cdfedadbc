#include "core/physics/simulation/events/island_stepper.h"

#include "core/physics/constraints/near_pairs.h"
#include "core/physics/constraints/separation.h"
#include "core/physics/simulation/events/searches.h"

#include <utility>

namespace impetus::physics {
namespace {

/// A body may have come to another fixed one that carries on the surface that it rides.
std::vector<Pair> withScenery(std::vector<Pair> pairs, const Bodies& bodies) {
    if (!pairs.empty()) {
        mergePairs(pairs, pairsWithScenery(bodies, boxesAround(bodies, tolerance::slop)));
    }
    return pairs;
}

bool holdsAny(const Snapshot& now) {
    return std::ranges::any_of(now.switches, &SwitchState::isHeld);
}

void dropBondedPoints(const Island& island, Snapshot& now) {
    if (!island.joints.bonds().empty()) {
        std::erase_if(now.points, [&](const ContactPoint& point) { return island.joints.isBonded(point.pair()); });
    }
}

void findPointsOf(const Island& island, std::span<const Pair> pairs, std::span<const Contact> contacts, Snapshot& now) {
    findPoints(now.bodies, pairs, contacts, island.fineness(), now.points);
    dropBondedPoints(island, now);
    for (ContactPoint& point : now.points) {
        if (now.bodies.world().hasSticky && island.joints.wouldStick(now.bodies.world(), point.pair())) {
            point.sticky = true;
            point.material.restitution = 0;
        }
    }
}

/// Where a step's constraints have stopped a sticky body, no impact was located. It shows as a load between two bodies
/// that started apart.
void bondLandings(Island& island, Snapshot& now) {
    const World& world = now.bodies.world();
    for (const ContactPoint& point : now.points) {
        if (point.sticky && point.force.x > 0 && island.joints.wouldStick(world, point.pair()) &&
            separation(world.startingPoses[point.a.id], world.startingPoses[point.b.id]) >
                tolerance::slop * point.size) {
            island.joints.addBond(now.bodies, {point.a.id, point.b.id, now.bodies[point.a], now.bodies[point.b]});
        }
    }
    dropBondedPoints(island, now);
}

bool creeps(const Island& island, double gap, double speed, double restitution) {
    const double dt = island.resolution;
    return gap < island.pull * dt * dt &&
           std::abs(speed) < (restitution < 1 ? tolerance::creep : tolerance::elasticCreep) * island.pull * dt;
}

/// A speculative contact is one that is still open, but is made a constraint that stops the bodies where they meet.
bool isSpeculative(const Island& island, const auto& pointOrLimit) {
    return !island.regime->locatesImpacts || (!island.regime->locatesChanges && isCreeping(island, pointOrLimit));
}

/// Chooses how the ropes and stops take part in the step, and returns how long they let it be.
double takeUpLimits(Island& island, Snapshot& start) {
    double longest = INFINITY;
    for (const Limit& limit : island.joints.limitsAt(start.bodies, island.resolution)) {
        const std::span loads = std::span(start.loads).subspan(limit.firstMember, limit.count);
        for (JointLoad& load : loads) {
            load.closed = load.closed || isSpeculative(island, limit);
        }
        const auto stateOf = [&](int body) { return start.bodies[start.bodies.ref(body)]; };
        longest =
            std::min(longest, island.joints.members()[limit.firstMember].law->longestStep(stateOf, loads, island.pull));
    }
    island.joints.takeUp(start.bodies, start.loads, island.resolution, island.regime->locatesChanges);
    return longest;
}

} // namespace

bool isCreeping(const Island& island, const Limit& limit) {
    return creeps(island, limit.slack, limit.parting, island.joints.members()[limit.firstMember].law->restitution);
}

bool isCreeping(const Island& island, const ContactPoint& point) {
    return point.geometry.gap < point.size / tolerance::gapsOfCreep &&
           creeps(island, point.geometry.gap, point.velocity.x, point.material.restitution);
}

IslandStepper::IslandStepper(const Model& model, const StopToken& stop)
    : m_model(model), m_step(model, stop), m_impactLaw(stop), m_forceSolver(stop),
      m_switchEvents(model, m_step.free.system) {}

void IslandStepper::prepare(Island& island, Snapshot& now, std::span<const Contact> contacts) {
    island.resolution =
        m_model.method().isAdaptive() ? tolerance::resolutionOfRun * m_model.scene().duration : m_model.lane().dt;
    if (island.joints.empty() && island.pairs.empty() && now.switches.empty()) {
        return;
    }
    findPull(island, now);
    if (island.regime->locatesImpacts) {
        island.pairs = withScenery(std::move(island.pairs), now.bodies);
    }
    findPointsOf(island, island.pairs, contacts, now);
    island.joints.findRedundant(now.bodies);
}

void IslandStepper::findPull(Island& island, const Snapshot& now) {
    free().system.select(island, now);
    free().system.appliedAccelerations(island.clock + now.time, now.bodies, m_accelerations);
    double smallest = INFINITY;
    for (std::size_t slot = 0; slot < now.bodies.size(); ++slot) {
        const Collider& shape = m_model.colliders()[now.bodies.ids()[slot]];
        island.pull = std::max(island.pull, length(m_accelerations[slot].linear));
        // A point borrows its size from the solids, which matter only once it meets one.
        if (shape.collides && !(shape.isPoint && now.points.empty())) {
            smallest = std::min(smallest, shape.outerRadius);
        }
    }
    if (m_model.method().isAdaptive()) {
        island.resolution =
            std::min(island.resolution, tolerance::resolutionOfFall * std::sqrt(smallest / island.pull));
        island.resolution *= island.regime->coarsening;
    }
}

std::optional<Impact> IslandStepper::settle(Island& island, Snapshot& now) {
    constexpr std::size_t mostTraces = 1000;
    if (island.joints.empty() && now.points.empty()) {
        return std::nullopt;
    }
    if (separate(now.bodies, island.joints, now.points, island.regime->overlap)) {
        for (ContactPoint& point : now.points) {
            point.closed = point.force.x > 0;
        }
        findPointsOf(island, island.pairs, now.contacts(), now);
        now.memory.clear();
    }

    if (now.bodies.world().hasSticky) {
        bondLandings(island, now);
    }
    const ImpactLaw::Terms terms{island.resolution, !island.regime->locatesImpacts, now.trace.has_value(), 0,
                                 island.pull};
    std::optional<Impact> impact = m_impactLaw.resolve(now.bodies, island.joints, now.points, terms);
    if (now.loads.size() < island.joints.members().size()) {
        now.loads.resize(island.joints.members().size());
        island.joints.findRedundant(now.bodies);
    }
    if (impact) {
        impact->losses.enterIn(now.ledger);
        now.memory.clear();
        for (const ImpulseTrace& trace : impact->traces) {
            if ((trace.a == now.trace->body || trace.b == now.trace->body) && now.trace->impulses.size() < mostTraces) {
                now.trace->impulses.emplace_back(trace).impact->time = island.clock + now.time;
            }
        }
    }
    if (island.regime->findsForces) {
        findForces(island, now);
    }
    return impact;
}

bool IslandStepper::takeSwitches(const Island& island, Snapshot& now) {
    if (now.switches.empty()) {
        return false;
    }
    const std::vector<SwitchState> before = now.switches;
    const std::vector<BodyState> states = now.bodies.states;
    if (m_switchEvents.chooseSides(island, now)) {
        now.memory.clear();
        for (ContactPoint& point : now.points) {
            measureMotion(now.bodies, point);
        }
    } else if (!holdsAny(now)) {
        return false;
    }
    findForces(island, now);
    const auto isAlike = [](const SwitchState& p, const SwitchState& q) {
        return p.isHeld == q.isHeld && (p.isHeld || p.side == q.side);
    };
    return !std::ranges::equal(before, now.switches, isAlike) || states != now.bodies.states;
}

void IslandStepper::findForces(const Island& island, Snapshot& now, double decayFactor) {
    constexpr int mostRounds = 30;
    BodySystem& system = free().system;
    const double t = island.clock + now.time;
    const auto solve = [&] {
        if (island.regime->findsForces && !(island.joints.empty() && now.points.empty())) {
            system.select(island, now);
            system.appliedAccelerations(t, now.bodies, m_accelerations);
            m_forceSolver.solve({now.bodies, island.joints, m_accelerations, island.resolution, decayFactor},
                                now.points, now.loads);
        }
    };
    const auto balance = [&](bool mayLetGo) {
        if (!holdsAny(now)) {
            return 0.0;
        }
        system.select(island, now);
        return system.balanceSwitches(t, now, mayLetGo);
    };
    // Friction and the held switches each answer to the other. A switch lets go only once friction has done all it can.
    balance(false);
    solve();
    for (int round = 0; round < mostRounds && balance(false) > tolerance::force; ++round) {
        solve();
    }
    if (balance(true) > tolerance::force) {
        now.memory.clear();
        solve();
    }
}

Segment IslandStepper::plan(Island island, Snapshot start, double until, std::span<Pace> paces) {
    dropBondedPoints(island, start);
    if (start.time >= until) {
        return {{{start}}, std::move(island), start};
    }
    for (ContactPoint& point : start.points) {
        point.closed = point.closed || isSpeculative(island, point);
        if (m_model.world().friction.isHeld) {
            point.force.y = heldFrictionOf(point);
        }
    }
    const double farthest = std::min(until, start.time + takeUpLimits(island, start));
    Segment segment{chooseStep(m_step, {m_model, free().system, island, start, paces}, farthest), std::move(island),
                    std::move(start)};
    segment.wasSplit = segment.end.time < until;
    const JointSet& joints = segment.island.joints;
    if (joints.hasLimitWith(JointSet::Grip::Idle)) {
        if (std::optional<Snapshot> snap =
                locateSnap(segment.island, segment.start, segment.end, m_model.method().followsCurves(),
                           [&](double time) { return probe(segment, time).end; })) {
            segment.end = std::move(*snap);
            segment.endsInSnap = true;
        }
    }
    if (!segment.start.switches.empty()) {
        endAtSwitch(segment);
    }
    if (segment.island.regime->locatesChanges &&
        (!segment.start.points.empty() || holdsAny(segment.start) || !joints.motors().empty() || joints.mayWind() ||
         joints.hasLimitWith(JointSet::Grip::Firm))) {
        endAtChange(segment);
        const ErrorControl control{m_model, free().system, segment.island, segment.start};
        if (const std::optional<Snapshot>& before = segment.beforeChange;
            before && !control.holdsWell(probe(segment, before->time))) {
            const double halfway = (segment.start.time + before->time) / 2;
            segment = plan(std::move(segment.island), std::move(segment.start), halfway, paces);
            segment.wasSplit = true;
        }
    } else {
        refresh(segment.island, segment.end);
    }
    return segment;
}

void IslandStepper::endAtSwitch(Segment& segment) {
    const auto stepTo = [&](double time) { return probe(segment, time); };
    std::optional<Attempt> cut = m_switchEvents.locate(segment.island, segment.start, segment.end, stepTo);
    // A held switch may have let go for only a part of the step. That is passed over in the last of so many.
    constexpr double slivers = 100;
    if (const double strainedAt = segment.strainedAt;
        strainedAt > segment.start.time &&
        strainedAt < (cut ? cut->end.time : segment.end.time) - segment.request.h / slivers) {
        cut = stepTo(strainedAt);
    }
    if (cut) {
        segment.end = std::move(cut->end);
        segment.events = std::move(cut->events);
        segment.endsInSnap = false;
        segment.endsInSwitch = true;
    }
}

void IslandStepper::endAtChange(Segment& segment) {
    ContactChange found = locateChange(
        segment.island, segment.start, std::move(segment.end), [&](double time) { return probe(segment, time).end; },
        [&](Snapshot& end) { refresh(segment.island, end); });
    segment.end = std::move(found.end);
    segment.beforeChange = std::move(found.before);
    if (found.slipHasEnded) {
        // A slip this near its end still has its full force.
        findForces(segment.island, *segment.beforeChange, ContactForceSolver::usualDecayFactor / found.precision);
    }
}

Attempt IslandStepper::probe(const Segment& segment, double time) {
    if (time <= segment.start.time) {
        return {segment.start};
    }
    StepRequest request = segment.request;
    request.h = time - segment.start.time;
    Attempt attempt = m_step.take(segment.island, segment.start, request);
    if (!attempt.solved && std::exchange(request.aim, Aim::AlongEnd) != Aim::AlongEnd) {
        attempt = m_step.take(segment.island, segment.start, request);
    }
    attempt.end.time = time;
    return attempt;
}

void IslandStepper::refresh(const Island& island, Snapshot& end) {
    if (island.regime->findsForces && !(island.joints.empty() && island.pairs.empty())) {
        findPointsOf(island, withScenery(island.pairs, end.bodies), end.contacts(), end);
        findForces(island, end);
    } else if (holdsAny(end)) {
        findForces(island, end);
    }
}

} // namespace impetus::physics
