#include "ui/editor/inspector/inspector.h"

#include "core/schema/paths.h"
#include "ui/editor/inspector/form.h"
#include "ui/editor/inspector/item_list.h"
#include "ui/editor/inspector/value_field.h"
#include "ui/panels/buttons.h"

#include <QApplication>
#include <QLabel>
#include <QMenu>
#include <QScrollArea>
#include <QToolButton>
#include <QVBoxLayout>

namespace impetus {

Inspector::Inspector(Workbench& bench)
    : m_bench(bench), m_items(new ItemList(this)), m_chooser(new FormCombo), m_scroll(new QScrollArea),
      m_help(plainLabel({}, "muted")) {
    setAccessibleName(tr("Inspector"));
    setFixedWidth(304);
    m_chooser->setModel(m_items);
    m_chooser->setAccessibleName(tr("Inspected item"));
    m_chooser->setWhatsThis(tr("Everything in the scene: bodies, forces, joints, lanes, sliders and inputs"));
    m_scroll->setWidgetResizable(true);
    m_scroll->setFrameShape(QFrame::NoFrame);
    m_scroll->setFocusPolicy(Qt::NoFocus);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_help->setWordWrap(true);
    m_help->hide();

    auto* heading = new QHBoxLayout;
    heading->addWidget(m_chooser, 1);
    heading->addWidget(makeAddButton());
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 4, 4, 4);
    column->setSpacing(4);
    column->addLayout(heading);
    column->addWidget(m_scroll, 1);
    column->addWidget(m_help);

    connect(m_chooser, &QComboBox::activated, this, [this](int row) { m_bench.select({m_items->itemAt(row)}); });
    connect(&bench, &Workbench::selectionChanged, this, &Inspector::follow);
    connect(&bench.document(), &Document::sceneChanged, this, &Inspector::follow);
    connect(&bench.document(), &Document::opened, this, &Inspector::dropForm);
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget* /*old*/, QWidget* now) { showHelp(now); });
}

Inspector::~Inspector() {
    disconnect(qApp, nullptr, this, nullptr);
    if (m_form != nullptr) {
        m_form->retire();
    }
}

QWidget* Inspector::makeAddButton() {
    auto* menu = new QMenu(this);
    menu->addAction(tr("Lane"), this, [this] {
        Scene edited = m_bench.scene();
        edited.lanes.push_back({.dt = edited.lanes.back().dt});
        const Item lane{Part::Lane, edited.lanes.size() - 1};
        m_bench.add(std::move(edited), {lane}, tr("Add lane"));
    });
    menu->addAction(tr("Timed input"), this, [this] {
        Scene edited = m_bench.scene();
        const auto body = std::ranges::find(edited.bodies, false, &Body::fixed);
        edited.inputs.push_back(
            {edited.duration / 2, body == edited.bodies.end() ? Action(Release()) : Flick{body->name}});
        const Item input{Part::Input, edited.inputs.size() - 1};
        m_bench.add(std::move(edited), {input}, tr("Add timed input"));
    });
    QToolButton* button = dropButton(tr("Add"));
    button->setAccessibleName(tr("Add a lane or a timed input"));
    attachMenu(button, menu);
    return button;
}

void Inspector::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    follow();
}

Inspector::Plan Inspector::plan() const {
    const Scene& scene = m_bench.scene();
    Plan plan{m_bench.selection().empty() ? std::vector{Item()} : m_bench.selection()};
    // A duplicated car is selected with its joints, but it is its bodies that share keys.
    const Part part = plan.items.front().part;
    std::erase_if(plan.items, [part](Item item) { return item.part != part; });
    plan.keys = sharedKeys(scene, plan.items);
    if (part == Part::Lane) {
        for (const Setting& setting : scene.lanes[plan.items.front().index].settings) {
            plan.settings.emplace_back(setting.path, resolvePath(scene, setting.path).parameter);
        }
    }
    return plan;
}

void Inspector::follow() {
    if (!isVisible()) {
        dropForm();
        return;
    }
    const Plan wanted = plan();
    m_items->setScene(m_bench.document().snapshot());
    m_chooser->setPlaceholderText(tr("%n selected", nullptr, int(wanted.items.size())));
    m_chooser->setCurrentIndex(wanted.items.size() == 1 ? m_items->rowOf(wanted.items.front()) : -1);
    if (m_form != nullptr && wanted == m_plan) {
        m_form->refresh();
    } else {
        m_plan = wanted;
        rebuild();
    }
}

void Inspector::dropForm() {
    if (Form* form = std::exchange(m_form, nullptr)) {
        form->retire();
        // One of its fields may be the caller.
        m_scroll->takeWidget()->setParent(this);
        form->deleteLater();
    }
}

void Inspector::rebuild() {
    const QWidget* focused = QApplication::focusWidget();
    const bool hadFocus = m_form != nullptr && m_form->isAncestorOf(focused);
    const QString focusedName = hadFocus ? focused->accessibleName() : QString();
    dropForm();

    m_form = new Form(m_bench);
    addKeyRows(*m_form, m_plan.items);
    const Item first = m_plan.items.front();
    if (first.part == Part::Lane) {
        addLaneRows(*m_form, first.index);
    } else if (first.part == Part::View) {
        addChartRows(*m_form);
    }
    connect(m_form, &Form::tableauRequested, this, &Inspector::tableauRequested);
    m_scroll->setWidget(m_form);
    m_form->show();

    // Choosing a type rebuilds the form, and must not throw the keyboard out of it.
    QWidget* next = hadFocus ? m_chooser : nullptr;
    for (QWidget* widget : m_form->findChildren<QWidget*>()) {
        next = hadFocus && widget->accessibleName() == focusedName ? widget : next;
    }
    if (next != nullptr) {
        next->setFocus();
    }
}

void Inspector::showHelp(QWidget* focused) {
    QString help;
    for (QWidget* widget = focused; widget != nullptr && isAncestorOf(widget) && help.isEmpty();
         widget = widget->parentWidget()) {
        help = widget->whatsThis();
    }
    m_help->setText(help);
    m_help->setVisible(!help.isEmpty());
}

} // namespace impetus
