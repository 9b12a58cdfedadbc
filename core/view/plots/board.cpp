#include "core/view/plots/board.h"

#include "core/view/plots/clearance.h"
#include "core/view/plots/plot_content.h"
#include "core/view/plots/plot_marks.h"

#include <algorithm>

namespace impetus::view {
namespace {

using Columns = std::vector<std::span<const Panel>>;

/// With no two charts parted that share an axis.
Columns columnsByAxis(std::span<const Panel> panels) {
    Columns columns;
    for (std::size_t first = 0, end = 1; end <= panels.size(); ++end) {
        if (end == panels.size() || !panels[end].hasAxisLike(panels[first])) {
            columns.push_back(panels.subspan(first, end - first));
            first = end;
        }
    }
    return columns;
}

Columns evenColumns(std::span<const Panel> panels, std::size_t count) {
    Columns columns;
    for (; count > 0; --count) {
        columns.push_back(panels.first((panels.size() + count - 1) / count));
        panels = panels.subspan(columns.back().size());
    }
    return columns;
}

/// The mean of the logarithms of the panes' merits, less something for each axis that is labelled twice.
double meritOf(const Columns& columns, Vec2 size, double controls, double em) {
    double sum = 0;
    double count = 0;
    double repeats = 0;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        const auto axes = static_cast<double>(columnsByAxis(columns[i]).size());
        double weights = 0;
        for (const Panel& panel : columns[i]) {
            weights += panel.weight();
        }
        for (const Panel& panel : columns[i]) {
            const Vec2 cell{size.x / static_cast<double>(columns.size()) - 5.5 * em,
                            (size.y - 3 * em * axes) * panel.weight() / weights - controls - em};
            sum += std::log(paneGridOf(panel, cell, em).merit + 1e-9);
            ++count;
        }
        repeats += i > 0 && columns[i].front().hasAxisLike(columns[i - 1].back()) ? 1 : 0;
    }
    return sum / count - std::min(repeats, 2.0) * 1.3 / count;
}

std::vector<PlacedAxes> chartsIn(std::span<const Panel> panels, StackOptions options) {
    const Rect area = options.area;
    const double em = options.inks.theme.font(12).pixels;
    std::vector<Columns> choices{columnsByAxis(panels)};
    for (std::size_t count = 1; count <= panels.size(); ++count) {
        choices.push_back(evenColumns(panels, count));
    }
    std::erase_if(choices, [&](const Columns& one) {
        return one.size() > 1 && area.width() / static_cast<double>(one.size()) < 18 * em;
    });
    const Columns columns = std::ranges::max(
        choices, {}, [&](const Columns& one) { return meritOf(one, area.size(), options.controls, em); });

    const double pitch = (area.width() + em) / static_cast<double>(columns.size());
    std::vector<PlacedAxes> charts;
    // The second time, the columns' first panes begin level.
    for (int pass = 0; pass < (columns.size() > 1 ? 2 : 1); ++pass) {
        charts.clear();
        double head = 0;
        for (std::size_t i = 0; i < columns.size(); ++i) {
            options.area =
                Rect(area.left() + static_cast<double>(i) * pitch, area.top(), pitch - em, area.height()).snapped();
            std::vector<PlacedAxes> stack = stackOf(columns[i], options);
            head = std::max(head, stack.front().axes.area().top());
            std::ranges::move(stack, std::back_inserter(charts));
        }
        options.leastHead = std::min(head, options.controls + 4 * em);
    }
    return charts;
}

/// What several charts say is said once.
Caption notesOf(std::span<const Panel> panels, const BoardOptions& options) {
    std::string text;
    for (const Panel& panel : panels) {
        for (std::string_view rest = panel.figure->note;
             options.notes && panel.figure->message.empty() && !rest.empty();) {
            const std::string_view sentence = rest.substr(0, std::min(rest.find(". "), rest.size() - 1) + 1);
            if (text.find(trimmed(sentence)) == std::string::npos) {
                text = joined({text, std::string(trimmed(sentence))});
            }
            rest.remove_prefix(sentence.size());
        }
    }
    Caption notes;
    for (const double size : {11.0, 10.0, 9.0}) {
        notes = captionAt(options.area.bottomLeft(), Align::Start, Align::End, text, options.theme.font(size),
                          options.theme.mutedText, options.area.width());
        if (notes.box.height() < 0.12 * options.area.height()) {
            break;
        }
    }
    return notes;
}

/// Returns the room that it leaves.
Rect placeLegend(Legend& legend, const std::vector<LegendKey>& keys, LegendPlace place, const Rect& room,
                 const BoardOptions& options) {
    const Theme& theme = options.theme;
    const double gap = std::ceil(3 * theme.scale);
    if (keys.empty() || place == LegendPlace::None || place == LegendPlace::Inside) {
        legend = {};
        return room;
    }
    if (const Rect& spare = options.spare; place == LegendPlace::Auto && spare.width() > 0.25 * room.width()) {
        legend = Legend(keys, theme, 12, spare.width());
        if (legend.box.height() <= spare.height()) {
            legend.moveTo(spare.bottomRight() - legend.box.size());
            return room;
        }
    }
    legend = Legend(keys, theme, 12, room.width());
    if (Legend smaller(keys, theme, 10.5, room.width());
        smaller.rows < legend.rows && legend.box.height() > 0.07 * room.height()) {
        legend = std::move(smaller);
    }
    if (place == LegendPlace::Right ||
        (place == LegendPlace::Auto && legend.rows > 2 && room.width() > 50 * theme.font(12).pixels)) {
        if (Legend column(keys, theme, 12, 0.35 * room.width(), true); column.box.height() <= room.height()) {
            legend = std::move(column);
            legend.moveTo(room.topRight() - Vec2{legend.box.width(), 0});
            return room.adjusted(0, 0, -legend.box.width() - 3 * gap, 0);
        }
    }
    const bool isUnder = place == LegendPlace::Bottom;
    const double height = legend.box.height() + (isUnder ? gap : 0);
    legend.moveTo(
        {room.centre().x - legend.box.width() / 2, isUnder ? room.bottom() - legend.box.height() : room.top()});
    return room.adjusted(0, isUnder ? 0 : height, 0, isUnder ? -height : 0);
}

/// In a corner or at a side of a pane, where it hides nothing. False if there is no such place.
bool placeInside(Board& board, std::span<const Panel> panels, const std::vector<LegendKey>& keys) {
    for (const double size : {12.0, 10.5}) {
        for (std::size_t i = 0; i < panels.size(); ++i) {
            const auto& [cell, axes] = board.charts[i];
            const Clearance clearance(plotOf(axes, *panels[i].figure));
            const double margin = 6 * axes.theme.scale;
            for (const Rect& pane : axes.panes) {
                Legend legend(keys, axes.theme, size, pane.width() - 2 * margin, true);
                const Vec2 play = pane.size() - legend.box.size() - 2 * Vec2{margin, margin};
                for (const Vec2 share : {Vec2{1, 0}, {0, 0}, {1, 1}, {0, 1}, {1, 0.5}, {0, 0.5}, {0.5, 0}, {0.5, 1}}) {
                    legend.moveTo(pane.topLeft() + Vec2{margin + share.x * play.x, margin + share.y * play.y});
                    if (play.y >= 0 && panels[i].figure->regions.empty() && clearance.isClear(legend.box)) {
                        legend.moveTo(legend.box.topLeft() + cell.topLeft());
                        board.legend = std::move(legend);
                        return true;
                    }
                }
            }
        }
    }
    return false;
}

} // namespace

