#pragma once

#include "core/measured/grid.h"

namespace impetus {

/// The cells of UTF-8 text. They are parted by whichever of tabs, semicolons, commas, bars and spaces leaves the
/// largest share of numbers. Throws InputError.
Grid gridOfText(std::string_view text);

} // namespace impetus
