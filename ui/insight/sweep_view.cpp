#include "ui/insight/sweep_view.h"

#include "core/analysis/runs/lane_labels.h"
#include "core/analysis/runs/sweep.h"
#include "core/base/text/number_text.h"
#include "core/scene/schema/paths.h"
#include "core/scene/schema/phrases.h"
#include "ui/document/document.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace impetus::ui {
namespace {

/// A longer list could not be searched by eye, and would be slow to fill.
constexpr std::size_t mostListedPaths = 1000;

std::string parameterName(const Scene& scene, const std::string& path) {
    const Target target = resolvePath(scene, path);
    const std::string unit(target.parameter->unit);
    return labelOf(scene, target) + (unit.empty() ? "" : " (" + unit + ")");
}

} // namespace

SweepView::SweepView(const InsightContext& context)
    : InsightView(context), m_parameter(makeChoice(qSay("Parameter to sweep"))),
      m_lane(makeChoice(qSay("Lane to copy"))), m_values(new QLineEdit), m_refusal(makeWarningLabel()) {
    m_values->setAccessibleName(qSay("Values"));
    m_values->setPlaceholderText(qSay("Such as 0.5  1  2  4"));
    setFocusProxy(m_values);
    auto* make = new QPushButton(qSay("Make the lanes"));
    make->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);

    auto* form = new QFormLayout(this);
    form->setContentsMargins(12, 12, 12, 12);
    form->setVerticalSpacing(10);
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    form->addRow(makeNoteLabel(qSay("Compare one method across several values of a parameter. The new lanes replace "
                                    "the present ones, and Undo brings those back.")));
    form->addRow(qSay("Parameter"), m_parameter);
    form->addRow(qSay("Values"), m_values);
    form->addRow(qSay("Copies of"), m_lane);
    form->addRow(QString(), make);
    form->addRow(m_refusal);

    connect(m_parameter, &QComboBox::currentIndexChanged, this, &SweepView::suggestValues);
    connect(m_values, &QLineEdit::returnPressed, this, &SweepView::sweep);
    connect(make, &QPushButton::clicked, this, &SweepView::sweep);
    connect(&context.document, &Document::opened, this, [this] { m_paths.clear(); });
}

void SweepView::refresh() {
    if (std::exchange(m_scene, context().document.snapshot()) == context().document.snapshot()) {
        return;
    }
    const std::string chosen = path();
    m_paths = sweepablePaths(*m_scene);
    m_paths.resize(std::min(m_paths.size(), mostListedPaths));
    Words names;
    for (const std::string& each : m_paths) {
        names.push_back(parameterName(*m_scene, each));
    }
    setChoices(*m_parameter, names);
    setChoices(*m_lane, laneLabels(*m_scene));

    const auto kept = std::ranges::find(m_paths, chosen);
    const QSignalBlocker blocker(m_parameter);
    m_parameter->setCurrentIndex(kept == m_paths.end() ? 0 : static_cast<int>(kept - m_paths.begin()));
    if (kept == m_paths.end()) {
        suggestValues();
    }
}

void SweepView::suggestValues() {
    QStringList values;
    for (const double value : suggestedSweep(*m_scene, m_lane->currentIndex(), path())) {
        values << shortNumber(value, 4);
    }
    m_values->setText(values.join(fromUtf8(listSeparator())));
    showWarning(*m_refusal, {});
}

void SweepView::sweep() {
    Refusal refusal;
    try {
        const std::vector<double> values = parseSweep(m_values->text().toStdString());
        refusal = context().document.apply(swept(*m_scene, m_lane->currentIndex(), path(), values), qSay("Sweep"));
    } catch (const InputError& error) {
        refusal = QString::fromUtf8(error.what());
    }
    showWarning(*m_refusal, refusal.value_or(QString()));
    if (!refusal) {
        emit finished();
    }
}

std::string SweepView::path() const {
    const int row = m_parameter->currentIndex();
    return row >= 0 && row < std::ssize(m_paths) ? m_paths[row] : std::string();
}

} // namespace impetus::ui
