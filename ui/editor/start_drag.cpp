#include "ui/editor/start_drag.h"

#include "core/edit/typed_equations.h"
#include "core/scene/schema/paths.h"
#include "ui/stage/stage.h"
#include "ui/theme/plain_text.h"

namespace impetus::ui {

bool StartDrag::press(const StagePointer& pointer) {
    m_document.endMerge();
    m_grip = pointer.isOnStart ? std::optional(startInPlane(m_document.scene()) - pointer.world) : std::nullopt;
    return m_grip.has_value();
}

void StartDrag::move(const StagePointer& pointer) {
    m_isOver = pointer.isOnStart;
    if (m_grip && pointer.pressed) {
        const Vec2 place = pointer.world + *m_grip;
        const auto moveStart = [&](Scene& scene) {
            for (const Setting& setting : startMovedTo(scene, place, m_stage.camera().pixelSize())) {
                setPath(scene, setting.path, setting.value);
            }
        };
        // Where the equations have no value it is refused, and the start stays behind.
        m_document.edit(qSay("Move the start"), moveStart, "start");
    }
}

void StartDrag::release(const StagePointer& /*pointer*/) {
    m_grip.reset();
    m_document.endMerge();
}

Qt::CursorShape StartDrag::cursor() const {
    return m_grip ? Qt::ClosedHandCursor : m_isOver ? Qt::OpenHandCursor : Qt::ArrowCursor;
}

} // namespace impetus::ui
