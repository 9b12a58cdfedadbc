#include "ui/panels/lane_bar.h"

#include "core/analysis/runs/caveats.h"
#include "core/analysis/runs/lane_labels.h"
#include "core/analysis/runs/physics_view.h"
#include "core/base/limits.h"
#include "core/edit/items.h"
#include "core/scene/methods/catalogue.h"
#include "core/view/drawing/typeset.h"
#include "core/view/figures/palette.h"
#include "ui/document/document.h"
#include "ui/forms/buttons.h"
#include "ui/panels/item_popup.h"
#include "ui/player/player.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QWidgetAction>

namespace impetus::ui {

namespace {

/// Not every style draws the text of a menu's sections.
QAction* headingAction(const QString& text, QMenu* menu) {
    QLabel* label = plainLabel(text, "muted");
    label->setContentsMargins(8, 3, 8, 0);
    auto* action = new QWidgetAction(menu);
    action->setDefaultWidget(label);
    action->setEnabled(false);
    return action;
}

} // namespace

/// A lane's marker and label, which shortens when there is little room, with a cross at its end.
class LaneBar::Chip : public QAbstractButton {
public:
    explicit Chip(std::size_t lane) : cross(glyphButton(Glyph::Cross, {})), m_lane(lane) {
        setFocusPolicy(Qt::TabFocus);
        setAttribute(Qt::WA_Hover);
        setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
        cross->setFixedSize(22, 22);
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins(0, 0, 4, 0);
        row->addWidget(cross, 0, Qt::AlignRight);
    }

    void setLabel(const std::string& label, const std::string& detail, const std::string& caveats) {
        m_label = label.empty() ? qSay("Lane {lane}", m_lane + 1) : fromUtf8(onOneLine(spelledOut(label), 80));
        setAccessibleName(qSay("Lane {lane}: {label}", m_lane + 1, m_label));
        setToolTip(tipText(m_label + "  " +
                           fromUtf8(detail + '\n' + joined({caveats, say("Click to change this lane.")}, "\n"))));
        cross->setAccessibleName(qSay("Remove lane {lane}", m_lane + 1));
        cross->setToolTip(cross->accessibleName());
        updateGeometry();
        update();
    }

    QSize sizeHint() const override {
        return {std::min(fontMetrics().horizontalAdvance(m_label), 240) + textStart + textEnd() + 2, 28};
    }
    QSize minimumSizeHint() const override { return {std::min(70, sizeHint().width()), 28}; }

    QToolButton* cross;
    Theme theme;
    /// Not where colour stands for bodies.
    bool hasHue = true;

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        const Colour colour = hasHue ? theme.lane(m_lane) : theme.mutedText;
        const Pen pen = hasFocus() ? Pen{theme.accent, 2} : Pen{blend(theme.surface, colour, 0.55)};
        const Rect chip = fromQt(rect()).adjusted(pen.width / 2, pen.width / 2, -pen.width / 2, -pen.width / 2);
        play(painter,
             Drawing{{Drawing::Boxes{{chip}, blend(theme.surface, colour, underMouse() ? 0.16 : 0.06), pen, 13},
                      laneMarker(m_lane, {15, height() / 2.0}, 9, colour)}});
        const QRect room = rect().adjusted(textStart, 0, -textEnd(), 0);
        painter.setPen(toQt(theme.text));
        painter.drawText(room, Qt::AlignVCenter, fontMetrics().elidedText(m_label, Qt::ElideRight, room.width()));
    }

private:
    static constexpr int textStart = 26;
    int textEnd() const { return cross->isHidden() ? 12 : 26; }

    std::size_t m_lane;
    QString m_label;
};

LaneBar::LaneBar(Document& document, QWidget* parent)
    : QWidget(parent), m_document(document), m_add(glyphButton(Glyph::Plus, qSay("Add a lane"), "")),
      m_methods(new QMenu(qSay("Add a &lane"), this)) {
    QHBoxLayout* row = rowIn(this, 6, {plainLabel(qSay("Lanes"))});
    for (std::size_t lane = 0; lane < limits::lanes; ++lane) {
        m_chips.push_back(new Chip(lane));
        row->addWidget(m_chips.back());
        connect(m_chips.back(), &QAbstractButton::clicked, this, [this, lane] { editLane(lane); });
        connect(m_chips.back()->cross, &QAbstractButton::clicked, this, [this, lane] { removeLane(lane); });
    }
    m_add->setFixedSize(32, 28);
    row->addWidget(m_add);
    row->addStretch();
    buildMenu();
    connect(&document, &Document::sceneChanged, this, &LaneBar::follow);
    follow();
}

