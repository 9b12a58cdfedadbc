#include "ui/editor/inspector/inspector.h"

#include "core/analysis/recording/watched_body.h"
#include "core/edit/formulas.h"
#include "core/edit/homework.h"
#include "core/scene/schema/scope.h"
#include "ui/editor/inspector/equation_page.h"
#include "ui/editor/inspector/item_list.h"
#include "ui/editor/inspector/pair_frictions.h"
#include "ui/forms/buttons.h"
#include "ui/forms/item_form.h"
#include "ui/forms/value_field.h"

#include <QApplication>
#include <QLabel>
#include <QMenu>
#include <QScrollArea>
#include <QToolButton>
#include <QVBoxLayout>

#include <utility>

namespace impetus::ui {

namespace {

int widthFor(const QFont& font) {
    return 24 * QFontInfo(font).pixelSize();
}

} // namespace

Inspector::Inspector(Workbench& bench)
    : m_bench(bench), m_equations(new EquationPage(bench.document())), m_items(new ItemList(this)),
      m_chooser(new FormCombo), m_scroll(new QScrollArea), m_pairs(plainLabel({})), m_help(plainLabel({}, "muted")),
      m_form(new ItemForm(bench.document())) {
    setAccessibleName(qSay("Inspector"));
    setFixedWidth(widthFor(font()));
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
    m_chooser->setModel(m_items);
    m_chooser->setAccessibleName(qSay("Inspected item"));
    m_chooser->setWhatsThis(qSay("Everything in the scene: bodies, forces, joints, parameters, lanes, sliders, inputs, "
                                 "readouts, tasks and charts"));
    m_scroll->setWidgetResizable(true);
    m_scroll->setWidget(m_form);
    m_scroll->setFrameShape(QFrame::NoFrame);
    m_scroll->setFocusPolicy(Qt::NoFocus);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_pairs->setObjectName("pairFrictions");
    m_pairs->setWordWrap(true);
    m_pairs->hide();
    m_help->setWordWrap(true);
    m_help->hide();

    auto* heading = new QHBoxLayout;
    heading->addWidget(m_chooser, 1);
    heading->addWidget(makeAddButton());
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 4, 4, 4);
    column->setSpacing(4);
    column->addWidget(m_equations);
    column->addLayout(heading);
    column->addWidget(m_scroll, 1);
    column->addWidget(m_pairs);
    column->addWidget(m_help);

    connect(m_chooser, &QComboBox::activated, this, [this](int row) { m_bench.select({m_items->itemAt(row)}); });
    connect(&bench, &Workbench::selectionChanged, this, [this] {
        const QString abandoned = m_form->refusedEntry();
        follow();
        showPairs();
        if (!abandoned.isEmpty()) {
            emit m_bench.refused(abandoned);
        }
    });
    connect(&bench, &Workbench::fieldWanted, m_form, &ItemForm::focusField);
    connect(&bench.document(), &Document::sceneChanged, this, &Inspector::follow);
    connect(&bench.document(), &Document::opened, m_form, &ItemForm::clear);
    connect(m_form, &ItemForm::ownMethodRequested, this, &Inspector::ownMethodRequested);
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget* /*old*/, QWidget* now) { showHelp(now); });
}

Inspector::~Inspector() {
    disconnect(qApp, nullptr, this, nullptr);
    m_form->clear();
}

void Inspector::beginTyping() {
    m_equations->beginTyping();
}

QWidget* Inspector::makeAddButton() {
    auto* menu = new QMenu(this);
    menu->addAction(qSay("Parameter"), this, [this] {
        Scene edited = m_bench.scene();
        const Item parameter = addParameter(edited, {freeParameterName(edited)});
        m_bench.add(std::move(edited), {parameter}, qSay("Add parameter"));
    });
    menu->addAction(qSay("Lane"), this, [this] {
        Scene edited = m_bench.scene();
        edited.lanes.push_back(edited.view.physics ? edited.lanes.back() : Lane{.dt = edited.lanes.back().dt});
        edited.lanes.back().label.clear();
        const Item lane{Part::Lane, edited.lanes.size() - 1};
        m_bench.add(std::move(edited), {lane}, qSay("Add lane"));
    });
    menu->addAction(qSay("Timed input"), this, [this] {
        Scene edited = m_bench.scene();
        const auto body = std::ranges::find(edited.bodies, false, &Body::fixed);
        edited.inputs.push_back(
            {edited.duration / 2, body == edited.bodies.end() ? Action(Release()) : Flick{body->name}});
        const Item input{Part::Input, edited.inputs.size() - 1};
        m_bench.add(std::move(edited), {input}, qSay("Add timed input"));
    });
    menu->addAction(qSay("Readout"), this, [this] {
        Scene edited = m_bench.scene();
        edited.readouts.emplace_back();
        const Item readout{Part::Readout, edited.readouts.size() - 1};
        m_bench.add(std::move(edited), {readout}, qSay("Add a readout"));
    });
    menu->addAction(qSay("Task"), this, [this] {
        Scene edited = m_bench.scene();
        // On the readout or the chart that is being inspected, if one is.
        const Item shown = m_bench.selection().empty() ? Item() : m_bench.selection().front();
        Readout source;
        if (shown.part == Part::Readout) {
            source = edited.readouts[shown.index];
        } else if (shown.part == Part::Chart && !edited.view.charts[shown.index].y.empty()) {
            source.formula = edited.view.charts[shown.index].y.front();
        } else if (const int body = watchedBody(edited); body >= 0) {
            source.formula = formulaOf(edited, body, "speed");
        }
        const Item task = addTask(edited, source.formula, source.unit);
        m_bench.add(std::move(edited), {task}, qSay("Add a task"));
    });
    QToolButton* button = dropButton(qSay("Add"));
    button->setAccessibleName(qSay("Add a parameter, a lane, a timed input, a readout or a task"));
    attachMenu(button, menu);
    return button;
}

void Inspector::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    follow();
    showPairs();
}

void Inspector::changeEvent(QEvent* event) {
    QWidget::changeEvent(event);
    if (event->type() == QEvent::FontChange) {
        setFixedWidth(widthFor(font()));
    }
}

void Inspector::follow() {
    if (!isVisible()) {
        m_form->clear();
        return;
    }
    std::vector<Item> items = m_bench.selection().empty() ? std::vector{Item()} : m_bench.selection();
    // A duplicated car is selected with its joints, but it is its bodies that share keys.
    std::erase_if(items, [part = items.front().part](Item item) { return item.part != part; });
    m_items->setScene(m_bench.document().snapshot());
    m_chooser->setPlaceholderText(qSayCount(items.size(), "{count} selected", "{count} selected"));
    m_chooser->setCurrentIndex(items.size() == 1 ? m_items->rowOf(items.front()) : -1);
    m_form->showItems(items);
}

void Inspector::setResults(std::shared_ptr<const Results> results) {
    // A long run reports often, and searching it each time would hold up the window.
    const bool isUnderWay = results && m_results && !results->complete && !m_results->complete;
    m_results = std::move(results);
    if (!isUnderWay) {
        showPairs();
    }
}

void Inspector::showPairs() {
    const std::vector<Item>& items = m_bench.selection();
    const bool isOfBody = isVisible() && m_results && items.size() == 1 && items.front().part == Part::Body;
    m_pairs->setText(isOfBody ? pairFrictionsOf(*m_results, m_bench.scene().bodies[items.front().index].name)
                              : QString());
    m_pairs->setVisible(!m_pairs->text().isEmpty());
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

} // namespace impetus::ui
