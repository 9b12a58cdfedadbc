#pragma once

#include "core/view/homework/practice.h"
#include "web/engine/reply.h"

namespace impetus::web {

/// As Homework in web/page/protocol.ts. `scene` is the one that the practice was made from.
Json homeworkCardOf(const Practice& practice, const Scene& scene, int edition);

} // namespace impetus::web
