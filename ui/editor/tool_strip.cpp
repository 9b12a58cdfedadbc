#include "ui/editor/tool_strip.h"

#include "ui/editor/force_presets.h"
#include "ui/forms/buttons.h"
#include "ui/theme/style.h"

#include <QLabel>
#include <QMenu>
#include <QToolBar>
#include <QToolButton>
#include <QVBoxLayout>

namespace impetus::ui {
namespace {

std::vector<QPainterPath> undoIcon(bool mirrored) {
    QPainterPath path = polyline(arrowLine({14, 9}, {4, 9}, 5));
    path.moveTo(14, 9);
    path.arcTo(QRectF(9, 9, 10, 10), 90, -180);
    path.lineTo(9, 19);
    return {mirrored ? QTransform(-1, 0, 0, 1, 24, 0).map(path) : path};
}

} // namespace

ToolStrip::ToolStrip(Workbench& bench, ToolBox& tools)
    : m_bench(bench), m_tools(tools), m_bar(new QToolBar(this)), m_hint(plainLabel()) {
    setAccessibleName(qSay("Editing tools"));
    m_bar->setAccessibleName(accessibleName());
    m_bar->findChild<QToolButton*>()->setAccessibleName(qSay("More tools"));
    m_bar->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    m_bar->setIconSize({24, 24});
    m_hint->setObjectName("editorHint");
    m_hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_hint->setIndent(8);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 3);
    layout->setSpacing(0);
    layout->addWidget(m_bar);
    layout->addWidget(m_hint);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);

    addTools();
    addForces();
    addEdits();
    connect(&tools, &ToolBox::chosen, this, &ToolStrip::showTool);
    connect(&bench, &Workbench::selectionChanged, this, &ToolStrip::showTool);
    connect(&bench.document(), &Document::sceneChanged, this, &ToolStrip::showTool);
    connect(&bench, &Workbench::refused, this, [this](const QString& reason) { showHint(reason, true); });
    showTool();
}

QAction* ToolStrip::addButton(QAction* action, const QString& tip, const std::vector<QPainterPath>& icon) {
    action->setToolTip(tip);
    m_bar->addAction(action);
    action->setIcon(lineIcon(icon));
    QWidget* button = m_bar->widgetForAction(action);
    button->setFocusPolicy(Qt::TabFocus);
    button->setAccessibleName(action->text());
    button->setAccessibleDescription(tip);
    return action;
}

QAction* ToolStrip::makeToolAction(EditTool& tool) {
    const ToolLook& look = tool.look();
    auto* action = new QAction(lineIcon(look.icon), look.name, this);
    action->setToolTip(withKey(look.name, look.key));
    action->setCheckable(true);
    connect(action, &QAction::triggered, this, [this, &tool] {
        emit buildingWanted();
        m_tools.choose(tool);
    });
    m_toolActions.emplace_back(action, &tool);
    return action;
}

void ToolStrip::addToolMenu(std::span<const std::unique_ptr<EditTool>> group, QAction* first) {
    auto* menu = new QMenu(this);
    QStringList names;
    for (const auto& tool : group.subspan(1)) {
        QAction* action = makeToolAction(*tool);
        action->setText(tool->look().name + u'\t' + QKeySequence(tool->look().key).toString());
        menu->addAction(action);
        names << tool->look().name;
    }
    QToolButton* button = glyphButton(Glyph::Chevron, qSay("More tools: {tools}", names.join(", ")));
    button->setCheckable(true);
    button->setIconSize({12, 12});
    button->setFixedSize(18, m_bar->widgetForAction(first)->sizeHint().height() / 2);
    attachMenu(button, menu);
    connect(button, &QToolButton::clicked, this, &ToolStrip::showTool);
    m_bar->addWidget(button);
    m_menus.emplace_back(button, menu);
}

void ToolStrip::addTools() {
    for (const auto& group : m_tools.groups()) {
        QAction* action = makeToolAction(*group.front());
        addButton(action, action->toolTip(), group.front()->look().icon);
        if (group.size() > 1) {
            addToolMenu(group, action);
        }
    }
    m_bar->addSeparator();
}

