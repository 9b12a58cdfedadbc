#include "core/scene/schema/picture_size.h"

#include "core/base/text/number_text.h"
#include "core/base/text/words.h"

#include <algorithm>
#include <cmath>

namespace impetus::scene {

std::optional<PictureSize> pictureSizeOf(std::string_view text) {
    constexpr double mostDots = 8000;
    constexpr double centimetre = pixelsPerInch / 2.54;
    std::string sides = replaced(replaced(replaced(lowerCase(text), "px", ""), "×", "x"), ",", ".");
    double unit = 1;
    for (const auto& [name, pixels] : {std::pair{"mm", centimetre / 10}, {"cm", centimetre}, {"in", pixelsPerInch}}) {
        if (trimmed(sides).ends_with(name)) {
            sides = replaced(sides, name, "");
            unit = pixels;
            break;
        }
    }
    const std::size_t cross = sides.find('x');
    const std::optional<double> width = decimalIn(trimmed(sides.substr(0, cross)));
    const std::optional<double> height = decimalIn(trimmed(sides.substr(cross + 1)));
    if (cross == std::string::npos || !width || !height) {
        return std::nullopt;
    }
    const Vec2 pixels{*width * unit, *height * unit};
    const auto isAllowed = [unit](double side) {
        return unit == 1 ? side >= 200 && side <= mostDots && side == std::floor(side)
                         : side > 2.999 * centimetre && side < 200.001 * centimetre;
    };
    if (!isAllowed(pixels.x) || !isAllowed(pixels.y)) {
        return std::nullopt;
    }
    return PictureSize{pixels,
                       unit == 1 ? 1 : std::min(600.0 / pixelsPerInch, mostDots / std::max(pixels.x, pixels.y))};
}

} // namespace impetus::scene
