#include "core/base/formula/printer.h"
#include "core/base/limits.h"
#include "core/scene/schema/equation_terms.h"
#include "core/view/figures/chart_builders.h"
#include "core/view/figures/formula_chart.h"
#include "core/view/figures/lane_curves.h"

namespace impetus::view {

void drawUnknowns(Figure& figure, const ChartSource& source) {
    const std::vector<SceneUnknown>& unknowns = source.results->scene.unknowns;
    // Of many, as on a grid in space, an even sample says more than the first few.
    const std::size_t count = std::min(unknowns.size(), limits::series);
    Chart chart;
    for (std::size_t i = 0; i < count; ++i) {
        chart.y.push_back(dottedName({unknowns[count > 1 ? i * (unknowns.size() - 1) / (count - 1) : 0].name}));
    }
    figure = formulaChart(chart, source);
    if (count < unknowns.size()) {
        addToNote(figure, say("Only {shown} of the {all} unknowns are shown.", count, unknowns.size()));
    }
}

void drawInvariantError(Figure& figure, const ChartSource& source) {
    if (source.results->scene.invariant.empty()) {
        figure.message = say("This equation has no invariant. Give it one, as a formula of the unknowns.");
    } else {
        figure = formulaChart({.y = {"invariant_error"}}, source);
    }
}

Figure figureOfPlane(const ChartSource& source) {
    const Scene& scene = source.results->scene;
    const auto [across, up] = planeOf(scene);
    return formulaChart({.y = {dottedName({scene.unknowns[up].name})},
                         .x = across < 0 ? "" : dottedName({scene.unknowns[across].name})},
                        source);
}

} // namespace impetus::view
