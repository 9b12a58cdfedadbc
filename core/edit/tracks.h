#pragma once

#include "core/scene/types/scene.h"

#include <optional>

// Tracks as they are drawn, and putting bodies on them.

namespace impetus::edit {

/// Through points of the world.
Body trackThrough(std::vector<Vec2> points);

/// A true circle between two ramps, about its lowest point. Its radius is the parameter of this name.
Body loopOfRadius(const std::string& radius);
/// Ready-made tracks about their lowest point, with a radius of about 1.
std::vector<Vec2> valleyPoints();
std::vector<Vec2> arcPoints();

/// Many close points of a track, in the world. Empty for any other body, and for a track that is not valid.
std::vector<Vec2> lineOfTrack(const Body& body);
Vec2 nearestOnTrack(const Body& track, Vec2 point);

/// Adds a point where the track passes near a place, or takes away the one that is within `reach` of it.
void toggleTrackPoint(Body& track, Vec2 place, double reach);

/// The body, moved onto the track and laid flat on it, if its outline is within `reach` or overlaps.
std::optional<Body> restingOnTrack(Body body, const Body& track, double reach);

/// Moves each bead to the nearest point of its wire, unless a formula places it.
void threadBeads(Scene& scene);

} // namespace impetus::edit
