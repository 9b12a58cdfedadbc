#pragma once

#include "core/analysis/runs/samples.h"

namespace impetus::analysis {

/// What each step adds if it starts from the true solution, at the time when that step ends. Of many steps, an even
/// sample is taken. Empty for a lane with no one method: the automatic one, and a student's results.
Samples localErrorSamples(const LaneResult& lane, int body);

} // namespace impetus::analysis
