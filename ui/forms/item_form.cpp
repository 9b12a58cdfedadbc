#include "ui/forms/item_form.h"

#include "core/edit/polar.h"
#include "core/scene/schema/paths.h"
#include "core/scene/schema/variants.h"
#include "core/scene/schema/wording.h"
#include "ui/forms/form.h"
#include "ui/forms/formula_edit.h"
#include "ui/forms/value_field.h"

#include <QApplication>
#include <QVBoxLayout>

namespace impetus::ui {

ItemForm::ItemForm(Document& document, QWidget* parent) : QWidget(parent), m_document(document) {
    (new QVBoxLayout(this))->setContentsMargins({});
}

ItemForm::~ItemForm() {
    if (m_form != nullptr) {
        m_form->retire();
    }
}

void ItemForm::showItems(const std::vector<Item>& items) {
    const Plan before = std::exchange(m_plan, planFor(items));
    if (m_form != nullptr && before == m_plan) {
        m_form->refresh();
        return;
    }
    const bool gainedSetting =
        m_form != nullptr && before.items == items && m_plan.settings.size() > before.settings.size();
    rebuild();
    if (gainedSetting) {
        m_form->findChildren<ValueField*>().back()->setFocus(Qt::TabFocusReason);
    }
}

void ItemForm::clear() {
    if (Form* form = std::exchange(m_form, nullptr)) {
        form->retire();
        layout()->removeWidget(form);
        form->hide();
        // One of its fields may be the caller.
        form->deleteLater();
    }
}

QString ItemForm::refusedEntry() const {
    for (const FormulaEdit* edit : m_form != nullptr ? m_form->findChildren<FormulaEdit*>() : QList<FormulaEdit*>()) {
        if (!edit->refusal().isEmpty()) {
            return qSay("{label} was not set to “{text}”. {reason}", edit->accessibleName(), edit->text(),
                        edit->refusal());
        }
    }
    return {};
}

void ItemForm::focusFirstField() {
    m_form->findChild<ValueField*>()->setFocus();
}

void ItemForm::focusField(const QString& key) {
    if (m_form != nullptr && m_form->findChild<ValueField*>(key) != nullptr) {
        m_form->findChildren<ValueField*>(key).back()->setFocus();
    }
}

ItemForm::Plan ItemForm::planFor(const std::vector<Item>& items) const {
    const Scene& scene = m_document.scene();
    Plan plan{items, sharedKeys(scene, items)};
    if (items.front().part == Part::Lane) {
        for (const Setting& setting : scene.lanes[items.front().index].settings) {
            plan.settings.emplace_back(setting.path, resolvePath(scene, setting.path).parameter);
        }
        plan.hasCoefficients = showsCoefficients(scene, items.front().index);
    }
    plan.isPolar = items.size() == 1 && hasPolarForm(scene, items.front());
    plan.curves = items.front().part == Part::Chart ? scene.view.charts[items.front().index].y.size() : 0;
    if (const Joint* rope = ropeOf(scene, items.front())) {
        std::ranges::transform(rope->over, std::back_inserter(plan.namedRows), &Guide::disc);
    }
    if (items.front().part == Part::Body) {
        for (const auto& constant : scene.bodies[items.front().index].shape.track.constants) {
            plan.namedRows.push_back(constant.first.front());
        }
    }
    if (const std::optional<Item> drawn = drawnItemAmong(scene, items)) {
        const Target from{*drawn, findParameter(scene, *drawn, "from")};
        plan.namedRows = {locationOf(*drawn), drawOf(scene, *drawn) ? "drawn" : "", unitOf(scene, from)};
    }
    plan.units = scene.view.figure.units;
    for (const Parameter* key : plan.keys) {
        plan.units += ',' + unitOf(scene, {items.front(), key});
    }
    return plan;
}

void ItemForm::rebuild() {
    const QWidget* focused = QApplication::focusWidget();
    const bool hadFocus = m_form != nullptr && m_form->isAncestorOf(focused);
    const QString focusedName = hadFocus ? focused->accessibleName() : QString();
    clear();

    m_form = new Form(m_document);
    const Item first = m_plan.items.front();
    if (first.part == Part::Chart) {
        addChartRows(*m_form, first.index);
    }
    addKeyRows(*m_form, m_plan.items);
    if (first.part == Part::Lane) {
        addLaneRows(*m_form, first.index);
    }
    connect(m_form, &Form::ownMethodRequested, this, &ItemForm::ownMethodRequested);
    layout()->addWidget(m_form);
    m_form->show();

    // Choosing a type rebuilds the form, and must not throw the keyboard out of it.
    if (hadFocus) {
        const QList<QWidget*> widgets = m_form->findChildren<QWidget*>();
        const auto same = std::ranges::find(widgets, focusedName, &QWidget::accessibleName);
        same == widgets.end() ? focusFirstField() : (*same)->setFocus();
    }
}

} // namespace impetus::ui
