#include "core/view/plots/stack.h"

#include "core/view/plots/annotations.h"
#include "core/view/plots/axis_labels.h"
#include "core/view/plots/present_drawing.h"

#include <algorithm>

namespace impetus::view {
namespace {

/// One chart's share of the stack.
struct Tier {
    const Panel* panel = nullptr;
    PlotAxes axes;
    PaneGrid grid;
    bool labelsX = true;
    bool titlesPanes = true;
    /// Heights: of its title or controls; of what stands above each row of panes, in three parts; of what is under
    /// them.
    double heading = 0;
    double paneTitle = 0;
    double verdict = 0;
    double strip = 0;
    double foot = 0;
    /// How far its highest and lowest numbers reach beyond its panes. Like the gutters, these only grow.
    double above = 0;
    double below = 0;
    Vec2 pane;
    Caption yTitle;

    const Figure& figure() const { return *panel->figure; }
    double paneHead() const { return paneTitle + verdict + strip; }
    double height() const { return heading + grid.rows * (paneHead() + pane.y) + foot; }
};

/// Widths that all the charts share, so that their panes line up.
struct Gutters {
    double yTitle = 0;
    double yLabels = 0;
    double between = 0;
    double right = 0;

    double left() const { return yTitle + yLabels; }
};

bool haveSameMarks(const Figure& a, const Figure& b) {
    return std::ranges::equal(a.marks, b.marks, [](const Mark& one, const Mark& other) {
        return std::tie(one.time, one.kind, one.pane) == std::tie(other.time, other.kind, other.pane);
    });
}

class Stack {
public:
    Stack(std::span<const Panel> panels, const StackOptions& options)
        : m_options(options), m_theme(options.inks.theme), m_font(m_theme.font(12)), m_em(m_font.pixels),
          m_gutters{0, m_em, 1.2 * m_em, 0.7 * m_em} {
        double weights = 0;
        for (const Panel& panel : panels) {
            weights += panel.weight();
        }
        for (const Panel& panel : panels) {
            add(panel, panel.weight() / weights);
        }
    }

    std::vector<PlacedAxes> place() {
        // The labels set the panes' size, which changes the labels. The gutters only grow, so this soon settles.
        for (int pass = 0; pass < 10; ++pass) {
            m_hasGrown = false;
            std::ranges::for_each(m_tiers, [this](Tier& tier) { measure(tier); });
            shareHeight();
            std::ranges::for_each(m_tiers, [this](Tier& tier) { scale(tier); });
            if (!m_hasGrown && pass > 0) {
                break;
            }
        }
        std::vector<PlacedAxes> placed;
        double top = m_options.area.top();
        for (Tier& tier : m_tiers) {
            const Rect cell(m_options.area.left(), top, m_options.area.width(), tier.height());
            tier.axes.size = cell.size();
            furnish(tier);
            placed.push_back({cell, std::move(tier.axes)});
            top = cell.bottom();
        }
        return placed;
    }

private:
    void add(const Panel& panel, double share) {
        Tier tier{&panel, {m_options.inks}};
        tier.axes.palette = panel.figure->palette;
        tier.axes.tickFont = m_font;
        tier.axes.size = m_options.area.size();
        tier.axes.writesMarks = m_options.writesMarks;
        const Vec2 room = m_options.area.size() - Vec2{5 * m_em, 3 * m_em};
        tier.grid = paneGridOf(panel, {room.x, share * room.y - m_options.controls}, m_em);
        if (!m_tiers.empty() && panel.sharesAxisWith(*m_tiers.back().panel)) {
            Tier& above = m_tiers.back();
            above.labelsX = false;
            tier.grid = above.grid;
            tier.titlesPanes = tier.grid.rows > 1 || tier.figure().panes != above.figure().panes;
            tier.axes.showsMarks = tier.grid.rows > 1 || !haveSameMarks(tier.figure(), above.figure());
        }
        m_tiers.push_back(std::move(tier));
    }

    double innerWidth() const { return m_options.area.width() - m_gutters.left() - m_gutters.right; }

