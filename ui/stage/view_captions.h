#pragma once

#include "ui/stage/canvas.h"

#include <span>

namespace impetus {

struct LaneCaption {
    std::size_t lane = 0;
    QString label;
    QString detail;
    /// Such as "diverged at 3.2 s".
    QString warning;
};

/// Faint lines a scale bar apart, which let the eye compare lanes and show that a following camera moves.
void drawGrid(const Canvas& canvas);

/// The lanes' labels at the top of a view, and its scale bar and the key to its ghost wherever there is room.
void drawCaptions(const Canvas& canvas, std::span<const LaneCaption> lanes, const QString& ghostName);

/// Points from the view's edge to a body that has left it.
void drawPointerTo(const Canvas& canvas, Vec2 position, const QColor& colour);

} // namespace impetus
