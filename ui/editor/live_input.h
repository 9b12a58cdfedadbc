#pragma once

#include "core/edit/hold.h"
#include "core/edit/inputs.h"
#include "ui/document/document.h"
#include "ui/stage/stage_tool.h"

#include <QAction>

namespace impetus::ui {

class Clock;
class StageView;

/// Turns what is done during playback into timed inputs of the scene, so that it acts on every lane and replays.
class LiveInput : public QObject, public StageTool {
    Q_OBJECT

public:
    LiveInput(Document& document, StageView& stage, Clock& clock, QObject* parent = nullptr);

    /// While playing, from now on. While paused, for the whole run. To show a switch, see isEnabledAt().
    void switchForce(std::size_t force, bool enabled);
    /// Removes every input. It is enabled while there are any.
    QAction* clearAction() { return &m_clear; }

    bool press(const StagePointer& pointer) override;
    void move(const StagePointer& pointer) override;
    void release(const StagePointer& pointer) override;
    bool keyPress(const QKeyEvent& event) override;
    bool keyRelease(const QKeyEvent& event) override;
    void draw(const Canvas& canvas) const override;
    Qt::CursorShape cursor() const override;
    QString hint() const override;

signals:
    void refused(const QString& reason);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void apply(Scene scene, const QString& undoText, const QString& mergeKey);
    void advanceTo(double time);
    bool canHold(int body) const;
    void followPointer();
    void letGo(bool mayFlick);
    void drive();
    void releaseAll();

    Document& m_document;
    StageView& m_stage;
    Clock& m_clock;
    QAction m_clear;
    /// The clock's time, until a rewind has been dealt with.
    double m_time = 0;
    std::optional<Hold> m_hold;
    int m_heldBody = -1;
    /// The pedals whose keys are down, the newest last.
    std::vector<Pedal> m_pedals;
    int m_bodyUnderPointer = -1;
};

} // namespace impetus::ui
