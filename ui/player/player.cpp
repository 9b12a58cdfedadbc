#include "ui/player/player.h"

#include "core/view/drawing/remembered.h"
#include "ui/player/chart_player.h"

#include <QCoreApplication>
#include <QPaintEngine>
#include <QPainterPath>
#include <QtMath>

#include <map>

namespace impetus::ui {
namespace {

struct QtTypeface : Typeface {
    double widthOf(std::string_view text, const Font& font) const override {
        return remembered(text, font,
                          [&] { return QFontMetricsF(toQt(font)).horizontalAdvance(QString::fromUtf8(text)); });
    }

    TextHeight heightOf(const Font& font) const override {
        return remembered({}, font, [&] {
            const QFontMetricsF metrics(toQt(font));
            return TextHeight{metrics.ascent(), metrics.descent()};
        });
    }

    TextHeight inkOf(std::string_view text, const Font& font) const override {
        const QRectF ink = QFontMetricsF(toQt(font)).tightBoundingRect(QString::fromUtf8(text));
        return {-ink.top(), ink.bottom()};
    }
};

void handInTypeface() {
    typeface() = std::make_unique<QtTypeface>();
}
Q_COREAPP_STARTUP_FUNCTION(handInTypeface)

QPolygonF polygonOf(const Polyline& points) {
    QPolygonF polygon(std::ssize(points));
    std::ranges::transform(points, polygon.begin(), [](Vec2 point) { return toQt(point); });
    return polygon;
}

class Player {
public:
    explicit Player(QPainter& painter) : m_painter(painter) {}

    void operator()(const Drawing::Path& path) {
        use(path.pen);
        m_painter.drawPolyline(polygonOf(path.points));
    }

    void operator()(const Drawing::Area& area) {
        use(area.pen, area.fill);
        QPainterPath path;
        path.setFillRule(area.winds ? Qt::WindingFill : Qt::OddEvenFill);
        for (const Polyline& loop : area.loops) {
            path.addPolygon(polygonOf(loop));
            path.closeSubpath();
        }
        m_painter.drawPath(path);
    }

    /// Qt draws lines one pixel wide many times faster than wider ones, so a rough one is several side by side.
    void operator()(const Drawing::Lines& batch) {
        const bool asHairs = batch.rough && m_paintsPixels;
        const int count = asHairs ? qCeil(batch.pen.width * m_painter.device()->devicePixelRatio()) : 1;
        QList<QLineF> lines;
        for (const Line& line : batch.lines) {
            const Vec2 across = asHairs ? batch.pen.width / count / line.length() * perp(line.to - line.from) : Vec2();
            for (int i = 0; i < count; ++i) {
                const Vec2 shift = (i - (count - 1) / 2.0) * across;
                lines.emplaceBack(toQt(line.from + shift), toQt(line.to + shift));
            }
        }
        use(asHairs ? Pen{batch.pen.colour, 0, Pen::FlatCap} : batch.pen);
        m_painter.drawLines(lines);
    }

    /// Rough ones are copies of one image, which is some twenty times quicker.
    void operator()(const Drawing::Disc& disc) {
        if (!disc.rough || !m_paintsPixels) {
            use(disc.pen, disc.fill);
            m_painter.drawEllipse(toQt(disc.centre), disc.radius, disc.radius);
            return;
        }
        QImage& stamp = m_stamps[{disc.radius, disc.pen, disc.fill}];
        if (stamp.isNull()) {
            const double ratio = m_painter.device()->devicePixelRatio();
            const int side = qCeil((2 * disc.radius + disc.pen.width) * ratio) + 1;
            stamp = QImage(side, side, QImage::Format_ARGB32_Premultiplied);
            stamp.setDevicePixelRatio(ratio);
            stamp.fill(Qt::transparent);
            QPainter painter(&stamp);
            play(painter, {{Drawing::Disc{Vec2{0.5, 0.5} * side / ratio, disc.radius, disc.pen, disc.fill}}});
        }
        m_painter.drawImage(toQt(disc.centre - fromQt(stamp.deviceIndependentSize()) / 2), stamp);
    }

    void operator()(const Drawing::Boxes& batch) {
        const QColor fill = toQt(batch.fill);
        for (const Rect& box : batch.boxes) {
            if (batch.cornerRadius == 0 && batch.pen == Pen()) {
                m_painter.fillRect(toQt(box), fill);
            } else {
                use(batch.pen, batch.fill);
                m_painter.drawRoundedRect(toQt(box), batch.cornerRadius, batch.cornerRadius);
            }
        }
    }

    void operator()(const Drawing::Text& text) {
        const QString words = QString::fromUtf8(text.text);
        const QTransform before = m_painter.transform();
        use({text.colour});
        m_painter.setFont(toQt(text.font));
        QPointF place = toQt(text.place);
        if (text.turned) {
            m_painter.translate(std::exchange(place, {}));
            m_painter.rotate(-90);
        }
        if (text.across != Align::Start) {
            // Paper and pixels do not set text equally wide.
            const double width = QFontMetricsF(m_painter.font(), m_painter.device()).horizontalAdvance(words);
            place.rx() -= text.across == Align::End ? width : width / 2;
        }
        m_painter.drawText(place, words);
        if (text.turned) {
            m_painter.setTransform(before);
        }
    }

    void operator()(const Drawing::Axes& axes) { playWithQtCharts(m_painter, axes); }

    void operator()(const Drawing::Group& group) { playAll(group.items, group); }

    void playAll(const std::vector<Drawing::Item>& items, const Drawing::Group& placing = {}) {
        m_painter.save();
        m_painter.setRenderHint(QPainter::Antialiasing);
        if (placing.clip) {
            m_painter.setClipRect(toQt(*placing.clip), Qt::IntersectClip);
        }
        m_painter.translate(toQt(placing.shift));
        m_painter.setOpacity(m_painter.opacity() * placing.opacity);
        for (const Drawing::Item& item : items) {
            std::visit(*this, item);
        }
        m_painter.restore();
        m_look.reset();
    }

private:
    void use(const Pen& pen, const Colour& fill = {}) {
        if (std::exchange(m_look, std::pair(pen, fill)) != std::pair(pen, fill)) {
            m_painter.setPen(toQt(pen));
            m_painter.setBrush(fill.isVisible() ? QBrush(toQt(fill)) : QBrush());
        }
    }

    QPainter& m_painter;
    bool m_paintsPixels = m_painter.paintEngine()->type() == QPaintEngine::Raster && !m_painter.transform().isScaling();
    std::optional<std::pair<Pen, Colour>> m_look;
    std::map<std::tuple<double, Pen, Colour>, QImage> m_stamps;
};

} // namespace

void play(QPainter& painter, const Drawing& drawing) {
    Player(painter).playAll(drawing.items);
}

void play(QPainter& painter, const Caption& caption) {
    Drawing drawing;
    drawing.write(caption);
    play(painter, drawing);
}

} // namespace impetus::ui
