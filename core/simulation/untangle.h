#pragma once

#include "core/constraints/world.h"

namespace impetus {

/// The bodies as the scene starts them, with those that overlap moved apart as far as there is room.
std::vector<BodyState> untangled(const World& world);

} // namespace impetus
