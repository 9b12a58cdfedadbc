#include "ui/panels/force_switches.h"

#include "core/edit/inputs.h"
#include "core/view/controls/control_words.h"
#include "ui/document/document.h"
#include "ui/forms/buttons.h"

#include <QCheckBox>
#include <QHBoxLayout>

namespace impetus::ui {
namespace {

constexpr std::size_t mostBoxes = 4;

} // namespace

ForceSwitches::ForceSwitches(Document& document, QWidget* parent)
    : QWidget(parent), m_document(document), m_more(dropButton(qSay("Forces"))), m_menu(new QMenu(this)) {
    QHBoxLayout* row = rowIn(this, 10, {plainLabel(qSay("Forces"), "muted")});
    for (std::size_t force = 0; force < mostBoxes; ++force) {
        m_boxes.push_back(new QCheckBox);
        m_boxes.back()->setFocusPolicy(Qt::TabFocus);
        row->addWidget(m_boxes.back());
        connect(m_boxes.back(), &QCheckBox::clicked, this, [this, force](bool checked) {
            emit switched(force, checked);
            showStates();
        });
    }
    row->addWidget(m_more);
    attachMenu(m_more, m_menu);
    connect(m_menu, &QMenu::aboutToShow, this, &ForceSwitches::fillMenu);
    connect(&document, &Document::sceneChanged, this, &ForceSwitches::follow);
    follow();
}

void ForceSwitches::setTime(double time) {
    m_time = time;
    showStates();
}

void ForceSwitches::follow() {
    const Scene& scene = m_document.scene();
    const std::size_t count = scene.forces.size();
    const bool inMenu = count > mostBoxes || (count > 1 && count + scene.lanes.size() > 8);
    bool anyBox = false;
    for (std::size_t force = 0; force < mostBoxes; ++force) {
        const bool shown = !inMenu && force < count && !isSetByEveryLane(scene, force);
        if (shown) {
            m_boxes[force]->setText(buttonText(fromUtf8(forceName(scene, force)), 16));
            m_boxes[force]->setAccessibleName(qSay("Force: {name}", forceName(scene, force)));
        }
        m_boxes[force]->setVisible(shown);
        anyBox = anyBox || shown;
    }
    layout()->itemAt(0)->widget()->setVisible(anyBox);
    m_more->setVisible(inMenu);
    m_menu->hide();
    showStates();
}

void ForceSwitches::showStates() {
    const Scene& scene = m_document.scene();
    for (std::size_t force = 0; force < std::min(mostBoxes, scene.forces.size()); ++force) {
        m_boxes[force]->setChecked(isEnabledAt(scene, force, m_time));
    }
}

void ForceSwitches::fillMenu() {
    const Scene& scene = m_document.scene();
    m_menu->clear();
    for (const std::size_t force : forcesToList(scene)) {
        const auto tell = [this, force](bool checked) { emit switched(force, checked); };
        checkable(m_menu->addAction(buttonText(fromUtf8(forceName(scene, force))), this, tell),
                  isEnabledAt(scene, force, m_time));
    }
}

} // namespace impetus::ui
