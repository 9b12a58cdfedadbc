#pragma once

#include "core/analysis/runs/results.h"
#include "core/view/plots/board.h"

namespace impetus::view {

/// What one exported picture holds: enough to stand alone on a slide.
struct Sheet {
    /// The scene's. The style may replace it.
    std::string title;
    /// In a line under the title.
    Words parameters;
    std::vector<Figure> figures;
    /// Draws the stage beside the figures. May be empty.
    std::function<Drawing(const Rect&, const Theme&)> stage;
    /// Why some lanes are not to be trusted, under the parameters.
    Words warnings;
    FigureStyle style;
};

/// The figures under the scene's title and parameters.
Sheet sheetOf(const Scene& scene, std::vector<Figure> figures);

/// The same, with the warnings of lanes whose joints or contacts have gone wrong.
Sheet sheetOf(const Results& results, std::vector<Figure> figures);

/// The style's colours, typeface and lines. `scale` is for a style that has no font size.
Theme themeOf(const FigureStyle& style, double scale);

/// The figures as the style has them.
Board boardOf(std::span<const Figure> figures, const FigureStyle& style, const Rect& area, const Theme& theme,
              const Rect& spare = {});

/// A sheet's heading, and the places of its parts. Type and lines grow with the rectangle.
struct SheetLayout {
    SheetLayout(const Sheet& sheet, const Rect& rectangle);

    std::vector<Caption> heading;
    Theme theme;
    Rect stage;
    Board board;

    /// The ground, and the heading on it.
    Drawing background(const Rect& rectangle) const;
};

Drawing drawingOf(const Sheet& sheet, const Rect& rectangle);
Drawing drawingOf(std::span<const Figure> figures, const Board& board);

} // namespace impetus::view
