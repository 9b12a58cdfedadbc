#include "ui/forms/value_field.h"

#include "core/scene/methods/catalogue.h"
#include "core/scene/schema/paths.h"
#include "core/scene/schema/phrases.h"
#include "core/scene/schema/revisions.h"
#include "ui/forms/buttons.h"
#include "ui/forms/formula_line.h"
#include "ui/forms/number_field.h"

#include <QCheckBox>
#include <QListView>
#include <QPlainTextEdit>
#include <QVBoxLayout>
#include <QWheelEvent>

namespace impetus::ui {
namespace {

QString textOf(const Value& value) {
    const auto* text = std::get_if<std::string>(&value);
    return text != nullptr ? fromUtf8(*text) : QString();
}

class FlagField : public ValueField {
public:
    explicit FlagField(Setup setup) : ValueField(std::move(setup)) {
        adopt(m_box);
        connect(m_box, &QCheckBox::clicked, this, [this](bool checked) {
            if (offer(checked)) {
                m_box->setChecked(!checked);
            }
        });
    }

    void display(const Scene& /*scene*/, const Value& value, const Value& /*implied*/) override {
        m_box->setChecked(value == Value(true));
    }

private:
    QCheckBox* m_box = new QCheckBox;
};

class TextField : public ValueField {
public:
    explicit TextField(Setup setup) : ValueField(std::move(setup)) {
        adopt(m_line);
        if (isFreeText(parameter())) {
            connect(m_line, &QLineEdit::textEdited, this, [this](const QString& text) { offer(text.toStdString()); });
            return;
        }
        connect(m_line, &QLineEdit::editingFinished, this, [this] {
            if (m_line->isModified() && !offer(m_line->text().trimmed().toStdString())) {
                m_line->setText(m_shown);
            }
        });
    }

    void display(const Scene& /*scene*/, const Value& value, const Value& /*implied*/) override {
        const bool changed = std::exchange(m_shown, textOf(value)) != textOf(value);
        if (m_line->text() != m_shown && (changed || !m_line->hasFocus())) {
            m_line->setText(m_shown);
            m_line->setCursorPosition(0);
        }
    }

    bool isWide() const override { return parameter().key == "question" || parameter().key == "title"; }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        const bool takesBack = event->key() == Qt::Key_Escape && m_line->text() != m_shown;
        if (takesBack) {
            m_line->setText(m_shown);
            emit refusalChanged({});
        }
        event->setAccepted(takesBack);
    }

private:
    QLineEdit* m_line = new QLineEdit;
    QString m_shown;
};

class LongTextField : public ValueField {
public:
    explicit LongTextField(Setup setup) : ValueField(std::move(setup)) {
        adopt(m_text);
        m_text->setTabChangesFocus(true);
        m_text->setFixedHeight(8 * fontMetrics().lineSpacing());
        connect(m_text, &QPlainTextEdit::textChanged, this, [this] { offer(m_text->toPlainText().toStdString()); });
    }

    void display(const Scene& /*scene*/, const Value& value, const Value& /*implied*/) override {
        if (m_text->toPlainText() != textOf(value)) {
            const QSignalBlocker quiet(m_text);
            m_text->setPlainText(textOf(value));
        }
    }

    bool isWide() const override { return true; }

private:
    QPlainTextEdit* m_text = new QPlainTextEdit;
};

class FormulaField : public ValueField {
public:
    explicit FormulaField(Setup setup) : ValueField(std::move(setup)) {
        layout()->addWidget(m_edit);
        adoptFormula(m_edit, name(), {});
        m_edit->setFormulaCommit(home().place, [this](const std::string& text) { return offer(text); });
    }

    void display(const Scene& /*scene*/, const Value& value, const Value& /*implied*/) override {
        m_edit->setFormula(textOf(value).toStdString());
    }

    bool isWide() const override {
        return home().place.item.part == Part::Force || home().place.item.part == Part::Unknown;
    }

private:
    FormulaEdit* m_edit = new FormulaEdit;
};

/// One of the parameter's choices, the name of a body, force or joint, or the path of a number.
class ChoiceField : public ValueField {
public:
    explicit ChoiceField(Setup setup) : ValueField(std::move(setup)) {
        adopt(m_combo);
        connect(m_combo, &QComboBox::activated, this, [this](int row) {
            if (row != m_row && offer(m_values[row].toStdString())) {
                m_combo->setCurrentIndex(m_row);
            }
        });
    }

