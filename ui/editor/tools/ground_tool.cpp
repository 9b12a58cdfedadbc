#include "core/edit/forces.h"
#include "core/edit/items.h"
#include "core/edit/shapes.h"
#include "ui/editor/tools/gesture_tool.h"
#include "ui/editor/tools/tools.h"

namespace impetus::ui {
namespace {

Body groundOf(const Scene& scene, const Gesture& gesture) {
    const Vec2 from = snappedPointer(scene, gesture.from);
    Vec2 to = snappedPointer(scene, gesture.to);
    if (gesture.isClick() || from == to) {
        return planeAt({0, from.y});
    }
    if (snaps(gesture.to) && std::abs(to.y - from.y) < std::min(reachOf(gesture.to), std::abs(to.x - from.x))) {
        to.y = from.y;
    }
    return groundBetween(from, to, gesture.roundLength(20));
}

Drawn drawGround(Scene& scene, const Gesture& gesture) {
    return placeScenery(scene, groundOf(scene, gesture), "ground");
}

Drawn drawBelt(Scene& scene, const Gesture& gesture) {
    Body belt = groundOf(scene, gesture);
    belt.surfaceSpeed = gesture.to.world.x < gesture.from.world.x && !gesture.isClick() ? -1 : 1;
    return placeScenery(scene, belt, "belt");
}

Drawn drawWater(Scene& scene, const Gesture& gesture) {
    if (waterIn(scene) == nullptr) {
        const auto isGravity = [](const SceneForce& force) { return std::holds_alternative<Uniform>(force.law); };
        for (Body& body : scene.bodies) {
            // Unless its mass was chosen, or other things were set to suit it.
            if (body.mass == Body().mass && scene.joints.empty() && std::ranges::all_of(scene.forces, isGravity)) {
                makeWooden(body);
            }
        }
        // With some drag, so that what floats comes to rest.
        addItem(scene, SceneForce{"water", Fluid{.beta = 4}});
        addGravity(scene);
    }
    SceneForce* water = waterIn(scene);
    std::get<Fluid>(water->law).level = snappedPointer(scene, gesture.to).y;
    return Item{Part::Force, static_cast<std::size_t>(water - scene.forces.data())};
}

} // namespace

std::unique_ptr<EditTool> makeGroundTool(Workbench& bench) {
    const ToolLook look{
        qSay("Ground"),
        qSay("Click for endless level ground, or drag along the top of a slab. The first ground brings gravity."),
        Qt::Key_G,
        {polyline({{2, 11}, {22, 11}}), polyline({{8, 11}, {3, 18}}), polyline({{14, 11}, {9, 18}}),
         polyline({{20, 11}, {15, 18}})}};
    return std::make_unique<GestureTool>(bench, look, GestureTool::Makes::Body, drawGround);
}

std::unique_ptr<EditTool> makeBeltTool(Workbench& bench) {
    const ToolLook look{
        qSay("Belt"),
        qSay("Drag along the top of a conveyor belt, the way that it runs, or click for an endless one."),
        Qt::Key_2,
        {circle({5, 14}, 3), circle({19, 14}, 3), polyline({{5, 11}, {19, 11}}), polyline({{5, 17}, {19, 17}}),
         polyline(arrowLine({7, 6}, {17, 6}, 3))}};
    return std::make_unique<GestureTool>(bench, look, GestureTool::Makes::Body, drawBelt);
}

std::unique_ptr<EditTool> makeWaterTool(Workbench& bench) {
    const ToolLook look{
        qSay("Water"),
        qSay("Click at the level of the surface. A body floats if its density is less than the water's."),
        Qt::Key_3,
        {polyline({{2, 10}, {6, 7}, {10, 10}, {14, 7}, {18, 10}, {22, 7}}),
         polyline({{2, 17}, {6, 14}, {10, 17}, {14, 14}, {18, 17}, {22, 14}})}};
    return std::make_unique<GestureTool>(bench, look, GestureTool::Makes::Body, drawWater);
}

} // namespace impetus::ui
