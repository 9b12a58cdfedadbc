#include "core/edit/shapes.h"
#include "ui/editor/overlay.h"
#include "ui/editor/tools/gesture_tool.h"
#include "ui/editor/tools/tools.h"

namespace impetus {
namespace {

Drawn drawRamp(Scene& scene, const Gesture& gesture) {
    const Vec2 from = snappedPointer(scene, gesture.from);
    const Vec2 to = gesture.isClick() ? from + Vec2{gesture.roundLength(160), gesture.roundLength(60)}
                                      : snappedPointer(scene, gesture.to);
    if (std::min(std::abs(to.x - from.x), std::abs(to.y - from.y)) < gesture.to.metresPerPixel) {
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
    return std::make_unique<GestureTool>(bench, look, GestureTool::Makes::Body, drawRamp);
}

} // namespace impetus
