#include "core/physics/simulation/islands/island_builder.h"

#include "core/physics/constraints/near_pairs.h"
#include "core/physics/forces/switched_force.h"
#include "core/physics/simulation/crowd/crowd.h"

namespace impetus::physics {
namespace {

std::vector<SwitchState> switchesOf(std::span<const Force* const> forces, std::span<const int> bodies,
                                    const Frame& frame) {
    std::vector<int> ids;
    for (const Force* force : forces) {
        if (const auto* switched = dynamic_cast<const SwitchedForce*>(force)) {
            switched->addSwitches(bodies, ids);
        }
    }
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
    std::vector<SwitchState> switches(ids.size());
    std::ranges::transform(ids, switches.begin(), [&](int id) { return frame.switches[id]; });
    return switches;
}

} // namespace

IslandBuilder::IslandBuilder(const Model& model) : m_model(model), m_jointsOf(model.colliders().size()) {
    for (int joint = 0; joint < std::ssize(model.joints()); ++joint) {
        const JointLaw& law = *model.joints()[joint];
        if (!model.scene().joints[law.source].isCut) {
            m_jointsOf[model.bodies().moves(law.a) ? law.a : law.b].push_back(joint);
        }
    }
}

void IslandBuilder::follow(const Controls& controls) {
    if (m_controls == controls) {
        return;
    }
    m_controls = controls;
    const BodyTable& table = m_model.bodies();
    DisjointSets tied(table.starts.size());
    m_forces = m_model.activeForces(controls);
    m_everywhere.clear();
    m_forcesOf.assign(table.starts.size(), {});
    for (int force = 0; force < std::ssize(m_forces); ++force) {
        std::vector<int> bodies = m_forces[force]->tiedBodies();
        if (bodies.empty()) {
            m_everywhere.push_back(force);
        }
        std::erase_if(bodies, [&](int body) { return !table.moves(body); });
        for (const int body : bodies) {
            tied.join(bodies.front(), body);
        }
        if (!bodies.empty()) {
            m_forcesOf[bodies.front()].push_back(force);
        }
    }
    for (const auto& joint : m_model.joints()) {
        if (table.moves(joint->a) && table.moves(joint->b) && !m_model.scene().joints[joint->source].isCut) {
            tied.join(joint->a, joint->b);
        }
    }
    m_leaders.clear();
    for (int body = 0; body < table.world(); ++body) {
        m_leaders.push_back(tied.groupOf(body));
    }
}

std::vector<Group> IslandBuilder::split(Group group, const Frame& frame, double horizon) const {
    const Bodies bodies(m_model.world(), std::move(group.bodies), [&](int id) { return frame.bodies[id]; });
    DisjointSets sets(bodies.size());
    for (int slot = 0; slot < std::ssize(bodies); ++slot) {
        sets.join(slot, bodies.ref(m_leaders[bodies.ids()[slot]]).slot);
    }
    for (const Contact& contact : group.contacts) {
        if (contact.feature == 0) {
            bodies.join(contact.pair(), sets);
        }
    }
    for (const Bond& bond : frame.bonds) {
        if (bodies.has(bond.a)) {
            bodies.join({bond.a, bond.b}, sets);
        }
    }
    std::vector<const Regime*> regimes;
    if (m_model.canCollide() && (group.regime != &eventDriven || std::ssize(bodies) > tolerance::crowdBodies)) {
        regimes = findCrowds(group, bodies, sets, horizon);
    }
    for (const Pair pair : group.pairs) {
        bodies.join(pair, sets);
    }

    std::vector<Group> parts;
    std::vector<std::size_t> partOf(bodies.size());
    for (int slot = 0; slot < std::ssize(bodies); ++slot) {
        if (sets.groupOf(slot) == slot) {
            partOf[slot] = parts.size();
            parts.push_back({.time = group.time, .regime = regimes.empty() ? &eventDriven : regimes[slot]});
        }
        Group& part = parts[partOf[slot] = partOf[sets.groupOf(slot)]];
        part.bodies.push_back(bodies.ids()[slot]);
        if (part.regime == &crowded) {
            part.reaches.push_back(group.reaches[slot]);
        }
    }
    if (parts.size() == 1) {
        parts[0].contacts = std::move(group.contacts);
        parts[0].pairs = std::move(group.pairs);
        return parts;
    }
    for (const Contact& contact : group.contacts) {
        parts[partOf[bodies.moverOf(contact.pair())]].contacts.push_back(contact);
    }
    for (const Pair pair : group.pairs) {
        parts[partOf[bodies.moverOf(pair)]].pairs.push_back(pair);
    }
    return parts;
}

std::pair<Island, Snapshot> IslandBuilder::build(const Group& group, const Frame& frame) const {
    Snapshot start{group.time, {m_model.world(), group.bodies, [&](int id) { return frame.bodies[id]; }}};
    Island island{.regime = group.regime, .pairs = group.pairs, .reaches = group.reaches, .clock = frame.time};

    std::vector<int> forces = m_everywhere;
    std::vector<int> joints;
    for (const int body : group.bodies) {
        forces.insert(forces.end(), m_forcesOf[body].begin(), m_forcesOf[body].end());
        joints.insert(joints.end(), m_jointsOf[body].begin(), m_jointsOf[body].end());
    }
    std::ranges::sort(forces);
    std::ranges::sort(joints);
    std::ranges::transform(forces, std::back_inserter(island.forces), [&](int force) { return m_forces[force]; });
    if (!frame.switches.empty()) {
        start.switches = switchesOf(island.forces, group.bodies, frame);
    }
    std::ranges::transform(joints, std::back_inserter(start.loads), [&](int joint) { return frame.joints[joint]; });
    island.joints = JointSet(start.bodies, joints, frame.controls.motors, frame.joints);
    for (const Bond& bond : frame.bonds) {
        if (start.bodies.has(bond.a) || start.bodies.has(bond.b)) {
            island.joints.addBond(start.bodies, bond);
            start.loads.push_back(bond.load);
        }
    }

    std::vector<Pair> touching(group.contacts.size());
    std::ranges::transform(group.contacts, touching.begin(), &Contact::pair);
    mergePairs(island.pairs, touching);
    return {std::move(island), std::move(start)};
}

} // namespace impetus::physics
