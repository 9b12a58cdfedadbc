#include "core/view/drawing/theme.h"

#include <array>
#include <cmath>
#include <map>
#include <numbers>

namespace impetus::view {
namespace {

// The first two are Okabe and Ito's. The others differ in lightness too, so that all stay apart for an eye that lacks
// green or red cones. Each has a contrast of at least 3 to 1 with its ground.
constexpr std::array<std::uint32_t, hueCount> lanesOnLight{0xD55E00, 0x0072B2, 0x00805C, 0x4E1290,
                                                           0x7A1A0A, 0x6580FF, 0x9C9358, 0xC67DAA};
constexpr std::array<std::uint32_t, hueCount> lanesOnDark{0xFF8A3D, 0x56B4E9, 0x1BB889, 0x8F6CFF,
                                                          0xFAEE35, 0xE4454F, 0xD3F7A3, 0xAD6AA0};

struct ThemeColours {
    std::uint32_t window, surface, text, mutedText, grid, border, accent, exact, warning;
};
constexpr std::array<ThemeColours, 4> themeColours{{
    {0xF2F4F7, 0xFFFFFF, 0x1B2330, 0x596475, 0xE6E9EE, 0xCFD5DE, 0x1F5FBF, 0x1B2330, 0xB3261E},
    {0x14181F, 0x1E242E, 0xE9EDF3, 0xA2ADBD, 0x2E3643, 0x414B5B, 0x7DB1FF, 0xE9EDF3, 0xFF8F85},
    {0x000000, 0x000000, 0xFFFFFF, 0xFFFFFF, 0x4D4D4D, 0xFFFFFF, 0xFFE600, 0xFFFFFF, 0xFF9C94},
    {0xF2F2F2, 0xFFFFFF, 0x000000, 0x444444, 0xE6E6E6, 0xBBBBBB, 0x555555, 0x000000, 0x000000},
}};

struct MarkerShape {
    int corners;
    /// Corners alternate between the two radii; the first is at `turn` of a full turn from straight up.
    double radius, otherRadius, turn;
};

/// With no corners it is a disc.
constexpr std::array<MarkerShape, 8> markerShapes{{{0, 1, 1, 0},
                                                   {4, 1.25, 1.25, 0.125},
                                                   {3, 1.3, 1.3, 0},
                                                   {4, 1.25, 1.25, 0},
                                                   {3, 1.3, 1.3, 0.5},
                                                   {10, 1.4, 0.65, 0},
                                                   {8, 1.5, 0.6, 0.125},
                                                   {3, 1.3, 1.3, 0.25}}};

} // namespace

Theme::Theme(ThemeKind themeKind, double themeScale) : kind(themeKind), scale(themeScale) {
    const ThemeColours& colours = themeColours.at(static_cast<std::size_t>(kind));
    window = colours.window;
    surface = colours.surface;
    text = colours.text;
    mutedText = colours.mutedText;
    grid = colours.grid;
    border = colours.border;
    accent = colours.accent;
    exact = colours.exact;
    warning = colours.warning;
}

Colour Theme::lane(std::size_t index) const {
    if (kind == ThemeKind::BlackAndWhite) {
        return index % 2 == 0 ? 0x000000 : 0x606060;
    }
    const auto& colours = kind == ThemeKind::Light ? lanesOnLight : lanesOnDark;
    return colours.at(index % colours.size());
}

Font Theme::font(double pixels, bool bold) const {
    return {std::max(1, nearestWhole(pixels * scale)), bold, false, face.unhinted, face.family};
}

double Theme::lineWidth(double pixels) const {
    return pixels * scale * (kind == ThemeKind::HighContrast ? 1.3 : 1);
}

Drawing::Item laneMarker(std::size_t lane, Vec2 centre, double size, const Colour& fill, const Pen& pen) {
    const auto [corners, radius, otherRadius, turn] = markerShapes.at(lane % markerShapes.size());
    if (corners == 0) {
        return Drawing::Disc{centre, size / 2, pen, fill};
    }
    Polyline outline;
    for (int i = 0; i < corners; ++i) {
        const double angle = 2 * std::numbers::pi * (turn + static_cast<double>(i) / corners);
        outline.push_back(centre + (i % 2 == 0 ? radius : otherRadius) * size / 2 * rotated({0, -1}, angle));
    }
    return Drawing::Area{{outline}, pen, fill};
}

Colour bodyColour(std::string_view name) {
    // Middle tones, which show on both a light and a dark stage.
    static const std::map<std::string_view, std::uint32_t> colours{
        {"red", 0xD93A32},  {"orange", 0xE67E00}, {"yellow", 0xCFA900}, {"green", 0x2E9E4F},
        {"blue", 0x2F7FDB}, {"purple", 0x9157CF}, {"brown", 0x9A6636},  {"grey", 0x7F8794}};
    const auto found = colours.find(name);
    return found == colours.end() ? Colour() : Colour(found->second);
}

} // namespace impetus::view
