#pragma once

#include "core/io/json_text.h"
#include "core/scene/measurements.h"

// A scene's key `data`. A column's numbers are one text, since a million JSON values would be slow and large.

namespace impetus {

/// Throws Refused.
Measurements readData(const Json& json);

std::string dataText(const Measurements& data);

} // namespace impetus
