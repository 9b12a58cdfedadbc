#pragma once

#include "core/scene/types/scene.h"

// Each throws Refused.
namespace impetus::scene {

/// That a scene has unknowns or bodies, and that formulas can tell its unknowns from all else. It comes first.
void checkUnknownNames(const Scene& scene);
/// That rates which are each in order can be differentiated together, and have a value at the start.
void checkEquations(const Scene& scene);

} // namespace impetus::scene
