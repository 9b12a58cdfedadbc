#pragma once

#include "core/base/text/words.h"
#include "core/scene/types/scene.h"

namespace impetus::view {

/// What a figure's reader must know to make it again from the scene: each slider's value, each number that differs
/// between the lanes, and the methods' steps.
Words parameterLineOf(const Scene& scene);

} // namespace impetus::view