void LaneBar::setTheme(const Theme& theme) {
    for (Chip* chip : m_chips) {
        chip->theme = theme;
        chip->update();
    }
}

void LaneBar::buildMenu() {
    m_methods->setToolTipsVisible(true);
    // Headings and not submenus, so that any method is two clicks away.
    std::string_view group;
    for (const Method& method : methods()) {
        if (method.isOwn) {
            continue;
        }
        if (const Phrase own = groupOf(method); std::exchange(group, own.english()) != own.english()) {
            m_methods->addAction(headingAction(qSay(own), m_methods));
        }
        const QString name = qSay(method.name);
        // Translators: the order of accuracy of a method.
        const QString order = qSay("order {order}", method.order);
        m_methods
            ->addAction(method.isAutomatic() ? name : name + u'\t' + order, this,
                        [this, &method] { addLane(method.id); })
            ->setToolTip(tipText(qSay(method.description)));
    }
    m_ofBodies = {headingAction(qSay(groupOf(gameEngines().front())), m_methods)};
    m_methods->addActions(m_ofBodies);
    for (const Method& engine : gameEngines()) {
        m_ofBodies << m_methods->addAction(qSay(engine.name), this, [this, &engine] { addLane(engine.id); });
        m_ofBodies.back()->setToolTip(tipText(qSay(engine.description)));
    }
    m_methods->addSeparator();
    m_methods->addAction(qSay("Your own method…"), this, [this] { emit ownMethodRequested(std::nullopt); });
    m_methods->addAction(qSay("A copy of the last lane"), this, [this] { addLane({}); });
    attachMenu(m_add, m_methods);
}

void LaneBar::follow() {
    const Scene scene = shownScene(m_document.scene());
    const std::vector<std::string> labels = laneLabels(scene);
    const bool isByBody = Palette(scene).isByBody();
    for (std::size_t lane = 0; lane < m_chips.size(); ++lane) {
        m_chips[lane]->hasHue = !isByBody;
        m_chips[lane]->cross->setVisible(labels.size() > 1);
        if (lane < labels.size()) {
            m_chips[lane]->setLabel(labels[lane], laneDetail(scene, lane), joined(caveatsOf(scene, lane)));
        }
        m_chips[lane]->setVisible(lane < labels.size());
    }
    // A scene that was built with no method in mind is offered them all, and choosing one brings the numerics.
    const bool offersMethods = !scene.view.physics || m_document.scene().lanes.front().integrator == automaticId;
    for (QAction* action : m_methods->actions()) {
        action->setVisible((offersMethods && !(scene.isEquation() && m_ofBodies.contains(action))) ||
                           action == m_methods->actions().back());
    }
    const bool room = m_document.scene().lanes.size() < limits::lanes;
    m_add->setEnabled(room);
    m_add->setToolTip(room ? m_add->accessibleName() : qSay("A scene has at most {most} lanes", limits::lanes));
    m_methods->menuAction()->setEnabled(room);
}

void LaneBar::addLane(std::string_view method) {
    Scene scene = m_document.scene();
    const Lane& first = scene.lanes.front();
    Lane lane = method.empty() ? scene.lanes[shownLanes(scene).back().front()] : laneBeside(first, method);
    lane.label.clear();
    scene.view.physics = scene.view.physics && (method.empty() || method == automaticId);
    scene.lanes.push_back(std::move(lane));
    if (const Refusal refusal = m_document.apply(std::move(scene), qSay("Add a lane"))) {
        emit refused(*refusal);
    }
}

void LaneBar::removeLane(std::size_t lane) {
    Scene scene = m_document.scene();
    const std::vector<std::size_t> twins = shownLanes(scene)[lane];
    std::vector<Item> items;
    std::ranges::transform(twins, std::back_inserter(items), [](std::size_t twin) { return Item{Part::Lane, twin}; });
    removeItems(scene, items);
    if (const Refusal refusal = m_document.apply(std::move(scene), qSay("Remove a lane"))) {
        emit refused(*refusal);
    }
}

void LaneBar::editLane(std::size_t lane) {
    const std::size_t index = shownLanes(m_document.scene())[lane].front();
    const auto place = [chip = m_chips[lane]](QSize size) { return popupPosition(*chip, size); };
    auto* editor = new ItemPopup(m_document, {Part::Lane, index}, qSay("Lane {lane}", index + 1), place, this);
    connect(editor, &ItemPopup::ownMethodRequested, this, &LaneBar::ownMethodRequested);
    editor->show();
}

} // namespace impetus::ui
