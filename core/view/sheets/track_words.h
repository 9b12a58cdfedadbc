#pragma once

#include "core/view/sheets/fact_list.h"

namespace impetus::view {

/// A track of formulas as a textbook would give it: as straight and circular pieces if it is made of those, and
/// otherwise by its equations.
std::string trackWords(const FactList& list, const Body& track);

} // namespace impetus::view
