#include "ui/charts/chart_view.h"

#include "core/view/drawing/typeset.h"
#include "core/view/figures/figure_summary.h"
#include "core/view/plots/board.h"
#include "ui/player/player.h"
#include "ui/theme/plain_text.h"

#include <QApplication>
#include <QKeyEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace impetus::ui {
namespace {

bool isQuickToLayOut(const Figure& figure) {
    std::size_t points = 0;
    for (const Curve& curve : figure.curves) {
        points += curve.points.size();
    }
    for (const Layer& layer : figure.layers) {
        points += 2 * layer.upper.size();
    }
    return points < 60'000;
}

} // namespace

ChartView::ChartView(QWidget* parent) : QWidget(parent) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleName(qSay("Chart"));
    setAccessibleDescription(qSay("Computing…"));
}

void ChartView::describe() {
    setAccessibleDescription(fromUtf8(
        joined({summaryOf(*m_figure, m_predicting && m_time <= 0),
                say("Plus and minus zoom, 0 resets, Shift and the arrows pan, V shows the values, M measures.")})));
}

void ChartView::setFigure(std::shared_ptr<const Figure> figure) {
    if (figure == m_figure) {
        return;
    }
    const std::shared_ptr<const Figure> old = std::exchange(m_figure, std::move(figure));
    m_panel.figure = m_figure.get();
    m_panel.extent = extentOf(*m_figure);
    setAccessibleName(
        qSay("Chart: {title}. {note}", spelledOut(m_figure->title), spelledOut(m_figure->message + m_figure->note))
            .trimmed());
    describe();
    if (m_figure->message.empty() &&
        (m_figure->x.name != old->x.name || m_figure->y.name != old->y.name ||
         m_figure->y.logarithmic != old->y.logarithmic || m_figure->x.logarithmic != old->x.logarithmic)) {
        m_measurement.reset();
        clearSketch();
        setZoom({});
    }
    if (m_stale || !m_axes || !m_canvas || m_layoutJob.isBusy() || !m_canvas->takePresentOf(m_figure)) {
        invalidate();
    } else if (m_figure->dots != old->dots || m_figure->curves != old->curves) {
        update();
    }
}

void ChartView::setTheme(const Theme& theme) {
    if (theme != m_theme) {
        m_theme = theme;
        invalidate();
    }
}

void ChartView::setAxes(PlotAxes axes) {
    if (m_axes != axes) {
        m_axes = std::move(axes);
        invalidate();
    }
}

void ChartView::setTime(double time) {
    const double before = std::exchange(m_time, time);
    if (m_predicting && (before > 0) != (time > 0)) {
        describe();
    }
    if (m_measurement && m_measuresToCursor) {
        m_measurement->to = time;
    }
    if (m_canvas && before != time) {
        update(m_showsValues || m_measurement ? QRegion(rect()) : m_canvas->changeBetween(before, time));
    }
}

void ChartView::setPredicting(bool predicting) {
    m_predicting = predicting;
    describe();
    setMeasuring(false);
    clearSketch();
}

void ChartView::setMeasuring(bool measuring) {
    m_isMeasuring = measuring && !m_predicting;
    m_measurement.reset();
    m_drag.reset();
    setCursor(m_predicting || m_isMeasuring ? Qt::CrossCursor : Qt::ArrowCursor);
    update();
    emit measuringChanged(m_isMeasuring);
}

void ChartView::measureFromCursor() {
    setMeasuring(!m_isMeasuring);
    const std::vector<Curve>& curves = m_figure->curves;
    if (m_isMeasuring && !curves.empty() && !curves.front().times.empty()) {
        m_measurement = {0, m_time, m_time};
        m_measuresToCursor = true;
    }
}

void ChartView::choosePointAt(Vec2 pixel) {
    const std::vector<Vec2>& points = m_canvas->figure().curves.front().points;
    const auto apart = [&](Vec2 point) { return std::fmin(HUGE_VAL, std::abs(plot()->pixelOf(0, point).x - pixel.x)); };
    emit pointChosen(std::ranges::min_element(points, {}, apart) - points.begin());
}

