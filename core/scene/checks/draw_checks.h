#pragma once

#include "core/scene/types/scene.h"

namespace impetus::scene {

/// Throws Refused unless each draw has values, and is the only one of its number. Every slider must be in order.
void checkDraws(const Scene& scene);

} // namespace impetus::scene
