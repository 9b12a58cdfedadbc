#include "ui/panels/number_field.h"

#include "core/io/number_text.h"
#include "ui/theme/plain_text.h"

#include <QKeyEvent>
#include <QMetaMethod>
#include <QPointer>
#include <QStyle>
#include <QStyleOptionFrame>
#include <QTimer>
#include <QToolTip>

namespace impetus {

NumberField::NumberField(QWidget* parent) : QLineEdit(parent) {
    setAlignment(Qt::AlignRight);
}

void NumberField::setValue(std::optional<double> value) {
    const bool changed = m_value != value;
    m_value = value;
    if (!isModified() || (changed && !hasFocus())) {
        showValue();
    }
}

QSize NumberField::sizeHint() const {
    return {fontMetrics().horizontalAdvance(QString(m_digits + 4, u'0')), QLineEdit::sizeHint().height()};
}

void NumberField::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        const QPointer<NumberField> alive(this);
        commit();
        if (alive) {
            selectAll();
            if (m_refusal.isEmpty()) {
                emit returnPressed();
            }
        }
    } else if (event->key() == Qt::Key_Escape && isModified()) {
        showValue();
    } else if (event->key() == Qt::Key_Space && !isModified()) {
        event->ignore(); // It plays, rather than wiping out the number.
    } else {
        QLineEdit::keyPressEvent(event);
    }
}

void NumberField::focusInEvent(QFocusEvent* event) {
    QLineEdit::focusInEvent(event);
    if (event->reason() == Qt::MouseFocusReason) {
        // After the click has placed the cursor, so that typing replaces the number.
        QTimer::singleShot(0, this, [this] {
            if (!isModified()) {
                selectAll();
            }
        });
    }
}

void NumberField::focusOutEvent(QFocusEvent* event) {
    QLineEdit::focusOutEvent(event);
    if (event->reason() != Qt::PopupFocusReason && event->reason() != Qt::ActiveWindowFocusReason) {
        commit();
    }
}

void NumberField::resizeEvent(QResizeEvent* event) {
    QLineEdit::resizeEvent(event);
    if (!isModified() && !hasFocus()) {
        showValue();
    }
}

void NumberField::commit() {
    if (!isModified()) {
        return;
    }
    // Using the number may rebuild the panel that holds this field.
    const QPointer<NumberField> alive(this);
    const std::optional<QString> reason = offerText();
    if (alive && reason) {
        showRefusal(*reason);
    } else if (alive) {
        showValue();
    }
}

std::optional<QString> NumberField::offerText() {
    const std::optional<double> before = m_value;
    const bool cleared = m_clear && text().trimmed().isEmpty();
    try {
        m_value = cleared ? std::nullopt : std::optional(parseNumber(text().toStdString()));
    } catch (const InputError& error) {
        return QString::fromUtf8(error.what());
    }
    if (!cleared && !m_commit) {
        return {};
    }
    const QPointer<NumberField> alive(this);
    auto reason = cleared ? std::function(m_clear)() : Commit(m_commit)(*m_value);
    if (alive && reason) {
        m_value = before;
    }
    return reason;
}

int NumberField::roomForText() const {
    QStyleOptionFrame option;
    initStyleOption(&option);
    // QLineEdit keeps two pixels clear on each side.
    return style()->subElementRect(QStyle::SE_LineEditContents, &option, this).width() - 4;
}

void NumberField::showValue() {
    // Fewer digits are better than a last one, or an exponent, that is cut off.
    int digits = m_digits;
    while (m_value && digits > 3 && fontMetrics().horizontalAdvance(shortNumber(*m_value, digits)) > roomForText()) {
        --digits;
    }
    setText(m_value ? shortNumber(*m_value, digits) : QString());
    setCursorPosition(0);
    showRefusal({});
}

void NumberField::showRefusal(const QString& reason) {
    if (reason.isEmpty() && m_refusal.isEmpty()) {
        return;
    }
    m_refusal = reason;
    setAccessibleDescription(reason);
    setProperty("refused", !reason.isEmpty());
    style()->unpolish(this);
    style()->polish(this);
    if (isSignalConnected(QMetaMethod::fromSignal(&NumberField::refusalChanged))) {
        emit refusalChanged(reason);
    } else {
        QToolTip::showText(mapToGlobal(rect().bottomLeft()), tipText(reason), this);
    }
}

} // namespace impetus
