#pragma once

#include "core/constraints/world.h"

#include <optional>

namespace impetus {

/// The bodies as the scene starts them, with those that overlap moved apart as far as there is room, and with beads
/// on their wires.
/// Empty if too many overlap to be solved together.
std::optional<std::vector<BodyState>> untangled(const World& world);

} // namespace impetus
