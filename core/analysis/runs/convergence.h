#pragma once

#include "core/base/numerics/stop.h"
#include "core/scene/types/scene.h"

#include <functional>

namespace impetus::analysis {

struct ConvergencePoint {
    /// For an adaptive method, which is run over a range of tolerances, the mean step.
    double dt = 0;
    long long evaluations = 0;
    /// The largest distance of any body from the answer, in metres. May be zero.
    double error = 0;
    /// The slope from the point before. Empty for the first, and on the floor set by round-off or the reference.
    std::optional<double> order;
    /// Whether the curve's slope was fitted through this point.
    bool fitted = false;
};

struct ConvergenceCurve {
    /// The first lane with this method and physics, whose colour the curve takes.
    std::size_t lane = 0;
    std::string integrator;
    std::string label;
    /// From the largest step to the smallest.
    std::vector<ConvergencePoint> points;
    /// The measured order. If it is empty, the note gives the reason, to follow a colon.
    std::optional<double> slope;
    std::string note;
};

struct ConvergenceStudy {
    std::vector<ConvergenceCurve> curves;
    /// What the errors were measured against, and up to when: a sentence to show with them.
    std::string note;
    /// The answer could not be used for the scene's whole duration.
    bool cutShort = false;
    /// As in FigureStyle.
    std::string units;
    std::string errorUnit = "m";
    bool isOfEquation = false;
};

/// Runs each lane's method at ever halved steps, in parallel, and waits. Progress runs from 0 to 1 and is reported
/// from any thread, one call at a time. Empty if it was stopped.
std::optional<ConvergenceStudy> studyConvergence(const Scene& whole, const StopToken& stop = {},
                                                 const std::function<void(double)>& onProgress = {});

/// All of a scene that a study depends on: neither its presentation nor its steps, since a study chooses its own.
inline Scene studiedPart(Scene scene) {
    scene.title = scene.topic = scene.question = scene.notes = {};
    scene.sliders = {};
    scene.data = {};
    scene.view = {.everyMethod = scene.view.everyMethod};
    for (Lane& lane : scene.lanes) {
        lane.dt = 0;
    }
    return scene;
}

/// A row a point: integrator, dt, evaluations, error, order; and its lane, if two curves share an integrator.
std::string convergenceCsv(const ConvergenceStudy& study);

} // namespace impetus::analysis
