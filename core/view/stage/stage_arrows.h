#pragma once

#include "core/analysis/runs/results.h"
#include "core/view/stage/arrow_scale.h"
#include "core/view/stage/label_layout.h"
#include "core/view/stage/scenery.h"
#include "core/view/stage/stage_options.h"

#include <functional>
#include <span>

namespace impetus::view {

/// The velocities and the free-body diagram of every lane, at scales that keep them in view for the whole run.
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
    };

    /// `room` is the part of the view under its captions.
    void draw(const Canvas& canvas, const Rect& room, const Subject& subject, LabelLayout& labels) const;

private:
    std::vector<int> bodiesWithVelocities(const Scenery& scenery) const;
    double forceLength(Vec2 view, double pixelsPerMetre, const Theme& theme) const;

    StageOptions m_options;
    ArrowScale m_velocities;
    ArrowScale m_forces;
    double m_largestImpulse = 0;
    double m_radius = 0;
};

} // namespace impetus::view
