#pragma once

#include "core/constraints/contact_point.h"
#include "core/constraints/impulse_solver.h"
#include "core/constraints/joint_set.h"

namespace impetus {

/// Moves overlapping bodies apart and leaves their velocities alone, so that nothing is thrown.
class Separation {
public:
    explicit Separation(World& world) : m_world(world), m_solver(world) {}

    struct Effort {
        /// Overlap up to this share of a body's size is left.
        double slop = 0;
        int sweeps = 0;
    };

    /// Returns whether anything overlapped. If so, the world's poses have changed and the points are out of date.
    bool separate(std::span<const int> bodies, JointSet& joints, std::span<const ContactPoint> points, Effort effort);

private:
    World& m_world;
    ImpulseSolver m_solver;
};

} // namespace impetus
