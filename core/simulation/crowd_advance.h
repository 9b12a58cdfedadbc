#pragma once

#include "core/simulation/constrained_step.h"

namespace impetus {

/// Advances an island that is too large or too busy to follow from event to event. It takes one step, in which every
/// near pair is a constraint that stops the bodies where they meet, solved by a fixed number of sweeps.
class CrowdAdvance {
public:
    CrowdAdvance(IslandTools& tools, ConstrainedStep& step);

    void advance(IslandState& state, double until, IslandLog& log);

private:
    struct Bounce {
        Row normal;
        Row tangent;
        /// The share of the step that was left.
        double lead = 0;
    };

    void addLossesOfBounces(double h, Losses& losses) const;
    void bounceAll(IslandState& state, double h, IslandLog& log);
    bool bounce(const ContactPoint& point, IslandState& state, double h, IslandLog& log);

    IslandTools& m_tools;
    World& m_world;
    ConstrainedStep& m_step;
    JointSet m_noJoints;
    std::vector<Bounce> m_bounces;
    /// By body: its mean acceleration in the free step, and the last pass in which it bounced.
    Twists m_accelerations;
    std::vector<int> m_lastBounce;
};

} // namespace impetus
