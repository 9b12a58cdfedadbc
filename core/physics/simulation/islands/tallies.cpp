#include "core/physics/simulation/islands/tallies.h"

#include "core/physics/simulation/free_body.h"

#include <numbers>

namespace impetus::physics {
namespace {

/// Whether it is this island that gives a body what comes from an item. A fixed body is in none.
bool isOfIsland(const Model& model, const Bodies& bodies, const Subject& of) {
    if (model.bodies().moves(of.body)) {
        return bodies.has(of.body);
    }
    std::vector<int> partners{static_cast<int>(of.item.index)};
    if (of.item.part == Part::Force) {
        partners = model.forces()[of.item.index]->tiedBodies();
    } else if (of.item.part == Part::Joint) {
        const JointLaw& law = **std::ranges::find(model.joints(), static_cast<int>(of.item.index), &JointLaw::source);
        partners = {law.a, law.b};
    }
    return std::ranges::any_of(partners, [&](int body) { return bodies.has(body); });
}

Item bodyItem(int body) {
    return {Part::Body, static_cast<std::size_t>(body)};
}

/// The tallies of one stretch, for the bodies that have any. All sources are kept, so that their sum is known.
class Tallying {
public:
    Tallying(const Model& model, const Bodies& bodies) : m_model(model) {
        for (const Subject& of : model.tallied()) {
            if (isOfIsland(model, bodies, of)) {
                sources[of.body];
            }
        }
    }

    void add(int body, Item source, double share, const Tally& more) {
        if (const auto found = sources.find(body); found != sources.end()) {
            found->second[{source.part, source.index}].add(share, more);
        }
    }

    std::vector<Tally> tallies(const Bodies& bodies) {
        std::vector<Tally> all;
        for (const Subject& of : m_model.tallied()) {
            all.push_back(isOfIsland(m_model, bodies, of) ? sources[of.body][{of.item.part, of.item.index}] : Tally());
        }
        return all;
    }

