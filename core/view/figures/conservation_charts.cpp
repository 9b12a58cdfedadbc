#include "core/view/figures/axis_scale.h"
#include "core/view/figures/chart_builders.h"
#include "core/view/figures/lane_curves.h"
#include "core/view/figures/potential_zero.h"

#include <array>
#include <cmath>

namespace impetus::view {
namespace {

/// One instant of the ledger: the entries from the bottom of the stack up, and what they should add up to.
struct LedgerRow {
    double time = 0;
    std::array<double, 6> entries{};
    double supplied = 0;
};
constexpr std::size_t potentialEntry = 1;

std::vector<LedgerRow> ledgerRowsOf(const LaneResult& lane) {
    std::vector<LedgerRow> rows;
    for (std::size_t i = 0; i < lane.recording->size(); ++i) {
        const Frame& frame = lane.recording->frame(i);
        const Energy energy = lane.model->energy(frame);
        const Ledger& ledger = frame.ledger;
        const double accounted =
            energy.kinetic + energy.potential + ledger.dragLoss + ledger.frictionLoss + ledger.impactLoss;
        rows.push_back({frame.time,
                        {energy.kinetic, energy.potential, ledger.dragLoss, ledger.frictionLoss, ledger.impactLoss,
                         std::max(0.0, -energy.error)},
                        accounted - energy.error});
    }
    return rows;
}

std::vector<Layer> stackOf(const std::vector<LedgerRow>& rows, double potentialZero) {
    const std::array labels{say("kinetic"),          say("potential"),       say("lost to drag"),
                            say("lost to friction"), say("lost in impacts"), say("lost by the method")};
    std::vector<Layer> layers;
    layers.reserve(labels.size());
    for (const std::string& label : labels) {
        layers.push_back({label, static_cast<int>(layers.size())});
    }
    for (const LedgerRow& row : rows) {
        double top = 0;
        for (std::size_t i = 0; i < layers.size(); ++i) {
            layers[i].lower.push_back({row.time, top});
            top += row.entries[i] - (i == potentialEntry ? potentialZero : 0);
            layers[i].upper.push_back({row.time, top});
        }
    }
    return layers;
}

/// Keeps the layers that are thick enough to see in some lane.
void dropEmptyLayers(Figure& figure) {
    std::array<double, 6> thickest{};
    for (const Layer& layer : figure.layers) {
        for (std::size_t i = 0; i < layer.upper.size(); ++i) {
            const double top = std::max(std::abs(layer.upper[i].y), std::abs(layer.lower[i].y));
            const double thickness = std::abs(layer.upper[i].y - layer.lower[i].y);
            thickest.at(layer.shade) = std::max(thickest.at(layer.shade), thickness > 1e-3 * top ? thickness : 0.0);
        }
    }
    const double scale = peakOf(figure);
    std::erase_if(figure.layers, [&](const Layer& layer) { return thickest.at(layer.shade) <= 1e-3 * scale; });
}

void notePotentialZero(Figure& figure, const Results& results, double zero) {
    addToNote(figure,
              say("Potential energy is counted from its lowest value, {energy}.", amountIn(results, zero, "J")));
}

} // namespace

void finishEnergy(Figure& figure, const ChartSource& source) {
    // A class counts from the lowest point, but for an orbit, whose energy is negative because it is bound.
    const Scene& scene = source.results->scene;
    const auto attracts = [](const SceneForce& force) { return traitsOf(force.law).kind == ForceKind::Gravitation; };
    const double zero =
        scene.view.physics && std::ranges::none_of(scene.forces, attracts) ? potentialZeroOf(*source.results) : 0;
    if (std::abs(zero) > 1e-3 * peakOf(figure)) {
        for (Curve& curve : figure.curves) {
            std::ranges::for_each(curve.points, [zero](Vec2& point) {
                point.y = std::abs(point.y - zero) > 1e-12 * std::abs(zero) ? point.y - zero : 0;
            });
        }
        notePotentialZero(figure, *source.results, zero);
    }
    // The potential's zero is arbitrary, so a change of energy is to be judged against the kinetic energy.
    for (const LaneResult& lane : source.results->lanes) {
        const std::size_t count =
            figure.curves[&lane - source.results->lanes.data()].runaway ? 1 : lane.recording->size();
        for (std::size_t i = 0; i < count; i += count / 200 + 1) {
            figure.y.leastSpan = std::max(figure.y.leastSpan, lane.model->energy(lane.recording->frame(i)).kinetic);
        }
    }
    const double peak = peakOf(figure);
    figure.y.includesZero = peak < 1.5 * figure.y.leastSpan || figure.y.leastSpan < 1e-12 * peak;
    // A true loss or gain is worth seeing, however much more kinetic energy comes later.
    double change = 0;
    for (const LaneResult& lane : source.results->lanes) {
        const Ledger& ledger = lane.recording->last().ledger;
        change = std::max(change, std::abs(ledger.dragLoss + ledger.frictionLoss + ledger.impactLoss - ledger.workIn));
    }
    if (change > 0.01 * figure.y.leastSpan) {
        figure.y.leastSpan = std::min(figure.y.leastSpan, 3 * change);
    }
}

void drawLedger(Figure& figure, const ChartSource& source) {
    const Results& results = *source.results;
    figure = timeAxes(results, say("Energy ledger"), {.name = say("Energy"), .unit = "J", .includesZero = true});
    std::vector<std::vector<LedgerRow>> ledgers;
    for (const LaneResult& lane : results.lanes) {
        ledgers.push_back(ledgerRowsOf(lane));
        figure.panes.push_back(lane.label);
    }
    const double zero = potentialZeroOf(results);
    for (int pane = 0; pane < std::ssize(ledgers); ++pane) {
        const bool runaway = runsAway(results.lanes[pane]);
        for (Layer& layer : stackOf(ledgers[pane], zero)) {
            layer.pane = pane;
            layer.runaway = runaway;
            figure.layers.push_back(std::move(layer));
        }
        Curve supplied{say("start + work in"), CurveRole::Guide, noLane, Stroke::Dashed, pane};
        for (const LedgerRow& row : ledgers[pane]) {
            supplied.points.push_back({row.time, row.supplied - zero});
            supplied.times.push_back(row.time);
        }
        supplied.runaway = runaway;
        addFinding(figure, results.lanes[pane].label, divergenceOf(results.lanes[pane]));
        figure.curves.push_back(std::move(supplied));
    }
    dropEmptyLayers(figure);
    if (std::abs(zero) > 1e-3 * peakOf(figure)) {
        notePotentialZero(figure, results, zero);
    }
    addEvents(figure, results, -1);
}

} // namespace impetus::view
