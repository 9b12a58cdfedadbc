#include "ui/window/task_editing.h"

#include "core/analysis/runs/physics_view.h"
#include "core/edit/homework.h"
#include "core/edit/items.h"
#include "core/scene/schema/phrases.h"
#include "core/scene/schema/variants.h"
#include "core/view/controls/slider_reading.h"
#include "core/view/drawing/typeset.h"
#include "core/view/figures/series.h"
#include "core/view/homework/task_words.h"
#include "ui/charts/chart_panel.h"
#include "ui/document/document.h"
#include "ui/forms/buttons.h"
#include "ui/forms/captions.h"
#include "ui/forms/item_form.h"
#include "ui/homework/homework_panel.h"
#include "ui/panels/banner.h"
#include "ui/panels/item_popup.h"
#include "ui/theme/plain_text.h"
#include "ui/window/workspace.h"

#include <QMenu>

#include <set>

namespace impetus::ui {
namespace {

/// Each formula that a chart plots, with the teacher's name for it.
NamedValues curvesOf(const Chart& chart, const Figure& figure) {
    const Chart& shown = chart.y.empty() ? figure.formulas : chart;
    NamedValues curves;
    for (const std::string& formula : shown.y) {
        curves.emplace_back(formula, shown.nameOf(curves.size()));
    }
    if (!shown.x.empty()) {
        curves.emplace_back(shown.x, "");
    }
    return curves;
}

} // namespace

TaskEditing::TaskEditing(Document& document, Workspace& workspace) : m_document(document), m_workspace(workspace) {
    QMenu& menu = workspace.homework->setUpMenu();
    connect(&menu, &QMenu::aboutToShow, this, [this, &menu] { fillSetUp(menu); });
}

void TaskEditing::offerTasksOfChart(QMenu& menu, std::size_t chart) {
    const ChartPanel& panel = *m_workspace.charts;
    if (const NamedValues curves = curvesOf(panel.charts().at(chart), panel.figures().at(chart)); !curves.empty()) {
        QMenu* tasks = menu.addMenu(qSay("Set a task on"));
        for (const auto& [formula, name] : curves) {
            offerTask(*tasks, formula, name);
        }
    }
}

void TaskEditing::fillSetUp(QMenu& menu) {
    const Scene& scene = m_document.scene();
    std::ranges::for_each(menu.findChildren<QMenu*>(QString(), Qt::FindDirectChildrenOnly), &QObject::deleteLater);
    menu.clear();
    QMenu* tasks = menu.addMenu(qSay("Set a task on"));
    std::set<std::string> offered;
    for (const Readout& readout : scene.readouts) {
        offered.insert(readout.formula);
        offerTask(*tasks, readout.formula, readout.label, readout.unit);
    }
    const std::vector<Figure> figures = m_workspace.charts->figures();
    for (std::size_t chart = 0; chart < figures.size(); ++chart) {
        for (const auto& [formula, name] : curvesOf(m_workspace.charts->charts()[chart], figures[chart])) {
            if (offered.insert(formula).second) {
                offerTask(*tasks, formula, name);
            }
        }
    }
    tasks->addSeparator();
    offerTask(*tasks, "t", scene.until.empty() ? say("A formula…") : say("The time, or a formula…"));
    offerDraws(*menu.addMenu(qSay("Draw at random")));
    menu.addSeparator();
    for (const Item item : itemsOf(scene, {Part::Task})) {
        QMenu* own = menu.addMenu(buttonText(itemCaption(scene, item), 44));
        own->addAction(qSay("Change…"), this, [this, item] { openForm(item); });
        own->addAction(qSay("Remove"), this, [this, item] {
            edit(qSay("Remove a task"), [&](Scene& edited) { removeItems(edited, {item}); });
        });
    }
    menu.addSeparator();
    menu.addAction(qSay("Print a class set…"), &m_workspace.exportAction, &QAction::trigger)
        ->setEnabled(!scene.tasks.empty());
}

void TaskEditing::offerTask(QMenu& menu, const std::string& formula, const std::string& name, const std::string& unit) {
    const std::string words = name.empty() ? Series(m_document.scene(), formula).title : name;
    menu.addAction(buttonText(fromUtf8(spelledOut(words))), this, [=, this] {
        Item task;
        if (edit(qSay("Add a task"), [&](Scene& scene) { task = addTask(scene, formula, unit); })) {
            m_workspace.homeworkAction.setChecked(true);
            openForm(task);
        }
    });
}

void TaskEditing::offerDraws(QMenu& menu) {
    const Scene& scene = m_document.scene();
    std::vector<Item> items;
    for (std::size_t slider = 0; slider < scene.sliders.size(); ++slider) {
        if (!isNumerical(scene, scene.sliders[slider].path) && actsOnTasks(scene, scene.sliders[slider].path)) {
            items.push_back(drawnItemOf(scene, slider));
        }
    }
    std::ranges::copy_if(itemsOf(scene, {Part::Parameter}), std::back_inserter(items), [&, slid = items](Item item) {
        return drawOf(scene, item) && std::ranges::count(slid, item) == 0;
    });
    for (const Item item : items) {
        const bool isDrawn = drawOf(scene, item).has_value();
        const Slider slider =
            item.part == Part::Slider ? scene.sliders[item.index] : Slider{scene.parameters[item.index].name};
        const auto choose = [=, this] {
            if (isDrawn || edit(qSay("Draw at random"), [&](Scene& edited) { setDrawn(edited, item, true); })) {
                openForm(item);
            }
        };
        checkable(menu.addAction(buttonText(fromUtf8(SliderReading(scene, slider).name)) + u'…', this, choose),
                  isDrawn);
    }
    if (items.empty()) {
        menu.addAction(qSay("First give a number a slider, under Edit"))->setEnabled(false);
    }
}

void TaskEditing::openForm(Item item) {
    // Beside the tasks, so that they stay in sight.
    const auto place = [panel = m_workspace.homework](QSize size) {
        const QPoint corner = panel->parentWidget()->mapToGlobal(QPoint(panel->parentWidget()->width(), 50));
        return corner - QPoint(panel->width() + size.width() + 4, 0);
    };
    (new ItemPopup(m_document, item, itemCaption(m_document.scene(), item), place, m_workspace.window()))->show();
}

bool TaskEditing::edit(const QString& undoText, const std::function<void(Scene&)>& change) {
    const Refusal refusal = m_document.edit(undoText, change);
    if (refusal) {
        m_workspace.messages->showError(*refusal);
    }
    return !refusal;
}

} // namespace impetus::ui
