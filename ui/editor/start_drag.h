#pragma once

#include "ui/document/document.h"
#include "ui/stage/stage_tool.h"

namespace impetus::ui {

class StageView;

/// Moves an equation's start about its plane.
class StartDrag : public StageTool {
public:
    StartDrag(Document& document, const StageView& stage) : m_document(document), m_stage(stage) {}

    bool press(const StagePointer& pointer) override;
    void move(const StagePointer& pointer) override;
    void release(const StagePointer& pointer) override;
    Qt::CursorShape cursor() const override;

private:
    Document& m_document;
    const StageView& m_stage;
    bool m_isOver = false;
    /// From the pointer to the start, while that is held.
    std::optional<Vec2> m_grip;
};

} // namespace impetus::ui
