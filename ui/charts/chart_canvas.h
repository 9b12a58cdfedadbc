#pragma once

#include "core/view/plots/live_plot.h"

#include <QImage>
#include <QRegion>

namespace impetus::ui {

/// A figure at one size, drawn once by Qt Charts and kept, so that a frame of playback only copies pixels and draws
/// the cursor. It may be made on any thread, and then used on the GUI thread.
class ChartCanvas : public LivePlot {
public:
    ChartCanvas(std::shared_ptr<const Figure> figure, const PlotAxes& axes, double pixelRatio);

    bool isDrawn() const { return !m_whole.isNull(); }
    double pixelRatio() const { return m_pixelRatio; }

    void paint(QPainter& painter, double time, bool hiding);
    /// What changes when the cursor moves between two times.
    QRegion changeBetween(double from, double to) const;

private:
    QImage render(const Plot& shown) const;
    QImage veiled() const;
    const QImage& pictureAt(double time, bool hiding);

    double m_pixelRatio;
    QImage m_whole;
    /// As it looks ahead of the cursor.
    QImage m_covered;
    bool m_hiding = false;
    /// Uncovered up to the time.
    QImage m_picture;
    double m_time = 0;
};

} // namespace impetus::ui
