#pragma once

#include "core/scene/schema/parameters.h"
#include "core/scene/schema/problem.h"

namespace impetus::scene {

/// Whether a `set` input may change a key. What it may not is fixed for the whole run, or says only how that starts.
bool isChangeable(Part part, const Parameter& parameter);

/// The bodies' pictures, and the numbers that have such a key.
std::vector<std::string> changeablePaths(const Scene& scene);

bool cutsJoint(const Action& action);

/// The scene as it stands after one of its `set` inputs or cuts. Throws InputError if that changes what it may not.
Scene revisedScene(const Scene& scene, const Action& action);

/// The indices of those inputs, in the order in which they act.
std::vector<std::size_t> changesInOrder(const Scene& scene);

} // namespace impetus::scene
