#pragma once

#include "core/view/homework/task_words.h"

namespace impetus::view {

/// A pupil's answer in SI. It may have its unit or another of the same kind, a name before it, and a power of ten:
/// "12,5", "45 km/h", "v = 1.2 × 10³ m/s". Throws an InputError that names the cause.
double parseAnswer(std::string_view typed, const AnswerUnit& unit);

} // namespace impetus::view
