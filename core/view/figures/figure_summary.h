#pragma once

#include "core/view/figures/figure.h"

namespace impetus::view {

/// A chart in plain sentences, for someone who cannot see it: its axes, and the course of each curve. If `unspoilt`,
/// only its axes.
std::string summaryOf(const Figure& figure, bool unspoilt = false);

} // namespace impetus::view
