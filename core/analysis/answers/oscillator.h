#pragma once

#include "core/analysis/answers/exact_part.h"

namespace impetus {

/// The motion of bodies joined by springs, or held by a grab. An undamped spring of zero length is linear always; any
/// other, while it keeps its direction. Empty if a spring would turn a body, or the group is too large or too stiff.
std::optional<ExactPart> oscillation(const Epoch& epoch, const std::vector<int>& bodies,
                                     const std::vector<const Spring*>& springs);

} // namespace impetus
