#include "ui/editor/tools/edit_tool.h"

#include "core/edit/shapes.h"
#include "core/edit/snapping.h"

namespace impetus::ui {

void EditTool::deliver(Scene edited, const std::vector<Item>& made) const {
    const Vec2 shift = made.front().part == Part::Body ? putFloorAtZero(edited, made.front().index) : Vec2();
    if (m_bench.add(std::move(edited), made, qSay("Add {item}", m_look.name))) {
        emit m_bench.worldShifted(shift);
        emit m_bench.toolFinished();
    }
}

double reachOf(const StagePointer& pointer) {
    return 8 * pointer.metresPerPixel;
}

double gridOf(const StagePointer& pointer) {
    return roundStep((snaps(pointer) ? 2.4 : 0.1) * pointer.metresPerPixel);
}

bool snaps(const StagePointer& pointer) {
    return !pointer.modifiers.testFlag(Qt::ControlModifier);
}

Vec2 snappedPointer(const Scene& scene, const StagePointer& pointer) {
    return snappedPoint(scene, pointer.world, gridOf(pointer), snaps(pointer) ? reachOf(pointer) : 0);
}

bool isDrag(const StagePointer& from, const StagePointer& to) {
    return length(to.world - from.world) > 4 * to.metresPerPixel;
}

} // namespace impetus::ui
