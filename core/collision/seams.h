#pragma once

#include "core/collision/pose.h"

#include <span>

namespace impetus {

/// Fills in Collider::seams, so that a floor of tiles is as smooth as one slab.
void markSeams(std::span<Collider> colliders, std::span<const BodyState> states);

} // namespace impetus
