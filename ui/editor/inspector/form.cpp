#include "ui/editor/inspector/form.h"

#include "ui/editor/inspector/value_field.h"
#include "ui/panels/buttons.h"
#include "ui/theme/plain_text.h"

#include <QGridLayout>
#include <QLabel>

namespace impetus {
namespace {

enum FormColumn { LabelColumn, FieldColumn, UnitColumn, ButtonColumn, FormColumns };

} // namespace

Form::Form(Workbench& bench) : m_bench(bench), m_grid(new QGridLayout) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 2, 0);
    column->addLayout(m_grid);
    column->addStretch();
    m_grid->setHorizontalSpacing(4);
    m_grid->setVerticalSpacing(2);
    m_grid->setColumnStretch(FieldColumn, 1);
}

QLabel* Form::addRow(const Row& row) {
    int line = m_grid->rowCount();
    QLabel* label = plainLabel(row.label);
    label->setToolTip(tipText(row.help));
    row.field->setToolTip(label->toolTip());
    row.field->setWhatsThis(row.help);
    if (row.wide) {
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        m_grid->addWidget(label, line++, LabelColumn, 1, FormColumns);
    } else {
        label->setMinimumHeight(fontMetrics().height() + 6);
        m_grid->addWidget(label, line, LabelColumn, Qt::AlignTop);
    }
    const int first = row.wide ? LabelColumn : FieldColumn;
    const int end = !row.unit.isEmpty() ? UnitColumn : row.button != nullptr ? ButtonColumn : FormColumns;
    m_grid->addWidget(row.field, line, first, 1, end - first);
    if (!row.unit.isEmpty()) {
        m_grid->addWidget(plainLabel(row.unit, "muted"), line, UnitColumn);
    }
    if (row.button != nullptr) {
        m_grid->addWidget(row.button, line, ButtonColumn);
    }

    QLabel* reason = plainLabel({}, "warning");
    reason->setObjectName("refusal");
    reason->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    reason->setWordWrap(true);
    m_grid->addWidget(reason, line + 1, LabelColumn, 1, FormColumns);
    reason->hide();
    onRefresh([reason] { showRefusal(reason, {}); });
    return reason;
}

QLabel* Form::addField(Row row, ValueField* field) {
    row.field = field;
    row.wide = row.wide || field->isWide();
    QLabel* reason = addRow(row);
    connect(field, &ValueField::refusalChanged, reason, [reason](const QString& text) { showRefusal(reason, text); });
    return reason;
}

void Form::showRefusal(QLabel* label, const Refusal& refusal) {
    label->setText(refusal.value_or(QString()));
    label->setVisible(!label->text().isEmpty());
}

Refusal Form::edit(const std::function<void(Scene&)>& change, const QString& undoText, const QString& mergeKey) {
    if (m_retired) {
        return std::nullopt;
    }
    Scene edited = scene();
    change(edited);
    return m_bench.document().apply(std::move(edited), undoText, mergeKey);
}

void Form::onRefresh(const std::function<void()>& show) {
    m_shows.push_back(show);
    show();
}

void Form::refresh() const {
    for (const auto& show : m_shows) {
        show();
    }
}

} // namespace impetus
