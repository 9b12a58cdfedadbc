#pragma once

#include "core/physics/simulation/lane_walk.h"

namespace impetus::physics {

/// Which instants of a run are wanted, and what is read at each.
struct RowChoice {
    std::vector<std::string> formulas;
    /// If given, the instants are those at which it rises through zero. Otherwise they are the start and each step.
    std::string when;
    /// Keeps one in so many; and of steps, the last.
    long long every = 1;
    /// If given, it may change each frame before that is read, and returns whether the row is wanted.
    std::function<bool(Frame&)> replace;
};

/// Runs a lane, and hands over its rows as they come.
class LaneRows {
public:
    using Sink = std::function<void(const Frame& frame, std::span<const double> values)>;

    /// Throws FormulaError.
    LaneRows(const std::shared_ptr<const Model>& model, const RowChoice& choice, Sink sink, const StopToken& stop = {});

    /// Takes one step towards a time. False, after the last row, when there is none to take.
    bool step(double until);

    const LaneWalk& walk() const { return m_walk; }
    /// By formula: whether some row so far has read a force that statics leaves open.
    const std::vector<bool>& indeterminate() const { return m_indeterminate; }

private:
    bool looksIntoSteps() const;
    void read(const Frame& frame);
    void offer(const Frame& own, long long number);

    std::shared_ptr<const Model> m_model;
    std::vector<Gauge> m_gauges;
    std::optional<Gauge> m_when;
    long long m_every;
    std::function<bool(Frame&)> m_replace;
    Sink m_sink;
    LaneWalk m_walk;
    /// By gauge.
    std::vector<Swings> m_swings;
    std::vector<double> m_values;
    std::vector<bool> m_indeterminate;
    RiseMemory m_whenMemory;
    long long m_rises = 0;
    bool m_hasBegun = false;
};

} // namespace impetus::physics
