#pragma once

#include "core/schema/parameters.h"

namespace impetus {

// The keys that say how a scene is shown, for allParameters().

std::vector<Parameter> viewKeys();
std::vector<Parameter> chartKeys();
std::vector<Parameter> figureKeys();

} // namespace impetus
