#include "ui/window/view_actions.h"

#include "core/analysis/recording/watched_body.h"
#include "core/scene/schema/phrases.h"
#include "core/scene/schema/scope.h"
#include "core/view/figures/chart_catalogue.h"
#include "core/view/homework/homework.h"
#include "core/view/stage/stage_picture.h"
#include "ui/charts/chart_panel.h"
#include "ui/document/document.h"
#include "ui/forms/buttons.h"
#include "ui/panels/banner.h"
#include "ui/stage/stage.h"
#include "ui/theme/plain_text.h"
#include "ui/window/workspace.h"

namespace impetus::ui {

ViewActions::ViewActions(Document& document, Workspace& workspace)
    : m_document(document), m_workspace(workspace), m_chartEditing(document, *workspace.charts),
      m_taskEditing(document, workspace) {
    connect(&m_chartEditing, &ChartEditing::offering, &m_taskEditing, &TaskEditing::offerTasksOfChart);
    connect(&workspace.homeworkAction, &QAction::toggled, this, &ViewActions::follow);
    connect(&m_chartEditing, &ChartEditing::refused, workspace.messages, &Banner::showError);
    connect(&document, &Document::opened, this, &ViewActions::reportUnknownCharts);
    connect(&document, &Document::sceneChanged, this, &ViewActions::follow);
    connect(workspace.stage, &StageView::bodyChosen, this, &ViewActions::chooseBody);
    connect(workspace.charts, &ChartPanel::bodyChosen, this, &ViewActions::chooseBody);
    connect(workspace.charts, &ChartPanel::chartsChosen, this, &ViewActions::keepCharts);
}

void ViewActions::addTo(QMenu& menu) {
    addLayouts(*menu.addMenu(qSay("&Lanes")));
    const qsizetype first = menu.actions().size();
    QAction* trails = addSwitch(menu, qSay("&Trails"), &StageOptions::trails);
    QAction* arrows = addSwitch(menu, qSay("&Velocity arrows"), &StageOptions::velocities);
    m_ghost = addSwitch(menu, qSay("&Ghost of the exact answer"), &StageOptions::ghost);
    addSwitch(menu, qSay("&Free-body diagram"), &StageOptions::freeBody)->setShortcut(Qt::Key_F3);
    addSwitch(menu, qSay("N&et force"), &StageOptions::netForce)->setShortcut(Qt::SHIFT | Qt::Key_F3);
    addSwitch(menu, qSay("Energ&y bars"), &StageOptions::energyBars)->setShortcut(Qt::SHIFT | Qt::Key_F4);
    addSwitch(menu, qSay("Trails and curves of all bodies"), &StageOptions::allBodies)
        ->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_B);
    addMarks(*menu.addMenu(qSay("More arrows and mar&ks")));
    QMenu* readouts = menu.addMenu(qSay("Readouts"));
    addReadouts(*readouts);
    addFrames(*menu.addMenu(qSay("&Seen from")));
    menu.addAction(qSay("Watch the next &body"), this, &ViewActions::chooseNextBody)->setShortcut(Qt::CTRL | Qt::Key_B);
    menu.addSeparator();
    addSwitch(menu, qSay("Follo&w the body"), &StageOptions::follow)->setShortcut(Qt::Key_F4);
    m_ofBodies = menu.actions().mid(first) << m_workspace.editor.rulerAction();
    m_ofBodies.removeIf([&](const QAction* action) {
        return action == trails || action == arrows || action == m_ghost || action->menu() == readouts;
    });
    addCamera(menu);
    menu.addAction(m_workspace.editor.rulerAction());
    follow();
}

void ViewActions::showCharts(const std::vector<std::string>& ids) {
    m_workspace.browseAction.setChecked(false);
    m_workspace.insight.close();
    m_workspace.homeworkAction.setChecked(false);
    m_workspace.showResultsWhileEditing();
    changeView(qSay("Show the numerics"), [](View& view) { view.physics = false; });
    m_workspace.charts->showCharts(ids);
    keepCharts();
}

void ViewActions::showConvergence(bool everyMethod) {
    changeView(qSay("Choose the methods to study"), [everyMethod](View& view) { view.everyMethod = everyMethod; });
    showCharts({"convergence", "cost"});
}

