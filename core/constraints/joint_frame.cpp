#include "core/constraints/joint_frame.h"

namespace impetus {

JointFrame::JointFrame(const Joint& joint, const BodyTable& table)
    : type(joint.type), a(table.indexOf(joint.ends.a)), b(table.indexOf(joint.ends.b)), anchorA(joint.ends.anchorA) {
    const BodyState& startA = table.starts[a];
    const BodyState& startB = table.starts[b];
    const Vec2 point = startA.position + rotated(anchorA, startA.angle);
    if (type == JointType::Rod) {
        anchorB = joint.ends.anchorB;
        length = impetus::length(startB.position + rotated(anchorB, startB.angle) - point);
        // A rod of no length has no direction, and holds just as a pin does.
        if (length > 1e-12 * impetus::length(point)) {
            return;
        }
        type = JointType::Pin;
    }
    anchorB = rotated(point - startB.position, -startB.angle);
    if (type == JointType::Slot) {
        across = perp(joint.axis) / std::hypot(joint.axis.x, joint.axis.y);
    }
}

} // namespace impetus
