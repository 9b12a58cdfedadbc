#pragma once

#include "core/view/figures/figure.h"

namespace impetus::view {

/// How the curves of one chart look. The charts of a board share their series, so that one legend serves them all.
struct Inks {
    Theme theme;
    Palette palette;
    /// The series that colour tells apart, and those that dashes do.
    Words coloured;
    Words dashed;

    /// Adds those that are new.
    void takeSeriesOf(const Figure& figure);

    int hueOf(const Curve& curve) const;
    Colour colourOf(int hue) const { return palette.colourOf(theme, hue); }
    Colour colourOf(const Curve& curve) const { return colourOf(hueOf(curve)); }
    Pen penOf(const Curve& curve) const;
    double markerSize() const { return (4.5 + 1.3 * theme.curveWidth) * theme.scale; }

    bool operator==(const Inks&) const = default;
};

} // namespace impetus::view
