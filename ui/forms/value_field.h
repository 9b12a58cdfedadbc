#pragma once

#include "core/schema/parameters.h"
#include "ui/document/document.h"

#include <QComboBox>

#include <functional>

namespace impetus {

class NumberField;

/// Shows and edits one value, whatever its kind.
class ValueField : public QWidget {
    Q_OBJECT

public:
    using Commit = std::function<Refusal(const Value&)>;

    /// `name` is the accessible name. The parts of a vector add " x" and " y" to it.
    ValueField(const Parameter& parameter, const QString& name, Commit commit);

    /// `implied` is shown faintly while the value is unset.
    virtual void display(const Scene& scene, const Value& value, const Value& implied) = 0;
    /// Whether it needs the form's whole width.
    virtual bool isWide() const { return false; }

signals:
    /// Why what was entered is not allowed, or nothing once it is.
    void refusalChanged(const QString& reason);

protected:
    const Parameter& parameter() const { return m_parameter; }
    Refusal offer(const Value& value);
    /// Names a widget, and makes the first one take the focus for the field.
    void adopt(QWidget* widget, const QString& suffix = {});
    /// A field whose typed number goes through `toValue` and is then offered.
    NumberField* makeNumber(const QString& suffix, const std::function<Value(double)>& toValue);

private:
    const Parameter& m_parameter;
    QString m_name;
    Commit m_commit;
};

/// `kind` is the parameter's own, or Number for one part of a vector.
ValueField* makeValueField(const Parameter& parameter, Kind kind, const QString& name, ValueField::Commit commit);
ValueField* makeNumericField(const Parameter& parameter, Kind kind, const QString& name, ValueField::Commit commit);

/// Whether the text is taken as it is typed. Names and paths wait for Enter, since half of one means nothing.
bool isFreeText(const Parameter& parameter);

/// A combo box for a form that scrolls: it leaves the wheel to the form, and long entries do not widen it.
class FormCombo : public QComboBox {
public:
    FormCombo();
    /// Replaces the entries, unless they are the same.
    void setEntries(const QStringList& entries);

protected:
    void wheelEvent(QWheelEvent* event) override;

private:
    QStringList m_entries;
};

} // namespace impetus
