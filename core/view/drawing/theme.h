#pragma once

#include "core/view/drawing/drawing.h"

#include <string_view>

namespace impetus::view {

/// BlackAndWhite is for print alone.
enum class ThemeKind { Light, Dark, HighContrast, BlackAndWhite };

/// For a small window. Type any smaller is hard to read.
inline constexpr double compactScale = 0.85;

/// Colours and sizes as a plain value, so any thread may draw with a copy. Widgets take one through setTheme().
struct Theme {
    /// Type and lines are `scale` times their usual size: more than 1 when presenting.
    explicit Theme(ThemeKind themeKind = ThemeKind::Light, double themeScale = 1);

    /// One of the eight colours that tell lanes apart; or bodies, where a Palette says so.
    Colour lane(std::size_t index) const;
    /// Type that is `pixels` high before scaling.
    Font font(double pixels = 14, bool bold = false) const;
    /// A line's width after scaling. High contrast thickens it.
    double lineWidth(double pixels) const;

    bool operator==(const Theme&) const = default;

    ThemeKind kind;
    double scale;
    /// All type is like this, but for its size and weight.
    Font face;
    /// Of a chart's results, before scaling.
    double curveWidth = 2.4;
    /// Behind the controls.
    Colour window;
    /// Behind the stage and the charts.
    Colour surface;
    Colour text;
    Colour mutedText;
    Colour grid;
    Colour border;
    /// Selection, focus and the time cursor.
    Colour accent;
    /// The exact or reference answer.
    Colour exact;
    /// Errors and diverged lanes.
    Colour warning;
};

inline constexpr int hueCount = 8;

/// The shape that tells a lane apart without colour, about `size` across.
Drawing::Item laneMarker(std::size_t lane, Vec2 centre, double size, const Colour& fill, const Pen& pen = {});

/// For a body's `colour` key. None for "default".
Colour bodyColour(std::string_view name);

} // namespace impetus::view
