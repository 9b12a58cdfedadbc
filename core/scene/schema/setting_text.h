#pragma once

#include "core/scene/schema/paths.h"

namespace impetus::scene {

/// Applies a setting as it is typed, such as "air.beta=2", and returns its path. Throws InputError as setPath() does.
std::string applySetting(Scene& scene, std::string_view setting);

} // namespace impetus::scene
