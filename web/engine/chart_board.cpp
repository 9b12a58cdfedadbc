#include "web/engine/chart_board.h"

#include "core/view/drawing/typeset.h"
#include "core/view/figures/figure_summary.h"
#include "core/view/plots/callout.h"
#include "core/view/plots/plot_drawing.h"

namespace impetus::web {

void ChartBoard::setFigures(Figures figures) {
    if (figures != m_figures) {
        m_isLaidOut = false;
    }
    m_figures = std::move(figures);
    sketches.resize(m_figures.size());
}

void ChartBoard::setFrame(Vec2 size, const Theme& theme) {
    if (size != m_size || theme != m_theme) {
        m_size = size;
        m_theme = theme;
        m_isLaidOut = m_isDrawn = false;
    }
}

void ChartBoard::setCursor(double time, bool hiding) {
    const bool tookSketches = takesSketches();
    m_time = time;
    if (std::exchange(m_hiding, hiding) != hiding) {
        m_isCoverDrawn = false;
        std::ranges::fill(m_uncovered, std::nullopt);
    }
    if (takesSketches() != tookSketches) {
        m_isDescribed = false;
        m_pressed.reset();
    }
}

std::optional<double> ChartBoard::press(Vec2 pixel) {
    m_pressed.reset();
    for (std::size_t i = 0; i < m_plots.size(); ++i) {
        if (const int pane = m_plots[i].plot().paneAt(within(i, pixel)); pane >= 0) {
            m_pressed = i;
            if (takesSketches()) {
                sketches[i].lines.push_back({pane});
            }
        }
    }
    return move(pixel);
}

std::optional<double> ChartBoard::move(Vec2 pixel) {
    m_pointer = pixel;
    if (!m_pressed) {
        return std::nullopt;
    }
    const Plot& plot = m_plots[*m_pressed].plot();
    const Vec2 place = within(*m_pressed, pixel);
    if (takesSketches()) {
        if (Sketch& sketch = sketches[*m_pressed]; !sketch.lines.empty()) {
            sketch.extend(plot, place);
        }
        return std::nullopt;
    }
    const int pane = plot.paneAt(place);
    const bool seeks = pane >= 0 && m_plots[*m_pressed].figure().xIsTime;
    return seeks ? std::optional(plot.x.valueAt(plot.fractionsAt(pane, place).x)) : std::nullopt;
}

void ChartBoard::leave() {
    if (m_pressed && takesSketches() && !sketches[*m_pressed].lines.empty()) {
        sketches[*m_pressed].lines.pop_back();
    }
    m_pressed.reset();
    m_pointer.reset();
}

Json ChartBoard::draw(Reply& reply, int focus) {
    Json charts = Json::object();
    if (!std::exchange(m_isLaidOut, true)) {
        layOut();
    }
    if (!std::exchange(m_isDrawn, true)) {
        charts["whole"] = reply.record(gathered([&](std::size_t i) { return drawingOf(m_plots[i].plot()); }));
        m_isCoverDrawn = m_isDescribed = false;
        m_uncovered.assign(m_plots.size(), std::nullopt);
    }
    if (!std::exchange(m_isDescribed, true)) {
        charts["cells"] = describe();
    }
    uncover(reply, charts);
    charts["over"] = reply.record(overlay(focus));
    charts["takesSketches"] = takesSketches();
    charts["areSketched"] = Json::array();
    for (const Sketch& sketch : sketches) {
        charts["areSketched"].push_back(!sketch.lines.empty());
    }
    return charts;
}

std::string ChartBoard::values() const {
    Words charts;
    for (const LivePlot& live : m_plots) {
        for (int pane = 0; live.followsTime() && !takesSketches() && pane < std::ssize(live.plot().panes); ++pane) {
            Callout callout = calloutAtTime(live.figure(), live.plot(), pane, m_time);
            if (!charts.empty()) {
                callout.lines.erase(callout.lines.begin()); // The time is told once.
            }
            charts.push_back(spelledOut(say("{chart}: {values}.", live.figure().y.name, callout.text())));
        }
    }
    return joined(charts);
}

void ChartBoard::layOut() {
    m_panels.clear();
    std::ranges::transform(m_figures, std::back_inserter(m_panels), [](const auto& figure) { return Panel(*figure); });
    Board board(m_panels, {Rect({}, m_size).adjusted(4, 4, -4, -4), themeToFit(m_theme, m_size, m_panels.size())});
    if (m_plots.size() != m_panels.size()) {
        m_plots.clear();
        m_pressed.reset();
    }
    for (std::size_t i = 0; i < m_panels.size(); ++i) {
        const auto& [cell, axes] = board.charts[i];
        if (i == m_plots.size()) {
            m_plots.emplace_back(m_figures[i], axes);
            m_isDrawn = false;
        } else if (cell != m_board.charts[i].cell || axes != m_board.charts[i].axes ||
                   (&m_plots[i].figure() != m_figures[i].get() && !m_plots[i].takePresentOf(m_figures[i]))) {
            m_plots[i] = {m_figures[i], axes};
            m_isDrawn = false;
        }
    }
    m_board = std::move(board);
}

Json ChartBoard::describe() const {
    Json cells = Json::array();
    for (std::size_t i = 0; i < m_plots.size(); ++i) {
        const Rect& cell = m_board.charts[i].cell;
        const Plot& plot = m_plots[i].plot();
        const Rect box = plot.panes.empty() ? cell : plot.area().translated(cell.topLeft());
        const Panel& panel = m_panels[i];
        cells.push_back({{"corner", jsonOf(box.topLeft())},
                         {"size", jsonOf(box.size())},
                         {"weight", panel.weight() * std::ceil(std::sqrt(panel.paneCount()))},
                         {"summary", summaryOf(*m_figures[i], takesSketches())}});
    }
    return cells;
}

void ChartBoard::uncover(Reply& reply, Json& charts) {
    std::vector<Rect> toCover;
    std::vector<Rect> toUncover;
    for (std::size_t i = 0; i < m_plots.size(); ++i) {
        const Rect& cell = m_board.charts[i].cell;
        const double wanted = m_plots[i].showsAll(m_time, m_hiding) ? HUGE_VAL : m_time;
        std::optional<double>& shown = m_uncovered[i];
        if (wanted == HUGE_VAL && shown != wanted) {
            toUncover.push_back(cell);
        } else if (shown != wanted) {
            if (shown.value_or(HUGE_VAL) == HUGE_VAL) {
                toCover.push_back(cell);
                shown = -HUGE_VAL;
            }
            for (const Rect& part : m_plots[i].passedBetween(*shown, wanted)) {
                (wanted > *shown ? toUncover : toCover).push_back(part.translated(cell.topLeft()) & cell);
            }
        }
        shown = wanted;
    }
    if (!toCover.empty() && !std::exchange(m_isCoverDrawn, true)) {
        charts["covered"] = reply.record(gathered(
            [&](std::size_t i) { return m_hiding ? drawingOf(m_plots[i].plot().emptied()) : m_plots[i].veil(); }));
        charts["coverIsVeil"] = !m_hiding;
    }
    charts["cover"] = reply.record(toCover);
    charts["uncover"] = reply.record(toUncover);
}

Drawing ChartBoard::overlay(int focus) const {
    Drawing drawing = m_board.surroundings(takesSketches());
    drawing.append(gathered([&](std::size_t i) {
        const LivePlot& live = m_plots[i];
        Drawing over = live.present(m_time, m_hiding);
        sketches[i].draw(over, live.plot(), takesSketches());
        if (takesSketches() || live.plot().panes.empty()) {
            return over;
        }
        if (m_pointer) {
            const double until = m_hiding ? m_time : HUGE_VAL;
            drawCallout(over, calloutAtPixel(live.figure(), live.plot(), within(i, *m_pointer), until), live.plot());
        } else if (std::cmp_equal(i, focus) && live.followsTime()) {
            drawCallout(over, calloutAtTime(live.figure(), live.plot(), 0, m_time), live.plot());
        }
        return over;
    }));
    return drawing;
}

Drawing ChartBoard::gathered(const std::function<Drawing(std::size_t)>& drawingOfChart) const {
    Drawing all;
    for (std::size_t i = 0; i < m_plots.size(); ++i) {
        all.add(Drawing::Group{drawingOfChart(i).items, m_board.charts[i].cell.topLeft()});
    }
    return all;
}

} // namespace impetus::web
