#pragma once

#include "core/view/figures/figure.h"

namespace impetus::view {

/// Applies what the user has set: the title, each axis's label, scale and limits, and the end values. In the physics
/// view, angles are then in degrees.
void applySettings(Figure& figure, const Chart& chart, bool isPhysicsView);

} // namespace impetus::view
