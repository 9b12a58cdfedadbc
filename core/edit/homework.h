#pragma once

#include "core/scene/schema/parameters.h"

namespace impetus::edit {

/// Appends a task on a formula: its value at the end of a run that a condition stops, and otherwise at a round time
/// within it.
Item addTask(Scene& scene, const std::string& formula, const std::string& unit = {});
/// Has a parameter or a slider drawn at random, from round values about its present one; or no longer.
void setDrawn(Scene& scene, Item item, bool isDrawn);
/// An end that is typed past the other takes it along, so that a range can be typed in either order.
void keepInOrder(Draw& draw, std::string_view typedKey);

} // namespace impetus::edit
