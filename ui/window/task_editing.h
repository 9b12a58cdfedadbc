#pragma once

#include "core/scene/schema/parameters.h"

#include <QObject>

#include <functional>

class QMenu;

namespace impetus::ui {

class Document;
class Workspace;

/// The menus that set homework: a task from a chart or a readout, and the numbers that are drawn.
class TaskEditing : public QObject {
public:
    TaskEditing(Document& document, Workspace& workspace);

    /// For one chart's own menu. It adds nothing if the chart is not of formulas.
    void offerTasksOfChart(QMenu& menu, std::size_t chart);

private:
    void fillSetUp(QMenu& menu);
    void offerTask(QMenu& menu, const std::string& formula, const std::string& name = {}, const std::string& unit = {});
    void offerDraws(QMenu& menu);
    void openForm(Item item);
    /// Says why, if it is refused.
    bool edit(const QString& undoText, const std::function<void(Scene&)>& change);

    Document& m_document;
    Workspace& m_workspace;
};

} // namespace impetus::ui
