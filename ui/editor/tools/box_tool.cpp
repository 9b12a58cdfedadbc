#include "core/edit/shapes.h"
#include "core/edit/snapping.h"
#include "ui/editor/overlay.h"
#include "ui/editor/tools/stroke_tool.h"
#include "ui/editor/tools/tools.h"

namespace impetus {
namespace {

Drawn drawBox(Scene& scene, const Stroke& stroke) {
    const double grid = gridOf(stroke.to);
    const Vec2 start = roundTo(stroke.from.world, grid);
    Body box = boxBetween(start, roundTo(stroke.to.world, grid));
    if (stroke.isClick()) {
        box.position = start;
        box.shape.size = {stroke.roundLength(48), stroke.roundLength(32)};
    } else {
        box.shape.size = roundTo(Vec2{std::max(box.shape.size.x, grid), std::max(box.shape.size.y, grid)}, grid);
    }
    return placeBody(scene, box, EditTool::tr("box"), stroke.to);
}

} // namespace

std::unique_ptr<EditTool> makeBoxTool(Workbench& bench) {
    const ToolLook look{EditTool::tr("Box"),
                        EditTool::tr("Click to place a box, or drag from corner to corner."),
                        Qt::Key_B,
                        {polyline({{3.5, 6.5}, {20.5, 6.5}, {20.5, 17.5}, {3.5, 17.5}, {3.5, 6.5}})}};
    return std::make_unique<StrokeTool>(bench, look, StrokeTool::Makes::Body, drawBox);
}

} // namespace impetus
