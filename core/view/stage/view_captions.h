#pragma once

#include "core/view/stage/label_layout.h"
#include "core/view/stage/scenery.h"

#include <span>

namespace impetus::view {

struct LaneCaption {
    std::size_t lane = 0;
    std::string label;
    std::string detail;
    /// Such as "diverged at 3.2 s".
    std::string warning;
    /// Not where colour stands for bodies.
    bool hasMarker = true;
};

/// Faint lines a scale bar apart, which let the eye compare lanes and show that a following camera moves.
void drawGrid(const Canvas& canvas);

/// For a camera that moves: clouds behind a fall, and the distances that go by, where no label is.
void drawClouds(const Canvas& canvas);
void drawMilestones(const Canvas& canvas, const Scenery& scenery, bool isFall, const LabelLayout& labels);

/// The text of a view that stays in its place.
struct ViewCaptions {
    std::vector<LaneCaption> lanes;
    /// "exact" or "reference", if the view has a ghost.
    std::string ghostName;
    /// What the keys do.
    std::string hint;
    /// What must be known to read the view, such as its frame.
    Words notes;
    /// Axes need no scale bar.
    bool hasScale = true;
};

/// The lanes' labels at the top of a view, and the rest in corners that the scenery leaves free.
void drawCaptions(const Canvas& canvas, const ViewCaptions& captions, const Scenery& scenery, LabelLayout& labels);

/// Points from the view's edge to a body that has left it.
void drawPointerTo(const Canvas& canvas, Vec2 position, const Colour& colour);

} // namespace impetus::view
