#include "core/view/drawing/drawing.h"

#include "core/view/drawing/typeset.h"

#include <algorithm>
#include <array>
#include <cstdio>

namespace impetus::view {
namespace {

double shareOf(Align align) {
    return static_cast<int>(align) / 2.0;
}

} // namespace

Colour withAlpha(Colour colour, double alpha) {
    colour.alpha = static_cast<float>(alpha);
    return colour;
}

std::string cssOf(const Colour& colour) {
    std::array<char, 8> text{};
    std::snprintf(text.data(), text.size(), "#%06x", colour.rgb & 0xffffff);
    return text.data();
}

Colour blend(const Colour& from, const Colour& to, double fraction) {
    std::uint32_t mixed = 0;
    for (const int shift : {16, 8, 0}) {
        const double start = from.rgb >> shift & 0xff;
        mixed |= nearestWhole(start + ((to.rgb >> shift & 0xff) - start) * fraction) << shift;
    }
    return mixed;
}

std::span<const double> dashesOf(Stroke stroke) {
    static const std::array<std::vector<double>, 8> patterns{
        {{}, {6, 2}, {1.3, 1.7}, {5, 1.5, 1.2, 1.5}, {4, 3}, {5, 1.5, 1.2, 1.5, 1.2, 1.5}, {1.3, 4}, {9, 2, 3, 2}}};
    return patterns.at(static_cast<std::size_t>(stroke));
}

void Drawing::line(const Line& line, const Pen& pen, bool rough) {
    const auto* last = items.empty() ? nullptr : std::get_if<Lines>(&items.back());
    if (last == nullptr || last->pen != pen || last->rough != rough) {
        add(Lines{{}, pen, rough});
    }
    std::get<Lines>(items.back()).lines.push_back(line);
}

void Drawing::fill(const Rect& box, const Colour& colour) {
    const auto* last = items.empty() ? nullptr : std::get_if<Boxes>(&items.back());
    if (last == nullptr || last->fill != colour || last->pen != Pen() || last->cornerRadius > 0) {
        add(Boxes{{}, colour});
    }
    std::get<Boxes>(items.back()).boxes.push_back(box);
}

void Drawing::write(const Caption& caption) {
    const Rect& box = caption.box;
    const Font& font = caption.font;
    const Vec2 room = caption.turned ? Vec2{box.height(), box.width()} : box.size();
    const double width = caption.wraps ? room.x : HUGE_VAL;
    const Words lines = font.linesOf(caption.text, width);
    double top = shareOf(caption.down) * (room.y - font.sizeOf(caption.text, width).y);
    for (const std::string& line : lines) {
        const TextHeight height = font.heightOf(line);
        const auto placeOf = [&](double along) {
            const Vec2 place{along, top + height.ascent};
            return caption.turned ? box.bottomLeft() - perp(place) : box.topLeft() + place;
        };
        if (hasMaths(line)) {
            const Typeset label = Typeset::ofLabel(line, font);
            append(label.drawn(placeOf(shareOf(caption.across) * (room.x - label.width())), caption.colour,
                               caption.turned));
        } else {
            add(Text{line, placeOf(shareOf(caption.across) * room.x), font, caption.colour, caption.across,
                     caption.turned});
        }
        top += std::ceil(height.ascent + height.descent);
    }
}

void Drawing::append(Drawing other) {
    std::ranges::move(other.items, std::back_inserter(items));
}

Caption captionAt(Vec2 place, Align across, Align down, const std::string& text, const Font& font, const Colour& colour,
                  double width) {
    const Font fitted = std::isinf(width) ? font : font.fittedTo(text, width);
    Caption caption{joined(fitted.linesOf(text, width), "\n"), {}, fitted, colour, across};
    const Vec2 size = fitted.sizeOf(caption.text);
    caption.box = {place - Vec2{shareOf(across) * size.x, shareOf(down) * size.y}, size};
    return caption;
}

} // namespace impetus::view
