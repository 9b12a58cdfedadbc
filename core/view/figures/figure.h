#pragma once

#include "core/analysis/runs/stability.h"
#include "core/scene/types/scene.h"
#include "core/view/drawing/drawing.h"
#include "core/view/drawing/numbers.h"
#include "core/view/figures/palette.h"

#include <optional>
#include <vector>

// A chart as plain data, in SI units, with no size and no theme. Its labels may hold mathematics.
namespace impetus::view {

struct Interval {
    double low = 0;
    double high = 1;

    double span() const { return high - low; }
    bool operator==(const Interval&) const = default;
};

struct Axis {
    std::string name;
    std::string unit;
    bool logarithmic = false;
    bool includesZero = false;
    /// Keeps a nearly constant quantity looking constant.
    double leastSpan = 0;
    /// Unset means fitted to the curves. For a logarithmic axis, in powers of ten.
    std::optional<Interval> range;
    /// Its name is the user's own, and so is written with no unit after it.
    bool isLabelled = false;
    /// It holds this too, so that it keeps still while a run fills in.
    std::optional<Interval> atLeast;

    bool operator==(const Axis&) const = default;
};

enum class CurveRole {
    Result,
    /// The exact or reference answer.
    Answer,
    /// A thin line to read the results against, such as a limit.
    Guide,
    /// Pinned from an earlier run.
    Ghost,
    /// Points of measured data, and those that lie outside the stretch that counts.
    Measured,
    LeftOut
};

struct Curve {
    /// For the legend, where curves with the same label share an entry. May be empty.
    std::string label;
    CurveRole role = CurveRole::Result;
    int lane = noLane;
    Stroke stroke = Stroke::Solid;
    int pane = 0;
    /// The line breaks at a point that is not finite.
    std::vector<Vec2> points;
    /// When each point is reached, in order. Empty if the chart is not of one run in time.
    std::vector<double> times;
    /// Which points may have a marker: the method's own steps, unlike the corners between them.
    std::vector<std::size_t> steps;
    /// It grows without bound, so it may leave the chart rather than flatten the others.
    bool runaway = false;
    /// So many of its points come before it does.
    std::size_t steadyPoints = 0;
    /// Written beside its last point.
    std::string ending;
    /// What was found of it, such as "diverged at 3.2 s", to follow its label in the legend.
    std::string finding;
    /// Which of several quantities it is. Dashes tell those apart, or else colour.
    std::string series;
    /// No line joins its points. Those of a guide are crosses.
    bool isScattered = false;
    /// It belongs to one instant, as a dot does, and is drawn over the rest without laying that out again.
    bool isPresent = false;
    /// How far each point's error bar reaches to either side, along x and y. Empty if there are none.
    std::vector<Vec2> errors;
    /// The one body that it is of, or -1; and what that is called, if the chart compares bodies.
    int body = -1;
    std::string owner;
    /// Unset means its lane's.
    std::optional<int> hue;
    /// All its pane's curves would otherwise have one colour.
    bool isColouredBySeries = false;
    /// Written in the margin, level with its last point. A space parts the number from its unit.
    std::string endValue;

    bool isOfData() const { return role >= CurveRole::Measured; }
    bool operator==(const Curve&) const = default;
};

/// One layer of a stack: the area between two curves that have the same x.
struct Layer {
    std::string label;
    /// Layers with the same label have the same shade, from 0 up.
    int shade = 0;
    int pane = 0;
    std::vector<Vec2> lower;
    std::vector<Vec2> upper;
    bool runaway = false;
};

/// The part of the complex plane where a method is stable, shaded as far as the axes reach.
struct Region {
    std::string label;
    int lane = noLane;
    int pane = 0;
    StabilityFunction function;
};

/// A point that belongs to one instant, such as an eigenvalue.
struct Dot {
    int lane = noLane;
    int pane = 0;
    Vec2 place;
    /// If there is one, it is written above the dot's pane.
    std::string warning;
    bool isUnstable = false;

    bool operator==(const Dot&) const = default;
};

/// A tick is any of the others, where there are too many to tell apart.
enum class MarkKind { Impact, Stick, Slip, LiftOff, Input, Shortfall, Tick };

/// Something that happened, shown along the time axis.
struct Mark {
    MarkKind kind = MarkKind::Impact;
    int lane = noLane;
    int pane = 0;
    double time = 0;
    std::string label;
    /// Its label stands beside it, and not in the legend.
    bool isWritten = false;
};

/// A triangle beside a curve on log axes, to judge its slope by.
struct SlopeGuide {
    std::size_t curve = 0;
    double slope = 1;
};

struct Figure {
    std::string title;
    Axis x;
    Axis y;
    bool xIsTime = false;
    /// One unit is as long on both axes.
    bool equalScales = false;
    /// The titles of copies of the axes that stand in a grid. Empty means one, with no title.
    Words panes;

    std::vector<Curve> curves;
    std::vector<Layer> layers;
    std::vector<Region> regions;
    std::vector<Dot> dots;
    std::vector<Mark> marks;

    /// It is of a plane or of many decades, so it is worth more height than a chart against time.
    bool tall = false;
    /// What the reader must know, as a footnote.
    std::string note;
    /// Why there is nothing to draw. It takes the chart's place.
    std::string message;
    /// What the curves are of, with y and x as formulas. Empty if they are not of formulas.
    Chart formulas;
    Palette palette;
    /// As in FigureStyle. The axes' units are SI, and are renamed as they are written.
    std::string unitNames;

    /// Its x is the measuring clock, so a drag across it chooses the stretch of the data.
    bool choosesStretch = false;
    /// Its title says more than its axes and its legend do, and so is written.
    bool isTitled = false;
    std::vector<SlopeGuide> slopes;
    /// Its end values are in the unit of its y axis.
    bool hasEndsOfY = false;
    /// The area between each result and zero is shaded.
    bool isShaded = false;

    /// A value with its unit under those names.
    std::string amount(double value, std::string_view unit, int digits = 5) const;
};

/// The part of a figure that is looked at, in the units of its axes; for a logarithmic axis, in powers of ten.
struct Zoom {
    Interval x;
    Interval y;

    bool operator==(const Zoom&) const = default;
};

} // namespace impetus::view
