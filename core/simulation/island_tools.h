#pragma once

#include "core/constraints/impact_law.h"
#include "core/constraints/separation.h"
#include "core/constraints/support.h"
#include "core/simulation/free_step.h"
#include "core/simulation/island.h"
#include "core/simulation/island_state.h"

namespace impetus {

/// The tools that advance one island at a time, and the world that they all work on.
class IslandTools {
public:
    IslandTools(const Model& lane, std::stop_token stop);

    void select(const Island& chosen, const Controls& controls);
    void load(const Knot& knot);
    void save(Knot& knot) const;

    /// Brings `accelerations` up to date for the island's bodies.
    void findAccelerations(double elapsed);
    /// Finds the forces of contacts and joints at the state's points, which must be up to date.
    void findSupport(IslandState& state, int sweeps = 0, double urgency = Support::usualUrgency);
    /// Adds to each body's travel the way from a knot to the world's state.
    void noteTravel(const Knot& from, double duration);

    const Model& model;
    World world;
    JointSet joints;
    FreeStep free;
    ImpactLaw impacts;
    Separation separation;

    const Island* island = nullptr;
    /// When the islands were found.
    double startTime = 0;
    /// By body: its acceleration under the applied forces alone, and how far any part of it has moved.
    Twists accelerations;
    std::vector<double> travel;

private:
    Support m_support;
};

} // namespace impetus
