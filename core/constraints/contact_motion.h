#pragma once

#include "core/constraints/contact_point.h"

// How a contact moves over its two bodies as they roll and slide.
namespace impetus {

/// The rate of change of a touching point's velocity (normal, tangent) if neither body accelerates: J' v.
Vec2 biasOf(const World& world, const ContactPoint& point);

/// How far b's surface has slid past a's, from a point at the given states to its touch at the world's poses.
/// It is zero for rolling and for pivoting, however far the bodies turn.
double slipDistance(const World& world, const ContactPoint& start, const BodyState& startA, const BodyState& startB,
                    const Touch& end);

} // namespace impetus
