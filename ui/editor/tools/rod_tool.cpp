#include "core/edit/forces.h"
#include "core/edit/formulas.h"
#include "core/edit/items.h"
#include "core/edit/polar.h"
#include "core/edit/shapes.h"
#include "core/edit/snapping.h"
#include "core/scene/schema/key_formulas.h"
#include "ui/editor/tools/link_ends.h"
#include "ui/editor/tools/tools.h"

#include <QtMath>

namespace impetus::ui {
namespace {

Drawn drawRod(Scene& scene, const Gesture& gesture) {
    const std::optional<Ends> ends = endsOfLine(scene, gesture);
    if (!ends) {
        return qSay("One end of a rod must be on a body that can move.");
    }
    return addJoint(scene, rodBetween(*ends), "rod");
}

Drawn drawPendulum(Scene& scene, const Gesture& gesture) {
    const double grid = gridOf(gesture.to);
    const Vec2 pivot = roundTo(gesture.from.world, grid);
    const Vec2 arm = gesture.isClick() ? rotated({0, -gesture.roundLength(150)}, qDegreesToRadians(10.0))
                                       : roundTo(gesture.to.world, grid) - pivot;
    Body bob = discAt(pivot + arm, gesture.roundLength(14));
    bob.name = "bob";
    const Item item = addItem(scene, bob);
    addGravity(scene);
    const Drawn drawn =
        addJoint(scene, {.type = JointType::Rope, .ends = {scene.bodies[item.index].name, {}, {}, pivot}}, "rope");
    if (const auto* rope = std::get_if<Item>(&drawn)) {
        const std::string name = freeParameterName(scene, "L");
        Polar polar = polarOf(scene, *rope);
        addParameter(scene, {name, roundTo(polar[0].value, grid / 10), "m", say("Length {name}", name)});
        polar[0].formula = name;
        setPolar(scene, *rope, polar);
        evaluateFormulas(scene);
    }
    return drawn;
}

} // namespace

std::unique_ptr<EditTool> makePendulumTool(Workbench& bench) {
    const ToolLook look{
        qSay("Pendulum"),
        qSay("Drag from its pivot to its bob, or click for the pivot. It gets a slider for its length."),
        Qt::Key_F,
        {polyline({{4, 3}, {14, 3}}), polyline({{9, 3}, {15, 15.5}}), circle({16.5, 18.5}, 3.2)}};
    return std::make_unique<GestureTool>(bench, look, GestureTool::Makes::Body, drawPendulum);
}

std::unique_ptr<EditTool> makeRodTool(Workbench& bench) {
    const ToolLook look{qSay("Rod"),
                        qSay("Drag from a body to another, or to a pivot anywhere."),
                        Qt::Key_R,
                        {circle({5, 19}, 2.5), polyline({{7, 17}, {17, 7}}), circle({19, 5}, 2.5)}};
    return std::make_unique<GestureTool>(bench, look, GestureTool::Makes::Link, drawRod);
}

} // namespace impetus::ui
