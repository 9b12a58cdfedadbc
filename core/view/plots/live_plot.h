#pragma once

#include "core/view/plots/arrival_times.h"

namespace impetus::view {

/// A plot as it is played. A player draws it twice, whole and as it looks ahead of the cursor, and then only copies
/// pixels from one to the other. At the start the whole run shows. After it, what lies ahead is faint; or, if
/// `hiding`, it never shows at all.
class LivePlot {
public:
    LivePlot(std::shared_ptr<const Figure> figure, const PlotAxes& axes);

    const Figure& figure() const { return *m_figure; }
    const Plot& plot() const { return m_plot; }

    /// For the same axes, takes a figure that differs only in what belongs to one instant, with nothing to draw again.
    /// False if it differs in more.
    bool takePresentOf(std::shared_ptr<const Figure> figure);

    bool followsTime() const { return !m_plot.panes.empty() && (m_figure->xIsTime || !m_arrivals.times.empty()); }
    bool showsAll(double time, bool hiding) const { return followsTime() ? !hiding && time <= 0 : !hiding || time > 0; }
    /// Makes the whole plot faint.
    Drawing veil() const;
    /// The parts that the cursor passes between two times, in either order.
    std::vector<Rect> passedBetween(double from, double to) const;
    /// The cursor, and all else that belongs to its time.
    Drawing present(double time, bool hiding) const;
    /// When the curve of an end value ends.
    double endTimeOf(const Annotation& value) const;

private:
    std::shared_ptr<const Figure> m_figure;
    Plot m_plot;
    ArrivalTimes m_arrivals;
};

} // namespace impetus::view
