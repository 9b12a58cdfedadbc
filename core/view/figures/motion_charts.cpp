#include "core/base/formula/printer.h"
#include "core/physics/simulation/readers.h"
#include "core/scene/schema/scope.h"
#include "core/view/figures/chart_builders.h"
#include "core/view/figures/formula_chart.h"
#include "core/view/figures/lane_curves.h"

#include <algorithm>
#include <cmath>

namespace impetus::view {
namespace {

Figure planeChart(const ChartSource& source, std::string_view x, std::string_view y, Phrase title) {
    const Scene& scene = source.results->scene;
    Figure figure =
        formulaChart({.y = {formulaOf(scene, source.body, y)}, .x = formulaOf(scene, source.body, x)}, source);
    figure.title = say(title, bodyName(source));
    figure.x.includesZero = figure.y.includesZero = false;
    return figure;
}

} // namespace

void finishLogSpeed(Figure& figure, const ChartSource& source) {
    figure.title = say("Speed of {body}, on a log scale", bodyName(source));
    figure.y = {.name = figure.y.name, .unit = figure.y.unit, .logarithmic = true};
    for (Curve& curve : figure.curves) {
        // Below these, a speed is round-off: that of a reference run, or of the numbers themselves.
        const bool isReference = curve.role == CurveRole::Answer &&
                                 source.results->lanes[std::max(0, curve.lane)].answer->kind == AnswerKind::Reference;
        const double least = isReference ? 1e-10 : std::numeric_limits<double>::min();
        for (Vec2& point : curve.points) {
            point.y = point.y >= least ? point.y : isReference ? std::numeric_limits<double>::quiet_NaN() : 0;
        }
        const auto moving = std::find_if(curve.points.rbegin(), curve.points.rend(), [](Vec2 p) { return p.y > 0; });
        if (curve.role == CurveRole::Result && curve.finding.empty() && moving != curve.points.rbegin()) {
            const bool underflowed = moving != curve.points.rend() && moving->y < 1e-280;
            curve.finding = say(underflowed ? Phrase("too small to compute from {time}") : Phrase("zero from {time}"),
                                figure.amount(moving.base()->x, "s", 3));
        }
    }
    if (peakOf(figure) == 0 && source.results->complete) {
        figure.message = say("{body} never moves, and a log scale has no zero.", bodyName(source));
    }
}

void requirePendulum(Figure& figure, const ChartSource& source) {
    if (!isPendulum(*source.results->lanes.front().model, source.body)) {
        figure.message = say("{body} hangs from no rod and no pin, so it is no pendulum.", bodyName(source));
    }
}

void drawPhasePortrait(Figure& figure, const ChartSource& source) {
    if (const Scene& scene = source.results->scene; scene.isEquation()) {
        figure = scene.unknowns.size() > 1 ? figureOfPlane(source)
                                           : formulaChart({.y = {scene.unknowns.front().rate},
                                                           .x = dottedName({scene.unknowns.front().name}),
                                                           .names = {say("Rate")}},
                                                          source);
        return;
    }
    const auto [place, velocity] = phasePlaneOf(source.results->lanes.front(), source.body);
    figure = planeChart(source, place, velocity, Phrase("Phase portrait of {body}"));
}

void drawTrajectory(Figure& figure, const ChartSource& source) {
    figure = planeChart(source, "x", "y", Phrase("Trajectory of {body}"));
    figure.equalScales = true;
}

} // namespace impetus::view
