#pragma once

#include "core/view/figures/axis_scale.h"
#include "core/view/plots/curve_geometry.h"
#include "core/view/plots/inks.h"

namespace impetus::view {

/// A curve as it is drawn.
struct Trace {
    CurveShape shape;
    CurveRole role = CurveRole::Result;
    int hue = noLane;
    Pen pen;
    int pane = 0;
    Polyline markers;
    double markerSize = 0;
    /// Which of the figure's curves it is, if any.
    std::optional<std::size_t> curve;
    /// The error bars, with their caps.
    std::vector<Line> bars;
    std::vector<Line> crosses;
};

/// An area as it is drawn.
struct Patch {
    std::vector<Polyline> outline;
    Colour colour;
};

/// The sample beside a label in the legend.
struct LegendKey {
    std::string label;
    Pen pen;
    /// That of its marker, if it has one.
    int hue = noLane;
    Colour colour;
    Colour fill;
    std::optional<MarkKind> mark;
    Rect box;
    Words findings;
    /// For measured points.
    Pen ring;

    bool operator==(const LegendKey&) const = default;
};

struct PlacedMark {
    MarkKind kind = MarkKind::Impact;
    Colour colour;
    Vec2 place;
};

/// A label that belongs to one trace, with the lines that go with it.
struct Annotation {
    Caption caption;
    std::size_t trace = 0;
    std::vector<Drawing::Path> lines;
};

/// A chart with no curves yet, laid out in pixels for one size and theme.
struct PlotAxes : Inks {
    Vec2 size;
    /// Empty if there is only a message.
    std::vector<Rect> panes;
    AxisScale x;
    AxisScale y;
    Font tickFont;
    std::vector<Caption> captions;
    /// Only a chart that stands alone has a legend of its own.
    std::vector<LegendKey> keys;
    /// Above each pane, for what its dots have to say.
    std::vector<Rect> verdicts;
    /// Not if the chart above has the same.
    bool showsMarks = true;
    /// Otherwise the legend has their labels.
    bool writesMarks = true;

    /// Not finite if the values have no place on the axes.
    Vec2 pixelOf(int pane, Vec2 values) const;
    /// From 0 to 1 along each axis.
    Vec2 fractionsAt(int pane, Vec2 pixel) const;
    /// -1 outside them all.
    int paneAt(Vec2 pixel) const;
    /// All the panes.
    Rect area() const;
    void moveBy(Vec2 shift);

    bool operator==(const PlotAxes&) const = default;
};

/// A figure on its axes. Everything in it is finite, and curves lie inside the panes.
struct Plot : PlotAxes {
    std::vector<Patch> regions;
    /// Each with its pane.
    std::vector<std::pair<int, Drawing::Axes::Series>> layers;
    std::vector<Trace> traces;
    /// Where results lie on each other, their colours take turns.
    std::vector<Drawing::Path> stripes;
    std::vector<PlacedMark> marks;
    /// Within the panes, and in the margin beside them.
    std::vector<Annotation> annotations;
    std::vector<Annotation> endValues;

    /// The axes and any ghosts, with nothing that would give the answer away.
    Plot emptied() const;
};

} // namespace impetus::view
