#pragma once

#include "core/scene/json/json_text.h"
#include "core/scene/types/measurements.h"

// A scene's key `data`. A column's numbers are one text, since a million JSON values would be slow and large.

namespace impetus::scene {

/// Throws Refused.
Measurements readData(const Json& json);

std::string dataText(const Measurements& data);

/// The same for the key `runs` of a lane.
std::vector<DataRun> readRuns(const Json& list, const std::string& location);
std::string runsText(const std::vector<DataRun>& runs);

} // namespace impetus::scene
