#pragma once

#include "core/scene/types/scene.h"

#include <impetus/body_state.h>

// Each runs a scene's first lane from start to end, set-up included, and gives the bodies at the end.
namespace impetus::benchmark {

using namespace edit;

std::vector<BodyState> runImpetus(const Scene& scene);

/// For discs and boxes under one uniform force: 8 velocity and 3 position iterations.
std::vector<BodyState> runBox2d(const Scene& scene);

/// For a chain of equal springs from the origin, and then one linear drag: runge_kutta4 on a plain loop.
std::vector<BodyState> runOdeint(const Scene& scene);

} // namespace impetus::benchmark
