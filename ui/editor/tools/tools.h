#pragma once

#include "ui/editor/tools/edit_tool.h"

// A new tool is one file, and one line here and in makeTools().
namespace impetus {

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

/// In the order of the tool bar, in its groups. The first selects.
using ToolGroups = std::vector<std::vector<std::unique_ptr<EditTool>>>;
ToolGroups makeTools(Workbench& bench);

} // namespace impetus
