#include "core/view/figures/colouring.h"

#include "core/base/text/message.h"
#include "core/scene/schema/phrases.h"
#include "core/view/figures/lane_curves.h"

#include <algorithm>

namespace impetus::view {
namespace {

/// What belongs to no lane goes in every pane.
template <class Part>
void shareOutAmong(std::vector<Part>& parts, int panes) {
    for (std::size_t i = 0, count = parts.size(); i < count; ++i) {
        parts[i].pane = std::max(0, parts[i].lane);
        for (int pane = 1; pane < panes && parts[i].lane == noLane; ++pane) {
            parts.emplace_back(Part(parts[i])).pane = pane;
        }
    }
}

void givePaneToEachLane(Figure& figure, const Results& results) {
    std::ranges::transform(results.lanes, std::back_inserter(figure.panes), &LaneResult::label);
    shareOutAmong(figure.curves, static_cast<int>(results.lanes.size()));
    shareOutAmong(figure.marks, static_cast<int>(results.lanes.size()));
}

/// The legend no longer names its lane, so what was found of that goes in the note.
void relabel(Figure& figure, Curve& curve, const Scene& scene) {
    if (!curve.finding.empty()) {
        addFinding(figure, curve.label, std::exchange(curve.finding, {}));
    }
    const bool isOfBody = curve.body >= 0 && !curve.isColouredBySeries;
    curve.label = curve.owner.empty() && isOfBody ? shownName(scene.bodies[curve.body]) : curve.owner;
}

} // namespace

void tellApart(Figure& figure, const Results& results) {
    const Palette& palette = figure.palette;
    const auto anyHas = [&](std::string Curve::*word) {
        return std::ranges::any_of(figure.curves, [word](const Curve& curve) { return !(curve.*word).empty(); });
    };
    const bool comparesBodies = anyHas(&Curve::owner);
    const bool isBySeries =
        (palette.isByBody() || results.lanes.size() == 1) && !comparesBodies && anyHas(&Curve::series);
    const bool isByLane = !palette.isByBody() && !isBySeries;
    const bool hasNamedLanes = results.lanes.size() > 1 || !results.scene.view.physics;
    if ((!isByLane || comparesBodies) && hasNamedLanes && figure.panes.empty()) {
        givePaneToEachLane(figure, results);
    }
    for (Curve& curve : figure.curves) {
        const bool isKeyed = curve.role == CurveRole::Result || curve.role == CurveRole::Ghost;
        const bool followsResult = isKeyed || (curve.isOfData() && comparesBodies && palette.isByBody());
        if (followsResult || (isByLane && curve.lane != noLane)) {
            curve.hue = palette.hueOf(curve.lane, curve.body);
        } else {
            curve.hue = curve.role == CurveRole::Guide && comparesBodies ? palette.hueOf(noLane, curve.body) : noLane;
        }
        curve.isColouredBySeries =
            isBySeries && !curve.series.empty() && (isKeyed || curve.role == CurveRole::Measured);
        if (!palette.isByBody() || !isKeyed) {
            curve.series = joined({curve.owner, curve.series}, ", ");
        }
        if (curve.role == CurveRole::Result && !isByLane) {
            relabel(figure, curve, results.scene);
        }
    }
    const auto fade = [&](auto& parts) {
        for (auto& part : parts) {
            part.lane = isByLane ? part.lane : noLane;
        }
    };
    fade(figure.marks);
    fade(figure.regions);
    fade(figure.dots);
}

void tellMethodsApart(Figure& figure) {
    const std::vector<int> free = figure.palette.freeHues();
    for (Curve& curve : figure.curves) {
        if (figure.palette.isByBody() && curve.lane != noLane && !free.empty()) {
            curve.hue = free[curve.lane % free.size()];
        }
    }
}

} // namespace impetus::view
