#pragma once

#include "core/view/figures/palette.h"
#include "core/view/stage/arrangement.h"
#include "core/view/stage/energy_bars.h"
#include "core/view/stage/measured_marks.h"
#include "core/view/stage/stage_arrows.h"
#include "core/view/stage/view_captions.h"

namespace impetus::view {

/// Draws the lanes of one set of results: for the window and for exports alike. It never changes once made.
class StageDrawing {
public:
    StageDrawing(std::shared_ptr<const Results> results, const StageOptions& options);

    const Results& results() const { return *m_results; }
    const Scenery& scenery(std::size_t lane) const { return m_sceneries[lane]; }
    std::size_t viewCount() const { return m_options.layout == LaneLayout::Overlaid ? 1 : m_sceneries.size(); }
    /// The lanes that a view shows.
    std::vector<std::size_t> lanesIn(std::size_t view) const;

    /// What each view must hold: the whole motion, or the surroundings of a followed body about its centre.
    const Bounds& bounds() const { return m_bounds; }
    /// What the bounds are measured from: the followed body, or else the world's origin.
    Vec2 origin(std::size_t view, double time) const;
    Arrangement arrange(const Rect& rectangle, const Bounds& bounds, const Theme& theme, int columnsBefore = 0) const;

    void draw(const Canvas& canvas, std::size_t view, double time, const std::string& hint = {}) const;
    /// The bodies at each of these times, the later ones darker.
    void drawStrobe(const Canvas& canvas, std::size_t view, std::span<const double> times) const;

private:
    /// Of a body in a lane, or of the whole lane.
    Colour colourOf(const Theme& theme, std::size_t lane, int body = -1) const;
    void drawTrails(const Canvas& canvas, std::size_t lane, const Frame& frame) const;
    void drawMechanism(const Canvas& canvas, std::size_t lane, const Frame& frame, double fillOpacity) const;
    void drawGhosts(const Canvas& canvas, std::size_t lane, double time) const;
    void drawBars(const Canvas& canvas, std::size_t view, std::span<const Frame> frames, LabelLayout& labels) const;
    ViewCaptions captionsAt(std::size_t view, double time) const;
    void drawText(const Canvas& canvas, std::size_t view, const Frame& frame, const ViewCaptions& captions,
                  LabelLayout& labels) const;

    std::shared_ptr<const Results> m_results;
    StageOptions m_options;
    Palette m_palette;
    std::vector<Scenery> m_sceneries;
    std::vector<LaneCaption> m_captions;
    Extent m_extent;
    Bounds m_bounds;
    StageArrows m_arrows;
    EnergyBars m_bars;
    MeasuredMarks m_measured;
};

/// A scene as written, as the editor shows it.
void drawUnrunScene(const Canvas& canvas, const Scenery& scenery);
/// The lines between views.
void drawDividers(Drawing& drawing, const Arrangement& arrangement, const Theme& theme);

} // namespace impetus::view
