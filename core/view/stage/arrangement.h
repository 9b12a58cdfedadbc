#pragma once

#include "core/view/stage/camera.h"
#include "core/view/stage/extent.h"
#include "core/view/stage/stage_options.h"

namespace impetus::view {

/// The stage's rectangle cut into equal views, all at one scale.
struct Arrangement {
    std::vector<Rect> views;
    int columns = 1;
    /// Between a view's edges and the part of the world that it must hold.
    Margins padding;
    double pixelsPerMetre = 100;
    /// As in a Camera.
    double stretch = 1;

    /// Puts a point of the world in the middle of a view's padded part.
    Camera camera(std::size_t view, Vec2 centre, double zoom = 1) const;
};

struct ArrangementRequest {
    Rect rectangle;
    std::size_t views = 1;
    /// The size of the part of the world to hold.
    Vec2 size;
    Margins padding;
    LaneLayout layout = LaneLayout::Automatic;
    /// The narrowest view whose label can be read.
    double leastWidth = 0;
    /// Kept unless another number is clearly better, so that views do not flip about during a drag. 0 for none.
    int columnsBefore = 0;
};

/// An automatic layout is the one that shows the motion largest: stacked for wide scenes, a grid for tall ones.
Arrangement arrange(const ArrangementRequest& request);

} // namespace impetus::view
