#include "core/view/plots/present_drawing.h"

#include "core/view/plots/plot_content.h"
#include "core/view/plots/plot_style.h"

#include <algorithm>
#include <cmath>

namespace impetus::view {
namespace {

std::string complexText(Vec2 z) {
    const std::string real = readableNumber(z.x, 3);
    return z.y == 0 ? real : real + " ± " + readableNumber(std::abs(z.y), 3) + "i";
}

void drawPresentCurve(Drawing& drawing, const Plot& plot, const Curve& curve) {
    const Rect& pane = plot.panes[curve.pane];
    std::vector<Vec2> pixels(curve.points.size());
    std::ranges::transform(curve.points, pixels.begin(), [&](Vec2 point) { return plot.pixelOf(curve.pane, point); });
    if (curve.isScattered) {
        for (const Vec2 place : specksOf(pixels, pane, 2 * plot.theme.scale)) {
            drawLaneMarker(drawing, plot.hueOf(curve), place, plot.markerSize(), plot.colourOf(curve), plot.theme);
        }
        return;
    }
    for (const Polyline& piece : clipLine(pixels, pane)) {
        drawing.add(Drawing::Path{simplifyLine(piece, 0.25), plot.penOf(curve)});
    }
}

/// In the text's colour, to stand out from a region in the lane's.
void drawDots(Drawing& drawing, const Plot& plot, const Figure& figure) {
    for (const Dot& dot : figure.dots) {
        const Vec2 place = heldWithin(plot.pixelOf(dot.pane, dot.place), plot.panes[dot.pane]);
        const Colour colour = dot.isUnstable           ? plot.theme.warning
                              : figure.regions.empty() ? plot.colourOf(dot.lane)
                                                       : plot.theme.text;
        drawLaneMarker(drawing, figure.regions.empty() ? dot.lane : 0, place, 8.5 * plot.theme.scale, colour,
                       plot.theme);
    }
    for (int pane = 0; pane < std::ssize(plot.verdicts); ++pane) {
        drawing.write(verdictOf(plot, figure, pane, plot.verdicts[pane]));
    }
}

} // namespace

Caption verdictOf(const PlotAxes& axes, const Figure& figure, int pane, const Rect& box) {
    std::string warning;
    std::string beyond;
    for (const Dot& dot : figure.dots) {
        if (dot.pane == pane && !dot.warning.empty()) {
            warning = dot.warning;
        }
        if (dot.pane == pane &&
            !Rect(0, 0, 1, 1).contains(Vec2{axes.x.fractionOf(dot.place.x), axes.y.fractionOf(dot.place.y)})) {
            beyond = say("off the chart: {value}", complexText(dot.place));
        }
    }
    const Theme& theme = axes.theme;
    return captionAt({box.centre().x, box.top()}, Align::Middle, Align::Start, joined({warning, beyond}, "; "),
                     theme.font(11, !warning.empty()), warning.empty() ? theme.mutedText : theme.warning, box.width());
}

double cursorX(const Plot& plot, int pane, double time) {
    const double fraction = (time - plot.x.range.low) / plot.x.range.span();
    return plot.panes[pane].left() + std::clamp(fraction, 0.0, 1.0) * plot.panes[pane].width();
}

void drawCursor(Drawing& drawing, const Plot& plot, const Figure& figure, double time) {
    const Theme& theme = plot.theme;
    if (figure.xIsTime && time >= plot.x.range.low && time <= plot.x.range.high) {
        for (int pane = 0; pane < std::ssize(plot.panes); ++pane) {
            const Rect& box = plot.panes[pane];
            drawing.fill(Rect::about({cursorX(plot, pane, time), box.centre().y}, {theme.lineWidth(1.5), box.height()}),
                         theme.accent);
        }
    }
    for (const Curve& curve : figure.curves) {
        const std::optional<Vec2> point = curve.role == CurveRole::Result ? pointAt(curve, time, plot) : std::nullopt;
        if (const Vec2 place = point ? plot.pixelOf(curve.pane, *point) : Vec2{-1, -1};
            plot.panes[curve.pane].contains(place)) {
            drawLaneMarker(drawing, plot.hueOf(curve), place, cursorMarkerSize * theme.scale, plot.colourOf(curve),
                           theme);
        }
    }
}

void drawPresent(Drawing& drawing, const Plot& plot, const Figure& figure) {
    if (plot.panes.empty()) {
        return;
    }
    for (const Curve& curve : figure.curves) {
        if (curve.isPresent) {
            drawPresentCurve(drawing, plot, curve);
        }
    }
    drawDots(drawing, plot, figure);
}

} // namespace impetus::view