    void display(const Scene& scene, const Value& value, const Value& /*implied*/) override {
        m_values = isOptional() ? QStringList(QString()) : QStringList();
        QStringList entries(m_values.size(), parameter().key == "b"               ? qSay("(the world)")
                                             : parameter().key == "frame"         ? qSay("(not set)")
                                             : parameter().kind != Kind::BodyName ? qSay("(nothing)")
                                                                                  : qSay("(automatic)"));
        std::vector<std::string> paths;
        if (parameter().kind == Kind::Path) {
            paths = parameter().key == "vary" ? numericPaths(scene) : changeablePaths(scene);
        }
        for (const std::string_view entry :
             paths.empty() ? entriesIn(scene) : std::vector<std::string_view>(paths.begin(), paths.end())) {
            if (parameter().key == "integrator" && textOf(value) != fromUtf8(entry) &&
                !canChoose(scene, *findMethod(entry))) {
                continue;
            }
            m_values << QString::fromUtf8(entry);
            entries << (parameter().kind == Kind::Choice ? fromUtf8(choiceText(entry)) : m_values.back());
        }
        if (parameter().key == "frame") {
            m_values << fromUtf8(centreOfMassFrame);
            entries << qSay("(the centre of mass)");
        }
        // A file may give a path that is not among those offered.
        if (parameter().kind == Kind::Path && !m_values.contains(textOf(value))) {
            m_values << textOf(value);
            entries << textOf(value);
        }
        m_row = int(m_values.indexOf(textOf(value)));
        m_combo->setEntries(entries);
        m_combo->setCurrentIndex(m_row);
    }

private:
    bool isOptional() const { return parameter().presence == Presence::Optional; }

    std::vector<std::string_view> entriesIn(const Scene& scene) const {
        switch (parameter().kind) {
        case Kind::BodyName:
            return namesOf(scene, Part::Body);
        case Kind::ForceName:
            return namesOf(scene, Part::Force);
        case Kind::JointName:
            return namesOf(scene, Part::Joint);
        default:
            return parameter().choices;
        }
    }

    FormCombo* m_combo = new FormCombo;
    QStringList m_values;
    int m_row = -1;
};

} // namespace

ValueField::ValueField(Setup setup) : m_setup(std::move(setup)), m_below(new QVBoxLayout) {
    setObjectName(fromUtf8(parameter().key));
    rowIn(this, 3);
}

Refusal ValueField::offer(const Value& value) {
    Refusal refusal = m_setup.commit(value);
    emit refusalChanged(refusal.value_or(QString()));
    return refusal;
}

void ValueField::adopt(QWidget* widget) {
    layout()->addWidget(widget);
    widget->setAccessibleName(name());
    setFocusProxy(widget);
}

void ValueField::adoptFormula(FormulaEdit* edit, const QString& name, const QString& caption) {
    edit->setAccessibleName(name);
    if (focusProxy() == nullptr) {
        setFocusProxy(edit);
    }
    edit->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    addFormulaLine(*m_below, *edit, caption);
    connect(edit, &FormulaEdit::refusalChanged, this, &ValueField::refusalChanged);
}

NumberField* ValueField::makeNumber(const QString& name, const QString& part, int component,
                                    const std::function<Value(double)>& toValue) {
    auto* number = new NumberField(this);
    adoptFormula(number, part.isEmpty() ? name : name + u' ' + part, part);
    number->setDigits(5);
    number->setCommit([this, toValue](double typed) { return offer(toValue(typed)); });
    if (home().write) {
        number->setFormulaCommit(home().place, std::bind_front(home().write, component));
    }
    return number;
}

void ValueField::showNumber(NumberField& field, int component, std::optional<double> number) const {
    field.setValue(number);
    field.setFormula(home().read ? home().read(component) : "");
}

ValueField* makeValueField(Kind kind, ValueField::Setup setup) {
    switch (kind) {
    case Kind::Number:
    case Kind::Vector:
    case Kind::Points:
        return makeNumericField(kind, std::move(setup));
    case Kind::Formula:
        return new FormulaField(std::move(setup));
    case Kind::Flag:
        return new FlagField(std::move(setup));
    case Kind::Text:
        return new TextField(std::move(setup));
    case Kind::LongText:
        return new LongTextField(std::move(setup));
    default:
        return new ChoiceField(std::move(setup));
    }
}

bool isFreeText(const Parameter& parameter) {
    return parameter.kind == Kind::LongText ||
           (parameter.kind == Kind::Text && parameter.key != "name" && parameter.key != "path" &&
            parameter.key != "units" && parameter.key != "size" && parameter.key != "typeface");
}

FormCombo::FormCombo() {
    setFocusPolicy(Qt::StrongFocus);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setMaxVisibleItems(20);
    static_cast<QListView*>(view())->setUniformItemSizes(true);
}

void FormCombo::setEntries(const QStringList& entries) {
    if (entries != m_entries) {
        m_entries = entries;
        clear();
        addItems(entries);
    }
}

void FormCombo::wheelEvent(QWheelEvent* event) {
    event->ignore();
}

} // namespace impetus::ui