void ChartView::setZoom(const std::optional<Zoom>& zoom) {
    if (std::exchange(m_panel.zoom, zoom) != zoom) {
        invalidate();
        emit zoomChanged();
    }
}

void ChartView::clearSketch() {
    m_drag.reset();
    m_sketch = {};
    update();
}

Callout ChartView::callout() const {
    if (hasAxes() && m_measurement) {
        return calloutOf(*m_measurement, m_canvas->figure(), *plot());
    }
    if (!hasAxes() || m_drag || (m_predicting && m_time <= 0)) {
        return {};
    }
    if (m_pointer) {
        return calloutAtPixel(m_canvas->figure(), *plot(), *m_pointer, m_predicting ? m_time : qInf());
    }
    return m_showsValues ? calloutAtTime(m_canvas->figure(), *plot(), 0, m_time) : Callout();
}

void ChartView::invalidate() {
    m_stale = true;
    update();
}

void ChartView::refreshCanvas() {
    m_stale = false;
    const auto make = [figure = m_figure, axes = m_axes ? *m_axes : axesOf(m_panel, fromQt(size()), m_theme),
                       ratio = devicePixelRatioF()] { return std::make_shared<ChartCanvas>(figure, axes, ratio); };
    if (isQuickToLayOut(*m_figure)) {
        m_layoutJob.cancel();
        m_canvas = make();
        return;
    }
    m_layoutJob.start([this, make](const StopToken&, const BackgroundJob::Progress&) {
        return [this, canvas = make()] {
            m_canvas = canvas;
            update();
        };
    });
}

void ChartView::paintEvent(QPaintEvent* /*event*/) {
    if (m_stale || (m_canvas && m_canvas->pixelRatio() != devicePixelRatioF() && !m_layoutJob.isBusy())) {
        refreshCanvas();
    }
    QPainter painter(this);
    painter.fillRect(rect(), toQt(m_theme.surface));
    Drawing over;
    if (m_canvas) {
        m_canvas->paint(painter, m_time, m_predicting);
        m_sketch.draw(over, *plot(), m_predicting && m_time <= 0);
        if (m_measurement) {
            drawMeasurement(over, *m_measurement, m_canvas->figure(), *plot());
        } else if (m_isMeasuring && hasAxes() && !m_pointer) {
            drawPrompt(over, say("Click a curve for its slope, or drag along it"), *plot());
        }
        drawCallout(over, callout(), *plot());
    }
    if (m_drag && !m_predicting && !m_isMeasuring) {
        Rect band = boundsOf({m_drag->start, m_drag->end});
        if (m_drag->choosesStretch && hasAxes()) {
            band = {band.left(), plot()->area().top(), band.width(), plot()->area().height()};
        }
        over.add(Drawing::Boxes{{band}, withAlpha(m_theme.accent, 0.12), {m_theme.accent}});
    }
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        over.add(Drawing::Boxes{{fromQt(rect()).adjusted(1, 1, -1, -1)}, {}, {m_theme.accent, 2}});
    }
    play(painter, over);
}

void ChartView::resizeEvent(QResizeEvent* /*event*/) {
    invalidate();
}

void ChartView::mousePressEvent(QMouseEvent* event) {
    const int pane = hasAxes() ? plot()->paneAt(fromQt(event->position())) : -1;
    if (event->button() != Qt::LeftButton || pane < 0) {
        event->ignore();
        return;
    }
    m_drag = Drag{pane, fromQt(event->position()), fromQt(event->position()),
                  m_canvas->figure().choosesStretch && !event->modifiers().testFlag(Qt::ShiftModifier)};
    if (m_predicting) {
        m_sketch.lines.push_back({pane});
        m_sketch.extend(*plot(), m_drag->start);
    } else if (m_isMeasuring) {
        m_measurement = measurementAt(m_canvas->figure(), *plot(), fromQt(event->position()));
        m_measuresToCursor = false;
        update();
    }
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
    m_pointer = fromQt(event->position());
    if (m_drag && (!hasAxes() || m_drag->pane >= std::ssize(plot()->panes))) {
        m_drag.reset();
    }
    if (m_drag) {
        m_drag->end = heldWithin(fromQt(event->position()), plot()->panes[m_drag->pane]);
        if (m_predicting) {
            m_sketch.extend(*plot(), m_drag->end);
        } else if (m_measurement && manhattan(m_drag->end - m_drag->start) >= 4) {
            extendTo(*m_measurement, m_canvas->figure(), *plot(), m_drag->end);
        }
    }
    update();
}

