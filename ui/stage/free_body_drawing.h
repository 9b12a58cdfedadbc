#pragma once

#include "core/analysis/results.h"
#include "ui/stage/canvas.h"

namespace impetus {

/// The force and the impulse that are drawn at full length: the same in every lane and at every time.
struct ForceScale {
    double force = 0;
    double impulse = 0;
};
ForceScale forceScaleOf(const Results& results, int body);

struct FreeBodyLook {
    ForceScale scale;
    /// In pixels.
    double fullLength = 50;
    /// Of the friction cones.
    QColor colour;
    /// Labels take too much room when lanes share a view.
    bool labelled = true;
};

/// The forces on a body, the friction cones at its contacts, and the impulses of its latest impacts.
void drawFreeBody(const Canvas& canvas, const LaneResult& lane, const Frame& frame, int body, const FreeBodyLook& look);

} // namespace impetus
