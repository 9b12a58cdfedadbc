#pragma once

#include "core/scene/scene.h"

namespace impetus {

/// A joint with its names looked up and its anchors fixed in both bodies' frames.
struct JointFrame {
    JointType type = JointType::Rod;
    int a = 0;
    /// BodyTable::world() for the world.
    int b = 0;
    Vec2 anchorA;
    Vec2 anchorB;
    /// A slot's unit normal, in b's frame.
    Vec2 across;
    /// A rod's length. For any joint it is the size that tolerances follow.
    double length = 0;
};

} // namespace impetus