void ChartView::mouseReleaseEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
    const std::optional<Drag> drag = std::exchange(m_drag, std::nullopt);
    if (!drag || m_predicting || m_isMeasuring) {
        return;
    }
    const Rect band = boundsOf({drag->start, drag->end});
    Vec2 low = plot()->fractionsAt(drag->pane, band.bottomLeft());
    Vec2 high = plot()->fractionsAt(drag->pane, band.topRight());
    const bool narrow = band.width() < QApplication::startDragDistance();
    const bool flat = band.height() < QApplication::startDragDistance();
    if (drag->choosesStretch && !narrow) {
        emit stretchChosen(plot()->x.valueAt(low.x), plot()->x.valueAt(high.x));
    } else if (!narrow || !flat) {
        // A stroke along one axis leaves the other as it is.
        zoomTo({narrow ? 0 : low.x, flat ? 0 : low.y}, {narrow ? 1 : high.x, flat ? 1 : high.y});
    } else if (m_canvas->figure().xIsTime) {
        emit seekRequested(plot()->x.valueAt(low.x));
    } else if (!m_canvas->figure().formulas.sweep.path.empty()) {
        choosePointAt(drag->end);
    }
}

void ChartView::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    clearSketch();
    setZoom({});
}

void ChartView::leaveEvent(QEvent* /*event*/) {
    m_pointer.reset();
    update();
}

void ChartView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const bool plain = !(event->modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier));
    const auto quarter = [key](int more, int less) { return 0.25 * (int(key == more) - int(key == less)); };
    const Vec2 pan{quarter(Qt::Key_Right, Qt::Key_Left), quarter(Qt::Key_Up, Qt::Key_Down)};
    if (!hasAxes() || !plain) {
        event->ignore();
    } else if (key == Qt::Key_M || (key == Qt::Key_Escape && m_isMeasuring)) {
        measureFromCursor();
    } else if (key == Qt::Key_Plus || key == Qt::Key_Equal) {
        zoomTo({0.25, 0.25}, {0.75, 0.75});
    } else if (key == Qt::Key_Minus) {
        zoomTo({-0.5, -0.5}, {1.5, 1.5});
    } else if (key == Qt::Key_0 || (key == Qt::Key_Escape && m_panel.zoom)) {
        setZoom({});
    } else if (pan != Vec2() && event->modifiers().testFlag(Qt::ShiftModifier)) {
        zoomTo(pan, pan + Vec2{1, 1});
    } else if (key == Qt::Key_V) {
        m_showsValues = !m_showsValues;
        m_pointer.reset();
        update();
    } else if ((key == Qt::Key_Delete || key == Qt::Key_Backspace) && !m_sketch.lines.empty()) {
        clearSketch();
    } else {
        QWidget::keyPressEvent(event);
    }
}

void ChartView::zoomTo(Vec2 low, Vec2 high) {
    const Zoom now = m_panel.zoom && !m_figure->equalScales ? *m_panel.zoom : Zoom{plot()->x.range, plot()->y.range};
    const auto part = [](Interval range, double from, double to) {
        return Interval{range.low + from * range.span(), range.low + to * range.span()};
    };
    const auto isUsable = [](Interval range, const Axis& axis) {
        const double limit = axis.logarithmic ? 400 : 1e60;
        return isDrawable(range) && range.low > -limit && range.high < limit &&
               (!axis.logarithmic || range.span() > 1e-8);
    };
    const Zoom zoom{part(now.x, low.x, high.x), part(now.y, low.y, high.y)};
    if (isUsable(zoom.x, m_figure->x) && isUsable(zoom.y, m_figure->y)) {
        setZoom(zoom);
    }
}

} // namespace impetus::ui
