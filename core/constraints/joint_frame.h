#pragma once

#include "core/forces/body_table.h"

namespace impetus {

/// A joint with its names looked up and its anchors fixed in both bodies' frames.
struct JointFrame {
    JointFrame(const Joint& joint, const BodyTable& table);

    JointType type = JointType::Rod;
    int a = 0;
    /// BodyTable::world() for the world.
    int b = 0;
    Vec2 anchorA;
    Vec2 anchorB;
    /// A slot's unit normal, in b's frame.
    Vec2 across;
    /// A rod's length.
    double length = 0;
};

} // namespace impetus
