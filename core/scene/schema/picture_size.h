#pragma once

#include "core/scene/types/scene.h"

#include <optional>
#include <string_view>

namespace impetus::scene {

/// The unit in which pictures are laid out.
inline constexpr int pixelsPerInch = 96;
inline constexpr double pixelsPerPoint = pixelsPerInch / 72.0;

struct PictureSize {
    Vec2 pixels;
    /// A bitmap's dots for each of those. A size on paper gets 600 to the inch.
    double density = 1;
};

/// Reads "1600x900", or a size on paper, such as "86x65 mm" or "3.4 x 2.5 in". Each side is from 200 to 8000 pixels,
/// or from 3 to 200 cm.
std::optional<PictureSize> pictureSizeOf(std::string_view text);

} // namespace impetus::scene
