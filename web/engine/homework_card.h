#pragma once

#include "core/view/homework/practice.h"
#include "web/engine/reply.h"

namespace impetus::web {

/// As Homework in web/page/protocol.ts.
Json homeworkCardOf(const Practice& practice, int edition);

} // namespace impetus::web
