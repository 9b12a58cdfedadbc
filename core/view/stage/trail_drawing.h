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

} // namespace impetus::view
