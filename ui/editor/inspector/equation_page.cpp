#include "ui/editor/inspector/equation_page.h"

#include "core/base/formula/tokens.h"
#include "core/edit/typed_equations.h"
#include "ui/forms/buttons.h"
#include "ui/forms/form.h"
#include "ui/forms/formula_line.h"
#include "ui/theme/plain_text.h"

#include <QKeyEvent>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QVBoxLayout>

namespace impetus::ui {

EquationPage::EquationPage(Document& document)
    : m_document(document), m_text(new QPlainTextEdit), m_refusal(plainLabel({}, "warning")), m_offer(new QPushButton) {
    m_text->setAccessibleName(qSay("Equations"));
    m_text->setWhatsThis(
        qSay("One to a line: y' = -k*y, or x'' = -x. A start is y(0) = 1, and a parameter k = 2. Enter runs them."));
    m_text->setTabChangesFocus(true);
    m_text->setMinimumHeight(3 * fontMetrics().lineSpacing());
    m_text->setMaximumHeight(8 * fontMetrics().lineSpacing());
    m_text->installEventFilter(this);
    m_refusal->setWordWrap(true);
    m_offer->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_offer->setFocusPolicy(Qt::TabFocus);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addWidget(m_text);
    column->addWidget(m_refusal);
    column->addWidget(m_offer);
    // More would leave the inspector no room.
    constexpr std::size_t mostTypeset = 4;
    while (m_lines.size() < mostTypeset) {
        column->addWidget(m_lines.emplace_back(new TypesetLine));
        m_lines.back()->setAccessibleName(qSay("Equation {number}, typeset", m_lines.size()));
    }

    connect(m_text, &QPlainTextEdit::textChanged, this, &EquationPage::typeset);
    connect(m_offer, &QPushButton::clicked, this, &EquationPage::adoptMissingNames);
    connect(&document, &Document::opened, this, &EquationPage::showCommitted);
    connect(&document, &Document::sceneChanged, this, &EquationPage::follow);
    showCommitted();
}

void EquationPage::beginTyping() {
    m_text->setFocus();
    m_text->selectAll();
}

bool EquationPage::eventFilter(QObject* /*watched*/, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        apply();
        // From anywhere in a line, so that Enter never cuts a formula in two.
        m_text->moveCursor(QTextCursor::EndOfBlock);
        if (m_text->textCursor().atEnd() && !m_text->textCursor().atBlockStart()) {
            m_text->insertPlainText("\n");
        } else if (!m_text->textCursor().atEnd()) {
            m_text->moveCursor(QTextCursor::NextBlock);
            m_text->moveCursor(QTextCursor::EndOfBlock);
        }
        return true;
    }
    if (key == Qt::Key_Escape && m_text->document()->isModified()) {
        showCommitted();
        return true;
    }
    // A shortcut or a menu may be about to save or export.
    if (key != Qt::Key_Control && event->type() != QEvent::FocusOut) {
        return false;
    }
    const Qt::FocusReason reason = key == 0 ? static_cast<QFocusEvent*>(event)->reason() : Qt::PopupFocusReason;
    // Once it is left for good, it shows the starts that were left unsaid.
    if (apply() && reason != Qt::PopupFocusReason && reason != Qt::ActiveWindowFocusReason) {
        showCommitted();
    }
    return false;
}

bool EquationPage::apply() {
    const std::string text = m_text->toPlainText().toStdString();
    const QScopedValueRollback applying(m_isApplying, true);
    const bool isNew = m_text->document()->isModified() && m_document.scene().isEquation();
    const Refusal refusal =
        isNew ? m_document.edit(qSay("Change the equations"), [&](Scene& scene) { setEquations(scene, text); })
              : Refusal();
    m_text->document()->setModified(refusal.has_value());
    m_committed = equationsText(m_document.scene());
    m_missing = refusal ? missingNamesIn(m_document.scene(), text) : Words();
    Form::showRefusal(m_refusal, refusal);
    m_offer->setText(offerOfParameters(m_missing));
    m_offer->setVisible(!m_missing.empty());
    return !refusal;
}

void EquationPage::follow() {
    if (!m_isApplying && !m_text->document()->isModified() &&
        (m_document.scene().isEquation() ? equationsText(m_document.scene()) : "") != m_committed) {
        showCommitted();
    }
    setVisible(m_document.scene().isEquation());
}

void EquationPage::showCommitted() {
    m_committed = m_document.scene().isEquation() ? equationsText(m_document.scene()) : "";
    m_text->setPlainText(fromUtf8(m_committed));
    m_text->moveCursor(QTextCursor::End);
    m_text->verticalScrollBar()->setValue(0);
    m_refusal->hide();
    m_offer->hide();
    setVisible(m_document.scene().isEquation());
}

void EquationPage::typeset() {
    const Words lines = equationsTex(m_text->toPlainText().toStdString());
    for (std::size_t i = 0; i < m_lines.size(); ++i) {
        m_lines[i]->setTex(i < lines.size() ? fromUtf8(lines[i]) : QString());
    }
}

void EquationPage::adoptMissingNames() {
    for (const std::string& name : m_missing) {
        m_text->appendPlainText(fromUtf8(spelledName(name) + " = 1"));
    }
    m_text->setFocus();
    if (apply()) {
        showCommitted();
    }
}

} // namespace impetus::ui
