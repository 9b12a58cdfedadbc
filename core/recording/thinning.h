#pragma once

#include "core/recording/recording.h"

namespace impetus {

/// From `first` on, keeps one step in `stride`, the last frame, and between those only the peaks and troughs: of the
/// kinetic energy, the energy error, and the positions and velocities of the watched body and the next few that move.
void thinFrames(std::vector<KeptFrame>& frames, std::size_t first, long long stride, const Model& model);

/// Keeps the shortest and the longest in each window of time.
void thinSubsteps(std::vector<StepLog::Substep>& substeps, double window);

} // namespace impetus