    std::map<int, std::map<std::pair<Part, std::size_t>, Tally>> sources;

private:
    const Model& m_model;
};

/// Where a step's constraints have stopped a body, no impact was located and no force shows it. What the body has
/// gained beyond its tallies is then owed to the contact that lies most nearly that way.
void addLandings(const Model& model, const Snapshot& start, const Snapshot& end, Tallying& tallying) {
    const BodyTable& table = model.bodies();
    for (const auto& [body, sources] : tallying.sources) {
        if (!table.moves(body)) {
            continue;
        }
        const BodyState& first = start.bodies[start.bodies.ref(body)];
        const BodyState& last = end.bodies[end.bodies.ref(body)];
        Tally owed{table.masses[body] * (last.velocity - first.velocity),
                   table.kineticEnergy(body, last) - table.kineticEnergy(body, first)};
        for (const auto& source : sources) {
            owed.add(-1, source.second);
        }
        int partner = -1;
        double most = 0;
        for (const ContactPoint& point : end.points) {
            const double along = std::abs(dot(point.geometry.normal, owed.impulse));
            if ((point.a.id == body || point.b.id == body) && point.touches() && along > most) {
                most = along;
                partner = point.a.id + point.b.id - body;
            }
        }
        if (partner >= 0) {
            tallying.add(body, bodyItem(partner), 1, owed);
        }
    }
}

} // namespace

std::vector<Tally> talliesOver(const Model& model, const Frame& frame, IslandStepper& stepper, const Segment& segment,
                               const Snapshot& end, std::span<const Event> bounces) {
    const Island& island = segment.island;
    const Snapshot& start = segment.start;
    const double h = end.time - start.time;
    Tallying tallying(model, start.bodies);
    if (tallying.sources.empty() || !(h > 0)) {
        return {};
    }
    // Gauss's rule of two points, on the method's own results. It never looks at an end, where a force may jump.
    Frame now = frame;
    for (const double share : {0.5 - std::numbers::inv_sqrt3 / 2, 0.5 + std::numbers::inv_sqrt3 / 2}) {
        Snapshot sample = stepper.probe(segment, start.time + share * h).end;
        stepper.refresh(island, sample);
        const Snapshot& loaded = island.regime->findsForces ? sample : end;
        writeInto(island, loaded, now);
        sample.bodies.writeTo(now.bodies);
        now.contacts = loaded.contacts();
        now.time = island.clock + sample.time;
        for (const auto& own : tallying.sources) {
            const BodyState& state = now.bodies[own.first];
            for (const AppliedForce& applied : forcesOn(model, now, own.first)) {
                tallying.add(own.first, applied.source, h / 2, {applied.force, applied.powerOn(state)});
            }
        }
    }
    for (const Event& bounce : bounces) {
        for (const int body : bounce.kind == EventKind::Impact ? std::vector{bounce.a, bounce.b} : std::vector<int>()) {
            const BodyRef ref = start.bodies.ref(body);
            const Vec2 velocity = (start.bodies[ref].velocity + end.bodies[ref].velocity) / 2;
            // One that did not bounce is in the mean force of its contact already.
            const auto isLoaded = [&](const ContactPoint& point) {
                return point.pair() == Pair{bounce.a, bounce.b} && point.force.x > 0;
            };
            if (std::ranges::none_of(end.points, isLoaded)) {
                tallying.add(body, bodyItem(bounce.a + bounce.b - body), body == bounce.b ? 1 : -1,
                             {bounce.impulse, dot(bounce.impulse, velocity)});
            }
        }
    }
    if (std::ranges::any_of(start.points, [](const ContactPoint& point) { return point.closed && !point.rests(); })) {
        addLandings(model, start, end, tallying);
    }
    // What it costs to look is not the method's.
    stepper.takeEffort();
    return tallying.tallies(start.bodies);
}

std::vector<Tally> talliesOf(const Model& model, const Island& island, const Snapshot& now, const Impact& impact) {
    Tallying tallying(model, now.bodies);
    if (tallying.sources.empty()) {
        return {};
    }
    struct Blow {
        Row row;
        Pair bodies;
        /// Empty for a contact or a bond, where each body is the other's source.
        std::optional<Item> joint;
    };
    Twists velocities;
    now.bodies.readVelocities(velocities);
    std::vector<Blow> blows;
    const auto addOfJoint = [&](Row row, double impulse, const JointSet::Member& member) {
        row.impulse = impulse;
        const Item joint{Part::Joint, static_cast<std::size_t>(member.law->source)};
        blows.push_back({row, {member.a.id, member.b.id}, member.id < 0 ? std::nullopt : std::optional(joint)});
    };
    Rows rows;
    std::vector<JointEquation> equations;
    island.joints.beginRows(now.bodies, velocities, equations, rows);
    for (std::size_t i = 0; i < impact.jointImpulses.size(); ++i) {
        addOfJoint(rows[i], impact.jointImpulses[i], island.joints.memberOf(i));
    }
    for (std::size_t k = 0; k < impact.wireImpulses.size(); ++k) {
        const JointSet::DrivenJoint& driven = island.joints.motors()[k];
        addOfJoint(island.joints.rowOf(driven, now.bodies), impact.wireImpulses[k],
                   island.joints.members()[driven.member]);
    }
    for (std::size_t i = 0; i < impact.impulses.size(); ++i) {
        // The impulse of a point that has stuck is its bond's.
        if (const ContactPoint& point = now.points[i]; !island.joints.isBonded(point.pair())) {
            rows.clear();
            addRows(point, 0, velocities, rows);
            rows[0].impulse = impact.impulses[i].x;
            rows[1].impulse = impact.impulses[i].y;
            blows.insert(blows.end(), {{rows[0], point.pair()}, {rows[1], point.pair()}});
        }
    }

    // An impulse works at the mean of the velocities before and after, which is half of them all taken back.
    for (const Blow& blow : blows) {
        velocities.apply(blow.row, -blow.row.impulse / 2);
    }
    for (const auto& [row, pair, joint] : blows) {
        tallying.add(pair.a, joint.value_or(bodyItem(pair.b)), row.impulse,
                     {row.a.linear, velocities[row.a.body].rate(row.a)});
        tallying.add(pair.b, joint.value_or(bodyItem(pair.a)), row.impulse,
                     {row.b.linear, velocities[row.b.body].rate(row.b)});
    }
    return tallying.tallies(now.bodies);
}

} // namespace impetus::physics
