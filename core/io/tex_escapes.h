#pragma once

#include <span>
#include <string>

namespace impetus {

/// In JSON, "\beta" with one backslash is a backspace and "eta". This gives such commands their backslashes back,
/// and joins the lines.
std::string withTexRestored(std::span<const std::string> lines);

} // namespace impetus
