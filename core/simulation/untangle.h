#pragma once

#include "core/simulation/model.h"

namespace impetus {

/// The bodies as the scene starts them, with those that overlap moved apart as far as there is room.
std::vector<BodyState> untangled(const Model& model);

} // namespace impetus
