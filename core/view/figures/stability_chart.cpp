#include "core/view/figures/axis_scale.h"
#include "core/view/figures/chart_builders.h"
#include "core/view/figures/lane_curves.h"

#include <numbers>

namespace impetus::view {
namespace {

/// All of a region's edge, or of an endless one what is near the origin.
Zoom edgeOf(const StabilityFunction& function) {
    constexpr double farthest = 200;
    constexpr double near = 2.5;
    Zoom box{{0, 0}, {0, 0}};
    const auto take = [&](Complex z) {
        box = {{std::min(box.x.low, z.real()), std::max(box.x.high, z.real())},
               {std::min(box.y.low, -z.imag()), std::max(box.y.high, z.imag())}};
    };
    // Along rays, which costs far less than tracing the edge.
    for (int degrees = 0; degrees <= 180; degrees += 3) {
        const Complex direction = std::polar(1.0, std::min(degrees, 179) * std::numbers::pi / 180 + 1e-3);
        const bool isStableFarOut = function.isStableAt(farthest * direction);
        double distance = farthest;
        while (distance > 0.02 && function.isStableAt(distance * direction) == isStableFarOut) {
            distance /= 1.03;
        }
        take(distance > 0.02 ? 1.03 * distance * direction : 0);
    }
    take({0, std::min(function.reachAlong({0, 1}), near)});
    // What is stable far out shows only as the ground around that edge.
    if (function.isStableAt(-farthest) || box.y.high == 0) {
        take({-std::max(1.5, box.x.high / 3), 1});
        take({1, 0});
    }
    return box;
}

void addDotsOf(Figure& figure, const LaneStability& stability, int lane) {
    const auto harm = [](const LaneStability::Dot& dot) {
        return std::pair(dot.unstable ? dot.growth : 0, dot.at.imag());
    };
    const auto worst = std::ranges::max_element(stability.dots, {}, harm);
    for (const LaneStability::Dot& dot : stability.dots) {
        Dot shown{lane, lane, {dot.at.real(), dot.at.imag()}, {}, dot.unstable};
        if (&dot == &*worst && dot.unstable) {
            shown.warning = dot.growth < 2 ? say("grows {percent}% a step", readableNumber(100 * (dot.growth - 1), 2))
                                           : say("grows ×{factor} a step", readableNumber(dot.growth, 3));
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

    figure = {.title = say("Stability"), .equalScales = true, .tall = true};
    const std::string symbol = anyMap ? "$μ$" : "$hλ$";
    figure.x.name = anyMap && anyScalar ? say("Real part") : say("Re {symbol}", symbol);
    figure.y.name = anyMap && anyScalar ? say("Imaginary part") : say("Im {symbol}", symbol);

    // Regions overlap, and the eigenvalues of a one-step map are not values of hλ, so each lane has a plane of its own.
    for (int lane = 0; lane < std::ssize(lanes); ++lane) {
        const LaneStability& stability = lanes[lane];
        const std::string& label = source.results->lanes[lane].label;
        figure.panes.push_back(anyMap && anyScalar ? say("{name}: {value}", label, stability.byStepMap ? "μ" : "hλ")
                                                   : label);
        if (source.results->lanes[lane].model->method().isIntegrator()) {
            figure.regions.push_back({label, lane, lane, stability.function});
        }
        addDotsOf(figure, stability, lane);
        addToNote(figure, stability.note);
        if (stability.isLocal) {
            addToNote(figure, say("The equations are not linear, so the dots hold only at this instant."));
        }
        if (stability.isLocal && stability.stable && runsAway(source.results->lanes[lane])) {
            addToNote(figure, say("{lane} goes astray all the same.", label));
        }
    }
    if (figure.note.empty()) {
        figure.note = say("A lane is stable while its dots lie in its shaded region.");
    }
    if (anyMap) {
        addToNote(figure, say("μ is an eigenvalue of the one-step map."));
    }
    fitPlaneToRegions(figure);
}

// The plane grows for the dots in a few large steps, so that the axes hold still while a slider moves one.
void fitPlaneToRegions(Figure& figure) {
    Zoom plane{{-0.2, 0.2}, {-0.2, 0.2}};
    for (const Region& region : figure.regions) {
        const Zoom edge = edgeOf(region.function);
        plane = {{std::min(plane.x.low, edge.x.low), std::max(plane.x.high, edge.x.high)},
                 {std::min(plane.y.low, edge.y.low), std::max(plane.y.high, edge.y.high)}};
    }
    const double margin = 0.06 * std::max(plane.x.span(), plane.y.span());
    plane = {{plane.x.low - margin, plane.x.high + margin}, {plane.y.low - margin, plane.y.high + margin}};
    for (const Dot& dot : figure.dots) {
        for (const double reach : {2.0, 3.1, 5.0, 8.0}) {
            if (dot.place.x < 0.95 * plane.x.low && dot.place.x > -7.6) {
                plane.x.low = std::min(plane.x.low, -reach);
            }
            if (dot.place.x > 0.98 * plane.x.high && dot.place.x < 3) {
                plane.x.high = std::max(plane.x.high, reach);
            }
            if (std::abs(dot.place.y) > 0.95 * plane.y.high && std::abs(dot.place.y) < 7.6) {
                plane.y = {std::min(plane.y.low, -reach), std::max(plane.y.high, reach)};
            }
        }
    }
    figure.x.range = plane.x;
    figure.y.range = plane.y;
}

} // namespace impetus::view
