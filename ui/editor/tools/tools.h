#pragma once

#include "ui/editor/tools/edit_tool.h"

// A new tool is one file, and one line here and in makeTools().
namespace impetus::ui {

std::unique_ptr<EditTool> makeSelectTool(Workbench& bench);
std::unique_ptr<EditTool> makePointTool(Workbench& bench);
std::unique_ptr<EditTool> makeDiscTool(Workbench& bench);
std::unique_ptr<EditTool> makeBoxTool(Workbench& bench);
std::unique_ptr<EditTool> makePolygonTool(Workbench& bench);
std::unique_ptr<EditTool> makeGroundTool(Workbench& bench);
std::unique_ptr<EditTool> makeRampTool(Workbench& bench);
std::unique_ptr<EditTool> makeSpringTool(Workbench& bench);
std::unique_ptr<EditTool> makeRodTool(Workbench& bench);
std::unique_ptr<EditTool> makePinTool(Workbench& bench);
std::unique_ptr<EditTool> makeSlotTool(Workbench& bench);
std::unique_ptr<EditTool> makeSuspensionTool(Workbench& bench);
std::unique_ptr<EditTool> makeMotorTool(Workbench& bench);
std::unique_ptr<EditTool> makeTrackTool(Workbench& bench);
std::unique_ptr<EditTool> makeLoopTool(Workbench& bench);
std::unique_ptr<EditTool> makeValleyTool(Workbench& bench);
std::unique_ptr<EditTool> makeArcTool(Workbench& bench);
std::unique_ptr<EditTool> makeRopeTool(Workbench& bench);
std::unique_ptr<EditTool> makePulleyTool(Workbench& bench);
std::unique_ptr<EditTool> makeWeldTool(Workbench& bench);
std::unique_ptr<EditTool> makeBeadTool(Workbench& bench);
std::unique_ptr<EditTool> makeTorsionTool(Workbench& bench);
std::unique_ptr<EditTool> makeProjectileTool(Workbench& bench);
std::unique_ptr<EditTool> makeCartTool(Workbench& bench);
std::unique_ptr<EditTool> makeBeltTool(Workbench& bench);
std::unique_ptr<EditTool> makeWaterTool(Workbench& bench);
std::unique_ptr<EditTool> makeBumperTool(Workbench& bench);
std::unique_ptr<EditTool> makeBungeeTool(Workbench& bench);
std::unique_ptr<EditTool> makePendulumTool(Workbench& bench);
std::unique_ptr<EditTool> makeCutTool(Workbench& bench);
std::unique_ptr<EditTool> makeNailTool(Workbench& bench);

/// In the order of the tool bar. The first of a group has a button, and the rest are in a menu beside that. The very
/// first selects.
using ToolGroups = std::vector<std::vector<std::unique_ptr<EditTool>>>;
ToolGroups makeTools(Workbench& bench);

} // namespace impetus::ui
