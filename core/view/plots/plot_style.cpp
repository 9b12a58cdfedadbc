#include "core/view/plots/plot_style.h"

#include <array>

namespace impetus::view {

Colour colourOfShade(int shade, const Theme& theme) {
    // Paul Tol's light set: safe for colour-blind viewers, and paler than any lane.
    constexpr std::array<Colour, 6> shades{0x77AADD, 0x44BB99, 0xEEDD88, 0xEE8866, 0xBBCC33, 0xFFAABB};
    constexpr std::array<Colour, 6> greys{0x707070, 0xD8D8D8, 0xA4A4A4, 0x484848, 0xF0F0F0, 0x8A8A8A};
    if (theme.kind == ThemeKind::BlackAndWhite) {
        return greys.at(static_cast<std::size_t>(shade) % greys.size());
    }
    const Colour colour(shades.at(static_cast<std::size_t>(shade) % shades.size()));
    return theme.kind == ThemeKind::Light ? colour : blend(colour, theme.surface, 0.3);
}

void drawLaneMarker(Drawing& drawing, int hue, Vec2 place, double size, const Colour& colour, const Theme& theme) {
    drawing.add(laneMarker(std::max(0, hue), place, size, colour, {theme.surface, 0.7 * theme.scale}));
}

void drawMark(Drawing& drawing, const PlacedMark& mark, const Theme& theme) {
    using Strokes = std::vector<Polyline>;
    static const std::array<Strokes, 7> glyphs{
        Strokes{{{0, -1}, {0, 1}}, {{-0.8, 0.1}, {0, 1}, {0.8, 0.1}}},
        Strokes{{{0, -1}, {0, 1}}, {{-0.9, 1}, {0.9, 1}}},
        Strokes{{{-0.9, -0.9}, {0, 0}, {-0.9, 0.9}}, {{0.1, -0.9}, {1, 0}, {0.1, 0.9}}},
        Strokes{{{0, -1}, {0, 1}}, {{-0.8, -0.1}, {0, -1}, {0.8, -0.1}}},
        Strokes{Polyline{{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}}},
        Strokes{{{-0.8, -0.8}, {0.8, 0.8}}, {{-0.8, 0.8}, {0.8, -0.8}}},
        Strokes{Polyline{{0, 0}, {0, 1}}}};
    const Colour colour = mark.kind == MarkKind::Tick ? blend(mark.colour, theme.surface, 0.45) : mark.colour;
    for (Polyline stroke : glyphs.at(static_cast<std::size_t>(mark.kind))) {
        std::ranges::for_each(stroke, [&](Vec2& point) { point = mark.place + 4 * theme.scale * point; });
        drawing.add(Drawing::Path{stroke, {colour, theme.lineWidth(1.4), Pen::RoundCap, Pen::RoundJoin}});
    }
}

} // namespace impetus::view
