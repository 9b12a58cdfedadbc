#include "ui/editor/tools/tools.h"

namespace impetus::ui {

ToolGroups makeTools(Workbench& bench) {
    const std::vector<std::vector<decltype(&makeSelectTool)>> catalogue{
        {makeSelectTool},
        {makePointTool},
        {makeDiscTool, makeProjectileTool},
        {makeBoxTool, makePolygonTool, makeCartTool},
        {makeGroundTool, makeBeltTool, makeWaterTool},
        {makeRampTool},
        {makeTrackTool, makeLoopTool, makeValleyTool, makeArcTool},
        {makeSpringTool, makeBumperTool, makeBungeeTool, makeTorsionTool, makeSuspensionTool},
        {makeRodTool, makePendulumTool},
        {makeRopeTool, makeNailTool, makeCutTool},
        {makePulleyTool},
        {makePinTool, makeSlotTool, makeWeldTool, makeBeadTool, makeMotorTool},
    };
    ToolGroups groups;
    for (const auto& makers : catalogue) {
        groups.emplace_back();
        for (const auto make : makers) {
            groups.back().push_back(make(bench));
        }
    }
    return groups;
}

} // namespace impetus::ui
