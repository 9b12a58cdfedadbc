#pragma once

#include "core/collision/pose.h"

#include <optional>

namespace impetus {

/// A body's way through a step, taken as a parabola through both ends. That is exact under a constant force.
struct Path {
    BodyState from;
    BodyState to;
    double duration = 0;

    BodyState at(double fraction) const;
    /// No part of the body gets farther than this from where it began.
    double travel(const Collider& shape) const;
};

struct Sweep {
    /// The fraction of the step from which to look.
    double from = 0;
    /// An overlap counts if it is deeper than this.
    double depth = 0;
    /// Where the bodies are close, they are looked at each time that they have moved by this share of their size.
    double stride = 0;
};

/// The first fraction of the step, short of its end, at which two bodies are seen to overlap.
std::optional<double> firstOverlap(const Collider& shapeA, const Path& a, const Collider& shapeB, const Path& b,
                                   const Sweep& sweep);

} // namespace impetus
