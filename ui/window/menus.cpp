#include "ui/window/menus.h"

#include "ui/charts/chart_panel.h"
#include "ui/export/exporter.h"
#include "ui/measured/data_panel.h"
#include "ui/panels/lane_bar.h"
#include "ui/panels/transport.h"
#include "ui/window/appearance.h"
#include "ui/window/clicker.h"
#include "ui/window/file_actions.h"
#include "ui/window/help.h"
#include "ui/window/language_menu.h"
#include "ui/window/view_actions.h"
#include "ui/window/workspace.h"

#include <QMainWindow>
#include <QMenuBar>

namespace impetus::ui {
namespace {

void fillFile(QMenu& menu, const MenuSources& from, QWidget& window) {
    from.files.addTo(menu);
    menu.addSeparator();
    menu.addActions(
        {&from.workspace.measured->openAction, &from.workspace.measured->pasteAction, from.files.makeResultsAction()});
    menu.addSeparator();
    menu.addAction(&from.workspace.exportAction);
    Exporter* exporter = from.workspace.exporter;
    menu.addAction(qSay("Cop&y the charts"), exporter, [exporter] { exporter->copy({}); })
        ->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_C);
    menu.addAction(qSay("Save the c&harts…"), exporter, [exporter, &window] { exporter->save({}, &window); })
        ->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_E);
    menu.addAction(qSay("Save a hand-o&ut…"), exporter,
                   [exporter, &window] { exporter->save({Product::Handout}, &window); })
        ->setShortcut(QKeySequence::Print);
    menu.addSeparator();
    addLanguages(*menu.addMenu(qSay("Lan&guage")), from.chooseLanguage);
    QAction* quit = menu.addAction(qSay("&Quit"), &window, &QWidget::close);
    quit->setShortcut(Qt::CTRL | Qt::Key_Q);
    quit->setMenuRole(QAction::QuitRole);
}

void fillEdit(QMenu& menu, const MenuSources& from) {
    QAction* undo = from.document.undoStack()->createUndoAction(&menu, qSay("&Undo"));
    QAction* redo = from.document.undoStack()->createRedoAction(&menu, qSay("&Redo"));
    undo->setShortcuts(QKeySequence::Undo);
    redo->setShortcuts(QKeySequence::Redo);
    menu.addActions({undo, redo});
    menu.addSeparator();
    menu.addAction(&from.workspace.editAction);
    menu.addMenu(from.workspace.lanes->addMenu());
    menu.addAction(from.workspace.editor.liveInput().clearAction());
}

void fillView(QMenu& menu, const MenuSources& from) {
    menu.addAction(&from.workspace.numericsAction);
    menu.addSeparator();
    from.view.addTo(menu);
    menu.addSeparator();
    menu.addActions(from.workspace.charts->menuActions());
    menu.addAction(&from.workspace.chartsAction);
    menu.addSeparator();
    from.appearance.addTo(*menu.addMenu(qSay("T&heme")));
}

void fillLesson(QMenu& menu, const MenuSources& from) {
    Workspace& workspace = from.workspace;
    menu.addAction(&workspace.browseAction);
    from.clicker.addTo(menu);
    menu.addSeparator();
    menu.addActions({&workspace.explainAction, workspace.charts->predictAction(), workspace.charts->pinAction(),
                     &workspace.homeworkAction});
    menu.addSeparator();
    menu.addAction(&workspace.presentAction);
}

void fillAnalyse(QMenu& menu, const MenuSources& from) {
    ViewActions* view = &from.view;
    menu.addAction(qSay("Stability &regions"), view, [view] { view->showCharts({"stability"}); });
    menu.addAction(qSay("Conver&gence and cost"), view, [view] { view->showConvergence(false); });
    menu.addAction(qSay("Convergence of &every method"), view, [view] { view->showConvergence(true); });
    menu.addAction(qSay("A &patch of starts, and its area"), view, [view] { view->showCharts({"patch", "area"}); });
    menu.addAction(qSay("Poincaré section at a &crossing"), view, [view] { view->showSection(false); });
    menu.addAction(qSay("Poincaré section once a perio&d"), view, [view] { view->showSection(true); });
    menu.addSeparator();
    menu.addActions(from.workspace.insight.actions());
    menu.addSeparator();
    menu.addAction(&from.workspace.dataAction);
}

void shareShortcuts(const QList<QAction*>& actions, QWidget& window) {
    for (QAction* action : actions) {
        if (action->menu() != nullptr) {
            shareShortcuts(action->menu()->actions(), window);
        } else if (!action->shortcut().isEmpty() && action->shortcutContext() == Qt::WindowShortcut) {
            window.addAction(action);
        }
    }
}

} // namespace

void buildMenus(QMainWindow& window, const MenuSources& sources) {
    QMenuBar& bar = *window.menuBar();
    fillFile(*bar.addMenu(qSay("&File")), sources, window);
    fillEdit(*bar.addMenu(qSay("&Edit")), sources);
    fillView(*bar.addMenu(qSay("&View")), sources);
    bar.addMenu(sources.workspace.transport->menu());
    fillLesson(*bar.addMenu(qSay("&Lesson")), sources);
    fillAnalyse(*bar.addMenu(qSay("&Analyse")), sources);
    addHelp(*bar.addMenu(qSay("&Help")), window);
    shareShortcuts(bar.actions(), window);
}

} // namespace impetus::ui
