#pragma once

#include "core/scene/types/scene.h"

namespace impetus::scene {

/// The part of a shape that is under a level line. Places are from its centre of mass, in the world's directions.
struct Submerged {
    double area = 0;
    /// The integral of the place over that area.
    Vec2 moment;
    /// The two ends of its waterline.
    double left = 0;
    double right = 0;
};

/// A disc or a convex polygon, ready to be dipped.
class Hull {
public:
    explicit Hull(const Shape& shape);

    Submerged under(double waterline, double angle) const;

    /// Zero for a shape that has none.
    double area = 0;
    double radius = 0;
    /// Empty for a disc.
    std::vector<Vec2> corners;
};

} // namespace impetus::scene
