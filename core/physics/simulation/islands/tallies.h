#pragma once

#include "core/physics/simulation/events/island_stepper.h"

// The work and the impulse of single forces. Each result is by Model::tallied().
namespace impetus::physics {

/// What a segment adds on its way to some snapshot, with a crowd's bounces on that way. The frame is the scene's.
std::vector<Tally> talliesOver(const Model& model, const Frame& frame, IslandStepper& stepper, const Segment& segment,
                               const Snapshot& end, std::span<const Event> bounces);

/// What an impact adds, which has left an island as it now is.
std::vector<Tally> talliesOf(const Model& model, const Island& island, const Snapshot& now, const Impact& impact);

inline void addTallies(Frame& frame, std::span<const Tally> more, double share = 1) {
    for (std::size_t i = 0; i < more.size(); ++i) {
        frame.tallies[i].add(share, more[i]);
    }
}

} // namespace impetus::physics
