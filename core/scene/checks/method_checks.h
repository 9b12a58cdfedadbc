#pragma once

#include "core/scene/checks/validation.h"

namespace impetus::scene {

/// A lane must have the coefficients that its method needs, in a shape that can be run.
void checkCoefficients(const Lane& lane, const std::string& location);

/// A splitting needs an equation's parts, a game engine cannot run every piece, and results must be of this scene.
void checkMethodSuits(const Scene& scene, std::size_t lane);
/// Whether a valid scene has the coordinates that one of its lanes asks for.
std::optional<Problem> checkCoordinates(const Scene& scene, std::size_t lane);

/// Two bodies that could touch, if any could.
std::optional<std::pair<std::size_t, std::size_t>> pairThatMayTouch(const Scene& scene);

} // namespace impetus::scene
