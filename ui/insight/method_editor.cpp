#include "ui/insight/method_editor.h"

#include "core/analysis/runs/lane_labels.h"
#include "core/edit/own_method.h"
#include "core/scene/schema/key_formulas.h"
#include "core/view/figures/chart_builders.h"
#include "core/view/working/method_findings.h"
#include "ui/charts/chart_view.h"
#include "ui/document/document.h"
#include "ui/insight/coefficient_grid.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QScrollBar>
#include <QSpinBox>
#include <QStandardItemModel>
#include <QTextBrowser>

namespace impetus::ui {
namespace {

Lane draftFrom(const Lane& lane) {
    Lane draft = laneBeside(lane, {});
    const Method method = methodOf(lane);
    adoptPreset(draft, {{},
                        (method.isAutomatic() || !method.isIntegrator() ? *findMethod("heun") : method).coefficients,
                        lane.formulas});
    return draft;
}

/// Each entry's data is its place among the presets.
void listPresets(QComboBox& box) {
    const std::array families{qSay("Runge–Kutta"), qSay("Splitting"), qSay("Multistep")};
    box.addItem(qSay("Start from…"), -1);
    std::size_t family = families.size();
    for (const MethodPreset& preset : methodPresets()) {
        if (std::exchange(family, preset.coefficients.index()) != preset.coefficients.index()) {
            box.insertSeparator(box.count());
            box.addItem(families.at(family));
            qobject_cast<QStandardItemModel*>(box.model())->item(box.count() - 1)->setEnabled(false);
        }
        box.addItem(fromUtf8(preset.name), static_cast<int>(&preset - methodPresets().data()));
    }
    box.setMaxVisibleItems(30);
}

} // namespace

MethodEditor::MethodEditor(const InsightContext& context)
    : InsightView(context), m_lane(makeChoice(qSay("Lane to edit"))), m_start(makeChoice(qSay("Start from"))),
      m_size(new QSpinBox), m_pair(new QCheckBox(qSay("Pair"))), m_add(new QPushButton(qSay("Add as a lane"))),
      m_grid(new CoefficientGrid), m_verdict(makeNoteLabel()), m_warning(makeWarningLabel()),
      m_conditions(new QTextBrowser), m_region(new ChartView) {
    listPresets(*m_start);
    m_size->setAccessibleName(qSay("Stages, kicks or steps"));
    m_size->setKeyboardTracking(false);
    m_pair->setAccessibleName(qSay("Embedded pair"));
    m_pair->setToolTip(qSay("A second row of weights estimates the error, and the lane chooses its own steps"));
    m_verdict->setAccessibleName(qSay("Kind and order"));
    m_verdict->setStyleSheet("font-weight: bold");
    m_conditions->setAccessibleName(qSay("Properties and order conditions"));
    setFocusProxy(m_grid);
    layOut();

    connect(m_lane, &QComboBox::currentIndexChanged, this, &MethodEditor::showLane);
    connect(m_start, &QComboBox::activated, this, [this] {
        if (const int preset = m_start->currentData().toInt(); preset >= 0) {
            edit([preset](Lane& lane) { adoptPreset(lane, methodPresets()[preset]); });
        }
    });
    connect(m_size, &QSpinBox::valueChanged, this,
            [this](int size) { edit([size](Lane& lane) { resizeMethod(lane, size); }); });
    connect(m_pair, &QCheckBox::clicked, this,
            [this](bool isPair) { edit([isPair](Lane& lane) { setEmbedded(lane, isPair); }); });
    connect(m_add, &QPushButton::clicked, this, [this] { edit([](Lane& /*lane*/) {}); });
    connect(m_grid, &CoefficientGrid::typed, this, [this](std::size_t row, std::size_t column, const QString& text) {
        edit([&](Lane& lane) { setCell(lane, row, column, text.isEmpty() ? "0" : text.toStdString()); });
    });
    connect(&context.document, &Document::opened, this, [this] { m_scene.reset(); });
}

void MethodEditor::layOut() {
    auto* choices = new QHBoxLayout;
    choices->addWidget(m_lane, 1);
    choices->addWidget(m_start, 1);
    choices->addWidget(m_size);
    choices->addWidget(m_pair);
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

void MethodEditor::refresh() {
    const bool recoloured = std::exchange(m_theme, context().theme) != context().theme;
    if (recoloured || m_scene != context().document.snapshot()) {
        listLanes();
        showLane();
    } else if (m_results != context().results || (m_time != context().time && !context().playing)) {
        showRegion();
    }
}

void MethodEditor::editLane(std::size_t lane) {
    listLanes();
    m_new = draftFrom(m_scene->lanes.at(lane));
    m_lane->setCurrentIndex(static_cast<int>(std::ranges::find(m_customLanes, lane) - m_customLanes.begin()));
    showLane();
}

void MethodEditor::listLanes() {
    const bool fresh = std::exchange(m_scene, context().document.snapshot()) == nullptr;
    const Words all = laneLabels(*m_scene);
    Words names;
    m_customLanes.clear();
    for (std::size_t i = 0; i < m_scene->lanes.size(); ++i) {
        if (findMethod(m_scene->lanes[i].integrator)->isOwn) {
            m_customLanes.push_back(i);
            names.push_back(all[i]);
        }
    }
    names.push_back(say("New lane"));
    setChoices(*m_lane, names);
    if (fresh) {
        m_new = draftFrom(m_scene->lanes.back());
        m_lane->setCurrentIndex(0);
    }
}

std::optional<std::size_t> MethodEditor::lane() const {
    const int row = m_lane->currentIndex();
    return row < std::ssize(m_customLanes) ? std::optional(m_customLanes[row]) : std::nullopt;
}

void MethodEditor::showLane() {
    m_draft = lane() ? m_scene->lanes[*lane()] : m_new;
    showDraft();
}

void MethodEditor::showDraft() {
    const Coefficients& numbers = m_draft.coefficients.value();
    m_grid->setLane(m_draft);
    const auto same = std::ranges::find(methodPresets(), numbers, &MethodPreset::coefficients);
    m_start->setCurrentIndex(std::max(0, m_start->findData(static_cast<int>(same - methodPresets().begin()))));

    const QSignalBlocker blocker(m_size);
    m_size->setPrefix(std::array{qSay("Stages: "), qSay("Kicks: "), qSay("Steps: ")}.at(numbers.index()));
    m_size->setRange(1, static_cast<int>(largestSizeOfMethod(numbers)));
    m_size->setValue(static_cast<int>(sizeOfMethod(numbers)));
    const Method method = methodOf(m_draft);
    m_pair->setVisible(method.tableau() != nullptr);
    m_pair->setChecked(method.isAdaptive());
    m_add->setVisible(!lane());

    const bool hasNoNewValue = method.multistep() != nullptr && method.multistep()->alpha.back() == 0;
    const MethodProperties properties = hasNoNewValue ? MethodProperties() : propertiesOf(numbers);
    m_verdict->setText(fromUtf8(verdictOn(method, properties)));
    const int scrolled = m_conditions->verticalScrollBar()->value();
    m_conditions->setHtml(hasNoNewValue ? QString() : fromUtf8(findingsHtml(method, properties, m_theme)));
    m_conditions->verticalScrollBar()->setValue(scrolled);
    showWarning(*m_warning, hasNoNewValue ? QString() : fromUtf8(whyNoConvergence(method, properties)));
    showRegion();
}

void MethodEditor::showRegion() {
    m_results = context().results;
    m_time = context().time;
    const std::size_t index = lane().value_or(m_scene->lanes.size() % limits::lanes);
    const int colour = static_cast<int>(index);
    const Coefficients& numbers = m_draft.coefficients.value();
    const bool isMap = std::holds_alternative<Splitting>(numbers);
    Figure figure{.x = {.name = isMap ? say("Re μ of one step") : "Re hλ"},
                  .y = {.name = isMap ? "Im μ" : "Im hλ"},
                  .equalScales = true,
                  .regions = {{{}, colour, 0, stabilityFunctionOf(numbers)}}};
    if (lane() && m_results && index < m_results->lanes.size() && m_results->lanes[index].model->lane() == m_draft) {
        for (const LaneStability::Dot& dot : stabilityAt(m_results->lanes[index], m_time).dots) {
            figure.dots.push_back(
                {colour, 0, {dot.at.real(), dot.at.imag()}, dot.unstable ? say("grows") : "", dot.unstable});
        }
    }
    fitPlaneToRegions(figure);
    m_region->setTheme(m_theme);
    m_region->setFigure(std::make_shared<Figure>(std::move(figure)));
}

void MethodEditor::edit(const std::function<void(Lane&)>& change) {
    Scene edited = *m_scene;
    const bool adding = !lane();
    Lane& changed = adding ? edited.lanes.emplace_back() : edited.lanes[*lane()];
    changed = m_draft;
    try {
        change(changed);
        if (const std::optional<Problem> problem = evaluateFormulas(edited)) {
            throw InputError(problem->reason);
        }
    } catch (const InputError& error) {
        showDraft();
        showWarning(*m_warning, fromUtf8(error.what()));
        return;
    }
    nameAfterPreset(changed);
    const Lane draft = changed;
    // A new lane is listed where "New lane" stood, so it is the one that is chosen afterwards.
    const Refusal refusal =
        context().document.apply(std::move(edited), adding ? qSay("Add own method") : qSay("Edit own method"));
    listLanes();
    m_new = refusal && adding ? draft : m_new;
    m_draft = draft;
    showDraft();
    if (refusal) {
        showWarning(*m_warning, qSay("Not applied yet. {reason}", *refusal));
    }
}

} // namespace impetus::ui
