#pragma once

#include "core/simulation/island.h"
#include "core/simulation/island_state.h"

namespace impetus {

/// Puts an island's knot into a frame of the whole scene: its contacts go at the end, and its ledger is added.
void mergeKnot(const Island& island, const Knot& knot, Frame& frame);
void sortContacts(std::vector<Contact>& contacts);

/// Adds a frame of the whole scene for each knot at an event. Other islands are interpolated between their own knots.
void addCorners(const Frame& start, std::span<const Island> islands, std::span<const IslandLog> logs,
                std::vector<Frame>& corners);

} // namespace impetus
