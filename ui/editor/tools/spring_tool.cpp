#include "core/edit/forces.h"
#include "core/edit/items.h"
#include "ui/editor/tools/link_ends.h"
#include "ui/editor/tools/tools.h"

namespace impetus::ui {
namespace {

template <Spring::Acts acts>
Drawn drawSpring(Scene& scene, const Gesture& gesture) {
    const std::optional<Ends> ends = endsOfLine(scene, gesture);
    if (!ends) {
        return qSay("One end of a spring must be on a body that can move.");
    }
    if (acts == Spring::Acts::Pull) {
        addGravity(scene);
    }
    return addSpring(scene, *ends, acts);
}

} // namespace

std::unique_ptr<EditTool> makeSpringTool(Workbench& bench) {
    const ToolLook look{
        qSay("Spring"),
        qSay("Drag from a body to another, or to a fixed point anywhere."),
        Qt::Key_S,
        {polyline({{1, 12}, {4, 12}, {6, 7}, {9, 17}, {12, 7}, {15, 17}, {18, 7}, {20, 12}, {23, 12}})}};
    return std::make_unique<GestureTool>(bench, look, GestureTool::Makes::Link, drawSpring<Spring::Acts::Both>);
}

std::unique_ptr<EditTool> makeBumperTool(Workbench& bench) {
    const ToolLook look{
        qSay("Bumper"),
        qSay("Drag from a body to another, or to a fixed point. It only pushes: give it a longer rest length for a "
             "plunger."),
        Qt::Key_4,
        {polyline({{2, 12}, {5, 7}, {8, 17}, {11, 7}, {14, 17}, {16, 12}, {20, 12}}), polyline({{20, 5}, {20, 19}})}};
    return std::make_unique<GestureTool>(bench, look, GestureTool::Makes::Link, drawSpring<Spring::Acts::Push>);
}

std::unique_ptr<EditTool> makeBungeeTool(Workbench& bench) {
    const ToolLook look{
        qSay("Bungee"),
        qSay(
            "Drag from a body to another, or to a fixed point. It only pulls, once it is longer than its rest length."),
        Qt::Key_5,
        {polyline({{12, 1}, {12, 5}, {8, 7}, {16, 10}, {8, 13}, {12, 15}}), circle({12, 19}, 3.5)}};
    return std::make_unique<GestureTool>(bench, look, GestureTool::Makes::Link, drawSpring<Spring::Acts::Pull>);
}

} // namespace impetus::ui
