#pragma once

#include "core/view/plots/plot.h"

namespace impetus::view {

/// From the origin, with no background.
Drawing drawingOf(const Plot& plot);

void drawAnnotation(Drawing& drawing, const Annotation& annotation);

} // namespace impetus::view
