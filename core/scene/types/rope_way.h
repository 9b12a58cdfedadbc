#pragma once

#include "core/scene/types/scene.h"

#include <impetus/body_state.h>

#include <array>
#include <functional>
#include <span>

namespace impetus::scene {

/// An end of a rope, a peg or a disc.
struct RopeNode {
    /// -1 for the world, and for a fixed body too.
    int body = -1;
    Vec2 anchor;
    /// Positive if the rope goes round it counter-clockwise.
    double radius = 0;
    /// The number of a fixed disc that the rope catches on and can leave, or -1.
    int disc = -1;

    Vec2 centreIn(const BodyState& state) const { return state.position + rotated(anchor, state.angle); }
    bool operator==(const RopeNode&) const = default;
};

/// The straight part from one node to the next.
struct RopeLeg {
    RopeLeg(Vec2 fromCentre, double fromRadius, Vec2 toCentre, double toRadius);

    Vec2 from;
    Vec2 to;
    Vec2 direction;
    double length = 0;
    /// How much nearer the centres can come before no line touches both.
    double clearance = 0;
};

/// What a rope passes when it is pulled tight, and how many times it goes round each.
struct RopeWay {
    using StateOf = std::function<BodyState(int body)>;

    std::vector<RopeLeg> legsAt(const StateOf& stateOf) const;
    /// The angle of a leg's direction, with its whole turns. It must be within half a turn of its heading.
    double headingOf(std::size_t leg, Vec2 direction) const;
    /// The angle by which it wraps a node between two legs. Negative if it would have left it.
    double wrapAt(std::size_t node, std::span<const RopeLeg> legs) const;

    /// From one node to a later one.
    RopeWay part(std::size_t first, std::size_t last) const;
    /// Adds the way that begins at its last node.
    void append(const RopeWay& next);

    /// For a way on which only the two ends move: the way once they have gone a little farther. It leaves the discs
    /// that it no longer wraps, and catches on those that it has swept into.
    void moveEnds(const std::array<Vec2, 2>& to, std::span<const RopeNode> discs);

    std::vector<RopeNode> nodes;
    /// By leg.
    std::vector<double> headings;
    /// The centres of the first node and the last, when the legs had those headings.
    std::array<Vec2, 2> ends;
    /// Its rope's place among the scene's joints, once it is part of a run.
    int joint = -1;
    bool operator==(const RopeWay&) const = default;
};

} // namespace impetus::scene
