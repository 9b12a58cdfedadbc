#pragma once

#include "core/analysis/runs/results.h"

namespace impetus::view {

/// The stage in plain sentences, for someone who cannot see it: what is on it, and where the watched body is in each
/// lane and how fast it goes. For an equation, its first unknowns.
std::string summaryOfStage(const Results& results, int body, double time);

} // namespace impetus::view
