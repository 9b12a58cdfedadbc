#pragma once

#include "core/schema/validation.h"

namespace impetus {

namespace limits {
constexpr std::size_t tracks = 50;
/// Pegs and discs, on one rope.
constexpr std::size_t guides = 32;
} // namespace limits

/// What planes, tracks, ropes, beads and torsion springs need beyond their keys, which must be valid.
std::optional<Problem> checkApparatus(const Scene& scene);

} // namespace impetus
