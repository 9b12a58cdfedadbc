#pragma once

#include "core/view/plots/callout.h"
#include "core/view/plots/measurement.h"
#include "core/view/plots/panel.h"
#include "core/view/plots/sketch.h"
#include "ui/charts/chart_canvas.h"
#include "ui/jobs/background_job.h"

#include <QWidget>

namespace impetus::ui {

/// One live chart. A click moves the cursor or picks a sweep's point, and a drag zooms, measures, chooses a stretch of
/// data or, while predicting, sketches. With the keyboard's focus, + and - zoom, 0 resets, Shift and the arrows pan, V
/// shows the values at the cursor, and M measures from the cursor to wherever that goes next.
class ChartView : public QWidget {
    Q_OBJECT

public:
    explicit ChartView(QWidget* parent = nullptr);

    void setFigure(std::shared_ptr<const Figure> figure);
    const Figure& figure() const { return *m_figure; }
    void setTheme(const Theme& theme);
    /// For a chart that is one of a board's, after each new figure or zoom. Otherwise it lays itself out.
    void setAxes(PlotAxes axes);
    /// What a board needs of it.
    const Panel& panel() const { return m_panel; }
    void setTime(double time);
    /// Hides what lies ahead of the cursor. The sketch lasts until this is turned off.
    void setPredicting(bool predicting);

    const std::optional<Zoom>& zoom() const { return m_panel.zoom; }
    void setZoom(const std::optional<Zoom>& zoom);
    const Sketch& sketch() const { return m_sketch; }
    void clearSketch();

    void setMeasuring(bool measuring);

    /// As it is on the screen. Null until it has first been painted.
    const Plot* plot() const { return m_canvas ? &m_canvas->plot() : nullptr; }
    /// Whether its figure or its axes have changed since it was painted.
    bool isBehind() const { return m_stale || m_layoutJob.isBusy() || !m_canvas || !m_canvas->isDrawn(); }
    Callout callout() const;

signals:
    void seekRequested(double time);
    void zoomChanged();
    void measuringChanged(bool measuring);
    /// Which of a sweep's values was clicked.
    void pointChosen(std::size_t index);
    /// By the measuring clock.
    void stretchChosen(double from, double to);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Drag {
        int pane = 0;
        Vec2 start;
        Vec2 end;
        bool choosesStretch = false;
    };

    /// For a screen reader.
    void describe();
    void invalidate();
    void refreshCanvas();
    bool hasAxes() const { return m_canvas && !m_canvas->plot().panes.empty(); }
    /// To a rectangle in fractions of the present axes, from (left, bottom) to (right, top).
    void zoomTo(Vec2 low, Vec2 high);
    void choosePointAt(Vec2 pixel);
    void measureFromCursor();

    std::shared_ptr<const Figure> m_figure = std::make_shared<Figure>(Figure{.message = " "});
    Panel m_panel{*m_figure};
    std::optional<PlotAxes> m_axes;
    std::shared_ptr<ChartCanvas> m_canvas;
    bool m_stale = true;
    BackgroundJob m_layoutJob{this};
    Theme m_theme;
    double m_time = 0;
    bool m_predicting = false;
    bool m_showsValues = false;
    bool m_isMeasuring = false;
    bool m_measuresToCursor = false;
    std::optional<Measurement> m_measurement;
    std::optional<Vec2> m_pointer;
    std::optional<Drag> m_drag;
    Sketch m_sketch;
};

} // namespace impetus::ui
