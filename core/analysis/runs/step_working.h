#pragma once

#include "core/analysis/recording/recording.h"

namespace impetus::analysis {

/// How a lane took one step, for one body or for all of an equation's unknowns.
struct StepWorking {
    /// The state before it has taken this many.
    long long step = 0;
    double start = 0;
    double end = 0;
    Outcome outcome = Outcome::Stepped;
    StepTrace trace;
    /// Where the body ended, after contacts and joints.
    BodyState settled;

    /// The force on the body as the traced part of the step begins, by (x, y, angle), with its derivatives by the
    /// body's own coordinates and velocities.
    struct Forces {
        std::array<double, 3> force{};
        Block byPosition{};
        Block byVelocity{};
        /// The force depends on where other bodies are, too.
        bool coupled = false;
    };
    /// For an implicit method in a small scene.
    std::optional<Forces> forces;
    /// Of an equation's rates, at the same instant.
    std::vector<Entry> jacobian;
};

/// The step that is under way at a time, or ends at it; at t = 0, the first.
long long stepUnderWay(const Recording& recording, double time);

/// Takes a step again, with a trace. Of an adaptive method's own steps within it, that is the one at a time. Empty if
/// it was stopped.
std::optional<StepWorking> workStep(const Recording& recording, long long step, int body, double time = INFINITY,
                                    const StopToken& stop = {});

} // namespace impetus::analysis
