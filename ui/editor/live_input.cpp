#include "ui/editor/live_input.h"

#include "ui/editor/latin_key.h"
#include "ui/editor/overlay.h"
#include "ui/playback/clock.h"
#include "ui/stage/stage.h"

#include <QKeyEvent>

namespace impetus::ui {
namespace {

std::optional<Pedal> pedalOf(const QKeyEvent& event) {
    switch (latinKeyOf(event)) {
    case Qt::Key_Left:
    case Qt::Key_A:
        return Pedal::Left;
    case Qt::Key_Right:
    case Qt::Key_D:
        return Pedal::Right;
    case Qt::Key_Down:
    case Qt::Key_S:
        return Pedal::Brake;
    default:
        return std::nullopt;
    }
}

} // namespace

LiveInput::LiveInput(Document& document, StageView& stage, Clock& clock, QObject* parent)
    : QObject(parent), m_document(document), m_stage(stage), m_clock(clock), m_clear(qSay("Clear live inputs")) {
    m_clear.setEnabled(!document.scene().inputs.empty());
    connect(&m_clear, &QAction::triggered, this, [this] {
        Scene cleared = m_document.scene();
        cleared.inputs.clear();
        apply(std::move(cleared), m_clear.text(), {});
    });
    connect(&document, &Document::sceneChanged, this,
            [this] { m_clear.setEnabled(!m_document.scene().inputs.empty()); });
    connect(&document, &Document::opened, this, [this] {
        m_hold.reset();
        m_pedals.clear();
    });
    connect(&clock, &Clock::timeChanged, this, &LiveInput::advanceTo);
    // One stretch of driving is one step to undo.
    connect(&clock, &Clock::playingChanged, this, [this](bool playing) {
        if (playing) {
            m_document.endMerge();
        }
    });
    stage.installEventFilter(this);
}

void LiveInput::apply(Scene scene, const QString& undoText, const QString& mergeKey) {
    if (const Refusal refusal = m_document.apply(std::move(scene), undoText, mergeKey)) {
        m_hold.reset();
        emit refused(*refusal);
    }
}

void LiveInput::advanceTo(double time) {
    if (time < m_time) {
        releaseAll();
    }
    m_time = time;
    followPointer();
}

void LiveInput::switchForce(std::size_t force, bool enabled) {
    Scene scene = m_document.scene();
    recordSwitch(scene, force, enabled, m_clock.isPlaying() ? std::optional(m_time) : std::nullopt);
    apply(std::move(scene), enabled ? qSay("Switch a force on") : qSay("Switch a force off"), {});
}

bool LiveInput::canHold(int body) const {
    const std::vector<Body>& bodies = m_document.scene().bodies;
    return m_clock.isPlaying() && body >= 0 && std::size_t(body) < bodies.size() && !bodies[body].fixed;
}

bool LiveInput::press(const StagePointer& pointer) {
    if (!canHold(pointer.body)) {
        return false;
    }
    m_document.endMerge();
    m_heldBody = pointer.body;
    m_hold.emplace(m_document.scene().bodies[pointer.body].name, pointer.bodyPosition, pointer.world,
                   pointer.metresPerPixel, m_clock.realTime());
    return true;
}

void LiveInput::move(const StagePointer& pointer) {
    m_bodyUnderPointer = pointer.body;
    if (m_hold) {
        m_hold->moveTo(pointer.world, m_clock.realTime());
        followPointer();
    }
}

void LiveInput::followPointer() {
    if (const auto grab =
            m_hold ? m_hold->dueGrab(m_document.scene(), m_clock.speed(), m_clock.realTime()) : std::nullopt) {
        Scene scene = m_document.scene();
        recordInput(scene, {m_time, *grab});
        apply(std::move(scene), qSay("Grab"), "grab");
    }
}

void LiveInput::release(const StagePointer& pointer) {
    move(pointer);
    if (!m_hold) {
        return;
    }
    if (!m_hold->hasGrabbed()) {
        emit m_stage.bodyChosen(m_heldBody);
    }
    letGo(true);
}

void LiveInput::letGo(bool mayFlick) {
    const std::optional<Hold> hold = std::exchange(m_hold, std::nullopt);
    if (!hold || !hold->hasGrabbed()) {
        return;
    }
    Scene scene = m_document.scene();
    hold->letGo(scene, m_time, m_clock.speed(), mayFlick);
    apply(std::move(scene), qSay("Grab"), "grab");
    m_document.endMerge();
}

bool LiveInput::keyPress(const QKeyEvent& event) {
    const std::optional<Pedal> pedal = pedalOf(event);
    if (pedal && std::ranges::count(m_pedals, *pedal) > 0) {
        return true;
    }
    const bool plain = (event.modifiers() & ~Qt::KeypadModifier) == Qt::NoModifier;
    if (!pedal || !plain || !m_clock.isPlaying() || !canDrive(m_document.scene())) {
        return false;
    }
    m_pedals.push_back(*pedal);
    drive();
    return true;
}

bool LiveInput::keyRelease(const QKeyEvent& event) {
    if (event.isAutoRepeat() || std::erase(m_pedals, pedalOf(event)) == 0) {
        return false;
    }
    drive();
    return true;
}

void LiveInput::drive() {
    Scene scene = m_document.scene();
    recordPedal(scene, m_time, m_pedals.empty() ? Pedal::Coast : m_pedals.back());
    apply(std::move(scene), qSay("Drive"), "drive");
}

void LiveInput::releaseAll() {
    letGo(false);
    if (!std::exchange(m_pedals, {}).empty()) {
        drive();
    }
}

bool LiveInput::eventFilter(QObject* watched, QEvent* event) {
    // The key's release would go to another widget.
    if (event->type() == QEvent::FocusOut) {
        releaseAll();
    }
    return QObject::eventFilter(watched, event);
}

void LiveInput::draw(const Canvas& canvas) const {
    if (m_hold && m_hold->hasGrabbed()) {
        drawRing(canvas, m_hold->target(), 5);
    }
}

QString LiveInput::hint() const {
    return canDrive(m_document.scene()) ? qSay("A and D drive, S brakes") : QString();
}

Qt::CursorShape LiveInput::cursor() const {
    if (m_hold) {
        return Qt::ClosedHandCursor;
    }
    return canHold(m_bodyUnderPointer) ? Qt::OpenHandCursor : Qt::ArrowCursor;
}

} // namespace impetus::ui
