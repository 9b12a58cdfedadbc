#pragma once

#include "core/view/plots/board.h"
#include "core/view/plots/live_plot.h"
#include "core/view/plots/sketch.h"
#include "web/engine/reply.h"

namespace impetus::web {

/// The page's live charts. The browser keeps two pictures of them, as LivePlot says, and is told what to copy.
class ChartBoard {
public:
    using Figures = std::vector<std::shared_ptr<const Figure>>;

    const Figures& figures() const { return m_figures; }
    void setFigures(Figures figures);
    void setFrame(Vec2 size, const Theme& theme);
    void setCursor(double time, bool hiding);
    /// The browser's pictures are to be made afresh.
    void forgetPictures() { m_isDrawn = false; }

    /// A press sketches while the curves are all hidden. Otherwise it returns the time that it asks for, if any.
    std::optional<double> press(Vec2 pixel);
    std::optional<double> move(Vec2 pixel);
    void release() { m_pressed.reset(); }
    /// If it is still pressed, the browser has taken the stroke for scrolling, and it is no sketch.
    void leave();
    bool takesSketches() const { return m_hiding && m_time <= 0; }

    /// As Charts in web/page/protocol.ts. The chart with the keyboard's focus shows its values.
    Json draw(Reply& reply, int focus);
    /// Every curve at the cursor, as text.
    std::string values() const;

    /// By chart.
    std::vector<Sketch> sketches;

private:
    void layOut();
    Json describe() const;
    void uncover(Reply& reply, Json& charts);
    Drawing overlay(int focus) const;
    /// Each chart's drawing, in its place.
    Drawing gathered(const std::function<Drawing(std::size_t)>& drawingOfChart) const;
    Vec2 within(std::size_t chart, Vec2 pixel) const { return pixel - m_board.charts[chart].cell.topLeft(); }

    Figures m_figures;
    Vec2 m_size;
    Theme m_theme;
    double m_time = 0;
    bool m_hiding = false;

    bool m_isLaidOut = false;
    std::vector<Panel> m_panels;
    Board m_board;
    std::vector<LivePlot> m_plots;
    bool m_isDrawn = false;
    bool m_isCoverDrawn = false;
    bool m_isDescribed = false;
    /// By chart, how far the browser has uncovered it: infinite for all of it, and empty if it has no picture.
    std::vector<std::optional<double>> m_uncovered;

    std::optional<Vec2> m_pointer;
    std::optional<std::size_t> m_pressed;
};

} // namespace impetus::web
