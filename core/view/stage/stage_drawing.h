#pragma once

#include "core/view/figures/palette.h"
#include "core/view/stage/arrangement.h"
#include "core/view/stage/energy_bars.h"
#include "core/view/stage/measured_marks.h"
#include "core/view/stage/motion_marks.h"
#include "core/view/stage/plane_drawing.h"
#include "core/view/stage/readouts.h"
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
    /// What the bounds are measured from: the followed body, or else how far the view's frame has gone.
    Vec2 origin(std::size_t view, double time) const;
    Arrangement arrange(const Rect& rectangle, const Bounds& bounds, const Theme& theme, int columnsBefore = 0) const;

    /// A veiled view shows nothing that would answer a question about what is to come.
    void draw(const Canvas& canvas, std::size_t view, double time, const std::string& hint = {},
              bool isVeiled = false) const;
    /// The bodies at each of these times, the later ones darker.
    void drawStrobe(const Canvas& canvas, std::size_t view, std::span<const double> times) const;

private:
    /// Of a body in a lane, or of the whole lane.
    Colour colourOf(const Theme& theme, std::size_t lane, int body = -1) const;
    /// As the lane's inputs have left it.
    const Scenery& sceneryIn(std::size_t lane, const Frame& frame) const;
    BodyLook lookOf(const Theme& theme, std::size_t lane, double fillOpacity) const;
    bool hasColumn() const { return m_options.energyBars || !m_readouts.empty(); }
    void drawPlane(const Canvas& canvas, std::size_t view, double time, const std::string& hint, bool isVeiled) const;
    void drawTrails(const Canvas& canvas, std::size_t lane, const Frame& frame) const;
    void drawMechanism(const Canvas& canvas, std::size_t lane, const Frame& frame, double fillOpacity) const;
    void drawGhosts(const Canvas& canvas, std::size_t lane, double time) const;
    void drawColumn(const Canvas& canvas, std::size_t view, std::span<const Frame> frames, bool isVeiled,
                    LabelLayout& labels) const;
    ViewCaptions captionsAt(std::size_t view, double time) const;
    void drawText(const Canvas& canvas, std::size_t view, const Frame& frame, const ViewCaptions& captions,
                  LabelLayout& labels) const;

    std::shared_ptr<const Results> m_results;
    StageOptions m_options;
    Palette m_palette;
    std::vector<Scenery> m_sceneries;
    /// By lane, one for each revision of its model after the first.
    std::vector<std::vector<Scenery>> m_revisions;
    std::vector<Viewpoint> m_viewpoints;
    std::vector<MotionMarks> m_marks;
    std::vector<LaneCaption> m_captions;
    Extent m_extent;
    Bounds m_bounds;
    StageArrows m_arrows;
    EnergyBars m_bars;
    Readouts m_readouts;
    MeasuredMarks m_measured;
    /// For an equation, in place of all that is drawn of bodies.
    std::optional<PlaneDrawing> m_plane;
};

/// A scene as written, as the editor shows it.
void drawUnrunScene(const Canvas& canvas, const Scenery& scenery);
/// The lines between views.
void drawDividers(Drawing& drawing, const Arrangement& arrangement, const Theme& theme);

} // namespace impetus::view
