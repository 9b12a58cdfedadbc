#pragma once

#include "core/analysis/runs/results.h"

namespace impetus::view {

/// Where the bars and the charts count potential energy from. A stack cannot hold a negative layer, and a large
/// constant one would hide the rest, so in those cases it is the least that any lane has. Otherwise it is 0.
double potentialZeroOf(const Results& results);

} // namespace impetus::view
