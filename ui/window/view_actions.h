#pragma once

#include "core/view/stage/stage_options.h"
#include "ui/window/chart_editing.h"
#include "ui/window/task_editing.h"

#include <QActionGroup>
#include <QMenu>

#include <functional>

namespace impetus::ui {

class Document;
class Workspace;

/// What the stage and the charts show. Whatever the scene's view can hold goes through the document, so that it is
/// saved and undone with the scene.
class ViewActions : public QObject {
public:
    ViewActions(Document& document, Workspace& workspace);

    void addTo(QMenu& menu);
    /// Brings the charts forward, with these among them.
    void showCharts(const std::vector<std::string>& ids);
    void showConvergence(bool everyMethod);
    void showSection(bool periodic);

private:
    QAction* addSwitch(QMenu& menu, const QString& text, bool StageOptions::*option);
    void addMarks(QMenu& menu);
    void addReadouts(QMenu& menu);
    void addFrames(QMenu& menu);
    void addLayouts(QMenu& menu);
    void addCamera(QMenu& menu);
    void changeView(const QString& undoText, const std::function<void(View&)>& change);
    void chooseBody(int body);
    void chooseNextBody();
    void keepCharts();
    void follow();
    void reportUnknownCharts();

    Document& m_document;
    Workspace& m_workspace;
    ChartEditing m_chartEditing;
    TaskEditing m_taskEditing;
    StageOptions m_options;
    /// The layout for when the lanes are not overlaid.
    LaneLayout m_apart = LaneLayout::Automatic;
    QAction* m_ghost = nullptr;
    /// What an equation has no use for.
    QList<QAction*> m_ofBodies;
    QActionGroup m_layouts{this};
    std::vector<std::pair<QAction*, bool StageOptions::*>> m_switches;
};

} // namespace impetus::ui
