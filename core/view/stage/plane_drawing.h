#pragma once

#include "core/analysis/runs/results.h"
#include "core/scene/schema/equation_terms.h"
#include "core/view/figures/figure.h"
#include "core/view/stage/arrangement.h"
#include "core/view/stage/canvas.h"
#include "core/view/stage/extent.h"

namespace impetus::view {

/// The stage of an equation: its slope field or its phase plane, with each lane's steps on it.
class PlaneDrawing {
public:
    PlaneDrawing(std::shared_ptr<const Results> results, const StageOptions& options);

    const Bounds& bounds() const { return m_bounds; }
    /// Each view is filled, unless the two axes are of one kind. `right` is the room to leave for readouts.
    Arrangement arrange(ArrangementRequest request, const Theme& theme, double right) const;
    /// Before the run has begun its whole course shows faintly, unless it is veiled. Returns the area inside the axes.
    Rect draw(const Canvas& whole, std::span<const std::size_t> lanes, double time, bool isVeiled, double right) const;

private:
    Margins marginsOf(const Theme& theme, std::size_t lanes, double width, double right) const;
    void drawAxes(const Canvas& canvas, const Rect& view) const;
    void drawField(const Canvas& canvas, const Model& model, const Frame& frame) const;
    void drawCurve(const Canvas& canvas, const Curve& curve, const Frame& now, const Pen& pen, bool hasMarkers) const;
    Vec2 placeIn(const Frame& frame) const;

    std::shared_ptr<const Results> m_results;
    StageOptions m_options;
    PhaseAxes m_axes;
    Figure m_figure;
    Bounds m_bounds;
};

} // namespace impetus::view
