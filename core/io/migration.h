#pragma once

#include "core/io/json_text.h"
#include "core/scene/scene.h"

namespace impetus {

/// Writes out what the defaults of format 1 implied, so that the scene moves as it did. `file` is what it has just been
/// read from: its formulas have yet to be worked out, and it may not be valid.
void migrateFromFormat1(Scene& scene, const Json& file);

} // namespace impetus
