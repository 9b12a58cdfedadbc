#include "ui/charts/chart_canvas.h"

#include "core/view/plots/plot_drawing.h"
#include "core/view/plots/present_drawing.h"
#include "ui/player/player.h"

#include <QPainter>

#include <cmath>
#include <cstring>

namespace impetus::ui {
namespace {

void copyPixels(const QImage& from, QImage& to, const QRectF& part) {
    const double ratio = to.devicePixelRatio();
    const QRect pixels =
        QRect((part.topLeft() * ratio).toPoint(), (part.bottomRight() * ratio).toPoint() - QPoint(1, 1)) & to.rect();
    const std::size_t offset = pixels.left() * sizeof(QRgb);
    for (int y = pixels.top(); y <= pixels.bottom() && pixels.width() > 0; ++y) {
        std::memcpy(to.scanLine(y) + offset, from.constScanLine(y) + offset, pixels.width() * sizeof(QRgb));
    }
}

} // namespace

ChartCanvas::ChartCanvas(std::shared_ptr<const Figure> figure, const PlotAxes& axes, double pixelRatio)
    : LivePlot(std::move(figure), axes), m_pixelRatio(pixelRatio) {}

void ChartCanvas::paint(QPainter& painter, double time, bool hiding) {
    painter.drawImage(QPoint(), pictureAt(time, hiding));
    play(painter, present(time, hiding));
}

QRegion ChartCanvas::changeBetween(double from, double to) const {
    const QRect all = toQt(Rect({}, plot().size)).toRect();
    const auto isPassed = [&](const Annotation& value) {
        return (from >= endTimeOf(value)) != (to >= endTimeOf(value));
    };
    if ((from > 0) != (to > 0) || std::ranges::any_of(plot().endValues, isPassed)) {
        return all;
    }
    const double reach = cursorMarkerSize * plot().theme.scale;
    QRegion change;
    for (int pane = 0; followsTime() && pane < std::ssize(plot().panes); ++pane) {
        QRectF part = toQt(plot().panes[pane]);
        if (figure().xIsTime) {
            part.setLeft(cursorX(plot(), pane, std::min(from, to)));
            part.setRight(cursorX(plot(), pane, std::max(from, to)));
        }
        change += part.adjusted(-reach, -1.5 * reach, reach, reach).toAlignedRect();
    }
    return change;
}

QImage ChartCanvas::render(const Plot& shown) const {
    QImage image(qRound(shown.size.x * m_pixelRatio), qRound(shown.size.y * m_pixelRatio), QImage::Format_RGB32);
    image.setDevicePixelRatio(m_pixelRatio);
    image.fill(toQt(shown.theme.surface));
    QPainter painter(&image);
    play(painter, drawingOf(shown));
    return image;
}

QImage ChartCanvas::veiled() const {
    QImage image = m_whole;
    QPainter painter(&image);
    play(painter, veil());
    return image;
}

const QImage& ChartCanvas::pictureAt(double time, bool hiding) {
    if (m_whole.isNull()) {
        m_whole = render(plot());
    }
    if (showsAll(time, hiding)) {
        return m_whole;
    }
    if (m_covered.isNull() || hiding != m_hiding) {
        m_picture = m_covered = hiding ? render(plot().emptied()) : veiled();
        m_hiding = hiding;
        m_time = -HUGE_VAL;
    }
    for (const Rect& part : passedBetween(m_time, time)) {
        copyPixels(time > m_time ? m_whole : m_covered, m_picture, toQt(part));
    }
    m_time = time;
    return m_picture;
}

} // namespace impetus::ui
