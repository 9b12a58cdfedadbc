#pragma once

#include "core/scene/types/rope_way.h"

namespace impetus::scene {

/// Points along a leg that has some length to spare, to draw.
std::vector<Vec2> hanging(const RopeLeg& leg, double spare);

/// A whole rope: its way and its length. An end that is tied to the very disc that it passes over is wound on that
/// disc, as on a spool, and has no node of its own.
class RopeCourse {
public:
    /// `indexOf` finds a body by its name.
    RopeCourse(const Joint& rope, std::span<const Body> bodies, const std::function<int(const std::string&)>& indexOf);
    /// The scene must have every body that the rope names.
    RopeCourse(const Joint& rope, const Scene& scene);

    /// How much of the rope is to spare.
    double slackAt(const RopeWay::StateOf& stateOf) const;
    /// Points along it, to draw. What it has to spare hangs from its legs, in proportion to their lengths.
    std::vector<Vec2> lineAt(const RopeWay::StateOf& stateOf) const;

    /// That of the start, until it is given a later one.
    RopeWay way;
    std::vector<RopeLeg> startingLegs;
    /// Of the way at the start, and of the rope itself.
    double startingLength = 0;
    double length = 0;

private:
    /// It differs from the length of the way by a constant.
    double measure(const RopeWay::StateOf& stateOf) const;

    double m_startingMeasure = 0;
};

} // namespace impetus::scene
