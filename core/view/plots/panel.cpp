#include "core/view/plots/panel.h"

#include <algorithm>
#include <cmath>

namespace impetus::view {

bool Panel::hasAxisLike(const Panel& other) const {
    const Figure& a = *figure;
    const Figure& b = *other.figure;
    return a.message.empty() && b.message.empty() && !a.equalScales && !b.equalScales && a.x == b.x &&
           extent.x == other.extent.x && paneCount() == other.paneCount();
}

bool Panel::sharesAxisWith(const Panel& other) const {
    return hasAxisLike(other) && zoom.value_or(extent).x == other.zoom.value_or(other.extent).x;
}

double Panel::weight() const {
    return figure->tall ? 1.5 : 1;
}

PaneGrid paneGridOf(const Panel& panel, Vec2 cell, double em) {
    const Figure& figure = *panel.figure;
    const int count = panel.paneCount();
    const double shape = panel.extent.x.span() / panel.extent.y.span();
    const double ideal = figure.equalScales && shape > 0 ? std::clamp(shape, 0.7, 3.0) : figure.tall ? 1.5 : 2.2;
    PaneGrid best{count, 1};
    for (int columns = 1; columns <= count; ++columns) {
        const int rows = (count + columns - 1) / columns;
        const double width = std::max(1.0, (cell.x - 1.5 * em * (columns - 1)) / columns);
        const double height = std::max(1.0, cell.y / rows - (figure.panes.empty() ? 0 : 1.8 * em));
        const double misfit = std::log(width / height / ideal);
        const double cramping = std::min(1.0, width / (7 * em)) * std::min(1.0, height / (5 * em));
        // Side by side, heights are easiest to compare.
        const double habit = rows == 1 ? 1.3 : columns * rows == count ? 1 : 0.9;
        const double merit = std::sqrt(width * height) * cramping * habit *
                             std::exp(figure.equalScales ? -0.5 * std::abs(misfit) : -0.3 * misfit * misfit);
        if (merit > best.merit) {
            best = {columns, rows, merit};
        }
    }
    return best;
}

} // namespace impetus::view
