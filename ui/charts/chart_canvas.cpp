#include "ui/charts/chart_canvas.h"

#include "core/view/plots/plot_content.h"
#include "core/view/plots/plot_drawing.h"
#include "core/view/plots/present_drawing.h"
#include "ui/player/player.h"

#include <QPainter>

#include <cmath>

namespace impetus::ui {
namespace {

bool isSameRegion(const Region& a, const Region& b) {
    return a.label == b.label && a.lane == b.lane && a.pane == b.pane && a.function == b.function;
}

bool isSameButForThePresent(const Curve& a, const Curve& b) {
    return (a.isPresent && b.isPresent) || a == b;
}

} // namespace

ChartCanvas::ChartCanvas(std::shared_ptr<const Figure> figure, const PlotAxes& axes, double pixelRatio)
    : m_figure(std::move(figure)), m_plot(plotOf(axes, *m_figure)), m_arrivals(arrivalTimesOf(*m_figure, m_plot)),
      m_pixelRatio(pixelRatio) {}

bool ChartCanvas::takePresentOf(std::shared_ptr<const Figure> figure) {
    const Figure& old = *m_figure;
    const bool hasPresent = !old.regions.empty() || std::ranges::any_of(old.curves, &Curve::isPresent);
    if (!hasPresent || !std::ranges::equal(old.regions, figure->regions, isSameRegion) ||
        !std::ranges::equal(old.curves, figure->curves, isSameButForThePresent)) {
        return false;
    }
    m_figure = std::move(figure);
    return true;
}

void ChartCanvas::paint(QPainter& painter, double time, bool hiding) {
    painter.drawImage(QPoint(), pictureAt(time, hiding));
    Drawing present;
    for (const Annotation& value : m_plot.endValues) {
        if (hiding && time > 0 && time >= endTimeOf(value)) {
            drawAnnotation(present, value);
        }
    }
    if (followsTime() && time > 0) {
        drawCursor(present, m_plot, *m_figure, time);
    }
    if (!hiding || time > 0) {
        drawPresent(present, m_plot, *m_figure);
    }
    play(painter, present);
}

QRegion ChartCanvas::changeBetween(double from, double to) const {
    const QRect all = toQt(Rect({}, m_plot.size)).toRect();
    const auto isPassed = [&](const Annotation& value) {
        return (from >= endTimeOf(value)) != (to >= endTimeOf(value));
    };
    if ((from > 0) != (to > 0) || std::ranges::any_of(m_plot.endValues, isPassed)) {
        return all;
    }
    const double reach = cursorMarkerSize * m_plot.theme.scale;
    QRegion change;
    for (int pane = 0; followsTime() && pane < std::ssize(m_plot.panes); ++pane) {
        QRectF part = toQt(m_plot.panes[pane]);
        if (m_figure->xIsTime) {
            part.setLeft(cursorX(m_plot, pane, std::min(from, to)));
            part.setRight(cursorX(m_plot, pane, std::max(from, to)));
        }
        change += part.adjusted(-reach, -1.5 * reach, reach, reach).toAlignedRect();
    }
    return change;
}

double ChartCanvas::endTimeOf(const Annotation& value) const {
    const std::vector<double>& times = m_figure->curves[*m_plot.traces[value.trace].curve].times;
    return times.empty() ? 0 : times.back();
}

QImage ChartCanvas::render(const Plot& plot) const {
    QImage image(qRound(plot.size.x * m_pixelRatio), qRound(plot.size.y * m_pixelRatio), QImage::Format_RGB32);
    image.setDevicePixelRatio(m_pixelRatio);
    image.fill(toQt(plot.theme.surface));
    QPainter painter(&image);
    play(painter, drawingOf(plot));
    return image;
}

QImage ChartCanvas::veiled() const {
    Drawing veil;
    const double strength = m_plot.theme.kind == ThemeKind::HighContrast ? 0.45 : 0.6;
    for (const Rect& pane : m_plot.panes) {
        veil.fill(pane.adjusted(1, -1, 7 * m_plot.theme.scale, 0).snapped(), withAlpha(m_plot.theme.surface, strength));
    }
    QImage image = m_whole;
    QPainter painter(&image);
    play(painter, veil);
    return image;
}

const QImage& ChartCanvas::pictureAt(double time, bool hiding) {
    if (m_whole.isNull()) {
        m_whole = render(m_plot);
    }
    const bool allShows = followsTime() ? !hiding && time <= 0 : !hiding || time > 0;
    if (allShows) {
        return m_whole;
    }
    if (!m_reveal || hiding != m_hiding) {
        m_reveal.emplace(m_whole, hiding ? render(m_plot.emptied()) : veiled());
        m_hiding = hiding;
    }
    if (m_figure->xIsTime) {
        m_reveal->sweepTo(time, m_plot);
    } else {
        m_reveal->followTo(time, m_arrivals);
    }
    return m_reveal->picture();
}

} // namespace impetus::ui
