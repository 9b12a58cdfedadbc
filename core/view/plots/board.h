#pragma once

#include "core/view/plots/legend.h"
#include "core/view/plots/stack.h"

namespace impetus::view {

/// In the order of the choices of the key `legend`.
enum class LegendPlace { Auto, Top, Bottom, Right, Inside, None };

struct BoardOptions {
    Rect area;
    Theme theme;
    LegendPlace legend = LegendPlace::Auto;
    bool notes = true;
    /// As in StackOptions.
    double controls = 0;
    bool scrolls = false;
    /// Room above the area, beside a heading, where the legend would cost no height.
    Rect spare;
};

/// Charts that are laid out as one figure: they share their axes where they can, a legend, and their footnotes.
struct Board {
    /// Any thread may make one. It is quick however long the curves are.
    Board(std::span<const Panel> panels, const BoardOptions& options);
    Board() = default;

    /// In the order of the panels.
    std::vector<PlacedAxes> charts;
    Legend legend;
    Caption notes;
    double bottom = 0;

    /// The legend and the notes; if `unspoilt`, with nothing that would give the answer away.
    Drawing surroundings(bool unspoilt = false) const;
};

/// Crowded charts on a screen take smaller type.
Theme themeToFit(const Theme& theme, Vec2 room, std::size_t charts);

/// A figure that stands alone, with its own legend and notes.
PlotAxes axesOf(const Panel& panel, Vec2 size, const Theme& theme);
Plot layOut(const Figure& figure, Vec2 size, const Theme& theme);

} // namespace impetus::view