void ViewActions::showSection(bool periodic) {
    m_workspace.browseAction.setChecked(false);
    m_workspace.insight.close();
    m_workspace.homeworkAction.setChecked(false);
    m_workspace.showResultsWhileEditing();
    m_chartEditing.makeSection(periodic);
}

QAction* ViewActions::addSwitch(QMenu& menu, const QString& text, bool StageOptions::*option) {
    QAction* action = checkable(menu.addAction(text));
    connect(action, &QAction::triggered, this, [this, action, option](bool checked) {
        m_options.*option = checked;
        // The net force is part of the diagram, so it comes and goes with it.
        if (option == &StageOptions::netForce) {
            m_options.freeBody = m_options.freeBody || checked;
        }
        m_options.netForce = m_options.netForce && m_options.freeBody;
        changeView(action->iconText(), [this](View& view) {
            for (const auto& [kept, key] : keptOptions) {
                view.*key = m_options.*kept;
            }
        });
    });
    m_switches.emplace_back(action, option);
    return action;
}

void ViewActions::addMarks(QMenu& menu) {
    addSwitch(menu, qSay("&Acceleration"), &StageOptions::acceleration);
    addSwitch(menu, qSay("&Components"), &StageOptions::components);
    addSwitch(menu, qSay("&Lever arms"), &StageOptions::leverArms);
    addSwitch(menu, qSay("&Motion diagram"), &StageOptions::motionDiagram);
    addSwitch(menu, qSay("C&entre of mass"), &StageOptions::centreOfMass);
    addSwitch(menu, qSay("&Swept areas"), &StageOptions::sweptAreas);
}

/// The usual three for the watched body, and any others that the scene has. The inspector takes any formula.
void ViewActions::addReadouts(QMenu& menu) {
    connect(&menu, &QMenu::aboutToShow, this, [this, &menu] {
        const Scene& scene = m_document.scene();
        std::vector<Readout> offered{{"t", say("Stopwatch")}};
        if (const int body = watchedBody(scene); body >= 0) {
            offered.push_back({formulaOf(scene, body, "speed"), say("Speedometer")});
            offered.push_back({formulaOf(scene, body, "normal_force"), say("Scale")});
        }
        std::ranges::copy_if(scene.readouts, std::back_inserter(offered), [usual = offered](const Readout& own) {
            return std::ranges::count(usual, own.formula, &Readout::formula) == 0;
        });
        menu.clear();
        for (const Readout& readout : offered) {
            const auto isSame = [readout](const Readout& other) { return other.formula == readout.formula; };
            const auto toggle = [=](Scene& edited) {
                if (std::erase_if(edited.readouts, isSame) == 0) {
                    edited.readouts.push_back(readout);
                }
            };
            const QString text =
                buttonText(fromUtf8(onOneLine(readout.label.empty() ? readout.formula : readout.label, 60)));
            checkable(menu.addAction(text, this,
                                     [this, toggle] {
                                         if (const Refusal refusal =
                                                 m_document.edit(qSay("Choose the readouts"), toggle)) {
                                             m_workspace.messages->showError(*refusal);
                                         }
                                     }),
                      std::ranges::any_of(scene.readouts, isSame));
        }
    });
}

void ViewActions::addFrames(QMenu& menu) {
    connect(&menu, &QMenu::aboutToShow, this, [this, &menu] {
        const Scene& scene = m_document.scene();
        const auto add = [&](const QString& text, const std::string& frame) {
            checkable(menu.addAction(text, this,
                                     [this, frame] {
                                         changeView(qSay("Change the frame"), [&](View& view) { view.frame = frame; });
                                     }),
                      scene.view.frame == frame);
        };
        menu.clear();
        add(qSay("The &ground"), {});
        add(qSay("The &centre of mass"), std::string(centreOfMassFrame));
        // Among many, the inspector's list is the quicker.
        constexpr qsizetype mostEntries = 12;
        for (const Body& body : scene.bodies) {
            if (!body.fixed && (menu.actions().size() < mostEntries || body.name == scene.view.body)) {
                add(buttonText(fromUtf8(onOneLine(shownName(body), 60))), body.name);
            }
        }
    });
}

