#include "core/edit/items.h"
#include "core/schema/paths.h"
#include "ui/editor/captions.h"
#include "ui/editor/inspector/form.h"
#include "ui/editor/inspector/value_field.h"
#include "ui/panels/buttons.h"

#include <QPushButton>
#include <QToolButton>

namespace impetus {
namespace {

void addSettingRow(Form& form, std::size_t lane, std::size_t index) {
    const Scene& scene = form.scene();
    const Target target = resolvePath(scene, scene.lanes[lane].settings[index].path);
    const QString label = QString::fromStdString(labelOf(scene, target));
    ValueField* field = makeValueField(*target.parameter, target.kind(), label, [=, &form](const Value& value) {
        return form.edit([&](Scene& edited) { edited.lanes[lane].settings[index].value = value; },
                         Form::tr("Set a lane's own value"));
    });
    QToolButton* remove = glyphButton(Glyph::Cross, Form::tr("Remove %1").arg(label));
    remove->setToolTip(Form::tr("Use the scene's value again"));
    QLabel* reason = form.addField(
        {label, translated(target.parameter->unit), Form::tr("For this lane alone"), nullptr, remove, true}, field);
    QObject::connect(remove, &QToolButton::clicked, &form, [=, &form] {
        const auto erase = [&](Scene& edited) {
            std::vector<Setting>& settings = edited.lanes[lane].settings;
            settings.erase(settings.begin() + std::ptrdiff_t(index));
        };
        Form::showRefusal(reason, form.edit(erase, Form::tr("Remove a lane's own value")));
    });
    form.onRefresh([=, &form] { field->display(form.scene(), form.scene().lanes[lane].settings[index].value, {}); });
}

std::vector<Item> namedItems(const Scene& scene) {
    std::vector<Item> items;
    for (const Part part : namedParts) {
        for (std::size_t i = 0; i < countOf(scene, part); ++i) {
            items.push_back({part, i});
        }
    }
    return items;
}

std::vector<const Parameter*> settableKeys(const Scene& scene, Item item) {
    std::vector<const Parameter*> keys = parametersOf(scene, item);
    std::erase_if(keys,
                  [](const Parameter* parameter) { return parameter->key == "name" || parameter->key == "type"; });
    return keys;
}

/// Two lists, of items and of the chosen item's keys, and a button that adds that setting.
void addNewSettingRows(Form& form, std::size_t lane) {
    auto* owners = new FormCombo;
    auto* keys = new FormCombo;
    owners->setAccessibleName(Form::tr("Owner of a new value for this lane"));
    keys->setAccessibleName(Form::tr("New value for this lane"));
    const QString help = Form::tr("Gives this lane its own value of any key");
    form.addRow({.label = Form::tr("Differs in"), .help = help, .field = owners});
    QToolButton* add = glyphButton(Glyph::Plus, Form::tr("Add the value for this lane"));
    QLabel* reason = form.addRow({.help = help, .field = keys, .button = add});

    const auto owner = [&form, owners]() -> std::optional<Item> {
        const std::vector<Item> items = namedItems(form.scene());
        return items.empty() ? std::nullopt : std::optional(items[std::max(owners->currentIndex(), 0)]);
    };
    const auto showKeys = [=, &form] {
        QStringList labels;
        if (const std::optional<Item> item = owner()) {
            for (const Parameter* parameter : settableKeys(form.scene(), *item)) {
                labels.push_back(translated(parameter->label));
            }
        }
        keys->setEntries(labels);
        add->setEnabled(!labels.isEmpty());
    };
    form.onRefresh([=, &form] {
        QStringList captions;
        for (const Item item : namedItems(form.scene())) {
            captions.push_back(itemCaption(form.scene(), item));
        }
        owners->setEntries(captions);
        showKeys();
    });
    QObject::connect(owners, &QComboBox::activated, &form, showKeys);
    QObject::connect(add, &QToolButton::clicked, &form, [=, &form] {
        const Target target{*owner(), settableKeys(form.scene(), *owner())[keys->currentIndex()]};
        Form::showRefusal(reason, form.edit([&](Scene& edited) { addSetting(edited, lane, target); },
                                            Form::tr("Add a lane's own value")));
    });
}

} // namespace

void addLaneRows(Form& form, std::size_t lane) {
    auto* tableau = new QPushButton(Form::tr("Edit…"));
    tableau->setAccessibleName(Form::tr("Edit the tableau"));
    QObject::connect(tableau, &QPushButton::clicked, &form, [&form, lane] { emit form.tableauRequested(lane); });
    form.addRow({.label = Form::tr("Tableau"),
                 .help = Form::tr("The Butcher tableau of a method of your own"),
                 .field = tableau});
    for (std::size_t i = 0; i < form.scene().lanes[lane].settings.size(); ++i) {
        addSettingRow(form, lane, i);
    }
    addNewSettingRows(form, lane);
}

} // namespace impetus