    Caption titleOf(const Tier& tier) const {
        const Figure& figure = tier.figure();
        const bool isWritten = m_options.controls == 0 && (figure.isTitled || !figure.message.empty());
        return captionAt({m_gutters.left(), 0}, Align::Start, Align::Start,
                         isWritten ? onOneLine(figure.title, 300) : "", m_theme.font(13, true), m_theme.text,
                         innerWidth() + m_gutters.right);
    }

    Caption paneTitleOf(const Tier& tier, std::size_t pane, Vec2 foot) const {
        const double width = tier.pane.x + std::min(m_gutters.between - 0.5 * m_em, m_em);
        // About three lines at most. A name is told from the others by how it begins or how it ends.
        const std::string title =
            m_font.elided(onOneLine(tier.figure().panes[pane]), std::max(2.4 * width, 16 * m_em), Align::Middle);
        return captionAt(foot, Align::Middle, Align::End, title, m_font, m_theme.text, width);
    }

    Caption xTitleOf(const Tier& tier, double top) const {
        return captionAt({m_gutters.left() + innerWidth() / 2, top}, Align::Middle, Align::Start, tier.axes.x.title,
                         m_theme.font(13), m_theme.text, innerWidth() + m_em);
    }

    void measure(Tier& tier) const {
        const Figure& figure = tier.figure();
        const int columns = tier.grid.columns;
        tier.pane.x = std::max(4.0, std::floor((innerWidth() - (columns - 1) * m_gutters.between) / columns));
        tier.heading = std::ceil(m_options.controls + titleOf(tier).box.height());
        tier.paneTitle = tier.verdict = 0;
        for (std::size_t pane = 0; pane < figure.panes.size() && tier.titlesPanes; ++pane) {
            tier.paneTitle = std::max(tier.paneTitle, std::ceil(paneTitleOf(tier, pane, {}).box.height()));
        }
        for (int pane = 0; pane < tier.panel->paneCount() && !figure.regions.empty(); ++pane) {
            const Caption verdict = verdictOf(tier.axes, figure, pane, {0, 0, tier.pane.x + 0.7 * m_em, 0});
            // On the screen a line is kept for it, so that the panes hold still while a slider moves.
            const double least = m_options.controls > 0 ? verdict.font.height() : 0;
            tier.verdict = std::ceil(std::max({tier.verdict, verdict.box.height(), least}));
        }
        const bool hasMarks = tier.axes.showsMarks && !figure.marks.empty();
        const bool hasWords = std::ranges::any_of(figure.marks, &Mark::isWritten) && m_options.writesMarks;
        tier.strip = std::ceil(std::max((hasMarks ? hasWords ? 1.3 : 1.0 : 0.3) * m_em, tier.above));
        if (tier.grid.rows > 1) {
            tier.paneTitle += std::ceil(0.5 * m_em);
        }
        if (&tier == m_tiers.data()) {
            tier.heading = std::max(tier.heading, m_options.leastHead - tier.paneHead());
        }
        const double labels = tickRoom(m_font) + m_font.height() + xTitleOf(tier, 0).box.height();
        const double gap = &tier == &m_tiers.back() || m_options.controls > 0 ? 1 : 0.6 * m_em;
        tier.foot =
            std::ceil(tier.labelsX && figure.message.empty() ? labels + gap : std::max(tickRoom(m_font), tier.below));
    }

    void shareHeight() {
        const auto claimOf = [](const Tier& tier) { return tier.panel->weight() / std::pow(tier.grid.rows, 0.3); };
        double free = m_options.area.height();
        double claims = 0;
        double least = HUGE_VAL;
        for (Tier& tier : m_tiers) {
            tier.pane.y = 0;
            free -= tier.height();
            claims += claimOf(tier) * tier.grid.rows;
            least = std::min(least, claimOf(tier));
        }
        const bool overflows = m_options.scrolls && least * free / claims < 3.6 * m_em;
        const double unit = overflows ? 5.5 * m_em / least : free / claims;
        for (Tier& tier : m_tiers) {
            tier.pane.y = std::max(4.0, std::floor(unit * claimOf(tier)));
        }
        // What the rounding has left goes under the last.
        for (const Tier& tier : m_tiers) {
            free -= tier.grid.rows * tier.pane.y;
        }
        m_tiers.back().foot += std::max(0.0, std::floor(free));
    }

