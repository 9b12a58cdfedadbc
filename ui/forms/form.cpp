#include "ui/forms/form.h"

#include "core/edit/forces.h"
#include "core/scene/schema/key_formulas.h"
#include "ui/forms/buttons.h"
#include "ui/forms/value_field.h"

#include <QGridLayout>
#include <QLabel>

namespace impetus::ui {
namespace {

enum FormColumn { LabelColumn, FieldColumn, UnitColumn, ButtonColumn, FormColumns };

} // namespace

Form::Form(Document& document) : m_document(document), m_grid(new QGridLayout) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 2, 0);
    column->addLayout(m_grid);
    column->addStretch();
    m_grid->setHorizontalSpacing(4);
    m_grid->setVerticalSpacing(2);
    m_grid->setColumnStretch(FieldColumn, 1);
}

Form::~Form() {
    // A field that loses the focus commits its text, and as a child it would do so after the form has gone.
    retire();
    if (QWidget* focused = focusWidget()) {
        focused->clearFocus();
    }
}

QLabel* Form::addRow(const Row& row) {
    int line = m_grid->rowCount();
    QLabel* label = plainLabel(row.label);
    label->setToolTip(tipText(row.help));
    row.field->setToolTip(label->toolTip());
    row.field->setWhatsThis(row.help);
    if (row.label.isEmpty()) {
        delete label;
    } else if (row.wide) {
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

    QLabel* reason = addLine("warning");
    reason->setObjectName("refusal");
    onRefresh([reason] { showRefusal(reason, {}); });
    return reason;
}

QLabel* Form::addLine(const char* role) {
    QLabel* line = plainLabel({}, role);
    line->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    line->setWordWrap(true);
    m_grid->addWidget(line, m_grid->rowCount(), LabelColumn, 1, FormColumns);
    line->hide();
    return line;
}

void Form::addNote(const char* role, const std::function<QString()>& text) {
    onRefresh([text, note = addLine(role)] { showRefusal(note, text()); });
}

QLabel* Form::addField(Row row, ValueField* field) {
    row.field = field;
    row.wide = row.wide || field->isWide();
    QLabel* reason = addRow(row);
    m_grid->addLayout(field->linesBelow(), m_grid->rowCount(), LabelColumn, 1, FormColumns);
    connect(field, &ValueField::refusalChanged, reason, [reason](const QString& text) { showRefusal(reason, text); });
    return reason;
}

bool Form::showsRefusalIn(const QWidget& parent) {
    return std::ranges::any_of(parent.findChildren<QLabel*>("refusal"), &QLabel::isVisible);
}

void Form::showRefusal(QLabel* label, const Refusal& refusal) {
    label->setText(refusal.value_or(QString()));
    label->setVisible(!label->text().isEmpty());
}

Refusal Form::edit(const std::function<void(Scene&)>& change, const QString& undoText, const QString& mergeKey) {
    const auto changeKeepingLengths = [&](Scene& edited) {
        change(edited);
        refuseIf(evaluateFormulas(edited));
        keepRestLengths(scene(), edited);
    };
    return m_retired ? std::nullopt : m_document.edit(undoText, changeKeepingLengths, mergeKey);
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

} // namespace impetus::ui
