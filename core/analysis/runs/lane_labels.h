#pragma once

#include "core/scene/types/scene.h"

namespace impetus::analysis {

/// One a lane, no two alike: the lane's own label, or else what differs between the lanes, such as "RK4" or
/// "RK4, h = 0.1 s" or "Drag β = 2 /s". In the physics view, a lone lane needs none and may have an empty one.
std::vector<std::string> laneLabels(const Scene& scene);

/// Whether a label has the name of the lane's method in it.
bool namesMethod(std::string_view label, const Lane& lane);

/// The method and step of a lane, less whatever its label already says: "h = 0.4 s". May be empty.
std::string laneDetail(const Scene& scene, std::size_t lane);

} // namespace impetus::analysis
