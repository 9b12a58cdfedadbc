#pragma once

#include <QLineEdit>

#include <functional>
#include <optional>

namespace impetus {

/// A typed number, with a point or a comma. Enter or leaving the field commits it, and Escape puts the old one back.
/// A number that is refused stays in the field, marked, with the reason beside it.
class NumberField : public QLineEdit {
    Q_OBJECT

public:
    /// Tries to use a typed number, and returns why not if it cannot.
    using Commit = std::function<std::optional<QString>(double)>;

    explicit NumberField(QWidget* parent = nullptr);

    void setCommit(Commit commit) { m_commit = std::move(commit); }
    /// For an optional number: called when the field is emptied. Without it an empty field is refused.
    void setClear(std::function<std::optional<QString>()> clear) { m_clear = std::move(clear); }

    /// Shows a number without committing it, unless the user is typing. None leaves the placeholder text showing.
    void setValue(std::optional<double> value);
    /// How many significant digits are shown if there is room: 6 unless set.
    void setDigits(int digits) { m_digits = digits; }
    /// Empty unless the text in the field was refused.
    QString refusal() const { return m_refusal; }

    QSize sizeHint() const override;

signals:
    /// Empty once the field is in order again. With nothing connected, the reason is shown as a tooltip.
    void refusalChanged(const QString& reason);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void commit();
    std::optional<QString> offerText();
    int roomForText() const;
    void showValue();
    void showRefusal(const QString& reason);

    Commit m_commit;
    std::function<std::optional<QString>()> m_clear;
    std::optional<double> m_value;
    int m_digits = 6;
    QString m_refusal;
};

} // namespace impetus
