#pragma once

#include "core/analysis/runs/results.h"
#include "core/analysis/runs/step_working.h"
#include "core/view/figures/figure.h"

// One step of a game engine, as far as one of the iterations in its trace.
namespace impetus::view {

/// "Iteration 3 of 8".
std::string iterationName(const Model& model, const IterationTrace& iteration);
/// Each row's impulse and what is left to do, and then the scheme: as Markdown with formulas.
std::string iterationText(const Model& model, const StepWorking& working, std::size_t shown);
/// Each row's impulse against the iteration, on axes that hold the whole substep.
Figure iterationFigure(const Model& model, const StepWorking& working, std::size_t shown);

} // namespace impetus::view
