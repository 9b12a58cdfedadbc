#pragma once

#include "core/physics/simulation/state.h"
#include "core/scene/schema/quantity.h"

namespace impetus::physics {

/// One of a student's runs, in the place of a method's results. What it has no column for follows the true motion.
class Replay {
public:
    Replay(const Scene& scene, const DataRun& run);

    /// From 0, and as far as the scene's duration.
    const std::vector<double>& times() const { return m_times; }
    /// Puts the run's values at a state's time in the place of the true ones, and keeps those.
    void show(State& state) const;
    void restore(State& state) const;
    /// The true frame with only what the run has columns for taken from the other, so that only that counts as error.
    Frame overlaid(Frame truth, Frame own) const;

private:
    struct Column {
        Reading reading;
        SharedNumbers values;

        double& in(Frame& frame) const;
    };

    SharedNumbers m_rowTimes;
    std::vector<double> m_times{0};
    std::vector<Column> m_columns;
};

} // namespace impetus::physics
