#include "core/edit/shapes.h"
#include "core/edit/snapping.h"
#include "ui/editor/overlay.h"
#include "ui/editor/tools/stroke_tool.h"
#include "ui/editor/tools/tools.h"

namespace impetus {
namespace {

Drawn drawDisc(Scene& scene, const Stroke& stroke) {
    const double grid = gridOf(stroke.to);
    const Vec2 centre = roundTo(stroke.from.world, grid);
    const double dragged = std::max(grid, roundTo(length(stroke.to.world - centre), grid));
    return placeBody(scene, discAt(centre, stroke.isClick() ? stroke.roundLength(18) : dragged), EditTool::tr("ball"),
                     stroke.to);
}

} // namespace

std::unique_ptr<EditTool> makeDiscTool(Workbench& bench) {
    const ToolLook look{EditTool::tr("Disc"),
                        EditTool::tr("Click to place a disc, or drag from its centre to its rim."),
                        Qt::Key_D,
                        {circle({12, 12}, 8.5), polyline({{12, 12}, {18, 6}})}};
    return std::make_unique<StrokeTool>(bench, look, StrokeTool::Makes::Body, drawDisc);
}

} // namespace impetus
