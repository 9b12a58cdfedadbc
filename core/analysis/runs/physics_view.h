#pragma once

#include "core/scene/types/scene.h"

#include <cstddef>
#include <vector>

namespace impetus::analysis {

// The physics view hides the numerics. A curve with no method beside it must be right, so its lanes run as automatic.

/// For each lane on show, the scene's lanes that it stands for: in the physics view, those that differ only in method.
std::vector<std::vector<std::size_t>> shownLanes(const Scene& scene);

/// The scene to run and draw: itself, unless it asks for the physics view.
Scene shownScene(Scene scene);

/// Whether a slider or a lane's key is about the method and not the physics.
bool isNumerical(const Scene& scene, std::string_view key);

} // namespace impetus::analysis
