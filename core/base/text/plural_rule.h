#pragma once

#include "core/storeys.h"

#include <string_view>

namespace impetus::base {

/// Which form a count takes, from 0, by a catalogue's rule. That is an expression in C, such as "n != 1", or for Czech
/// "n == 1 ? 0 : n >= 2 && n <= 4 ? 1 : 2". Throws InputError if it is faulty, whatever the count.
unsigned long long pluralForm(std::string_view rule, long long count);

} // namespace impetus::base
