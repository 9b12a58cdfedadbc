#include "core/edit/shapes.h"
#include "core/edit/snapping.h"
#include "ui/editor/overlay.h"
#include "ui/editor/tools/gesture_tool.h"
#include "ui/editor/tools/tools.h"

namespace impetus {
namespace {

Drawn drawPoint(Scene& scene, const Gesture& gesture) {
    return placeBody(scene, pointAt(roundTo(gesture.to.world, gridOf(gesture.to))), EditTool::tr("point"), gesture.to);
}

} // namespace

std::unique_ptr<EditTool> makePointTool(Workbench& bench) {
    const ToolLook look{EditTool::tr("Point"),
                        EditTool::tr("Click to place a point mass. It neither turns nor collides."),
                        Qt::Key_O,
                        {circle({12, 12}, 0.8), circle({12, 12}, 2.2)}};
    return std::make_unique<GestureTool>(bench, look, GestureTool::Makes::Body, drawPoint);
}

} // namespace impetus
