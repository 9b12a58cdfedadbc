#include "core/view/sheets/sheet.h"

#include "core/scene/schema/picture_size.h"
#include "core/view/plots/plot_content.h"
#include "core/view/plots/plot_drawing.h"
#include "core/view/plots/present_drawing.h"
#include "core/view/sheets/parameter_line.h"

#include <cmath>

namespace impetus::view {
namespace {

/// With no parameter parted from its value. If there are more lines than `most`, the last says how many are left.
std::string parameterLines(const Words& parameters, const Font& font, double width, std::size_t most) {
    const std::string separator = "  ·  ";
    Words lines;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        if (!lines.empty() && font.widthOf(joined({lines.back(), parameters[i]}, separator)) <= width) {
            lines.back() += separator + parameters[i];
        } else if (lines.size() + 1 < most || i + 1 == parameters.size()) {
            lines.push_back(parameters[i]);
        } else {
            lines.push_back(sayCount(parameters.size() - i, "and {count} more", "and {count} more"));
            break;
        }
    }
    return joined(lines, "\n");
}

std::vector<Caption> headingOf(const Sheet& sheet, Rect room, const Theme& theme, double titleScale) {
    std::vector<Caption> heading;
    const auto captionOf = [&](const std::string& text, const Font& font, const Colour& colour) {
        return captionAt(room.topLeft(), Align::Start, Align::Start, text, font, colour, room.width());
    };
    const auto write = [&](const Caption& caption) {
        if (!caption.text.empty()) {
            room.setTop(heading.emplace_back(caption).box.bottom() + theme.scale);
        }
    };
    const FigureStyle& style = sheet.style;
    if (style.showsTitle) {
        const std::string title = onOneLine(style.title.empty() ? sheet.title : style.title, 300);
        const Caption large = captionOf(title, theme.font(titleScale, true), theme.text);
        write(large.text == title ? large : captionOf(title, theme.font(14, true), theme.text));
    }
    if (const Font font = theme.font(11.5); style.parameterLine) {
        const auto most = static_cast<std::size_t>(std::max(3.0, room.height() / 4 / font.height()));
        write(captionOf(parameterLines(sheet.parameters, font, room.width(), most), font, theme.mutedText));
    }
    // However many lanes fail, each is named, and the charts keep most of the room.
    Caption warnings = captionOf(joined(sheet.warnings, "\n"), theme.font(11), theme.warning);
    for (int size = 10; size >= 7 && warnings.box.height() > room.height() / 3; --size) {
        warnings = captionOf(joined(sheet.warnings, "\n"), theme.font(size), theme.warning);
    }
    write(warnings);
    return heading;
}

} // namespace

Sheet sheetOf(const Scene& scene, std::vector<Figure> figures) {
    return {.title = scene.title,
            .parameters = parameterLineOf(scene),
            .figures = std::move(figures),
            .style = scene.view.figure};
}

Sheet sheetOf(const Results& results, std::vector<Figure> figures) {
    Sheet sheet = sheetOf(results.scene, std::move(figures));
    for (const LaneResult& lane : results.lanes) {
        if (const std::optional<Warning> warning = warningOf(lane); warning && warning->blame != Blame::Nothing) {
            sheet.warnings.push_back(
                onOneLine(lane.label.empty() ? warning->brief : say("{name}: {value}", lane.label, warning->brief)));
        }
    }
    return sheet;
}

Theme themeOf(const FigureStyle& style, double scale) {
    const ThemeKind kind = style.blackAndWhite              ? ThemeKind::BlackAndWhite
                           : style.theme == "dark"          ? ThemeKind::Dark
                           : style.theme == "high-contrast" ? ThemeKind::HighContrast
                                                            : ThemeKind::Light;
    // The numbers on the axes are 12 pixels high at a scale of 1.
    Theme theme(kind, style.fontSize ? *style.fontSize * pixelsPerPoint / 12 : scale);
    theme.face = {.unhinted = true, .family = std::string(trimmed(style.typeface))};
    if (style.lineWidth) {
        theme.curveWidth = *style.lineWidth * pixelsPerPoint / theme.lineWidth(1);
    } else if (style.blackAndWhite) {
        theme.curveWidth *= 0.7;
    }
    return theme;
}

