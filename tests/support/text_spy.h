#pragma once

#include <QFontMetricsF>
#include <QPaintDevice>
#include <QPaintEngine>
#include <QPainter>

#include <algorithm>
#include <vector>

namespace impetus::test {

/// Something to paint on that keeps only the text, and where it went.
class TextSpy : public QPaintDevice {
public:
    struct Text {
        QString words;
        QRectF box;
        double baseline = 0;
    };

    explicit TextSpy(QSize size) : m_size(size) {}

    QPaintEngine* paintEngine() const override { return &m_engine; }
    const std::vector<Text>& texts() const { return m_engine.texts; }

    bool shows(const QString& start) const { return !find(start).words.isEmpty(); }

    /// The first text that begins so, or an empty one.
    Text find(const QString& start) const {
        const auto found =
            std::ranges::find_if(texts(), [&](const Text& text) { return text.words.startsWith(start); });
        return found == texts().end() ? Text{.baseline = qQNaN()} : *found;
    }

protected:
    int metric(PaintDeviceMetric which) const override {
        return which == PdmWidth                    ? m_size.width()
               : which == PdmHeight                 ? m_size.height()
               : which == PdmDevicePixelRatio       ? 1
               : which == PdmDevicePixelRatioScaled ? int(devicePixelRatioFScale())
                                                    : 96;
    }

private:
    struct Engine : QPaintEngine {
        Engine() : QPaintEngine(AllFeatures) {}

        bool begin(QPaintDevice* /*device*/) override { return true; }
        bool end() override { return true; }
        Type type() const override { return User; }
        void updateState(const QPaintEngineState& /*state*/) override {}
        void drawPixmap(const QRectF& /*to*/, const QPixmap& /*pixmap*/, const QRectF& /*from*/) override {}
        void drawPath(const QPainterPath& /*path*/) override {}
        void drawPolygon(const QPointF* /*points*/, int /*count*/, PolygonDrawMode /*mode*/) override {}

        void drawTextItem(const QPointF& origin, const QTextItem& item) override {
            const QRectF ink = QFontMetricsF(item.font()).tightBoundingRect(item.text()).translated(origin);
            texts.push_back({item.text(), painter()->transform().mapRect(ink), painter()->transform().map(origin).y()});
        }

        std::vector<Text> texts;
    };

    QSize m_size;
    mutable Engine m_engine;
};

} // namespace impetus::test
