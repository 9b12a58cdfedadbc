#include "core/edit/forces.h"
#include "core/edit/formulas.h"
#include "core/edit/items.h"
#include "core/edit/polar.h"
#include "core/edit/shapes.h"
#include "core/edit/snapping.h"
#include "core/scene/schema/key_formulas.h"
#include "core/scene/schema/scope.h"
#include "ui/editor/tools/gesture_tool.h"
#include "ui/editor/tools/tools.h"
#include "ui/theme/glyphs.h"

#include <QtMath>

namespace impetus::ui {
namespace {

Drawn drawProjectile(Scene& scene, const Gesture& gesture) {
    const Vec2 aim = gesture.isClick() ? Vec2{3, 3} : gesture.to.world - gesture.from.world;
    // The first starts at the origin, so that its x is its range.
    Body ball = discAt(scene.bodies.empty() ? Vec2() : roundTo(gesture.from.world, gridOf(gesture.to)),
                       gesture.roundLength(12));
    ball.picture = "ball";
    const Item item = placeBody(scene, ball, "ball", gesture.to);
    addGravity(scene);

    const std::string speed = freeParameterName(scene, "v0");
    const std::string angle = freeParameterName(scene, "theta");
    addParameter(scene, {speed, std::max(1.0, std::round(3 * length(aim))), "m/s", say("Launch speed")});
    addParameter(scene, {angle, qDegreesToRadians(roundTo(qRadiansToDegrees(std::atan2(aim.y, aim.x)), 5)), "rad",
                         say("Launch angle")});
    if (aim.x > 0 && aim.y > 0 && scene.sliders.back().path == angle) {
        // A level throw has no landing to sweep.
        scene.sliders.back().min = qDegreesToRadians(5.0);
        scene.sliders.back().max = qDegreesToRadians(85.0);
    }
    setPolar(scene, item, {PolarPart{0, speed}, PolarPart{0, angle}});
    if (scene.until.empty() && aim.y > 0) {
        // Until it is back at the height that it left, which ground under it would not let it pass.
        scene.until = formulaOf(scene, static_cast<int>(item.index), "y") +
                      " <= " + numberText(scene.bodies[item.index].position.y);
    }
    evaluateFormulas(scene);
    return item;
}

} // namespace

std::unique_ptr<EditTool> makeProjectileTool(Workbench& bench) {
    QPainterPath flight({2, 21});
    flight.quadTo({10, -6}, {18, 14});
    const ToolLook look{
        qSay("Projectile"),
        qSay("Drag the way that it is thrown. It gets sliders for its speed and angle, and stops when it lands."),
        Qt::Key_1,
        {flight, circle({19.5, 18}, 2.8)}};
    return std::make_unique<GestureTool>(bench, look, GestureTool::Makes::Body, drawProjectile);
}

} // namespace impetus::ui
