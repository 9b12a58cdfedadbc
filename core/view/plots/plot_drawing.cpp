#include "core/view/plots/plot_drawing.h"

#include "core/view/plots/legend.h"
#include "core/view/plots/plot_style.h"

namespace impetus::view {
namespace {

std::vector<double> gridOf(const AxisScale& scale, double length) {
    std::vector<double> lines(scale.ticks.size());
    std::ranges::transform(scale.ticks, lines.begin(), [length](const Tick& tick) {
        return std::clamp(tick.fraction * length, 0.01, length - 0.01);
    });
    return lines;
}

void addSeries(Drawing::Axes& axes, const Trace& trace) {
    const bool filled = trace.role == CurveRole::Result || trace.role == CurveRole::Ghost;
    for (const Band& band : trace.shape.bands) {
        axes.series.push_back({band.upper,
                               {trace.pen.colour, 0.6 * trace.pen.width, Pen::FlatCap},
                               band.lower,
                               withAlpha(trace.pen.colour, filled ? 0.4 : 0.08)});
    }
    for (const Polyline& line : trace.shape.lines) {
        axes.series.push_back({line, trace.pen});
    }
}

/// Stripes lie on the results, and under the thin lines that those are read against.
void drawCurves(Drawing& drawing, const Plot& plot, int pane) {
    const Theme& theme = plot.theme;
    const Rect& box = plot.panes[pane];
    const Pen grid{withAlpha(theme.mutedText, theme.kind == ThemeKind::HighContrast ? 0.3 : 0.15), 0.8 * theme.scale};
    Drawing::Axes under{box, gridOf(plot.x, box.width()), gridOf(plot.y, box.height()), grid};
    Drawing::Axes over{box};
    Drawing stripes;
    for (const Drawing::Path& stripe : plot.stripes) {
        if (box.adjusted(-1, -1, 1, 1).contains(stripe.points.front())) {
            stripes.add(stripe);
        }
    }
    for (const auto& [own, layer] : plot.layers) {
        if (own == pane) {
            under.series.push_back(layer);
        }
    }
    for (const Trace& trace : plot.traces) {
        const bool isThin = trace.role == CurveRole::Answer || trace.role == CurveRole::Guide;
        if (trace.pane == pane) {
            addSeries(isThin && !stripes.items.empty() ? over : under, trace);
        }
    }
    drawing.add(std::move(under));
    drawing.append(std::move(stripes));
    if (!over.series.empty()) {
        drawing.add(std::move(over));
    }
}

void drawFrame(Drawing& drawing, const Plot& plot, int index) {
    const Theme& theme = plot.theme;
    const Rect& pane = plot.panes[index];
    const Pen faint{withAlpha(theme.mutedText, 0.45), theme.scale, Pen::FlatCap};
    const Vec2 origin = plot.pixelOf(index, {0, 0});
    if (origin.y > pane.top() && origin.y < pane.bottom()) {
        drawing.line({{pane.left(), origin.y}, {pane.right(), origin.y}}, faint);
    }
    if (origin.x > pane.left() && origin.x < pane.right()) {
        drawing.line({{origin.x, pane.top()}, {origin.x, pane.bottom()}}, faint);
    }
    const Pen pen{theme.mutedText, theme.scale, Pen::FlatCap, Pen::MitreJoin};
    drawing.add(Drawing::Path{{pane.topLeft(), pane.bottomLeft(), pane.bottomRight()}, pen});
    const auto drawTicks = [&](const AxisScale& scale, Vec2 along, Vec2 out) {
        const auto drawTick = [&](double fraction, double reach, double width) {
            const Vec2 foot = pane.bottomLeft() + fraction * along;
            drawing.line({foot, foot + reach * theme.scale * out}, {pen.colour, width * pen.width, Pen::FlatCap});
        };
        std::ranges::for_each(scale.ticks, [&](const Tick& tick) { drawTick(tick.fraction, 4, 1); });
        std::ranges::for_each(scale.minorTicks, [&](double fraction) { drawTick(fraction, 2.4, 0.6); });
    };
    drawTicks(plot.x, {pane.width(), 0}, {0, 1});
    drawTicks(plot.y, {0, -pane.height()}, {-1, 0});
}

/// Error bars, and the specks of a crowd of measurements, which would hide the curves.
void drawUnderCurves(Drawing& drawing, const Plot& plot) {
    const Theme& theme = plot.theme;
    for (const Trace& trace : plot.traces) {
        for (const Line& bar : trace.bars) {
            drawing.line(bar, {blend(theme.surface, trace.pen.colour, 0.7), theme.scale, Pen::FlatCap});
        }
    }
    for (const Trace& trace : plot.traces) {
        if (trace.role >= CurveRole::Measured) {
            for (const Vec2 place : trace.shape.specks) {
                drawing.fill(Rect::about(place, Vec2{2, 2} * theme.scale), blend(theme.surface, trace.pen.colour, 0.7));
            }
        }
    }
}

void drawPoints(Drawing& drawing, const Plot& plot) {
    const auto firstComputed =
        std::ranges::find_if(plot.traces, [](const Trace& trace) { return trace.role < CurveRole::Measured; });
    for (const Trace& trace : std::span(plot.traces.begin(), firstComputed)) {
        for (const Vec2 place : trace.markers) {
            drawing.add(Drawing::Disc{
                place, trace.markerSize / 2, {trace.pen.colour, std::min(trace.pen.width, trace.markerSize / 5)}});
        }
    }
    for (const Trace& trace : std::span(firstComputed, plot.traces.end())) {
        for (const Line& arm : trace.crosses) {
            drawing.line(arm, trace.pen, trace.crosses.size() > 100);
        }
        const double side = trace.pen.width;
        // With no colour only their shape tells the lanes apart.
        const bool needsShape = plot.theme.kind == ThemeKind::BlackAndWhite && trace.shape.specks.size() <= 5000;
        for (const Vec2 speck : trace.shape.specks) {
            needsShape ? drawing.add(laneMarker(std::max(0, trace.hue), speck, 1.25 * side, trace.pen.colour))
                       : drawing.fill(Rect::about(speck, {side, side}), trace.pen.colour);
        }
    }
    for (const Trace& trace : std::span(firstComputed, plot.traces.end())) {
        for (const Vec2 place : trace.markers) {
            if (trace.role == CurveRole::Guide) {
                const Pen edge{trace.pen.colour, trace.pen.width};
                drawing.add(
                    laneMarker(std::max(0, trace.hue), place, 0.75 * trace.markerSize, plot.theme.surface, edge));
            } else {
                drawLaneMarker(drawing, trace.hue, place, trace.markerSize, trace.pen.colour, plot.theme);
            }
        }
    }
}

} // namespace

void drawAnnotation(Drawing& drawing, const Annotation& annotation) {
    for (const Drawing::Path& line : annotation.lines) {
        drawing.add(line);
    }
    drawing.write(annotation.caption);
}

Drawing drawingOf(const Plot& plot) {
    Drawing drawing;
    for (const Patch& region : plot.regions) {
        drawing.add(Drawing::Area{region.outline, {}, region.colour});
    }
    drawUnderCurves(drawing, plot);
    for (int pane = 0; pane < std::ssize(plot.panes); ++pane) {
        drawFrame(drawing, plot, pane);
        drawCurves(drawing, plot, pane);
    }
    for (const Annotation& annotation : plot.annotations) {
        drawAnnotation(drawing, annotation);
    }
    for (const Annotation& value : plot.endValues) {
        drawAnnotation(drawing, value);
    }
    drawPoints(drawing, plot);
    for (const PlacedMark& mark : plot.marks) {
        drawMark(drawing, mark, plot.theme);
    }
    for (const LegendKey& key : plot.keys) {
        drawKey(drawing, key, plot);
    }
    for (const Caption& caption : plot.captions) {
        drawing.write(caption);
    }
    return drawing;
}

} // namespace impetus::view
