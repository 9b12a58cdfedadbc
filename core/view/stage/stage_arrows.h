#pragma once

#include "core/analysis/runs/results.h"
#include "core/physics/simulation/free_body.h"
#include "core/view/stage/arrow_drawing.h"
#include "core/view/stage/arrow_scale.h"
#include "core/view/stage/label_layout.h"
#include "core/view/stage/scenery.h"
#include "core/view/stage/stage_options.h"
#include "core/view/stage/viewpoint.h"

#include <functional>
#include <span>

namespace impetus::view {

/// The velocities, the accelerations, the pushes and the free-body diagram of every lane, at scales that keep them in
/// view for the whole run.
class StageArrows {
public:
    /// Where a lane's view is measured from at a time.
    using Origin = std::function<Vec2(std::size_t lane, double time)>;

    StageArrows() = default;
    StageArrows(const Results& results, std::span<const Scenery> lanes, const StageOptions& options, double topSpeed,
                const Origin& origin);

    /// The room that they need around the motion, in a view of this size.
    Margins overhang(const Bounds& bounds, Vec2 view, double pixelsPerMetre, const Theme& theme) const;

    struct Subject {
        const LaneResult& lane;
        const Scenery& scenery;
        const Frame& frame;
        Vec2 origin;
        std::function<Colour(int body)> colourOf;
        /// Labels take too much room when lanes share a view.
        bool labelled = true;
        /// Only what the scene starts with is shown, and nothing that follows from it.
        bool isVeiled = false;
    };

    /// `room` is the part of the view under its captions.
    void draw(const Canvas& canvas, const Rect& room, const Subject& subject, LabelLayout& labels) const;

private:
    std::vector<int> bodiesWithVelocities(const Scenery& scenery) const;
    std::vector<int> bodiesWithForces(const Scenery& scenery) const;
    /// Those that are drawn: all in a free-body diagram, and otherwise what pushes a body from outside the scene.
    std::vector<AppliedForce> forcesShown(const Model& model, const Frame& frame, int body) const;
    void drawMotion(const Canvas& canvas, const Rect& room, const Subject& subject, LabelLayout& labels) const;
    void drawPushes(const Canvas& canvas, const Subject& subject, LabelLayout& labels) const;
    double forceLength(Vec2 view, double pixelsPerMetre, const Theme& theme) const;

    StageOptions m_options;
    ArrowScale m_velocities;
    ArrowScale m_accelerations;
    ArrowScale m_forces;
    /// By force of the scene.
    std::vector<bool> m_isDriver;
    double m_largestImpulse = 0;
    double m_radius = 0;
};

} // namespace impetus::view
