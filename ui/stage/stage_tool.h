#pragma once

#include "core/view/stage/canvas.h"

#include <QString>

class QKeyEvent;

namespace impetus::ui {

/// The pointer over the stage. A drag stays with the view where it began.
struct StagePointer {
    Vec2 world;
    /// For tolerances that are a few pixels wide.
    double metresPerPixel = 0.01;
    Qt::KeyboardModifiers modifiers;
    /// Whether the left button is down.
    bool pressed = false;
    /// The body drawn under the pointer, fixed ones too, as an index into the scene's bodies, or -1.
    int body = -1;
    /// Where that body is drawn.
    Vec2 bodyPosition;
    /// Whether it is over an equation's start.
    bool isOnStart = false;
};

/// Gets the stage's left-button and key events first. Each handler returns whether it took the event; a press that
/// is not taken pans the camera or chooses the charted body. The middle and right buttons always pan.
class StageTool {
public:
    virtual ~StageTool() = default;

    virtual bool press(const StagePointer& /*pointer*/) { return false; }
    /// Comes while hovering, and during a drag whose press was taken.
    virtual void move(const StagePointer& /*pointer*/) {}
    virtual void release(const StagePointer& /*pointer*/) {}
    /// If it is not taken, it is offered as a press.
    virtual bool doubleClick(const StagePointer& /*pointer*/) { return false; }

    /// Keys come while the stage has the focus. Those that are not taken go on to the transport.
    virtual bool keyPress(const QKeyEvent& /*event*/) { return false; }
    virtual bool keyRelease(const QKeyEvent& /*event*/) { return false; }

    /// Draws over each view. The stage repaints after each event; otherwise call StageView::refresh().
    virtual void draw(const Canvas& /*canvas*/) const {}
    /// A few words for a corner of the first view.
    virtual QString hint() const { return {}; }
    virtual Qt::CursorShape cursor() const { return Qt::ArrowCursor; }
};

} // namespace impetus::ui
