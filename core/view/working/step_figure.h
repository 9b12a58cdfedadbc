#pragma once

#include "core/view/figures/figure.h"
#include "core/view/working/step_text.h"

namespace impetus::view {

/// The velocity across one step, beside the answer, with each stage's slope drawn where it was taken. If the step has
/// an impact, its impulse in the friction cone instead.
Figure stepFigure(const Results& results, std::size_t lane, const StepWorking& working, Coordinate coordinate);
/// The same for one of an equation's unknowns.
Figure stepFigure(const Results& results, std::size_t lane, const StepWorking& working, int unknown);

} // namespace impetus::view
