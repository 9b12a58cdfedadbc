#include "core/view/plots/live_plot.h"

#include "core/view/plots/plot_content.h"
#include "core/view/plots/plot_drawing.h"
#include "core/view/plots/present_drawing.h"

namespace impetus::view {
namespace {

bool isSameRegion(const Region& a, const Region& b) {
    return a.label == b.label && a.lane == b.lane && a.pane == b.pane && a.function == b.function;
}

bool isSameButForThePresent(const Curve& a, const Curve& b) {
    return (a.isPresent && b.isPresent) || a == b;
}

} // namespace

LivePlot::LivePlot(std::shared_ptr<const Figure> figure, const PlotAxes& axes)
    : m_figure(std::move(figure)), m_plot(plotOf(axes, *m_figure)), m_arrivals(arrivalTimesOf(*m_figure, m_plot)) {}

bool LivePlot::takePresentOf(std::shared_ptr<const Figure> figure) {
    const Figure& old = *m_figure;
    const bool hasPresent = !old.regions.empty() || std::ranges::any_of(old.curves, &Curve::isPresent);
    if (!hasPresent || !std::ranges::equal(old.regions, figure->regions, isSameRegion) ||
        !std::ranges::equal(old.curves, figure->curves, isSameButForThePresent)) {
        return false;
    }
    m_figure = std::move(figure);
    return true;
}

Drawing LivePlot::veil() const {
    Drawing veil;
    const double strength = m_plot.theme.kind == ThemeKind::HighContrast ? 0.45 : 0.6;
    for (const Rect& pane : m_plot.panes) {
        veil.fill(pane.adjusted(1, -1, 7 * m_plot.theme.scale, 0).snapped(), withAlpha(m_plot.theme.surface, strength));
    }
    return veil;
}

std::vector<Rect> LivePlot::passedBetween(double from, double to) const {
    const double earlier = std::min(from, to);
    const double later = std::max(from, to);
    std::vector<Rect> parts;
    // Markers and event marks stand a little outside the axes.
    const double overhang = 7 * m_plot.theme.scale;
    for (int pane = 0; m_figure->xIsTime && pane < std::ssize(m_plot.panes); ++pane) {
        const auto edgeAt = [&](double t) {
            const Interval& range = m_plot.x.range;
            return cursorX(m_plot, pane, t) + (t <= range.low ? -overhang : t >= range.high ? overhang : 0);
        };
        const Rect& box = m_plot.panes[pane];
        parts.push_back(
            Rect::between({edgeAt(earlier), box.top() - 2 * overhang}, {edgeAt(later), box.bottom() + overhang}));
    }
    for (int i = 0; i < std::ssize(m_arrivals.times); ++i) {
        if (m_arrivals.times[i] > static_cast<float>(earlier) && m_arrivals.times[i] <= static_cast<float>(later)) {
            const auto [row, column] = std::div(i, m_arrivals.columns);
            if (!parts.empty() && parts.back().topRight() == Vec2{double(column), double(row)}) {
                parts.back().setWidth(parts.back().width() + 1);
            } else {
                parts.emplace_back(column, row, 1, 1);
            }
        }
    }
    return parts;
}

Drawing LivePlot::present(double time, bool hiding) const {
    Drawing drawing;
    for (const Annotation& value : m_plot.endValues) {
        if (hiding && time > 0 && time >= endTimeOf(value)) {
            drawAnnotation(drawing, value);
        }
    }
    if (followsTime() && time > 0) {
        drawCursor(drawing, m_plot, *m_figure, time);
    }
    if (!hiding || time > 0) {
        drawPresent(drawing, m_plot, *m_figure);
    }
    return drawing;
}

double LivePlot::endTimeOf(const Annotation& value) const {
    const std::vector<double>& times = m_figure->curves[*m_plot.traces[value.trace].curve].times;
    return times.empty() ? 0 : times.back();
}

} // namespace impetus::view
