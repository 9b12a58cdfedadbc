#pragma once

#include "core/collision/pose.h"
#include "core/constraints/joint_frame.h"

#include <span>

namespace impetus {

/// The working copy of a lane's bodies, which contacts and joints read and correct, with what they need to know.
struct World {
    World(const BodyTable& bodyTable, std::span<const Collider> shapes, std::span<const JointFrame> frames,
          const Lane& lane);

    /// Brings the poses of some bodies up to date with their states.
    void place(std::span<const int> some);
    /// How far rounding can misplace a body's outline. Tolerances follow this and the bodies' sizes, not one metre.
    double roundOff(int body) const;

    const BodyTable& table;
    std::span<const Collider> colliders;
    std::span<const JointFrame> joints;
    double dt;
    FrictionModel friction;

    /// By body, and then the world itself.
    std::vector<BodyState> bodies;
    std::vector<Pose> poses;
    /// Work done, in units of about one contact solved. Budgets count this and never time, so that runs repeat.
    long long work = 0;
};

} // namespace impetus
