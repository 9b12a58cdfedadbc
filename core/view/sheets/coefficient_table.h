#pragma once

#include "core/base/text/words.h"
#include "core/scene/types/scene.h"

namespace impetus::view {

/// A lane's own coefficients as they were typed. The first row heads the columns, and the first column the rows.
std::vector<Words> coefficientTable(const Lane& lane);

} // namespace impetus::view
