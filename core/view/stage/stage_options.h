#pragma once

#include "core/scene/types/view.h"

#include <array>

namespace impetus::view {

enum class LaneLayout { Automatic, Stacked, Grid, Overlaid };

/// What the stage shows.
struct StageOptions {
    LaneLayout layout = LaneLayout::Automatic;
    /// The chosen body, as an index into the scene's bodies, or -1 for none.
    int body = -1;
    bool follow = false;
    bool freeBody = false;
    bool netForce = false;
    bool energyBars = false;
    /// Each body of a small system has a trail.
    bool allBodies = false;
    bool trails = true;
    bool velocities = true;
    /// The hollow outline of the exact or reference answer.
    bool ghost = true;
    /// Labels and scale bars. A thumbnail has none.
    bool captions = true;
    /// Moving bodies with no label show their names.
    bool names = false;

    bool readouts = true;
    bool acceleration = false;
    bool components = false;
    bool leverArms = false;
    bool motionDiagram = false;
    bool centreOfMass = false;
    bool sweptAreas = false;
    bool operator==(const StageOptions&) const = default;
};

/// The options that a scene keeps in its view.
inline constexpr std::array<std::pair<bool StageOptions::*, bool View::*>, 11> keptOptions{{
    {&StageOptions::follow, &View::follow},
    {&StageOptions::freeBody, &View::freeBody},
    {&StageOptions::netForce, &View::netForce},
    {&StageOptions::energyBars, &View::energyBars},
    {&StageOptions::allBodies, &View::allBodies},
    {&StageOptions::acceleration, &View::acceleration},
    {&StageOptions::components, &View::components},
    {&StageOptions::leverArms, &View::leverArms},
    {&StageOptions::motionDiagram, &View::motionDiagram},
    {&StageOptions::centreOfMass, &View::centreOfMass},
    {&StageOptions::sweptAreas, &View::sweptAreas},
}};

} // namespace impetus::view
