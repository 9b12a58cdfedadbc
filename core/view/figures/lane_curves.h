#pragma once

#include "core/analysis/runs/samples.h"
#include "core/view/figures/chart_catalogue.h"

// What the charts of a run have in common.
namespace impetus::view {

/// "diverged at 3.2 s", or empty.
std::string divergenceOf(const LaneResult& lane);

Curve curveOf(const Samples& samples);
/// A thin line in a lane's colour.
Curve guideOf(const Samples& samples, std::size_t lane, const std::string& label, Stroke stroke);

/// A curve for each lane, and one for each distinct answer.
void addLanes(Figure& figure, const ChartSource& source, const std::function<Samples(const LaneResult&)>& ofLane,
              const std::function<Samples(const Answer&, const std::string& frame)>& ofAnswer);
/// The events of one body, or of all if it is -1, and where a budget was hit.
void addEvents(Figure& figure, const Results& results, int body);

/// The physics view has no reference to stop short, so it says in words where a body's path is no longer certain.
void noteSensitivity(Figure& figure, const Results& results);

/// Empty axes, over the whole run.
Figure timeAxes(const Results& results, const std::string& title, const Axis& y);
/// The scene's own, under the names of its units.
std::string amountIn(const Results& results, double value, const char* unit, int digits = 3);
std::string bodyName(const ChartSource& source);
/// The largest |y| of the curves that do not run away.
double peakOf(const Figure& figure);
void addToNote(Figure& figure, const std::string& sentence);

/// In the note, for a lane that has no key in the legend.
void addFinding(Figure& figure, const std::string& lane, const std::string& finding);

/// Keeps the figure of a run that is under way at least as wide as an earlier one, and drops its end values.
void holdAxes(Figure& partial, const Figure& earlier);

/// Adds the results of the same chart from an earlier run, as faint lines.
void addGhosts(Figure& figure, Figure pinned);

} // namespace impetus::view
