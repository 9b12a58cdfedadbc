#pragma once

#include "ui/editor/tool_box.h"

#include <QWidget>

class QLabel;
class QToolBar;

namespace impetus {

/// The editor's buttons, and under them a line that says what the present tool does, or why it refused.
class ToolStrip : public QWidget {
    Q_OBJECT

public:
    ToolStrip(Workbench& bench, ToolBox& tools);

    /// While the stage shows a run instead of the scene, no tool is in use.
    void setBuilding(bool building);

signals:
    /// A tool was clicked.
    void buildingWanted();

protected:
    bool event(QEvent* event) override;

private:
    QAction* addButton(QAction* action, const QString& tip, const std::vector<QPainterPath>& icon);
    void addTools();
    void addForces();
    void addEdits();
    void fitButtons();
    void showTool();
    void showHint(const QString& text, bool warning);

    Workbench& m_bench;
    ToolBox& m_tools;
    QToolBar* m_bar;
    QLabel* m_hint;
    std::vector<std::pair<QAction*, const EditTool*>> m_toolActions;
    bool m_building = false;
    /// The width and the type for which the buttons were fitted.
    std::pair<int, QFont> m_fittedTo;
};

} // namespace impetus
