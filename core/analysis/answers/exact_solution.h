#pragma once

#include "core/analysis/answers/answer.h"

namespace impetus::analysis {

/// The closed form of a scene's unknowns: that of a linear system with constant coefficients, or else the one that was
/// typed, if it solves the equations. Of kind None if there is neither.
Answer exactSolution(const std::shared_ptr<const Model>& model, const StopToken& stop);

} // namespace impetus::analysis
