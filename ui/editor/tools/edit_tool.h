#pragma once

#include "ui/editor/workbench.h"
#include "ui/stage/stage_tool.h"
#include "ui/theme/glyphs.h"

#include <QKeyEvent>

namespace impetus::ui {

/// How a tool is shown in the tool bar.
struct ToolLook {
    QString name;
    QString hint;
    /// Chooses the tool while the stage has the focus.
    Qt::Key key = Qt::Key_unknown;
    /// The parts of its icon, as for lineIcon().
    std::vector<QPainterPath> icon;
};

class EditTool : public StageTool {
public:
    EditTool(Workbench& bench, ToolLook look) : m_bench(bench), m_look(std::move(look)) {}

    const ToolLook& look() const { return m_look; }
    /// Drops whatever is half done, and returns whether there was anything.
    virtual bool cancel() = 0;
    /// Enter was pressed: does the tool's job without the mouse. The pointer is at the middle of the view.
    virtual void confirm(const StagePointer& /*middle*/) {}
    Qt::CursorShape cursor() const override { return Qt::CrossCursor; }

protected:
    Workbench& bench() const { return m_bench; }
    /// Applies the edit that made some items, and selects those. It ends the tool's job.
    void deliver(Scene edited, const std::vector<Item>& made) const;

private:
    Workbench& m_bench;
    ToolLook m_look;
};

/// How near, in metres, the pointer has to be to something.
double reachOf(const StagePointer& pointer);
/// The round step, a few pixels long, that places and sizes are multiples of.
double gridOf(const StagePointer& pointer);
/// Ctrl turns all snapping off.
bool snaps(const StagePointer& pointer);
/// The pointer on the grid, or on the edge or corner of a fixed body.
Vec2 snappedPointer(const Scene& scene, const StagePointer& pointer);
/// Whether the pointer has gone far enough from a press to make it a drag.
bool isDrag(const StagePointer& from, const StagePointer& to);

/// Backspace takes back the last click. Returns whether it did.
template <class Click>
bool takeBackClick(const QKeyEvent& event, std::vector<Click>& clicks) {
    const bool takesBack = event.key() == Qt::Key_Backspace && !clicks.empty();
    if (takesBack) {
        clicks.pop_back();
    }
    return takesBack;
}

} // namespace impetus::ui
