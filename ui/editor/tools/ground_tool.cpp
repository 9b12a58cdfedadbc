#include "core/edit/shapes.h"
#include "ui/editor/overlay.h"
#include "ui/editor/tools/stroke_tool.h"
#include "ui/editor/tools/tools.h"

namespace impetus {
namespace {

Drawn drawGround(Scene& scene, const Stroke& stroke) {
    Vec2 from = snappedPointer(scene, stroke.from);
    Vec2 to = snappedPointer(scene, stroke.to);
    if (stroke.isClick() || from == to) {
        const Vec2 half{stroke.roundLength(400), 0};
        to = from + half;
        from -= half;
    } else if (snaps(stroke.to) && std::abs(to.y - from.y) < std::min(reachOf(stroke.to), std::abs(to.x - from.x))) {
        to.y = from.y;
    }
    return placeScenery(scene, groundBetween(from, to, stroke.roundLength(20)), EditTool::tr("ground"));
}

} // namespace

std::unique_ptr<EditTool> makeGroundTool(Workbench& bench) {
    const ToolLook look{
        EditTool::tr("Ground"),
        EditTool::tr("Click for level ground, or drag along its surface. The first ground brings gravity."),
        Qt::Key_G,
        {polyline({{2, 11}, {22, 11}}), polyline({{8, 11}, {3, 18}}), polyline({{14, 11}, {9, 18}}),
         polyline({{20, 11}, {15, 18}})}};
    return std::make_unique<StrokeTool>(bench, look, StrokeTool::Makes::Body, drawGround);
}

} // namespace impetus
