#pragma once

#include "core/scene/schema/quantity.h"

// A student's own results, whose columns are named as those of `impetus run`.
namespace impetus::scene {

/// The unknown, or the coordinate of a moving body, that a column of this name holds.
std::optional<Reading> readingOfColumn(const Scene& scene, std::string_view name);

/// The mean time between its rows.
double stepOf(const DataRun& run);
/// Of a lane that has runs.
const DataRun& shownRunOf(const Lane& lane);
/// The step that a lane truly takes.
inline double stepOf(const Lane& lane) {
    return lane.runs.empty() ? lane.dt : stepOf(shownRunOf(lane));
}

} // namespace impetus::scene
