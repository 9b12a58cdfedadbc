#include "ui/panels/lane_editor.h"

#include "core/edit/items.h"
#include "core/integrators/catalogue.h"
#include "ui/panels/buttons.h"
#include "ui/panels/number_field.h"
#include "ui/theme/plain_text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QKeyEvent>
#include <QScopedValueRollback>

namespace impetus {
namespace {

constexpr std::string_view tableauRow = "tableau";
/// The rest are in the scene's file.
constexpr std::size_t mostSettingsShown = 8;
constexpr std::size_t mostPathsOffered = 400;

/// Whether a key changes anything for this lane's method.
bool matters(std::string_view key, const Lane& lane) {
    const Method method = methodOf(lane);
    if (key == "tolerance") {
        return method.isAdaptive() && !method.isAutomatic();
    }
    if (key == "jacobian_scale") {
        return method.isImplicit();
    }
    return key != tableauRow || lane.integrator == "custom";
}

QString withUnit(const QString& label, std::string_view unit) {
    return unit.empty() ? label : QStringLiteral("%1 (%2)").arg(label, fromUtf8(unit));
}

Value& settingAt(Lane& lane, const std::string& path) {
    const auto found = std::ranges::find(lane.settings, path, &Setting::path);
    return found != lane.settings.end() ? found->value : lane.settings.emplace_back(Setting{path, {}}).value;
}

} // namespace

LaneEditor::LaneEditor(Document& document, std::size_t lane, QWidget* parent)
    : QFrame(parent, Qt::Popup), m_document(document), m_lane(lane), m_keys(new QFormLayout),
      m_settings(new QFormLayout), m_refusal(plainLabel({}, "warning")) {
    setAttribute(Qt::WA_DeleteOnClose);
    setProperty("role", "popup");
    setAccessibleName(tr("Lane %1").arg(lane + 1));
    auto* column = new QVBoxLayout(this);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addLayout(m_keys);
    addKeys();
    column->addLayout(m_settings);
    addSettingRows();
    column->addWidget(settingPicker());
    m_refusal->setWordWrap(true);
    m_refusal->hide();
    column->addWidget(m_refusal);
    showWhatApplies();
    m_fields.front().second->setFocus();

    connect(&document, &Document::sceneChanged, this, [this] {
        if (!m_changing) {
            m_changing = true; // A half-typed value must not land in what may now be another lane.
            close();
        }
    });
}

void LaneEditor::resizeEvent(QResizeEvent* /*event*/) {
    emit resized();
}

void LaneEditor::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        close();
    } else {
        QFrame::keyPressEvent(event);
    }
}

Refusal LaneEditor::change(const std::function<void(Scene&)>& edit) {
    if (m_changing) {
        return {};
    }
    const QScopedValueRollback changing(m_changing, true);
    Scene scene = m_document.scene();
    edit(scene);
    Refusal refusal = m_document.apply(std::move(scene), tr("Change lane %1").arg(m_lane + 1));
    showWhatApplies();
    return refusal;
}

void LaneEditor::changeOrSay(const std::function<void(Scene&)>& edit) {
    const Refusal refusal = change(edit);
    m_refusal->setText(refusal.value_or(QString()));
    m_refusal->setVisible(refusal.has_value());
}

void LaneEditor::addKeys() {
    for (const Parameter& parameter : allParameters(Part::Lane)) {
        const QString label = withUnit(fromUtf8(parameter.label), parameter.unit);
        QWidget* editor = editorFor(parameter);
        editor->setAccessibleName(label);
        editor->setToolTip(tipText(fromUtf8(parameter.help)));
        editor->setMinimumWidth(210);
        m_keys->addRow(plainLabel(label), editor);
        m_fields.emplace_back(parameter.key, editor);
    }
    auto* tableau = new QToolButton;
    tableau->setText(tr("Edit the tableau…"));
    m_keys->addRow(plainLabel(), tableau);
    m_fields.emplace_back(tableauRow, tableau);
    connect(tableau, &QToolButton::clicked, this, [this] {
        close();
        emit tableauRequested(m_lane);
    });
}

QWidget* LaneEditor::editorFor(const Parameter& parameter) {
    const Value value = parameter.get(m_document.scene(), m_lane);
    if (parameter.kind == Kind::Choice) {
        return choiceFor(parameter);
    }
    if (parameter.kind == Kind::Number) {
        auto* field = new NumberField;
        field->setValue(std::get<double>(value));
        field->setCommit([this, &parameter](double number) {
            return change([&](Scene& scene) { parameter.set(scene, m_lane, number); });
        });
        return field;
    }
    auto* field = new QLineEdit(fromUtf8(std::get<std::string>(value)));
    field->setPlaceholderText(tr("automatic"));
    connect(field, &QLineEdit::editingFinished, this, [this, field, &parameter] {
        changeOrSay([&](Scene& scene) { parameter.set(scene, m_lane, field->text().toStdString()); });
    });
    return field;
}

