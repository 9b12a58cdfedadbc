#include "core/edit/shapes.h"
#include "core/edit/snapping.h"
#include "ui/editor/tools/gesture_tool.h"
#include "ui/editor/tools/tools.h"

namespace impetus::ui {
namespace {

Body boxOf(const Gesture& gesture) {
    const double grid = gridOf(gesture.to);
    const Vec2 start = roundTo(gesture.from.world, grid);
    Body box = boxBetween(start, roundTo(gesture.to.world, grid));
    if (gesture.isClick()) {
        box.position = start;
        box.shape.size = {gesture.roundLength(48), gesture.roundLength(32)};
    } else {
        box.shape.size = roundTo(Vec2{std::max(box.shape.size.x, grid), std::max(box.shape.size.y, grid)}, grid);
    }
    return box;
}

Drawn drawBox(Scene& scene, const Gesture& gesture) {
    return placeBody(scene, boxOf(gesture), "box", gesture.to);
}

Drawn drawCart(Scene& scene, const Gesture& gesture) {
    Body cart = boxOf(gesture);
    if (gesture.isClick()) {
        cart.shape.size.x = 2 * cart.shape.size.y;
    }
    cart.friction = 0;
    cart.picture = "cart";
    return placeBody(scene, cart, "cart", gesture.to);
}

} // namespace

std::unique_ptr<EditTool> makeBoxTool(Workbench& bench) {
    const ToolLook look{qSay("Box"),
                        qSay("Click to place a box, or drag from corner to corner."),
                        Qt::Key_B,
                        {polyline({{3.5, 6.5}, {20.5, 6.5}, {20.5, 17.5}, {3.5, 17.5}, {3.5, 6.5}})}};
    return std::make_unique<GestureTool>(bench, look, GestureTool::Makes::Body, drawBox);
}

std::unique_ptr<EditTool> makeCartTool(Workbench& bench) {
    const ToolLook look{
        qSay("Cart"),
        qSay("Click to place a cart, which runs with no friction, or drag from corner to corner."),
        Qt::Key_K,
        {polyline({{3, 7}, {21, 7}, {21, 14}, {3, 14}, {3, 7}}), circle({7.5, 17}, 2.2), circle({16.5, 17}, 2.2)}};
    return std::make_unique<GestureTool>(bench, look, GestureTool::Makes::Body, drawCart);
}

} // namespace impetus::ui
