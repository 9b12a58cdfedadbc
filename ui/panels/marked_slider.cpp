#include "ui/panels/marked_slider.h"

#include "ui/player/player.h"

#include <QMouseEvent>
#include <QPainter>

namespace impetus::ui {
namespace {

constexpr int sliderNotches = 10'000;

} // namespace

MarkedSlider::MarkedSlider(QWidget* parent) : QSlider(Qt::Horizontal, parent) {
    setRange(0, sliderNotches);
    setSingleStep(sliderNotches / 50);
    setPageStep(sliderNotches / 10);
    // After a drag, the arrows and Home still belong to playback.
    setFocusPolicy(Qt::TabFocus);
    connect(this, &QSlider::valueChanged, this, [this](int notch) { emit moved(double(notch) / sliderNotches); });
}

void MarkedSlider::setFraction(double fraction) {
    const QSignalBlocker quiet(this);
    setValue(qRound(std::clamp(fraction, 0.0, 1.0) * sliderNotches));
}

void MarkedSlider::setMarks(std::vector<Mark> marks, const Palette& palette) {
    if (std::exchange(m_marksHaveHues, !palette.isByBody()) == palette.isByBody()) {
        update();
    }
    if (marks != m_marks) {
        m_marks = std::move(marks);
        update();
    }
}

void MarkedSlider::setReady(double fraction) {
    m_ready = std::clamp(fraction, 0.0, 1.0);
    update();
}

void MarkedSlider::setTheme(const Theme& theme) {
    m_theme = theme;
    updateGeometry();
    update();
}

QPointF MarkedSlider::pointAt(double fraction) const {
    const double inset = handleRadius() + 3;
    return {inset + fraction * (width() - 2 * inset), height() / 2.0};
}

QSize MarkedSlider::sizeHint() const {
    return (QSizeF(160, 28) * m_theme.scale).toSize();
}

QSize MarkedSlider::minimumSizeHint() const {
    return {60, sizeHint().height()};
}

void MarkedSlider::paintEvent(QPaintEvent* /*event*/) {
    const double fraction = double(value()) / sliderNotches;
    const Colour track = blend(m_theme.window, m_theme.text, m_theme.kind == ThemeKind::HighContrast ? 0.6 : 0.2);
    Drawing drawing;
    for (const auto& [end, colour] :
         {std::pair{1.0, withAlpha(track, 0.35)}, {m_ready, track}, {fraction, m_theme.accent}}) {
        drawing.line({fromQt(pointAt(0)), fromQt(pointAt(end))}, {colour, 4 * m_theme.scale, Pen::RoundCap});
    }
    for (const Mark& mark : m_marks) {
        drawMark(drawing, mark);
    }
    if (hasFocus()) {
        drawing.add(Drawing::Boxes{{fromQt(rect()).adjusted(1, 1, -1, -1)}, {}, {m_theme.accent, 2}, 6});
    }
    drawing.add(Drawing::Disc{fromQt(pointAt(fraction)),
                              handleRadius(),
                              {m_theme.accent, 2 * m_theme.scale},
                              isSliderDown() ? m_theme.accent : m_theme.surface});
    QPainter painter(this);
    painter.setOpacity(isEnabled() ? 1 : 0.45);
    play(painter, drawing);
}

void MarkedSlider::drawMark(Drawing& drawing, const Mark& mark) const {
    const Vec2 at = fromQt(pointAt(mark.at));
    const double unit = m_theme.scale;
    const Colour colour = m_marksHaveHues ? m_theme.lane(mark.lane) : m_theme.mutedText;
    if (mark.kind == Mark::Stretch) {
        drawing.fill({at.x, at.y + 5 * unit, std::max(pointAt(mark.to).x() - at.x, 2.0), 3 * unit}, m_theme.warning);
    } else if (mark.kind == Mark::Event) {
        drawing.fill(Rect(at.x - 1, at.y - 11 * unit, 2, 7 * unit).snapped(), colour);
    } else {
        drawing.fill(Rect::about(at, {2 * unit, 14 * unit}), colour);
        drawing.add(laneMarker(mark.lane, {at.x, at.y - 9.5 * unit}, 7 * unit, colour));
    }
}

void MarkedSlider::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) {
        return;
    }
    setSliderDown(true);
    m_grip = pointAt(double(value()) / sliderNotches).x() - event->position().x();
    if (std::abs(m_grip) > handleRadius()) {
        m_grip = 0;
        dragTo(event->position().x());
    }
    update();
}

void MarkedSlider::mouseMoveEvent(QMouseEvent* event) {
    if (isSliderDown()) {
        dragTo(event->position().x());
    }
}

void MarkedSlider::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) {
        setSliderDown(false);
        update();
    }
}

void MarkedSlider::dragTo(double x) {
    const double fraction = (x + m_grip - pointAt(0).x()) / (pointAt(1).x() - pointAt(0).x());
    setValue(qRound(std::clamp(fraction, 0.0, 1.0) * sliderNotches));
}

} // namespace impetus::ui
