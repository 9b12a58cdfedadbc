#include "ui/charts/axis_scale.h"
#include "ui/charts/chart_builders.h"
#include "ui/charts/lane_curves.h"

namespace impetus {
namespace {

/// Enough of the plane for the regions and the nearer dots. It grows in a few large steps, so that the axes hold still
/// while a slider moves a dot.
Zoom planeFor(const Figure& figure, bool anyScalar) {
    const bool highOrder =
        std::ranges::any_of(figure.regions, [](const Region& region) { return region.function.numerator.size() > 3; });
    const double height = highOrder ? 3.1 : 1.4;
    Zoom plane{{highOrder ? -3.6 : anyScalar ? -2.6 : -height, anyScalar ? 2.2 : height}, {-height, height}};
    for (const Dot& dot : figure.dots) {
        for (const double reach : {3.1, 5.0, 8.0}) {
            if (dot.place.x() < 0.95 * plane.x.low && dot.place.x() > -7.6) {
                plane.x.low = std::min(plane.x.low, -reach);
            }
            if (std::abs(dot.place.y()) > 0.95 * plane.y.high && std::abs(dot.place.y()) < 7.6) {
                plane.y = {std::min(plane.y.low, -reach), std::max(plane.y.high, reach)};
            }
        }
    }
    return plane;
}

void addDotsOf(Figure& figure, const LaneStability& stability, int lane, int pane) {
    const auto harm = [](const LaneStability::Dot& dot) {
        return std::pair(dot.unstable ? dot.growth : 0, dot.at.imag());
    };
    const auto worst = std::ranges::max_element(stability.dots, {}, harm);
    for (const LaneStability::Dot& dot : stability.dots) {
        Dot shown{lane, pane, {dot.at.real(), dot.at.imag()}};
        if (&dot == &*worst && dot.unstable) {
            shown.warning = dot.growth < 2
                                ? Charts::tr("grows %1% a step").arg(readableNumber(100 * (dot.growth - 1), 2))
                                : Charts::tr("grows ×%1 a step").arg(readableNumber(dot.growth, 3));
        }
        if (std::ranges::find(figure.dots, shown) == figure.dots.end()) {
            figure.dots.push_back(shown);
        }
    }
}

} // namespace

void drawStability(Figure& figure, const ChartSource& source) {
    std::vector<LaneStability> lanes;
    for (const LaneResult& lane : source.results->lanes) {
        lanes.push_back(stabilityAt(lane, source.time));
    }
    const bool anyMap = std::ranges::any_of(lanes, &LaneStability::byStepMap);
    const bool anyScalar = !std::ranges::all_of(lanes, &LaneStability::byStepMap);

    // The eigenvalues of a one-step map are not values of hλ, so they get a plane of their own.
    figure = {.title = Charts::tr("Stability"), .equalScales = true, .tall = true};
    if (anyMap && anyScalar) {
        figure.panes = {Charts::tr("hλ"), Charts::tr("μ of the one-step map")};
    }
    const QString symbol = anyMap ? "μ" : "hλ";
    figure.x.name = figure.panes.empty() ? Charts::tr("Re %1").arg(symbol) : Charts::tr("Real part");
    figure.y.name = figure.panes.empty() ? Charts::tr("Im %1").arg(symbol) : Charts::tr("Imaginary part");

    for (int lane = 0; lane < std::ssize(lanes); ++lane) {
        const LaneStability& stability = lanes[lane];
        const int pane = stability.byStepMap && anyScalar ? 1 : 0;
        figure.regions.push_back({QString::fromStdString(source.results->lanes[lane].label), lane, pane,
                                  stability.byStepMap ? StabilityFunction{{0, 1}, {1}} : stability.function});
        addDotsOf(figure, stability, lane, pane);
        addToNote(figure, QString::fromStdString(stability.note));
    }
    if (figure.note.isEmpty()) {
        figure.note = Charts::tr("A lane is stable while its dots lie in its shaded region.");
    }
    const Zoom plane = planeFor(figure, anyScalar);
    figure.x.range = plane.x;
    figure.y.range = plane.y;
}

} // namespace impetus