void ViewActions::addLayouts(QMenu& menu) {
    for (const auto& [text, layout] : {std::pair{qSay("&Automatic"), LaneLayout::Automatic},
                                       {qSay("&Stacked"), LaneLayout::Stacked},
                                       {qSay("In a &grid"), LaneLayout::Grid},
                                       {qSay("&Overlaid"), LaneLayout::Overlaid}}) {
        QAction* action = menu.addAction(text, this, [this, chosen = layout] {
            m_apart = chosen == LaneLayout::Overlaid ? m_apart : chosen;
            changeView(qSay("Arrange the lanes"),
                       [chosen](View& view) { view.overlay = chosen == LaneLayout::Overlaid; });
        });
        action->setData(static_cast<int>(layout));
        m_layouts.addAction(checkable(action));
    }
}

void ViewActions::addCamera(QMenu& menu) {
    StageView* stage = m_workspace.stage;
    menu.addAction(qSay("Zoom &in"), stage, [stage] { stage->zoom(1.25); })
        ->setShortcuts({QKeySequence::ZoomIn, Qt::CTRL | Qt::Key_Equal});
    menu.addAction(qSay("Zoom &out"), stage, [stage] { stage->zoom(0.8); })->setShortcut(QKeySequence::ZoomOut);
    menu.addAction(qSay("Fit the &motion"), stage, &StageView::fit)->setShortcut(Qt::CTRL | Qt::Key_0);
}

void ViewActions::changeView(const QString& undoText, const std::function<void(View&)>& change) {
    m_document.edit(undoText, [&](Scene& scene) { change(scene.view); });
    follow();
}

void ViewActions::chooseBody(int body) {
    // The stage may be showing results from before the last edit.
    const auto& bodies = m_document.scene().bodies;
    if (body >= 0 && body < std::ssize(bodies) && body != m_options.body && !bodies[body].fixed) {
        changeView(qSay("Watch another body"), [name = bodies[body].name](View& view) { view.body = name; });
    }
}

void ViewActions::chooseNextBody() {
    const auto& bodies = m_document.scene().bodies;
    const int count = static_cast<int>(bodies.size());
    for (int ahead = 1; ahead < count; ++ahead) {
        if (const int body = (m_options.body + ahead) % count; !bodies[body].fixed) {
            chooseBody(body);
            return;
        }
    }
}

void ViewActions::keepCharts() {
    changeView(qSay("Choose the charts"), [this](View& view) {
        const std::vector<Chart> before = chartsOf(m_document.scene());
        view.charts = m_workspace.charts->charts();
        // Those that the panel had no room for were not the user's to drop.
        for (std::size_t i = ChartPanel::mostCharts; i < before.size(); ++i) {
            if (std::ranges::count(view.charts, before[i]) == 0) {
                view.charts.push_back(before[i]);
            }
        }
    });
}

void ViewActions::follow() {
    const Scene& scene = m_document.scene();
    const StageOptions asked = stageOptionsFor(scene);
    m_options.layout = scene.view.overlay ? LaneLayout::Overlaid : m_apart;
    m_options.body = asked.body;
    for (const auto& kept : keptOptions) {
        m_options.*kept.first = asked.*kept.first;
    }
    m_ghost->setVisible(!scene.view.physics);
    m_workspace.charts->follow(scene);
    m_workspace.stage->setOptions(m_workspace.homeworkAction.isChecked() ? pupilsStageOf(pupilsScene(scene))
                                                                         : m_options);
    m_workspace.insight.setBody(m_options.body);
    m_workspace.charts->setBody(m_options.body);
    for (const auto& [action, option] : m_switches) {
        action->setChecked(m_options.*option);
    }
    for (QAction* action : m_ofBodies) {
        action->setVisible(!scene.isEquation());
    }
    for (QAction* action : m_layouts.actions()) {
        action->setChecked(action->data() == static_cast<int>(m_options.layout));
    }
}

/// The scene opens without them, as it may be from a later version.
void ViewActions::reportUnknownCharts() {
    try {
        std::ranges::for_each(m_document.scene().view.charts, needOf);
    } catch (const InputError& error) {
        m_workspace.messages->showError(fromUtf8(error.what()));
    }
}

} // namespace impetus::ui
