#include "core/analysis/runs/lane_errors.h"
#include "core/view/figures/chart_builders.h"
#include "core/view/figures/figure_extent.h"
#include "core/view/figures/lane_curves.h"
#include "core/view/figures/series.h"

#include <numeric>

namespace impetus::view {
namespace {

/// Null, with a message in the figure, while it is not there to draw.
const Survey* readyPatch(Figure& figure, const ChartSource& source) {
    const Surveyed& survey = source.survey;
    if (!survey.points || survey.isStale || survey.points->curves.size() != source.results->lanes.size()) {
        figure.message = survey.failure.empty() ? say("Computing…") : survey.failure;
        return nullptr;
    }
    figure.note = joined(survey.points->warnings);
    return survey.points.get();
}

Axis axisOfFormula(const Scene& scene, const std::string& formula) {
    const SeriesWords words(seriesOf(scene, {formula}));
    return {.name = words.axisName, .unit = words.unit};
}

/// A line through a ring that is stretched too thin would cut across where the patch is not.
Curve ringCurve(const Samples& ring, int lane, CurveRole role) {
    Curve curve{
        .role = role, .lane = lane, .pane = lane, .points = curveOf(ring).points, .isScattered = !ring.front().isStep};
    curve.role = curve.isScattered ? CurveRole::Result : role;
    curve.steps.resize(curve.isScattered ? ring.size() : 0);
    std::iota(curve.steps.begin(), curve.steps.end(), 0);
    return curve;
}

} // namespace

void drawPatch(Figure& figure, const ChartSource& source) {
    constexpr std::size_t exposures = 6;
    figure = {.title =
                  source.body < 0 ? say("A patch of starts") : say("A patch of starts of {body}", bodyName(source)),
              .tall = true};
    const Survey* patch = readyPatch(figure, source);
    if (patch == nullptr) {
        return;
    }
    const Results& results = *source.results;
    figure.x = axisOfFormula(results.scene, patch->x);
    figure.y = axisOfFormula(results.scene, patch->y);
    Figure whole = figure;
    for (int lane = 0; lane < std::ssize(results.lanes); ++lane) {
        const auto rings = std::span(patch->curves[lane]).subspan(1);
        figure.panes.push_back(results.lanes[lane].label);
        for (const Samples& ring : rings) {
            whole.curves.push_back(
                {.points = curveOf(ring).points, .runaway = results.lanes[lane].recording->diverged()});
        }
        for (std::size_t i = 0; i <= exposures; ++i) {
            if (const Samples& ring = rings[i * (rings.size() - 1) / exposures]; ring.front().isStep) {
                figure.curves.push_back(ringCurve(ring, lane, source.time > 0 ? CurveRole::Ghost : CurveRole::Guide));
            }
        }
        const auto next = std::ranges::upper_bound(rings.subspan(1), source.time * (1 + 1e-9), {},
                                                   [](const Samples& ring) { return ring.front().time; });
        figure.curves.emplace_back(ringCurve(*(next - 1), lane, CurveRole::Result)).isPresent = true;
    }
    // The axes hold still while the patch moves.
    const Zoom extent = extentOf(whole);
    const auto padded = [](Interval range) {
        return Interval{range.low - 0.04 * range.span(), range.high + 0.04 * range.span()};
    };
    figure.x.range = padded(extent.x);
    figure.y.range = padded(extent.y);
    addToNote(figure, say("The bold ring is now, and the others are {interval} apart.",
                          amountIn(results, results.scene.duration / exposures, "s", 2)));
}

void drawArea(Figure& figure, const ChartSource& source) {
    const Results& results = *source.results;
    figure =
        timeAxes(results, say("Area of a patch of starts"), {.name = say("Area ÷ first area"), .includesZero = true});
    const Survey* patch = readyPatch(figure, source);
    if (patch == nullptr) {
        return;
    }
    addLanes(
        figure, source, [&](const LaneResult& lane) { return patch->curves[&lane - results.lanes.data()].front(); },
        [](const Answer&, const std::string& /*frame*/) { return Samples(); });
    if (results.lanes.front().model->bodies().moving.size() > 1) {
        addToNote(figure, say("It is the sum of the patch's shadows on every body's phase planes, weighted by mass."));
    }
}

} // namespace impetus::view
