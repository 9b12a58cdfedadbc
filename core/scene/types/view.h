#pragma once

#include "core/storeys.h"

#include <optional>
#include <string>
#include <vector>

// The part of a scene that says how it is shown.

namespace impetus::scene {

struct ChartAxis {
    std::string label;
    /// "linear", "log", or "auto" for the chart's own.
    std::string scale = "auto";
    std::optional<double> min;
    std::optional<double> max;

    /// Whether its label has a word that begins with "rad".
    bool namesRadians() const;
    bool operator==(const ChartAxis&) const = default;
};

/// Runs the scene for evenly spaced values of one number, and takes one result from each run.
struct Sweep {
    std::string path;
    double from = 0;
    double to = 1;
    double count = 41;
    /// "final", "max", "min" or "period".
    std::string result = "final";
    /// The result is taken from this time on.
    double after = 0;

    bool operator==(const Sweep&) const = default;
};

/// One of the catalogue's charts by its id, or else the formulas y.
struct Chart {
    std::string id;
    std::vector<std::string> y;
    /// Empty means the time.
    std::string x;
    /// If given, there are only dots, at the instants when this rises through zero.
    std::string when;
    /// If it has a path, that number takes the place of x.
    Sweep sweep;
    std::string title;
    ChartAxis xAxis;
    ChartAxis yAxis;
    /// What the first so many formulas of y are called. One with no name is named for what it reads.
    std::vector<std::string> names;
    /// Which coordinate of each curve's last point is written in the margin: "none", "y" or "x".
    std::string endValues = "none";
    /// The area between each curve and zero is shaded.
    bool shade = false;

    std::string nameOf(std::size_t curve) const { return curve < names.size() ? names[curve] : std::string(); }
    void setName(std::size_t curve, const std::string& name);
    void removeCurve(std::size_t curve);
    bool operator==(const Chart&) const = default;
};

/// An instrument on the stage, such as a stopwatch or a scale.
struct Readout {
    std::string formula = "t";
    /// If empty, these are those of the quantity that it reads.
    std::string label;
    std::string unit;
    bool operator==(const Readout&) const = default;
};

/// In place of a body's name, as a frame.
inline constexpr std::string_view centreOfMassFrame = "centre-of-mass";

/// How exported figures look.
struct FigureStyle {
    std::string title;
    /// In points.
    std::optional<double> fontSize;
    bool blackAndWhite = false;
    bool parameterLine = true;
    /// The names of the units of length, time and mass, with commas between them; "none"; or empty for SI.
    std::string units;
    bool showsTitle = true;
    bool notes = true;
    /// As pictureSizeOf() reads it.
    std::string size = "1600x900";
    /// Black and white overrules it.
    std::string theme = "light";
    std::string legend = "auto";
    /// In points.
    std::optional<double> lineWidth;
    /// Empty means that of the window.
    std::string typeface;

    bool operator==(const FigureStyle&) const = default;
};

/// How the scene is first shown. None of it touches the physics.
struct View {
    /// Empty means speed and energy.
    std::vector<Chart> charts;
    /// The body that is charted. Empty means the first that moves.
    std::string body;
    bool follow = false;
    bool overlay = false;
    bool freeBody = false;
    bool netForce = false;
    bool energyBars = false;
    /// The physics view hides methods, steps, references and errors.
    bool physics = false;
    FigureStyle figure;
    /// Trails and charts are of every body that moves, and not only of that one.
    bool allBodies = false;
    /// A convergence study takes every named method, and not only the lanes'.
    bool everyMethod = false;
    /// The size of a patch of starts, as a share of the motion.
    double patchSize = 0.2;
    /// The body that the stage and the charts move with. Empty means the ground.
    std::string frame;
    bool acceleration = false;
    bool components = false;
    /// Of the first component. Unset means along the surface that the body is on, or else level.
    std::optional<double> componentAngle;
    bool leverArms = false;
    bool motionDiagram = false;
    bool centreOfMass = false;
    bool sweptAreas = false;
    /// The unknowns along the stage's two axes. See planeOf().
    std::string across;
    std::string up;
    bool operator==(const View&) const = default;
};

} // namespace impetus::scene