QWidget* LaneEditor::choiceFor(const Parameter& parameter) {
    auto* box = new QComboBox;
    box->setMaxVisibleItems(20);
    for (const std::string_view choice : parameter.choices) {
        const Method* method = findMethod(choice);
        box->addItem(fromUtf8(method != nullptr ? method->name : choice), fromUtf8(choice));
    }
    const auto showChoice = [this, box, &parameter] {
        box->setCurrentIndex(box->findData(fromUtf8(std::get<std::string>(parameter.get(m_document.scene(), m_lane)))));
    };
    showChoice();
    connect(box, &QComboBox::activated, this, [this, &parameter, showChoice](int index) {
        changeOrSay([&](Scene& scene) {
            setKey(scene, {Part::Lane, m_lane}, parameter, std::string(parameter.choices[index]));
        });
        showChoice();
    });
    return box;
}

void LaneEditor::addSettingRows() {
    while (const std::unique_ptr<QLayoutItem> item{m_settings->count() > 0 ? m_settings->takeAt(0) : nullptr}) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }
    const std::vector<Setting>& settings = lane().settings;
    for (const Setting& setting : std::span(settings).last(std::min(settings.size(), mostSettingsShown))) {
        const auto target = findPath(m_document.scene(), setting.path);
        const QString name =
            target ? withUnit(fromUtf8(labelOf(m_document.scene(), *target)).left(50), target->parameter->unit)
                   : fromUtf8(setting.path).left(50);
        auto* row = new QWidget;
        auto* line = new QHBoxLayout(row);
        auto* remove = glyphButton(Glyph::Cross, tr("Use the scene's %1").arg(name));
        line->setContentsMargins({});
        line->addWidget(plainLabel(name), 1);
        line->addWidget(editorFor(setting, name));
        line->addWidget(remove);
        m_settings->addRow(row);
        connect(remove, &QToolButton::clicked, this, [this, setting] {
            changeOrSay([&](Scene& scene) {
                std::erase_if(scene.lanes[m_lane].settings,
                              [&](const Setting& own) { return own.path == setting.path; });
            });
            addSettingRows();
        });
    }
}

QWidget* LaneEditor::editorFor(const Setting& setting, const QString& name) {
    const auto setTo = [this, path = setting.path](const Value& value) {
        return [this, path, value](Scene& scene) { settingAt(scene.lanes[m_lane], path) = value; };
    };
    QWidget* editor = nullptr;
    if (const auto* number = std::get_if<double>(&setting.value)) {
        auto* field = new NumberField;
        field->setValue(*number);
        field->setCommit([this, setTo](double typed) { return change(setTo(typed)); });
        editor = field;
    } else if (const auto* flag = std::get_if<bool>(&setting.value)) {
        auto* box = new QCheckBox;
        box->setChecked(*flag);
        connect(box, &QCheckBox::clicked, this, [this, setTo](bool checked) { changeOrSay(setTo(checked)); });
        editor = box;
    } else if (const auto* vector = std::get_if<Vec2>(&setting.value)) {
        editor = plainLabel(QStringLiteral("(%1, %2)").arg(shortNumber(vector->x, 6), shortNumber(vector->y, 6)));
    } else {
        const auto* text = std::get_if<std::string>(&setting.value);
        editor = plainLabel(text != nullptr ? fromUtf8(*text).left(30) : tr("its own"));
    }
    editor->setAccessibleName(name);
    return editor;
}

QWidget* LaneEditor::settingPicker() {
    const Scene& scene = m_document.scene();
    auto* box = new QComboBox;
    box->setPlaceholderText(tr("Change a parameter in this lane only…"));
    box->setAccessibleName(box->placeholderText());
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(32);
    std::vector<std::string> paths;
    paths.reserve(scene.sliders.size());
    for (const Slider& slider : scene.sliders) {
        paths.push_back(slider.path);
    }
    for (const SceneForce& force : std::span(scene.forces).first(std::min<std::size_t>(scene.forces.size(), 20))) {
        paths.push_back(force.name + ".enabled");
    }
    std::ranges::copy(numericPaths(scene), std::back_inserter(paths));
    paths.resize(std::min(paths.size(), mostPathsOffered));
    for (const std::string& path : paths) {
        const auto target = findPath(scene, path);
        if (target && !nameOf(scene, target->item).empty() && box->findData(fromUtf8(path)) < 0) {
            box->addItem(fromUtf8(labelOf(scene, *target)).simplified().left(60), fromUtf8(path));
        }
    }
    box->setEnabled(box->count() > 0);
    connect(box, &QComboBox::activated, this, [this, box](int index) {
        const std::string path = box->itemData(index).toString().toStdString();
        changeOrSay([&](Scene& edited) {
            const Scene own = applyLaneSettings(edited, m_lane);
            const std::optional<double> number = numberAt(own, path);
            const Target target = resolvePath(own, path);
            const Value value = number ? Value(*number) : target.parameter->get(own, target.item.index);
            // Last in the list, where the typing goes.
            std::erase_if(edited.lanes[m_lane].settings, [&](const Setting& setting) { return setting.path == path; });
            edited.lanes[m_lane].settings.push_back({path, value});
        });
        box->setCurrentIndex(-1);
        addSettingRows();
        const QLayoutItem* last = m_settings->itemAt(m_settings->count() - 1);
        if (auto* field = last != nullptr ? last->widget()->findChild<NumberField*>() : nullptr) {
            last->widget()->show();
            field->setFocus(Qt::TabFocusReason);
        }
    });
    return box;
}

void LaneEditor::showWhatApplies() {
    for (const auto& [key, field] : m_fields) {
        field->setVisible(matters(key, lane()));
        m_keys->labelForField(field)->setVisible(matters(key, lane()));
    }
}

} // namespace impetus
