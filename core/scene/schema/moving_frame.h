#pragma once

#include "core/scene/schema/scope.h"

// A frame moves with a body or with the centre of mass, and does not turn.
namespace impetus::scene {

/// That which a lane is seen from. Empty for the ground.
inline const std::string& frameOf(const Scene& scene, const Lane& lane) {
    return lane.frame.empty() ? scene.view.frame : lane.frame;
}

/// A quantity as seen from a frame, from terms of a scope that sees from the ground. Empty for one that is the same in
/// every frame, or that others define.
std::optional<Term> seenFrom(const std::string& frame, Scope& scope, const Reading& reading);

/// "the frame of cart".
std::string frameWords(const Scene& scene, const std::string& frame);

} // namespace impetus::scene
