#include "core/physics/simulation/readers.h"

#include "core/physics/simulation/free_body.h"
#include "core/scene/types/rope_course.h"

#include <algorithm>
#include <map>
#include <utility>

namespace impetus::physics {
namespace {

/// From a pivot to what swings about it.
struct SwingArm {
    Vec2 offset{NAN, NAN};
    Vec2 velocity;
};

SwingArm armBetween(const Frame& frame, int pivotBody, Vec2 pivot, int body, Vec2 anchor) {
    const auto motionOf = [&](int owner, Vec2 point) {
        const BodyState state = owner < std::ssize(frame.bodies) ? frame.bodies[owner] : BodyState();
        const Vec2 lever = rotated(point, state.angle);
        return SwingArm{state.position + lever, state.velocity + state.spin * perp(lever)};
    };
    const SwingArm from = motionOf(pivotBody, pivot);
    const SwingArm to = motionOf(body, anchor);
    return {to.offset - from.offset, to.velocity - from.velocity};
}

/// Of a chain's two joints, the one to a fixed body, or else to the earlier body.
const JointLaw* hangerOf(const Model& model, int body) {
    const JointLaw* hanger = nullptr;
    for (const auto& joint : model.joints()) {
        const int other = joint->a == body ? joint->b : joint->a;
        const bool holds = !model.bodies().moves(other) || (other < body && hanger == nullptr);
        if ((joint->a == body || joint->b == body) && joint->swings(body) && holds) {
            hanger = joint.get();
        }
    }
    return hanger;
}

SwingArm swingArmOf(const Model& model, const Frame& frame, const Subject& of) {
    if (const Ends* ends = twoEndsOf(model.scene(), of.item)) {
        return armBetween(frame, model.bodies().indexOf(ends->b), ends->anchorB, model.bodies().indexOf(ends->a),
                          ends->anchorA);
    }
    const JointLaw* joint = hangerOf(model, of.body);
    if (joint == nullptr) {
        return {};
    }
    return joint->a == of.body ? armBetween(frame, joint->b, joint->anchorB, of.body, {})
                               : armBetween(frame, joint->a, joint->anchorA, of.body, {});
}

template <auto first, auto... rest>
double ofState(const Model& /*model*/, const Frame& frame, const Subject& of) {
    return ((frame.bodies[of.body].*first).*....*rest);
}

template <double Ledger::*entry>
double ofLedger(const Model& /*model*/, const Frame& frame, const Subject& /*of*/) {
    return frame.ledger.*entry;
}

template <double Energy::*entry>
double ofEnergy(const Model& model, const Frame& frame, const Subject& /*of*/) {
    return model.energy(frame).*entry;
}

template <auto vectorOf, double Vec2::*part>
double partOf(const Model& model, const Frame& frame, const Subject& of) {
    return vectorOf(model, frame, of).*part;
}

template <double ContactSums::*sum>
double ofContacts(const Model& model, const Frame& frame, const Subject& of) {
    return contactSumsOf(model, frame, of.body).*sum;
}

Vec2 accelerationOf(const Model& model, const Frame& frame, const Subject& of) {
    return model.bodies().inverseMasses[of.body] * forceOn(model, frame, of);
}

/// About the centre of mass.
double torqueOn(const Model& model, const Frame& frame, const Subject& of) {
    double sum = 0;
    for (const AppliedForce& applied : forcesOn(model, frame, of.body)) {
        const double torque = applied.torque + cross(applied.point - frame.bodies[of.body].position, applied.force);
        sum += of.item == Item() || of.item == applied.source ? torque : 0;
    }
    return sum;
}

double powerOn(const Model& model, const Frame& frame, const Subject& of) {
    double sum = 0;
    for (const AppliedForce& applied : forcesOn(model, frame, of.body)) {
        sum += of.item == applied.source ? applied.powerOn(frame.bodies[of.body]) : 0;
    }
    return sum;
}

/// NaN if the lane was not asked to keep it.
Tally tallyOf(const Model& model, const Frame& frame, const Subject& of) {
    const auto index = static_cast<std::size_t>(std::ranges::find(model.tallied(), of) - model.tallied().begin());
    return index < model.tallied().size() && index < frame.tallies.size() ? frame.tallies[index]
                                                                          : Tally{{NAN, NAN}, NAN};
}

double workOn(const Model& model, const Frame& frame, const Subject& of) {
    return tallyOf(model, frame, of).work;
}

Vec2 impulseOn(const Model& model, const Frame& frame, const Subject& of) {
    return tallyOf(model, frame, of).impulse;
}

template <Vec2 BodyState::*part>
Vec2 ofCentre(const Model& model, const Frame& frame, const Subject& /*of*/) {
    return centreOfMassIn(model, frame).*part;
}

Vec2 centreAccelerationOf(const Model& model, const Frame& frame, const Subject& /*of*/) {
    return centreAccelerationIn(model, frame);
}

/// How much of a rope is to spare. Zero for any other link.
double slackOf(const Model& model, const Frame& frame, const Subject& of) {
    const Joint* rope = ropeOf(model.scene(), of.item);
    if (rope == nullptr) {
        return 0;
    }
    RopeCourse course(*rope, model.scene());
    if (const auto ways = ropeWaysIn(frame.joints); ways.contains(static_cast<int>(of.item.index))) {
        course.way = ways.at(static_cast<int>(of.item.index));
    }
    const double slack = course.slackAt([&](int body) { return frame.bodies[body]; });
    return slack > tolerance::ropeSlack * course.length ? slack : 0;
}

/// The pull on end a, along the link.
double tensionOf(const Model& model, const Frame& frame, const Subject& of) {
    if (ropeOf(model.scene(), of.item) != nullptr) {
        const auto span = std::ranges::find(model.joints(), static_cast<int>(of.item.index), &JointLaw::source);
        return frame.joints[span - model.joints().begin()].multipliers[0];
    }
    const Vec2 arm = swingArmOf(model, frame, of).offset;
    const Vec2 pull = forceOn(model, frame, {model.bodies().indexOf(twoEndsOf(model.scene(), of.item)->a), of.item});
    return arm == Vec2() ? 0 : -dot(pull, arm) / std::hypot(arm.x, arm.y);
}

/// Counter-clockwise from straight down. NaN for a body that hangs from nothing.
double swingOf(const Model& model, const Frame& frame, const Subject& of) {
    const Vec2 arm = swingOffsetOf(model, frame, of);
    return std::atan2(arm.x, -arm.y);
}

double swingRateOf(const Model& model, const Frame& frame, const Subject& of) {
    const SwingArm arm = swingArmOf(model, frame, of);
    return cross(arm.offset, arm.velocity) / dot(arm.offset, arm.offset);
}

/// Under the uniform forces that act.
double weightPotentialOf(const Model& model, const Frame& frame, const Subject& of) {
    const std::vector<SceneForce>& forces = model.scene().forces;
    double sum = 0;
    for (std::size_t i = 0; i < forces.size(); ++i) {
        if (const auto* field = std::get_if<Uniform>(&forces[i].law); field != nullptr && frame.controls.enabled[i]) {
            sum -= model.bodies().masses[of.body] * dot(field->acceleration, frame.bodies[of.body].position);
        }
    }
    return sum;
}

Vec2 totalMomentumOf(const Model& model, const Frame& frame, const Subject& /*of*/) {
    Vec2 sum;
    for (const int body : model.bodies().moving) {
        sum += model.bodies().masses[body] * frame.bodies[body].velocity;
    }
    return sum;
}

/// About the origin.
double angularMomentumOf(const Model& model, const Frame& frame, const Subject& /*of*/) {
    const BodyTable& table = model.bodies();
    double sum = 0;
    for (const int body : table.moving) {
        const BodyState& state = frame.bodies[body];
        sum += cross(state.position, table.masses[body] * state.velocity) + table.inertias[body] * state.spin;
    }
    return sum;
}

using Reader = double (*)(const Model&, const Frame&, const Subject&);

/// By the rows of quantities(). Those that others define have none.
std::vector<Reader> listReaders() {
    using enum Quantity::Owner;
    const std::map<std::pair<Quantity::Owner, std::string_view>, Reader> byName{
        {{OfBody, "x"}, ofState<&BodyState::position, &Vec2::x>},
        {{OfBody, "y"}, ofState<&BodyState::position, &Vec2::y>},
        {{OfBody, "angle"}, ofState<&BodyState::angle>},
        {{OfBody, "vx"}, ofState<&BodyState::velocity, &Vec2::x>},
        {{OfBody, "vy"}, ofState<&BodyState::velocity, &Vec2::y>},
        {{OfBody, "spin"}, ofState<&BodyState::spin>},
        {{OfBody, "ax"}, partOf<accelerationOf, &Vec2::x>},
        {{OfBody, "ay"}, partOf<accelerationOf, &Vec2::y>},
        {{OfBody, "fx"}, partOf<forceOn, &Vec2::x>},
        {{OfBody, "fy"}, partOf<forceOn, &Vec2::y>},
        {{OfBody, "torque"}, torqueOn},
        {{OfBody, "normal_force"}, ofContacts<&ContactSums::normal>},
        {{OfBody, "friction_force"}, ofContacts<&ContactSums::friction>},
        {{OfBody, "potential"}, weightPotentialOf},
        {{OfBody, "swing"}, swingOf},
        {{OfBody, "swing_rate"}, swingRateOf},
        {{OfBody, "slip_speed"}, ofContacts<&ContactSums::slipSpeed>},
        {{OfBody, "static_limit"}, ofContacts<&ContactSums::staticLimit>},
        {{OfBody, "kinetic_limit"}, ofContacts<&ContactSums::kineticLimit>},
        {{OfForceOnBody, "fx"}, partOf<forceOn, &Vec2::x>},
        {{OfForceOnBody, "fy"}, partOf<forceOn, &Vec2::y>},
        {{OfForceOnBody, "torque"}, torqueOn},
        {{OfForceOnBody, "power"}, powerOn},
        {{OfForceOnBody, "work"}, workOn},
        {{OfForceOnBody, "impulse_x"}, partOf<impulseOn, &Vec2::x>},
        {{OfForceOnBody, "impulse_y"}, partOf<impulseOn, &Vec2::y>},
        {{OfLink, "tension"}, tensionOf},
        {{OfLink, "slack"}, slackOf},
        {{OfLink, "swing"}, swingOf},
        {{OfUnknown, ""},
         [](const Model&, const Frame& frame, const Subject& of) { return frame.unknowns[of.item.index]; }},
        {{OfScene, "invariant_error"}, ofEnergy<&Energy::error>},
        {{OfScene, "t"}, [](const Model&, const Frame& frame, const Subject&) { return frame.time; }},
        {{OfScene, "dt"}, [](const Model& model, const Frame&, const Subject&) { return model.lane().dt; }},
        {{OfScene, "kinetic"}, ofEnergy<&Energy::kinetic>},
        {{OfScene, "potential"}, ofEnergy<&Energy::potential>},
        {{OfScene, "drag_loss"}, ofLedger<&Ledger::dragLoss>},
        {{OfScene, "friction_loss"}, ofLedger<&Ledger::frictionLoss>},
        {{OfScene, "impact_loss"}, ofLedger<&Ledger::impactLoss>},
        {{OfScene, "work_in"}, ofLedger<&Ledger::workIn>},
        {{OfScene, "energy_error"}, ofEnergy<&Energy::error>},
        {{OfScene, "total_px"}, partOf<totalMomentumOf, &Vec2::x>},
        {{OfScene, "total_py"}, partOf<totalMomentumOf, &Vec2::y>},
        {{OfScene, "cm_x"}, partOf<ofCentre<&BodyState::position>, &Vec2::x>},
        {{OfScene, "cm_y"}, partOf<ofCentre<&BodyState::position>, &Vec2::y>},
        {{OfScene, "cm_vx"}, partOf<ofCentre<&BodyState::velocity>, &Vec2::x>},
        {{OfScene, "cm_vy"}, partOf<ofCentre<&BodyState::velocity>, &Vec2::y>},
        {{OfScene, "cm_ax"}, partOf<centreAccelerationOf, &Vec2::x>},
        {{OfScene, "cm_ay"}, partOf<centreAccelerationOf, &Vec2::y>},
        {{OfScene, "total_angular_momentum"}, angularMomentumOf},
    };
    std::vector<Reader> readers;
    for (const Quantity& quantity : quantities()) {
        readers.push_back(quantity.define != nullptr ? nullptr : byName.at({quantity.owner, quantity.id}));
    }
    return readers;
}

} // namespace

double valueIn(const Model& model, const Frame& frame, const Reading& reading) {
    static const std::vector<Reader> readers = listReaders();
    return readers[reading.quantity - quantities().data()](model, frame, reading.subject);
}

Vec2 forceOn(const Model& model, const Frame& frame, const Subject& of) {
    Vec2 sum;
    for (const AppliedForce& applied : forcesOn(model, frame, of.body)) {
        sum += of.item == Item() || of.item == applied.source ? applied.force : Vec2();
    }
    return sum;
}

BodyState centreOfMassIn(const Model& model, const Frame& frame) {
    BodyState sum;
    double mass = 0;
    for (const int body : model.bodies().moving) {
        mass += model.bodies().masses[body];
        sum.position += model.bodies().masses[body] * frame.bodies[body].position;
        sum.velocity += model.bodies().masses[body] * frame.bodies[body].velocity;
    }
    return mass > 0 ? BodyState{sum.position / mass, 0, sum.velocity / mass} : sum;
}

Vec2 centreAccelerationIn(const Model& model, const Frame& frame) {
    Vec2 force;
    double mass = 0;
    for (const int body : model.bodies().moving) {
        force += forceOn(model, frame, {body});
        mass += model.bodies().masses[body];
    }
    return mass > 0 ? force / mass : force;
}

bool isPendulum(const Model& model, int body) {
    return hangerOf(model, body) != nullptr;
}

Vec2 swingOffsetOf(const Model& model, const Frame& frame, const Subject& of) {
    return swingArmOf(model, frame, of).offset;
}

ContactSums contactSumsOf(const Model& model, const Frame& frame, int body) {
    ContactSums sums;
    double pairFriction = 0;
    for (auto contact = frame.contacts.begin(); contact != frame.contacts.end(); ++contact) {
        if (contact->a != body && contact->b != body) {
            continue;
        }
        sums.normal += contact->normalForce;
        sums.staticLimit += contact->staticFriction * contact->normalForce;
        sums.kineticLimit += contact->kineticFriction * contact->normalForce;
        sums.slipSpeed = std::max(sums.slipSpeed, std::abs(contact->slipSpeed));
        // The points of one flat contact may strain against each other: only their total is physics.
        pairFriction += contact->frictionForce;
        if (const auto next = contact + 1; next == frame.contacts.end() || next->pair() != contact->pair()) {
            sums.friction += std::abs(std::exchange(pairFriction, 0));
        }
    }
    for (std::size_t i = 0; i < frame.joints.size(); ++i) {
        if (const JointLaw& bead = *model.joints()[i];
            bead.a == body && bead.wire() != nullptr && bead.sides == JointLaw::Sides::Two) {
            const double load = std::abs(frame.joints[i].multipliers[0]);
            sums.normal += load;
            sums.friction += std::abs(frame.joints[i].drive);
            sums.staticLimit += bead.friction * load;
            sums.kineticLimit += bead.friction * load;
            sums.slipSpeed = std::max(sums.slipSpeed, length(frame.bodies[body].velocity));
        }
    }
    return sums;
}

} // namespace impetus::physics