    void scale(Tier& tier) {
        if (!tier.figure().message.empty()) {
            return;
        }
        PlotAxes& axes = tier.axes;
        fitScales(axes, *tier.panel, tier.pane);
        const double length = tier.grid.rows * (tier.paneHead() + tier.pane.y) + std::min(tier.foot, 1.5 * m_em);
        tier.yTitle = turnedTitle(axes.y.title, length - 0.3 * m_em, m_theme);

        const auto widen = [this](double& gutter, double width) {
            m_hasGrown = m_hasGrown || width > gutter;
            gutter = std::max(gutter, std::ceil(width));
        };
        for (const Tick& tick : axes.y.ticks) {
            widen(tier.above, m_font.height() / 2 - (1 - tick.fraction) * tier.pane.y);
            widen(tier.below, m_font.height() / 2 - tick.fraction * tier.pane.y);
        }
        const auto [before, after] = overhangsOf(axes.x, tier.pane.x, m_font);
        const double values = endValuesWidth(tier.figure(), axes);
        widen(tier.above, values > 0 ? m_font.height() / 2 : 0);
        widen(m_gutters.yTitle, tier.yTitle.box.width() + 0.3 * m_em);
        widen(m_gutters.yLabels, std::max(widestLabel(axes.y, m_font) + tickRoom(m_font) + 0.15 * m_em, before));
        widen(m_gutters.right, std::max(after + 1, values));
        if (tier.grid.columns > 1) {
            widen(m_gutters.between, std::max(before + after, values) + 0.6 * m_em);
        }
    }

    void furnish(Tier& tier) const {
        const Figure& figure = tier.figure();
        PlotAxes& axes = tier.axes;
        const auto write = [&axes](const Caption& caption) {
            if (!caption.text.empty()) {
                axes.captions.push_back(caption);
            }
        };
        Caption title = titleOf(tier);
        title.box.moveTo({title.box.left(), tier.heading - title.box.height()});
        write(title);
        if (!figure.message.empty()) {
            write(captionAt({axes.size.x / 2, (tier.heading + axes.size.y) / 2}, Align::Middle, Align::Middle,
                            figure.message, m_theme.font(14), m_theme.mutedText, axes.size.x - 3 * m_em));
            return;
        }
        const int count = tier.panel->paneCount();
        const int columns = tier.grid.columns;
        for (int pane = 0; pane < count; ++pane) {
            const int row = pane / columns;
            const Vec2 corner{m_gutters.left() + pane % columns * (tier.pane.x + m_gutters.between),
                              tier.heading + row * (tier.paneHead() + tier.pane.y) + tier.paneHead()};
            const Rect box = axes.panes.emplace_back(Rect(corner, tier.pane).snapped());
            const double head = box.top() - tier.strip - tier.verdict;
            if (tier.titlesPanes && !figure.panes.empty()) {
                write(paneTitleOf(tier, pane, {box.centre().x, head}));
            }
            if (tier.verdict > 0) {
                axes.verdicts.emplace_back(box.left() - 0.35 * m_em, head, box.width() + 0.7 * m_em, tier.verdict);
            }
            labelTicks(axes, box, tier.labelsX && pane + columns >= count, pane % columns == 0);
        }
        const Rect area = axes.area();
        Rect& box = tier.yTitle.box;
        const double top = std::min(area.centre().y - box.height() / 2, axes.size.y - box.height());
        box.moveTo({m_gutters.yTitle - 0.3 * m_em - box.width(), std::max(top, tier.heading)});
        write(tier.yTitle);
        if (tier.labelsX) {
            write(xTitleOf(tier, area.bottom() + tickRoom(m_font) + m_font.height()));
        }
    }

    const StackOptions& m_options;
    const Theme& m_theme;
    Font m_font;
    double m_em;
    Gutters m_gutters;
    bool m_hasGrown = false;
    std::vector<Tier> m_tiers;
};

} // namespace

std::vector<PlacedAxes> stackOf(std::span<const Panel> panels, const StackOptions& options) {
    return Stack(panels, options).place();
}

} // namespace impetus::view