Board boardOf(std::span<const Figure> figures, const FigureStyle& style, const Rect& area, const Theme& theme,
              const Rect& spare) {
    constexpr std::array<std::string_view, 6> places{"auto", "top", "bottom", "right", "inside", "none"};
    const auto legend = static_cast<LegendPlace>(std::ranges::find(places, style.legend) - places.begin());
    return {std::vector<Panel>(figures.begin(), figures.end()),
            {.area = area, .theme = theme, .legend = legend, .notes = style.notes, .spare = spare}};
}

SheetLayout::SheetLayout(const Sheet& sheet, const Rect& rectangle) {
    // Type shrinks as the parts grow in number, but more slowly than they do, and no further than is legible.
    double parts = sheet.stage ? 1 : 0;
    for (const Figure& figure : sheet.figures) {
        parts += figure.panes.size() > 2 ? 2 : 1;
    }
    const double largest = std::min(rectangle.width() / 330, rectangle.height() / 220);
    const double whole = std::sqrt(rectangle.width() * rectangle.height()) / 600;
    const double scale = std::min(std::max(1.08 * whole / std::pow(std::max(1.0, parts), 0.27), 0.88), largest);
    FigureStyle style = sheet.style;
    if (style.fontSize) {
        style.fontSize = std::min(*style.fontSize, 1.3 * largest * 12 / pixelsPerPoint);
    }
    theme = themeOf(style, scale);

    // A slide has a border. On paper, the page is the border.
    const double border = std::round(std::max(2.0, 20 * (whole - 0.7) / (1 + 0.3 * whole)));
    Rect room = rectangle.adjusted(border, 0.8 * border, -border, -0.6 * border);
    heading = headingOf(sheet, room, theme, std::clamp(20 * whole / theme.scale, 14.0, 24.0));
    Rect spare(room.topLeft(), {room.width(), 0});
    for (const Caption& caption : heading) {
        spare = Rect::between({std::max(spare.left(), caption.box.right() + 24 * theme.scale), spare.top()},
                              {room.right(), caption.box.bottom()});
        room.setTop(caption.box.bottom() + 2 * theme.scale);
    }
    const double gap = 10 * theme.scale;
    stage = room;
    if (sheet.stage && !sheet.figures.empty() && room.width() > room.height()) {
        stage.setWidth(0.45 * room.width());
        room.setLeft(stage.right() + gap);
    } else if (sheet.stage && !sheet.figures.empty()) {
        stage.setHeight(room.height() / 3);
        room.setTop(stage.bottom() + gap);
    }
    board = boardOf(sheet.figures, style, room.snapped(), theme, spare);
}

Drawing SheetLayout::background(const Rect& rectangle) const {
    Drawing drawing;
    drawing.fill(rectangle, theme.surface);
    for (const Caption& caption : heading) {
        drawing.write(caption);
    }
    return drawing;
}

Drawing drawingOf(std::span<const Figure> figures, const Board& board) {
    Drawing drawing;
    for (std::size_t i = 0; i < figures.size(); ++i) {
        const Plot plot = plotOf(board.charts[i].axes, figures[i]);
        Drawing own = drawingOf(plot);
        drawPresent(own, plot, figures[i]);
        drawing.add(Drawing::Group{std::move(own.items), board.charts[i].cell.topLeft()});
    }
    drawing.append(board.surroundings());
    return drawing;
}

Drawing drawingOf(const Sheet& sheet, const Rect& rectangle) {
    const SheetLayout layout(sheet, rectangle);
    Drawing drawing = layout.background(rectangle);
    if (sheet.stage) {
        drawing.add(Drawing::Group{sheet.stage(layout.stage, layout.theme).items});
    }
    drawing.append(drawingOf(sheet.figures, layout.board));
    return drawing;
}

} // namespace impetus::view
