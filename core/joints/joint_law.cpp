#include "core/joints/joint_law.h"

namespace impetus {

JointLaw::JointLaw(const Joint& joint, const BodyTable& table)
    : a(table.indexOf(joint.ends.a)), b(table.indexOf(joint.ends.b)), anchorA(joint.ends.anchorA) {
    const BodyState& startA = table.starts[a];
    const BodyState& startB = table.starts[b];
    anchorB = rotated(startA.position + rotated(anchorA, startA.angle) - startB.position, -startB.angle);
}

Vec2 JointLaw::pointOn(int /*body*/, const BodyState& bodyA, const BodyState& /*bodyB*/) const {
    return bodyA.position + rotated(anchorA, bodyA.angle);
}

AnchorMotion JointLaw::anchorMotion(const BodyState& bodyA, const BodyState& bodyB) const {
    const auto armOf = [](Vec2 anchor, double angle) { return anchor == Vec2{} ? anchor : rotated(anchor, angle); };
    const Vec2 armA = armOf(anchorA, bodyA.angle);
    const Vec2 armB = armOf(anchorB, bodyB.angle);
    return {armA, armB, bodyB.position - bodyA.position + (armB - armA),
            bodyB.velocity + bodyB.spin * perp(armB) - bodyA.velocity - bodyA.spin * perp(armA),
            bodyA.spin * bodyA.spin * armA - bodyB.spin * bodyB.spin * armB};
}

std::shared_ptr<const JointLaw> makeJoint(const Joint& joint, const BodyTable& table) {
    switch (joint.type) {
    case JointType::Rod:
        return makeRod(joint, table);
    case JointType::Pin:
        return makePin(joint, table);
    case JointType::Slot:
        break;
    }
    return makeSlot(joint, table);
}

} // namespace impetus
