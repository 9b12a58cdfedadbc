#pragma once

#include "core/scene/schema/quantity.h"

// A student's own results, whose columns are named as those of `impetus run`.
namespace impetus::scene {

/// The unknown, or the coordinate of a moving body, that a column of this name holds.
std::optional<Reading> readingOfColumn(const Scene& scene, std::string_view name);

/// The mean time between its rows.
double stepOf(const DataRun& run);
/// Whether it ends more than a step before a time, as a program does that diverged or crashed.
bool endsBefore(const DataRun& run, double time);
/// The worth of the last digit that a program printed of the largest of some numbers. Zero if it printed them in full,
/// or if they are too few to tell.
double lastDigitOf(std::span<const double> numbers);
/// Of a lane that has runs.
const DataRun& shownRunOf(const Lane& lane);
/// The step that a lane truly takes.
inline double stepOf(const Lane& lane) {
    return lane.runs.empty() ? lane.dt : stepOf(shownRunOf(lane));
}

} // namespace impetus::scene
