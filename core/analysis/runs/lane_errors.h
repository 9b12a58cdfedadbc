#pragma once

#include "core/analysis/runs/samples.h"

namespace impetus::analysis {

/// How far a body, or the worst of every body, is from the answer at each of a lane's steps that the answer covers.
Samples errorSamples(const LaneResult& lane, int body);

/// A sentence if these errors are too small for the reference to measure. Otherwise empty.
std::string doubtAbout(const Answer& answer, const Samples& errors);

/// What must be said beside any figure of error: that the reference ends early, is itself too rough, or is missing.
/// Empty if nothing.
std::string errorCaveat(const Results& results);

} // namespace impetus::analysis
