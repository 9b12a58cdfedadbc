#pragma once

#include "core/view/plots/plot.h"

namespace impetus::view {

/// The values at one place of a chart.
struct Callout {
    struct Line {
        std::string label;
        std::string value;
        /// None for a heading.
        Colour colour;
    };
    std::vector<Line> lines;
    /// The points that the values belong to, in pixels.
    Polyline points;
    Vec2 anchor;

    std::string text() const;
};

/// Its lane, and which of that lane's curves it is.
std::string nameOf(const Curve& curve);

/// Every curve at a time.
Callout calloutAtTime(const Figure& figure, const Plot& plot, int pane, double time);
/// On a chart against time, every curve there or at a step that is marked nearby; on any other, the nearest point.
/// Nothing later than `until` is given away.
Callout calloutAtPixel(const Figure& figure, const Plot& plot, Vec2 pixel, double until);

void drawCallout(Drawing& drawing, const Callout& callout, const Plot& plot);

} // namespace impetus::view
