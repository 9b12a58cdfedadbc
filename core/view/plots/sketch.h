#pragma once

#include "core/view/plots/plot.h"

namespace impetus::view {

/// A guess that is drawn on a chart. It is kept in the figure's values, so that it outlasts a change of the axes.
struct Sketch {
    struct Line {
        int pane = 0;
        std::vector<Vec2> points;
    };

    /// Adds a point to the last line.
    void extend(const PlotAxes& axes, Vec2 pixel);
    /// If it `invites`, an empty one asks to be drawn.
    void draw(Drawing& drawing, const PlotAxes& axes, bool invites = false) const;

    std::vector<Line> lines;
};

/// A few words in the middle of a chart, on what to do with it.
void drawPrompt(Drawing& drawing, const std::string& text, const PlotAxes& axes);

} // namespace impetus::view
