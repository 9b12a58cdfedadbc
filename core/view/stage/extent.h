#pragma once

#include "core/analysis/runs/results.h"
#include "core/view/stage/scenery.h"

#include <limits>

namespace impetus::view {

/// A rectangle of the world. It starts empty.
struct Bounds {
    Vec2 low{std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};
    Vec2 high = -low;

    bool empty() const { return !(low.x <= high.x); }
    Vec2 size() const { return high - low; }
    Vec2 centre() const { return (low + high) / 2; }
    double longerSide() const { return std::max(size().x, size().y); }
    bool contains(const Bounds& other) const;
    Bounds grown(double margin) const;
    /// Empty if they do not meet.
    Bounds within(const Bounds& limit) const;

    void add(Vec2 point, double radius = 0);
    void add(const Bounds& other);
};

/// How much room the motion takes.
struct Extent {
    /// Never empty, and never a single point.
    Bounds bounds;
    /// The largest speed before any lane runs away.
    double speed = 0;
    /// The lowest height of whatever has fallen out of the scene, and so is left out of the bounds.
    double fallenTo = std::numeric_limits<double>::infinity();
};

/// A lane that runs away is followed only a little way, and a wide ground only where something happens on it.
Extent extentOf(const Results& results, std::span<const Scenery> lanes);
/// Of a scene as written. A blank page is 10 m wide.
Bounds startingBounds(const Scenery& scenery);
inline bool isFall(const Bounds& motion) {
    return motion.size().y > 2 * motion.size().x;
}

/// What a camera that follows a body should hold, about that body's centre.
Bounds followedBounds(const Scenery& scenery, int body, const Bounds& motion);

} // namespace impetus::view
