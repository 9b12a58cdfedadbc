#pragma once

#include "core/physics/simulation/step/island.h"

#include <functional>

// The first event inside one island's step is found by taking shorter steps of the lane's own method.
namespace impetus::physics {

/// Takes the step again from the same start, as far as some time.
using StepTo = std::function<Snapshot(double)>;

struct ContactChange {
    /// Just after the change, or the whole step's end if there is none.
    Snapshot end;
    std::optional<Snapshot> before;
    bool slipHasEnded = false;
    /// As a share of the island's resolution.
    double precision = 0;
};

/// The first instant at which a contact sticks, slips or lifts off, a disc stops rolling, a rope goes slack or catches
/// on a disc or leaves one, a motor reaches its speed, or a held switch lets go. `refresh` brings the forces at the end
/// of a step up to date.
ContactChange locateChange(const Island& island, const Snapshot& start, Snapshot end, const StepTo& stepTo,
                           const std::function<void(Snapshot&)>& refresh);

/// The contacts that bore a load before and have since stuck, slipped or lifted off, as events with no time yet.
/// Passing from one fixed body to the next on the same surface is no change.
std::vector<Event> changesBetween(const BodyTable& table, std::span<const Contact> before,
                                  std::span<const Contact> after);

/// The first instant at which a slack rope comes taut or a bead reaches the end of its wire, if there is one.
std::optional<Snapshot> locateSnap(const Island& island, const Snapshot& start, const Snapshot& end, bool followsCurves,
                                   const StepTo& stepTo);

} // namespace impetus::physics
