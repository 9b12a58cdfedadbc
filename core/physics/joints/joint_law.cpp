#include "core/physics/joints/joint_law.h"

namespace impetus::physics {

JointLaw::JointLaw(const Joint& joint, const BodyTable& table)
    : a(table.indexOf(joint.ends.a)), b(table.indexOf(joint.ends.b)), anchorA(joint.ends.anchorA) {
    const BodyState& startB = table.starts[b];
    anchorB = rotated(pointOf(table.starts[a], anchorA) - startB.position, -startB.angle);
}

Vec2 JointLaw::pointOn(int /*body*/, const JointEnds& ends) const {
    return pointOf(ends.a, anchorA);
}

AnchorMotion JointLaw::anchorMotion(const JointEnds& ends) const {
    const BodyState& bodyA = ends.a;
    const BodyState& bodyB = ends.b;
    const auto armOf = [](Vec2 anchor, double angle) { return anchor == Vec2{} ? anchor : rotated(anchor, angle); };
    const Vec2 armA = armOf(anchorA, bodyA.angle);
    const Vec2 armB = armOf(anchorB, bodyB.angle);
    return {armA, armB, bodyB.position - bodyA.position + (armB - armA),
            bodyB.velocity + bodyB.spin * perp(armB) - bodyA.velocity - bodyA.spin * perp(armA),
            bodyA.spin * bodyA.spin * armA - bodyB.spin * bodyB.spin * armB};
}

JointLaws makeJoint(const Joint& joint, const JointContext& context) {
    switch (joint.type) {
    case JointType::Rod:
        return makeRod(joint, context);
    case JointType::Pin:
        return makePin(joint, context);
    case JointType::Slot:
        return makeSlot(joint, context);
    case JointType::Rope:
        return makeRope(joint, context);
    case JointType::Weld:
        return makeWeld(joint, context);
    case JointType::Bead:
        break;
    }
    return makeBead(joint, context);
}

std::map<int, RopeWay> ropeWaysIn(std::span<const JointLoad> loads) {
    std::map<int, RopeWay> ways;
    for (const JointLoad& load : loads) {
        if (load.way) {
            ways[load.way->joint].append(*load.way);
        }
    }
    return ways;
}

JointLoad loadBetween(const JointLoad& from, const JointLoad& to, double share) {
    JointLoad load = share < 0.5 ? from : to;
    for (std::size_t i = 0; i < load.multipliers.size(); ++i) {
        load.multipliers[i] = std::lerp(from.multipliers[i], to.multipliers[i], share);
    }
    load.drive = std::lerp(from.drive, to.drive, share);
    return load;
}

} // namespace impetus::physics
