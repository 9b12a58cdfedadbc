#pragma once

#include "core/analysis/results.h"
#include "ui/stage/stage_options.h"
#include "ui/stage/stage_tool.h"

#include <QGraphicsView>

namespace impetus {

/// The lanes in motion, side by side under one camera.
class StageView : public QGraphicsView {
public:
    explicit StageView(QWidget* parent = nullptr);
    ~StageView() override;

    void setResults(std::shared_ptr<const Results> results);
    void setTime(double time);
    void setTheme(const Theme& theme);
    void setOptions(const StageOptions& options);
    const StageOptions& options() const;

    /// Not owned. Null for none.
    void setTool(StageTool* tool);
    /// Shows this scene as written, at once, in one view with a grid, instead of the lanes. The camera is fitted when
    /// editing begins and then holds still. Null goes back to the lanes. The scene need not be valid.
    void setEditedScene(std::shared_ptr<const Scene> scene);
    /// Repaints, for a tool whose overlay has changed.
    void refresh();

    /// Fits the camera to the motion, or to the edited scene, and forgets any zoom or pan.
    void fit();
    /// About the middle of the views.
    void zoom(double factor);
    /// The camera of a lane's view, in the viewport's pixels. While editing or overlaid there is only one.
    Camera camera(std::size_t lane = 0) const;

signals:
    /// A moving body was clicked.
    void bodyChosen(int body);

private:
    struct Parts;
    std::unique_ptr<Parts> m_parts;
};

} // namespace impetus
