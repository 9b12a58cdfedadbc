#include "core/edit/items.h"
#include "core/schema/paths.h"
#include "core/schema/phrases.h"
#include "ui/forms/captions.h"
#include "ui/forms/form.h"
#include "ui/forms/value_field.h"
#include "ui/panels/buttons.h"

#include <QMenu>
#include <QPushButton>
#include <QToolButton>

#include <span>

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
    QToolButton* remove = glyphButton(Glyph::Cross, Form::tr("Use the scene's %1").arg(label));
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

using ChooseTarget = std::function<void(const Target&)>;

void fillWithKeys(QMenu& menu, const Scene& scene, Item item, const ChooseTarget& choose) {
    for (const Parameter* parameter : parametersOf(scene, item)) {
        if (parameter->key != "name" && parameter->key != "type") {
            const Target target{item, parameter};
            const QString text =
                parameter->kind == Kind::Flag ? fromUtf8(labelOf(scene, target)) : translated(parameter->label);
            menu.addAction(buttonText(text), &menu, [choose, target] { choose(target); });
        }
    }
}

/// A submenu for each item, or for each run of them if they would not fit the screen. Each is filled when it opens.
void fillWithItems(QMenu& menu, const Form& form, std::span<const Item> items, const ChooseTarget& choose) {
    constexpr std::size_t mostEntries = 12;
    std::size_t run = 1;
    while (items.size() > run * mostEntries) {
        run *= 10;
    }
    for (std::size_t i = 0; i < items.size(); i += run) {
        const auto part = items.subspan(i, std::min(run, items.size() - i));
        const auto name = [&](Item item) { return buttonText(itemCaption(form.scene(), item), 30); };
        QMenu* inner =
            menu.addMenu(part.size() == 1 ? name(part.front()) : name(part.front()) + " – " + name(part.back()));
        const auto fill = [inner, &form, choose, own = std::vector(part.begin(), part.end())] {
            own.size() == 1 ? fillWithKeys(*inner, form.scene(), own.front(), choose)
                            : fillWithItems(*inner, form, own, choose);
        };
        QObject::connect(inner, &QMenu::aboutToShow, &form, fill, Qt::SingleShotConnection);
    }
}

/// What the sliders change comes first, as that is what the lesson is about.
void offerSettings(const Form& form, QToolButton* button, const ChooseTarget& choose) {
    const Scene& scene = form.scene();
    auto* menu = new QMenu(button);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const Slider& slider : scene.sliders) {
        if (const Target target = resolvePath(scene, slider.path);
            std::ranges::count(namedParts, target.item.part) > 0) {
            menu->addAction(buttonText(fromUtf8(labelOf(scene, target))), menu, [choose, target] { choose(target); });
        }
    }
    menu->addSeparator();
    fillWithItems(*menu, form, namedItems(scene), choose);
    menu->popup(popupPosition(*button, menu->sizeHint()));
}

void addNewSettingRow(Form& form, std::size_t lane) {
    QToolButton* button = dropButton(Form::tr("Change a parameter in this lane"));
    QLabel* reason =
        form.addRow({.help = Form::tr("Gives this lane its own value of any key"), .field = button, .wide = true});
    form.onRefresh([&form, button] { button->setEnabled(!namedItems(form.scene()).empty()); });
    const auto choose = [&form, lane, reason](const Target& target) {
        const auto add = [&](Scene& edited) { addSetting(edited, lane, target); };
        Form::showRefusal(reason, form.edit(add, Form::tr("Add a lane's own value")));
    };
    QObject::connect(button, &QToolButton::clicked, &form,
                     [&form, button, choose] { offerSettings(form, button, choose); });
}

void addTableauRow(Form& form, std::size_t lane) {
    auto* tableau = new QPushButton(Form::tr("Edit…"));
    tableau->setAccessibleName(Form::tr("Edit the tableau"));
    QObject::connect(tableau, &QPushButton::clicked, &form, [&form, lane] { emit form.tableauRequested(lane); });
    form.addRow({.label = Form::tr("Tableau"),
                 .help = Form::tr("The Butcher tableau of a method of your own"),
                 .field = tableau});
}

} // namespace

void addLaneRows(Form& form, std::size_t lane) {
    if (showsTableau(form.scene(), lane)) {
        addTableauRow(form, lane);
    }
    for (std::size_t i = 0; i < form.scene().lanes[lane].settings.size(); ++i) {
        addSettingRow(form, lane, i);
    }
    addNewSettingRow(form, lane);
}

bool showsTableau(const Scene& scene, std::size_t lane) {
    return scene.lanes[lane].tableau && !scene.view.physics;
}

} // namespace impetus
