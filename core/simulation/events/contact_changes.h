#pragma once

#include "core/forces/body_table.h"
#include "core/simulation/step_log.h"

#include <span>

namespace impetus {

/// The contacts that bore a load before and have since stuck, slipped or lifted off, as events with no time yet.
/// Passing from one fixed body to the next on the same surface is no change.
std::vector<Event> changesBetween(const BodyTable& table, std::span<const Contact> before,
                                  std::span<const Contact> after);

} // namespace impetus
