#pragma once

#include "ui/charts/reveal.h"

namespace impetus::ui {

/// A figure at one size, drawn once by Qt Charts and kept, so that a frame of playback only copies pixels and draws
/// the cursor. It may be made on any thread, and then used on the GUI thread.
class ChartCanvas {
public:
    ChartCanvas(std::shared_ptr<const Figure> figure, const PlotAxes& axes, double pixelRatio);

    const Figure& figure() const { return *m_figure; }
    const Plot& plot() const { return m_plot; }
    bool isDrawn() const { return !m_whole.isNull(); }
    double pixelRatio() const { return m_pixelRatio; }

    /// For the same axes, takes a figure that differs only in what belongs to one instant, with nothing to draw again.
    /// False if it differs in more.
    bool takePresentOf(std::shared_ptr<const Figure> figure);

    /// At the start the whole run shows. After it, what lies ahead of the cursor is faint; or, if `hiding`, it never
    /// shows at all.
    void paint(QPainter& painter, double time, bool hiding);
    /// What changes when the cursor moves between two times.
    QRegion changeBetween(double from, double to) const;

private:
    double endTimeOf(const Annotation& value) const;
    QImage render(const Plot& plot) const;
    QImage veiled() const;
    const QImage& pictureAt(double time, bool hiding);
    bool followsTime() const { return !m_plot.panes.empty() && (m_figure->xIsTime || !m_arrivals.times.empty()); }

    std::shared_ptr<const Figure> m_figure;
    Plot m_plot;
    ArrivalTimes m_arrivals;
    double m_pixelRatio;
    QImage m_whole;
    std::optional<Reveal> m_reveal;
    bool m_hiding = false;
};

} // namespace impetus::ui
