#pragma once

#include "core/scene/scene.h"

namespace impetus {

/// The scene as JSON for people to read, without the keys that have their default. It reads back exactly.
std::string writeScene(const Scene& scene);

} // namespace impetus
