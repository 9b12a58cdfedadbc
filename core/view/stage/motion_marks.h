#pragma once

#include "core/analysis/runs/results.h"
#include "core/view/stage/body_drawing.h"
#include "core/view/stage/stage_options.h"
#include "core/view/stage/viewpoint.h"

namespace impetus::view {

/// What a lane leaves behind at equal times: the copies of a motion diagram, and swept areas.
class MotionMarks {
public:
    /// The results must outlive it.
    MotionMarks(const Results& results, std::size_t lane, const StageOptions& options);

    double interval() const { return m_interval; }
    void drawCopies(const Canvas& canvas, const Scenery& scenery, const Frame& now, const BodyLook& look) const;
    /// Every other one, for the last whole turn. With no layout they have no labels.
    void drawAreas(const Canvas& canvas, const Scenery& scenery, const Frame& now, const Colour& colour,
                   LabelLayout* labels) const;

private:
    /// The line to the chosen body from the one that it goes round, at one instant.
    struct Ray {
        double time = 0;
        Vec2 offset;
        /// Since the start.
        double angle = 0;
        double area = 0;
    };

    Viewpoint m_seenFrom;
    double m_interval = 0;
    std::vector<Frame> m_copies;
    int m_body = -1;
    /// -1 for the origin.
    int m_centre = -1;
    std::vector<Ray> m_rays;
};

/// The quartered circle that engineers mark one with.
void drawCentreOfMass(const Canvas& canvas, Vec2 place, LabelLayout& labels);

} // namespace impetus::view