void ToolStrip::addForces() {
    auto* menu = new QMenu(this);
    menu->setToolTipsVisible(true);
    for (const ForcePreset& preset : forcePresets()) {
        auto* action = new QAction(preset.name, this);
        connect(action, &QAction::triggered, this, [this, preset] { addForce(m_bench, preset); });
        if (preset.icon.empty()) {
            action->setToolTip(preset.hint);
            menu->addAction(action);
        } else {
            addButton(action, preset.hint, preset.icon);
        }
    }
    QAction* more = addButton(
        new QAction(qSay("Force"), this), qSay("Add another kind of force"),
        {polyline(arrowLine({2, 15}, {21, 15}, 5)), polyline({{4, 7}, {10, 7}}), polyline({{7, 4}, {7, 10}})});
    attachMenu(static_cast<QToolButton*>(m_bar->widgetForAction(more)), menu);
    m_bar->addSeparator();
}

void ToolStrip::addEdits() {
    QAction* duplicate = addButton(new QAction(qSay("Duplicate"), this), qSay("Duplicate the selection (Ctrl+D)"),
                                   {polyline({{9, 9}, {20, 9}, {20, 20}, {9, 20}, {9, 9}}),
                                    polyline({{6, 15}, {4, 15}, {4, 4}, {15, 4}, {15, 6}})});
    QAction* remove = addButton(new QAction(qSay("Delete"), this), qSay("Delete the selection (Delete)"),
                                {polyline({{4, 7}, {20, 7}}), polyline({{6, 7}, {7, 21}, {17, 21}, {18, 7}}),
                                 polyline({{9, 7}, {9.5, 3.5}, {14.5, 3.5}, {15, 7}})});
    QAction* undo = addButton(new QAction(qSay("Undo"), this), qSay("Undo the last change"), undoIcon(false));
    QAction* redo = addButton(new QAction(qSay("Redo"), this), qSay("Redo the change that was undone"), undoIcon(true));
    QUndoStack* history = m_bench.document().undoStack();
    connect(duplicate, &QAction::triggered, &m_bench, &Workbench::duplicateSelection);
    connect(remove, &QAction::triggered, &m_bench, &Workbench::deleteSelection);
    connect(undo, &QAction::triggered, history, &QUndoStack::undo);
    connect(redo, &QAction::triggered, history, &QUndoStack::redo);

    const auto enable = [=, this] {
        duplicate->setEnabled(m_bench.canDuplicate());
        remove->setEnabled(m_bench.canDelete());
        undo->setEnabled(history->canUndo());
        redo->setEnabled(history->canRedo());
    };
    connect(&m_bench, &Workbench::selectionChanged, this, enable);
    connect(history, &QUndoStack::indexChanged, this, enable);
    enable();
}

bool ToolStrip::event(QEvent* event) {
    const bool handled = QWidget::event(event);
    if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest) {
        fitButtons();
    }
    return handled;
}

/// On a small screen the names give way, so that no button has to.
void ToolStrip::fitButtons() {
    const std::pair now(width(), font());
    if (std::exchange(m_fittedTo, now) != now) {
        m_bar->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        if (m_bar->sizeHint().width() > width()) {
            m_bar->setToolButtonStyle(Qt::ToolButtonIconOnly);
        }
    }
}

void ToolStrip::setBuilding(bool building) {
    m_building = building;
    showTool();
}

void ToolStrip::showTool() {
    for (const auto& [action, tool] : m_toolActions) {
        action->setChecked(m_building && tool == &m_tools.present());
    }
    for (const auto& [button, menu] : m_menus) {
        button->setChecked(std::ranges::any_of(menu->actions(), &QAction::isChecked));
    }
    showHint(m_building ? m_tools.present().look().hint
                        : qSay("While it plays, drag a body to grab or throw it. To go on building, choose a tool."),
             false);
}

void ToolStrip::showHint(const QString& text, bool warning) {
    m_hint->setText(text);
    restyle(*m_hint, "role", warning ? "warning" : "muted");
}

} // namespace impetus::ui
