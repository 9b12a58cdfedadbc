#include "core/edit/shapes.h"
#include "ui/editor/overlay.h"
#include "ui/editor/tools/stroke_tool.h"
#include "ui/editor/tools/tools.h"

namespace impetus {
namespace {

Drawn drawRamp(Scene& scene, const Stroke& stroke) {
    const Vec2 from = snappedPointer(scene, stroke.from);
    const Vec2 to = stroke.isClick() ? from + Vec2{stroke.roundLength(160), stroke.roundLength(60)}
                                     : snappedPointer(scene, stroke.to);
    if (std::min(std::abs(to.x - from.x), std::abs(to.y - from.y)) < stroke.to.metresPerPixel) {
        return EditTool::tr("A ramp needs a slope: drag both sideways and up.");
    }
    return placeScenery(scene, rampBetween(from, to), EditTool::tr("ramp"));
}

} // namespace

std::unique_ptr<EditTool> makeRampTool(Workbench& bench) {
    const ToolLook look{EditTool::tr("Ramp"),
                        EditTool::tr("Drag along the slope, from its foot to its top."),
                        Qt::Key_A,
                        {polyline({{2, 18.5}, {21.5, 18.5}, {21.5, 6}, {2, 18.5}})}};
    return std::make_unique<StrokeTool>(bench, look, StrokeTool::Makes::Body, drawRamp);
}

} // namespace impetus
