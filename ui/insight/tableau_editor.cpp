#include "ui/insight/tableau_editor.h"

#include "core/analysis/order_conditions.h"
#include "core/schema/validation.h"
#include "ui/charts/axis_scale.h"
#include "ui/charts/chart_view.h"
#include "ui/document/document.h"
#include "ui/insight/tableau_grid.h"
#include "ui/theme/plain_text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QScrollBar>
#include <QSpinBox>
#include <QTextBrowser>

namespace impetus {
namespace {

/// Those whose step is their tableau and nothing more, with Dormand-Prince as a fixed step.
std::vector<const Method*> startingMethods() {
    std::vector<const Method*> found;
    for (const Method& method : methods()) {
        if (!method.tableau.b.empty() && !method.linearised && !method.isAutomatic()) {
            found.push_back(&method);
        }
    }
    return found;
}

Lane draftFrom(const Lane& lane) {
    const Tableau tableau = methodOf(lane).tableau;
    return {.integrator = "custom",
            .dt = lane.dt,
            .tableau = tableau.b.empty() ? findMethod("heun")->tableau : tableau,
            .friction = lane.friction,
            .settings = lane.settings};
}

QString conditionsHtml(const Tableau& tableau, const Theme& theme) {
    QString html = "<table cellspacing=\"0\" cellpadding=\"1\">";
    int order = 0;
    for (const OrderCondition& condition : orderConditions(tableau)) {
        const bool met = condition.isMet();
        const bool nearly = std::abs(condition.value * condition.denominator - 1) < 1e-3;
        const QString heading =
            std::exchange(order, condition.order) == condition.order ? "" : TableauEditor::tr("Order %1").arg(order);
        html +=
            QStringLiteral("<tr><td>%1&nbsp;</td><td style=\"color: %2\">%3 %4 = %5%6</td></tr>")
                .arg(heading, (met ? theme.text : theme.warning).name(), met ? "✓" : "✗",
                     QString::fromStdString(condition.sum),
                     order == 1 ? "1" : "1/" + QString::number(condition.denominator),
                     met ? "" : TableauEditor::tr(", but is %1").arg(readableNumber(condition.value, nearly ? 11 : 3)));
    }
    return html + "</table>";
}

QString verdictOn(const Tableau& tableau) {
    const int order = orderOf(tableau);
    const QString kind = isExplicit(tableau) ? TableauEditor::tr("Explicit") : TableauEditor::tr("Implicit");
    return order == 0                     ? TableauEditor::tr("%1, inconsistent").arg(kind)
           : order == highestCheckedOrder ? TableauEditor::tr("%1, order %2 or more").arg(kind).arg(order)
                                          : TableauEditor::tr("%1, order %2").arg(kind).arg(order);
}

} // namespace

TableauEditor::TableauEditor(const InsightContext& context)
    : InsightView(context), m_lane(makeChoice(tr("Lane to edit"))), m_start(makeChoice(tr("Start from"))),
      m_stages(new QSpinBox), m_add(new QPushButton(tr("Add as a lane"))), m_grid(new TableauGrid),
      m_verdict(makeNoteLabel()), m_warning(makeWarningLabel()), m_conditions(new QTextBrowser),
      m_region(new ChartView) {
    m_start->addItem(tr("Start from…"));
    for (const Method* method : startingMethods()) {
        m_start->addItem(fromUtf8(method->name));
    }
    m_stages->setAccessibleName(tr("Stages"));
    m_stages->setPrefix(tr("Stages: "));
    m_stages->setRange(1, static_cast<int>(limits::stages));
    m_stages->setKeyboardTracking(false);
    m_verdict->setAccessibleName(tr("Kind and order"));
    m_verdict->setStyleSheet("font-weight: bold");
    m_conditions->setAccessibleName(tr("Order conditions"));
    setFocusProxy(m_grid);
    layOut();

    connect(m_lane, &QComboBox::currentIndexChanged, this, &TableauEditor::showTableau);
    connect(m_start, &QComboBox::activated, this, &TableauEditor::startFrom);
    connect(m_stages, &QSpinBox::valueChanged, this, &TableauEditor::setStages);
    connect(m_add, &QPushButton::clicked, this, [this] { apply(Tableau(m_grid->tableau())); });
    connect(m_grid, &TableauGrid::edited, this, &TableauEditor::apply);
    connect(m_grid, &TableauGrid::refused, this, [this](const QString& reason) { showWarning(*m_warning, reason); });
    connect(&context.document, &Document::opened, this, [this] { m_scene.reset(); });
}

void TableauEditor::layOut() {
    auto* choices = new QHBoxLayout;
    choices->addWidget(m_lane, 1);
    choices->addWidget(m_start, 1);
    choices->addWidget(m_stages);
    choices->addWidget(m_add);
    auto* findings = new QVBoxLayout;
    findings->addWidget(m_verdict);
    findings->addWidget(m_conditions, 1);
    m_conditions->setMinimumHeight(60);
    m_region->setMinimumSize(200, 130);
    auto* halves = new QHBoxLayout;
    halves->addLayout(findings, 1);
    halves->addWidget(m_region, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->addLayout(choices);
    layout->addWidget(m_grid);
    layout->addWidget(m_warning);
    layout->addLayout(halves, 1);
}

void TableauEditor::refresh() {
    const bool recoloured = std::exchange(m_theme, context().theme) != context().theme;
    if (recoloured || m_scene != context().document.snapshot()) {
        listLanes();
        showTableau();
    } else if (m_results != context().results || (m_time != context().time && !context().playing)) {
        showRegion();
    }
}

void TableauEditor::editLane(std::size_t lane) {
    listLanes();
    m_draft = draftFrom(m_scene->lanes.at(lane));
    m_lane->setCurrentIndex(static_cast<int>(std::ranges::find(m_customLanes, lane) - m_customLanes.begin()));
    showTableau();
}

void TableauEditor::listLanes() {
    const bool fresh = std::exchange(m_scene, context().document.snapshot()) == nullptr;
    const QStringList all = laneNames(*m_scene);
    QStringList names;
    m_customLanes.clear();
    for (std::size_t i = 0; i < m_scene->lanes.size(); ++i) {
        if (methodOf(m_scene->lanes[i]).isCustom()) {
            m_customLanes.push_back(i);
            names << all[static_cast<qsizetype>(i)];
        }
    }
    setChoices(*m_lane, names << tr("New lane"));
    if (fresh) {
        m_draft = draftFrom(m_scene->lanes.back());
        m_lane->setCurrentIndex(0);
    }
}

std::optional<std::size_t> TableauEditor::lane() const {
    const int row = m_lane->currentIndex();
    return row < std::ssize(m_customLanes) ? std::optional(m_customLanes[row]) : std::nullopt;
}

void TableauEditor::showTableau() {
    const Tableau& tableau = (lane() ? m_scene->lanes[*lane()] : m_draft).tableau.value();
    m_grid->setTableau(tableau);
    const std::vector<const Method*> known = startingMethods();
    const auto same = std::ranges::find(known, tableau, &Method::tableau);
    m_start->setCurrentIndex(same == known.end() ? 0 : static_cast<int>(same - known.begin()) + 1);
    const QSignalBlocker blocker(m_stages);
    m_stages->setValue(static_cast<int>(tableau.b.size()));
    m_add->setVisible(!lane());
    m_verdict->setText(verdictOn(tableau));

    const int scrolled = m_conditions->verticalScrollBar()->value();
    m_conditions->setHtml(conditionsHtml(tableau, m_theme));
    m_conditions->verticalScrollBar()->setValue(scrolled);
    const OrderCondition first = orderConditions(tableau).front();
    showWarning(
        *m_warning,
        first.isMet()
            ? QString()
            : tr("The weights add up to %1, not 1. The lane runs, but no step is small enough to make it right.")
                  .arg(readableNumber(first.value, 11)));
    showRegion();
}

void TableauEditor::showRegion() {
    m_results = context().results;
    m_time = context().time;
    const std::size_t index = lane().value_or(m_scene->lanes.size() % limits::lanes);
    const int colour = static_cast<int>(index);
    Figure figure{.x = {.name = tr("Re hλ"), .range = Interval{-5, 2}},
                  .y = {.name = tr("Im hλ"), .range = Interval{-3.3, 3.3}},
                  .equalScales = true,
                  .regions = {{{}, colour, 0, stabilityFunctionOf(m_grid->tableau())}}};
    if (lane() && m_results && index < m_results->lanes.size() &&
        m_results->lanes[index].model->lane() == m_scene->lanes[index]) {
        for (const LaneStability::Dot& dot : stabilityAt(m_results->lanes[index], m_time).dots) {
            figure.dots.push_back({colour, 0, {dot.at.real(), dot.at.imag()}, dot.unstable ? tr("grows") : QString()});
        }
    }
    m_region->setTheme(m_theme);
    m_region->setFigure(std::make_shared<Figure>(std::move(figure)));
}

void TableauEditor::apply(const Tableau& tableau) {
    Scene edited = *m_scene;
    const bool adding = !lane();
    (adding ? edited.lanes.emplace_back(m_draft) : edited.lanes[*lane()]).tableau = tableau;
    // A new lane is listed where "New lane" stood, so it is the one that is chosen afterwards.
    const Refusal refusal =
        context().document.apply(std::move(edited), adding ? tr("Add own method") : tr("Edit tableau"));
    if (refusal && adding && m_scene->lanes.size() == limits::lanes) {
        m_draft.tableau = tableau;
    }
    listLanes();
    showTableau();
    if (refusal) {
        showWarning(*m_warning, *refusal);
    }
}

void TableauEditor::startFrom(int row) {
    if (row > 0) {
        apply(startingMethods()[row - 1]->tableau);
    }
}

void TableauEditor::setStages(int stages) {
    Tableau tableau = m_grid->tableau();
    tableau.b.resize(stages);
    tableau.a.resize(stages);
    for (std::vector<double>& row : tableau.a) {
        row.resize(stages);
    }
    apply(tableau);
}

} // namespace impetus
