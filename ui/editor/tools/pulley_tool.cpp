#include "core/edit/items.h"
#include "ui/editor/tools/link_ends.h"
#include "ui/editor/tools/tools.h"

namespace impetus::ui {
namespace {

Drawn drawPulley(Scene& scene, const Gesture& gesture) {
    Body pulley = gesture.disc(36);
    // As good as none, as in the textbook.
    pulley.mass = 1e-6;
    const Item item = placeScenery(scene, pulley, "pulley");
    addJoint(scene, pinBetween({scene.bodies[item.index].name}), "axle");
    return item;
}

Drawn drawNail(Scene& scene, const Gesture& gesture) {
    Body nail = gesture.disc(5);
    nail.name = "nail";
    nail.fixed = true;
    return addItem(scene, nail);
}

} // namespace

std::unique_ptr<EditTool> makeNailTool(Workbench& bench) {
    const ToolLook look{qSay("Nail"),
                        qSay("Click for a nail, or drag out a post. A rope catches on it, and winds round it."),
                        Qt::Key_7,
                        {polyline({{9, 1}, {9, 12}, {19, 19}}), circle({12, 10}, 1.5), circle({20.5, 20}, 2)}};
    return std::make_unique<GestureTool>(bench, look, GestureTool::Makes::Body, drawNail);
}

std::unique_ptr<EditTool> makePulleyTool(Workbench& bench) {
    const ToolLook look{
        qSay("Pulley"),
        qSay("Click to place a light wheel on an axle, or drag from its centre to its rim. Then draw a rope over it."),
        Qt::Key_J,
        {circle({12, 9}, 6.5), circle({12, 9}, 0.6), polyline({{5.5, 9}, {5.5, 22}}),
         polyline({{18.5, 9}, {18.5, 18}})}};
    return std::make_unique<GestureTool>(bench, look, GestureTool::Makes::Body, drawPulley);
}

} // namespace impetus::ui
