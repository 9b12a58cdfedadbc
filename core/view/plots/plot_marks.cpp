#include "core/view/plots/plot_marks.h"

#include <algorithm>
#include <map>

namespace impetus::view {
namespace {

std::optional<Vec2> placeOf(const Mark& mark, const PlotAxes& axes) {
    if (!axes.showsMarks || axes.panes.empty()) {
        return std::nullopt;
    }
    const Rect& box = axes.panes[mark.pane];
    const Vec2 place{box.left() + axes.x.fractionOf(mark.time) * box.width(), box.top() - 6 * axes.theme.scale};
    return place.x >= box.left() && place.x <= box.right() ? std::optional(place) : std::nullopt;
}

} // namespace

std::optional<std::vector<Caption>> writtenMarksOf(const PlotAxes& axes, const Figure& figure) {
    const double gap = 7 * axes.theme.scale;
    std::vector<Caption> written;
    for (const Mark& mark : figure.marks) {
        const std::optional<Vec2> place = mark.isWritten && axes.writesMarks ? placeOf(mark, axes) : std::nullopt;
        if (!place) {
            continue;
        }
        const Rect& pane = axes.panes[mark.pane];
        const auto onSide = [&](double side) {
            return captionAt({place->x + side * gap, pane.top() - axes.theme.scale},
                             side > 0 ? Align::Start : Align::End, Align::End, mark.label, axes.theme.font(11, true),
                             axes.theme.text);
        };
        const auto hasRoom = [&](const Caption& caption) {
            const auto covers = [&](const Caption& other) {
                return other.box.adjusted(-gap, 0, gap, 0).intersects(caption.box);
            };
            const auto hides = [&](const Mark& other) {
                return other.isWritten && caption.box.contains(placeOf(other, axes).value_or(Vec2()));
            };
            return caption.box.left() >= pane.left() && caption.box.right() <= pane.right() + gap &&
                   std::ranges::none_of(written, covers) && std::ranges::none_of(figure.marks, hides);
        };
        const std::array sides{onSide(1), onSide(-1)};
        const auto side = std::ranges::find_if(sides, hasRoom);
        if (side == sides.end()) {
            return std::nullopt;
        }
        written.push_back(*side);
    }
    return written;
}

void addMarks(Plot& plot, const Figure& figure) {
    std::map<std::pair<int, int>, PlacedMark> cells;
    for (const Mark& mark : figure.marks) {
        if (const std::optional<Vec2> place = placeOf(mark, plot)) {
            const PlacedMark placed{mark.kind, plot.colourOf(mark.lane), *place};
            const std::pair cell{mark.pane, static_cast<int>(place->x / (8 * plot.theme.scale))};
            PlacedMark& kept = cells.emplace(cell, placed).first->second;
            kept.kind = mark.kind == MarkKind::Shortfall || mark.isWritten ? mark.kind : kept.kind;
            kept.colour = kept.colour == placed.colour ? kept.colour : plot.theme.text;
        }
    }
    const std::vector<Caption> written = writtenMarksOf(plot, figure).value_or(std::vector<Caption>());
    for (const auto& [cell, mark] : cells) {
        const auto covers = [place = mark.place](const Caption& caption) { return caption.box.contains(place); };
        if (mark.kind == MarkKind::Shortfall || std::ranges::none_of(written, covers)) {
            plot.marks.push_back(mark);
        }
    }
    plot.captions.insert(plot.captions.end(), written.begin(), written.end());
}

} // namespace impetus::view
