#include "core/view/plots/plot.h"

#include <algorithm>

namespace impetus::view {

Vec2 PlotAxes::pixelOf(int pane, Vec2 values) const {
    const Rect& box = panes[pane];
    return {box.left() + x.fractionOf(values.x) * box.width(), box.bottom() - y.fractionOf(values.y) * box.height()};
}

Vec2 PlotAxes::fractionsAt(int pane, Vec2 pixel) const {
    const Rect& box = panes[pane];
    return {(pixel.x - box.left()) / box.width(), (box.bottom() - pixel.y) / box.height()};
}

int PlotAxes::paneAt(Vec2 pixel) const {
    const auto pane = std::ranges::find_if(panes, [pixel](const Rect& box) { return box.contains(pixel); });
    return pane == panes.end() ? -1 : static_cast<int>(pane - panes.begin());
}

Rect PlotAxes::area() const {
    Polyline corners;
    for (const Rect& pane : panes) {
        corners.insert(corners.end(), {pane.topLeft(), pane.bottomRight()});
    }
    return panes.empty() ? Rect() : boundsOf(corners);
}

void PlotAxes::moveBy(Vec2 shift) {
    const auto move = [shift](Rect& box) { box = box.translated(shift); };
    std::ranges::for_each(panes, move);
    std::ranges::for_each(verdicts, move);
    std::ranges::for_each(captions, move, &Caption::box);
}

Plot Plot::emptied() const {
    Plot empty{static_cast<const PlotAxes&>(*this)};
    std::ranges::copy_if(traces, std::back_inserter(empty.traces),
                         [](const Trace& trace) { return trace.role >= CurveRole::Ghost; });
    return empty;
}

} // namespace impetus::view
