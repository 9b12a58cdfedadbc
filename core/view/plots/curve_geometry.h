#pragma once

#include "core/view/drawing/geometry.h"

#include <span>
#include <vector>

// Curves in pixels. Qt Charts is slow on long series and wrong on far or missing points, so it is handed only
// short, finite pieces that lie inside the axes.
namespace impetus::view {

/// The area between two lines that run from left to right.
struct Band {
    Polyline upper;
    Polyline lower;
};

struct CurveShape {
    std::vector<Polyline> lines;
    /// Where an oscillation is too fast for the pixels: its envelope.
    std::vector<Band> bands;
    /// In place of a path that is too tangled to draw as a line.
    Polyline specks;
};

/// The pieces of a line that lie inside the box. The line breaks at a point that is not finite.
std::vector<Polyline> clipLine(std::span<const Vec2> line, const Rect& box);

/// Some of the points, with both ends, so that none of the others is further than `tolerance` from the new line.
Polyline simplifyLine(const Polyline& line, double tolerance);

/// For a curve whose x never falls. An oscillation with a period under about `grain` becomes a band.
CurveShape shapeOfGraph(std::span<const Vec2> points, const Rect& box, double grain);
/// For a curve that may go anywhere.
CurveShape shapeOfPath(std::span<const Vec2> points, const Rect& box, double grain);

/// One edge of a stack's layer, held within the box. Where many points fall within `grain` across, it is their mean.
Polyline edgeOfLayer(std::span<const Vec2> points, const Rect& box, double grain);

/// Points that are `spacing` apart along a line, from its start.
Polyline beadsOf(const Polyline& line, double spacing);

/// The first point in each cell of a grid over the box.
Polyline specksOf(std::span<const Vec2> points, const Rect& box, double cell);

} // namespace impetus::view
