#include "core/edit/hit_test.h"
#include "core/edit/names.h"
#include "core/edit/snapping.h"
#include "ui/editor/tools/gesture_tool.h"
#include "ui/editor/tools/tools.h"
#include "ui/theme/glyphs.h"

namespace impetus::ui {
namespace {

Drawn drawCut(Scene& scene, const Gesture& gesture) {
    const std::vector<Item> items = itemsAt(scene, gesture.to.world, reachOf(gesture.to));
    const auto joint = std::ranges::find(items, Part::Joint, &Item::part);
    if (joint == items.end()) {
        return qSay("Click a rope, a rod or another joint to cut it.");
    }
    const Switch cut{{}, false, ensureName(scene, *joint)};
    const auto index =
        static_cast<std::size_t>(std::ranges::find(scene.inputs, Action(cut), &Input::action) - scene.inputs.begin());
    if (index == scene.inputs.size()) {
        scene.inputs.push_back({scene.duration / 2, cut});
    }
    return Item{Part::Input, index};
}

} // namespace

std::unique_ptr<EditTool> makeCutTool(Workbench& bench) {
    const ToolLook look{
        qSay("Cut"),
        qSay("Click a rope or another joint, and then type the time at which it is cut."),
        Qt::Key_6,
        {circle({6, 18}, 3), circle({18, 18}, 3), polyline({{8, 15.5}, {17, 3}}), polyline({{16, 15.5}, {7, 3}})}};
    return std::make_unique<GestureTool>(bench, look, GestureTool::Makes::Body, drawCut);
}

} // namespace impetus::ui
