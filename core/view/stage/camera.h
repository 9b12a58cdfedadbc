#pragma once

#include "core/view/drawing/geometry.h"

namespace impetus::view {

/// Maps the world (metres, y up) onto one view (pixels, y down).
struct Camera {
    /// The point of the world in the middle of the view.
    Vec2 centre;
    double pixelsPerMetre = 100;
    Rect view;
    /// How many times as long a unit is upwards as across. Only an equation's plane has two scales.
    double stretch = 1;

    Vec2 toScreen(Vec2 point) const {
        return view.centre() + pixelsPerMetre * Vec2{point.x - centre.x, stretch * (centre.y - point.y)};
    }
    /// What a pixel spans in the world.
    Vec2 pixelSize() const { return Vec2{1, 1 / stretch} / pixelsPerMetre; }
    Vec2 toWorld(Vec2 point) const {
        const Vec2 offset = (point - view.centre()) / pixelsPerMetre;
        return {centre.x + offset.x, centre.y - offset.y / stretch};
    }

    bool operator==(const Camera&) const = default;
};

} // namespace impetus::view
