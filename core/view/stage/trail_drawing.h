#pragma once

#include "core/analysis/recording/recording.h"
#include "core/view/stage/canvas.h"

#include <functional>

namespace impetus::view {

/// Where something is drawn that is, or was, as a frame has it.
using PlaceIn = std::function<Vec2(const Frame&)>;

/// The path of a body up to `now`, with a dot at each step that can be told from the last. It fades out after
/// `segments` straight pieces, which bounds the time that it takes.
void drawTrail(const Canvas& canvas, const Recording& recording, const Frame& now, const PlaceIn& placeIn,
               const Colour& colour, std::size_t segments, bool showsSteps);
/// The same along points of the world, from the oldest to the newest, and then to a tip.
void drawTrail(const Canvas& canvas, std::span<const Vec2> points, Vec2 tip, const Pen& pen, std::size_t segments);

} // namespace impetus::view
