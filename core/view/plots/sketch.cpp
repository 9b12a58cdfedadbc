#include "core/view/plots/sketch.h"

namespace impetus::view {

void Sketch::extend(const PlotAxes& axes, Vec2 pixel) {
    if (const int pane = lines.back().pane; pane < std::ssize(axes.panes)) {
        const Vec2 fractions = axes.fractionsAt(pane, heldWithin(pixel, axes.panes[pane]));
        lines.back().points.push_back({axes.x.valueAt(fractions.x), axes.y.valueAt(fractions.y)});
    }
}

void Sketch::draw(Drawing& drawing, const PlotAxes& axes, bool invites) const {
    if (axes.panes.empty()) {
        return;
    }
    if (invites && lines.empty()) {
        drawPrompt(drawing, say("Sketch your guess here, then play"), axes);
    }
    const Theme& theme = axes.theme;
    const Pen pen{blend(theme.surface, theme.text, 0.6), theme.lineWidth(3), Pen::RoundCap};
    for (const Line& line : lines) {
        const int pane = std::min(line.pane, static_cast<int>(axes.panes.size()) - 1);
        Polyline pixels;
        for (const Vec2& point : line.points) {
            pixels.push_back(axes.pixelOf(pane, point));
        }
        for (const Polyline& piece : clipLine(pixels, axes.panes[pane])) {
            drawing.add(Drawing::Path{piece, pen});
        }
    }
}

void drawPrompt(Drawing& drawing, const std::string& text, const PlotAxes& axes) {
    const Theme& theme = axes.theme;
    const Caption prompt = captionAt(axes.area().centre(), Align::Middle, Align::Middle, text, theme.font(14),
                                     theme.mutedText, axes.area().width());
    drawing.fill(prompt.box.adjusted(-4, -2, 4, 2), theme.surface);
    drawing.write(prompt);
}

} // namespace impetus::view
