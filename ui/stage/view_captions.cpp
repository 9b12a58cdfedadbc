#include "ui/stage/view_captions.h"

#include "ui/theme/plain_text.h"

#include <QCoreApplication>

namespace impetus {
namespace {

double gridSpacing(const Canvas& canvas) {
    return roundLength(std::min(canvas.px(110), canvas.camera.view.width() / 3.5) / canvas.camera.pixelsPerMetre);
}

/// Lays captions out like words, line after line.
class CaptionFlow {
public:
    explicit CaptionFlow(const Canvas& canvas)
        : m_canvas(canvas), m_room(canvas.camera.view.adjusted(canvas.px(9), canvas.px(5), -canvas.px(6), 0)),
          m_next(m_room.topLeft()), m_lineHeight(canvas.px(18)) {}

    void addLane(const LaneCaption& caption, bool withDetail) {
        const Theme& theme = m_canvas.theme;
        const QFont bold = theme.font(13.5, true);
        const double marker = m_canvas.px(13);
        makeRoom(marker + m_canvas.sizeOf(caption.label, bold).width());
        m_canvas.painter.fillPath(
            laneMarker(caption.lane, m_canvas.px(9)).translated(m_next + QPointF(m_canvas.px(5), m_lineHeight / 2)),
            theme.lane(caption.lane));
        m_next.rx() += marker;
        write(caption.label, bold, theme.text);
        const bool roomForTwoLines = m_room.height() > 6 * m_lineHeight;
        const QFont plain = theme.font(13);
        const double warningWidth = caption.warning.isEmpty() ? 0 : m_canvas.sizeOf(caption.warning, bold).width();
        if (withDetail && (roomForTwoLines || fits(m_canvas.sizeOf(caption.detail, plain).width() + warningWidth))) {
            add(caption.detail, plain, theme.mutedText);
        }
        add(caption.warning, bold, theme.warning);
        m_next.rx() += m_canvas.px(8);
    }

    bool fits(double width) const { return m_next.x() + width <= m_room.right(); }
    QPointF lineEnd() const { return {m_room.right(), m_next.y() + m_lineHeight / 2}; }

private:
    void makeRoom(double width) {
        if (!fits(width) && m_next.x() > m_room.left()) {
            m_next = {m_room.left(), m_next.y() + m_lineHeight};
        }
    }

    void add(const QString& text, const QFont& font, const QColor& colour) {
        if (!text.isEmpty()) {
            makeRoom(m_canvas.sizeOf(text, font).width());
            write(text, font, colour);
        }
    }

    void write(const QString& text, const QFont& font, const QColor& colour) {
        const QString shown = fits(m_canvas.sizeOf(text, font).width())
                                  ? text
                                  : QFontMetricsF(font).elidedText(text, Qt::ElideRight, m_room.right() - m_next.x());
        const QSizeF size = m_canvas.sizeOf(shown, font);
        m_canvas.caption({m_next + QPointF(0, (m_lineHeight - size.height()) / 2), size}, shown, font, colour);
        m_next.rx() += size.width() + m_canvas.px(2);
    }

    const Canvas& m_canvas;
    QRectF m_room;
    QPointF m_next;
    double m_lineHeight;
};

/// Draws muted text that ends at a point, and returns where it begins.
QPointF writeLeftOf(const Canvas& canvas, QPointF end, const QString& text, const QFont& font) {
    const QSizeF size = canvas.sizeOf(text, font);
    canvas.caption({end - QPointF(size.width(), size.height() / 2), size}, text, font, canvas.theme.mutedText);
    return end - QPointF(size.width(), 0);
}

} // namespace

void drawGrid(const Canvas& canvas) {
    const QRectF& view = canvas.camera.view;
    const double spacing = gridSpacing(canvas);
    const double step = spacing * canvas.camera.pixelsPerMetre;
    const Vec2 corner = canvas.camera.toWorld(view.topLeft());
    const QPointF first =
        canvas.at({std::ceil(corner.x / spacing) * spacing, std::floor(corner.y / spacing) * spacing});
    if (!(step > 4) || !canvas.shows(first, step)) {
        return;
    }
    const QColor colour = blend(canvas.theme.grid, canvas.theme.surface, 0.4);
    for (int i = 0; first.x() + i * step < view.right(); ++i) {
        canvas.painter.fillRect(QRectF(std::floor(first.x() + i * step), view.top(), 1, view.height()).toRect(),
                                colour);
    }
    for (int i = 0; first.y() + i * step < view.bottom(); ++i) {
        canvas.painter.fillRect(QRectF(view.left(), std::floor(first.y() + i * step), view.width(), 1).toRect(),
                                colour);
    }
}

void drawCaptions(const Canvas& canvas, std::span<const LaneCaption> lanes, const QString& ghostName) {
    CaptionFlow flow(canvas);
    for (const LaneCaption& lane : lanes) {
        flow.addLane(lane, lanes.size() == 1);
    }

    const QFont font = canvas.theme.font(12);
    const double metres = gridSpacing(canvas);
    const double bar = metres * canvas.camera.pixelsPerMetre;
    const QString text = QCoreApplication::translate("Stage", "%1 m").arg(shortNumber(metres));
    const double barWidth = bar + canvas.sizeOf(text, font).width() + canvas.px(4);
    const double keyWidth = ghostName.isEmpty() ? 0 : canvas.sizeOf(ghostName, font).width() + canvas.px(24);
    const QPointF corner = canvas.camera.view.bottomRight() - QPointF(canvas.px(6), canvas.px(12));
    QPointF end = flow.fits(barWidth + keyWidth) ? flow.lineEnd() : corner;

    end = writeLeftOf(canvas, end, text, font) - QPointF(canvas.px(2), 0);
    const QPointF start = end - QPointF(bar, 0);
    const QPointF tick(0, canvas.px(3.5));
    canvas.painter.setPen(canvas.pen(canvas.theme.mutedText, 1.2));
    canvas.painter.drawLines({QLineF(start, end), QLineF(start - tick, start + tick), QLineF(end - tick, end + tick)});
    if (!ghostName.isEmpty() && barWidth + keyWidth < canvas.camera.view.width() - canvas.px(8)) {
        end = writeLeftOf(canvas, start - QPointF(canvas.px(10), 0), ghostName, font);
        canvas.disc(end - QPointF(canvas.px(6), 0), canvas.px(5), canvas.pen(canvas.theme.exact, 1.2), Qt::NoBrush);
    }
}

void drawPointerTo(const Canvas& canvas, Vec2 position, const QColor& colour) {
    const QPointF middle = canvas.camera.view.center();
    const QPointF target = canvas.at(position);
    const auto visible = canvas.clipped(QLineF(middle, target));
    if (visible && !canvas.shows(target, canvas.px(10))) {
        const QPointF outward = (visible->p2() - middle) / lengthOf(visible->p2() - middle);
        canvas.arrow(visible->p2() - canvas.px(20) * outward, visible->p2() - canvas.px(4) * outward, colour, 4);
    }
}

} // namespace impetus