Board::Board(std::span<const Panel> panels, const BoardOptions& options) : notes(notesOf(panels, options)) {
    if (panels.empty()) {
        return;
    }
    StackOptions stack{{}, {options.theme}, options.controls, options.scrolls};
    for (const Panel& panel : panels) {
        stack.inks.takeSeriesOf(*panel.figure);
    }
    const double footnotes = notes.text.empty() ? 0 : std::ceil(notes.box.height() + 3 * options.theme.scale);
    const Rect room = options.area.adjusted(0, 0, 0, -footnotes);
    const auto arrange = [&](LegendPlace place) {
        stack.area = placeLegend(legend, keysOf(panels, stack.inks, stack.writesMarks), place, room, options);
        charts = chartsIn(panels, stack);
    };
    arrange(options.legend);
    for (std::size_t i = 0; i < panels.size() && stack.writesMarks; ++i) {
        if (!writtenMarksOf(charts[i].axes, *panels[i].figure)) {
            stack.writesMarks = false;
            arrange(options.legend);
        }
    }
    if (options.legend == LegendPlace::Inside &&
        !placeInside(*this, panels, keysOf(panels, stack.inks, stack.writesMarks))) {
        arrange(LegendPlace::Top);
    }
    double overflow = 0;
    for (const PlacedAxes& chart : charts) {
        overflow = std::max(overflow, options.scrolls ? chart.cell.bottom() - stack.area.bottom() : 0);
    }
    notes.box = notes.box.translated({0, overflow});
    bottom = options.area.bottom() + overflow;
}

Drawing Board::surroundings(bool unspoilt) const {
    Drawing drawing;
    if (!legend.keys.empty()) {
        // Inside the axes, it hides their grid.
        drawing.fill(legend.box, charts.front().axes.theme.surface);
    }
    for (std::size_t i = 0; i < legend.keys.size(); ++i) {
        Caption label = legend.labels[i];
        label.text = unspoilt ? label.unspoilt.value_or(label.text) : label.text;
        if (!label.text.empty()) {
            drawKey(drawing, legend.keys[i], charts.front().axes);
            drawing.write(label);
        }
    }
    if (!unspoilt) {
        drawing.write(notes);
    }
    return drawing;
}

Theme themeToFit(const Theme& theme, Vec2 room, std::size_t charts) {
    const double fitting = std::min(room.y / (60.0 + 100.0 * static_cast<double>(charts)), room.x / 380.0);
    return Theme(theme.kind, std::clamp(fitting, std::min(theme.scale, compactScale), theme.scale));
}

PlotAxes axesOf(const Panel& panel, Vec2 size, const Theme& theme) {
    const double margin = std::round(4 * theme.scale);
    Board board({&panel, 1}, {Rect({}, size).adjusted(margin, margin, -margin, -margin), theme});
    auto& [cell, axes] = board.charts.front();
    axes.moveBy(cell.topLeft());
    axes.size = size;
    axes.keys = board.legend.keys;
    axes.captions.insert(axes.captions.end(), board.legend.labels.begin(), board.legend.labels.end());
    if (!board.notes.text.empty()) {
        axes.captions.push_back(board.notes);
    }
    return axes;
}

Plot layOut(const Figure& figure, Vec2 size, const Theme& theme) {
    return plotOf(axesOf(Panel(figure), size, theme), figure);
}

} // namespace impetus::view
