#pragma once

#include "core/analysis/runs/results.h"
#include "core/view/stage/stage_options.h"
#include "core/view/stage/stage_shot.h"
#include "ui/stage/stage_tool.h"

#include <QGraphicsView>

namespace impetus::ui {

/// The lanes in motion, side by side under one camera.
class StageView : public QGraphicsView {
    Q_OBJECT

public:
    explicit StageView(QWidget* parent = nullptr);

    /// Null empties the stage, and the next results are fitted afresh.
    void setResults(std::shared_ptr<const Results> results);
    void setTime(double time);
    void setTheme(const Theme& theme);
    void setPredicting(bool predicting);
    /// For a screen reader.
    void describe(const std::string& summary);
    void setOptions(const StageOptions& options);
    const StageOptions& options() const { return m_shot.options(); }

    /// Not owned. Null for none.
    void setTool(StageTool* tool);
    const StageTool* tool() const { return m_tool; }
    /// Shows this scene as written, at once, in one view with a grid, instead of the lanes. The camera is fitted when
    /// editing begins and then holds still. Null goes back to the lanes. The scene need not be valid.
    void setEditedScene(const std::shared_ptr<const Scene>& scene);
    /// Repaints, for a tool whose overlay has changed.
    void refresh();

    /// Fits the camera to the motion, or to the edited scene, and forgets any zoom or pan.
    void fit();
    /// About the middle of the views.
    void zoom(double factor);
    void moveCamera(Vec2 shift);
    /// The camera of a lane's view, in the viewport's pixels. While editing or overlaid there is only one.
    Camera camera(std::size_t lane = 0) const { return m_shot.camera(lane); }

signals:
    /// A moving body was clicked.
    void bodyChosen(int body);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void drawBackground(QPainter* painter, const QRectF& rect) override;
    void drawForeground(QPainter* painter, const QRectF& rect) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;

private:
    class ViewItem;
    enum class Drag { None, Tool, Click, Pan };

    StagePointer pointerAt(const QMouseEvent& event) const;
    void chooseBodyAt(const QMouseEvent& event);
    void setDrag(Drag drag);
    /// Gives each of the shot's views an item.
    void placeItems();

    StageShot m_shot;
    std::vector<ViewItem*> m_items;
    StageTool* m_tool = nullptr;
    Drag m_drag = Drag::None;
    std::size_t m_pointerView = 0;
    Vec2 m_lastPosition;
};

} // namespace impetus::ui
