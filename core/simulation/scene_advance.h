#pragma once

#include "core/simulation/crowd_advance.h"
#include "core/simulation/exact_advance.h"
#include "core/simulation/island_finder.h"

namespace impetus {

/// Advances a whole scene over a stretch of time with no inputs, island by island.
class SceneAdvance {
public:
    SceneAdvance(const Model& model, std::stop_token stop);

    /// Moves everything but the state's time and step on by h. Throws StepFailure.
    void advance(State& state, double h, StepLog& log);
    /// Fills in the forces of contacts and joints, without moving anything.
    void findSupport(State& state);

private:
    void advanceFreely(State& state, double h, StepLog& log);
    void estimateReaches(const State& state, double h);
    void formIslands(const State& state, const std::optional<StepTrace>& trace);
    void advanceIsland(std::size_t index, const State& state, double h);
    long long budgetFor(const Island& island, IslandState& state);
    bool missedAPair(const State& state, bool beGenerous);
    void loadWorld(const State& state);
    void mergeIslands(State& state);
    void mergeLogs(State& state, StepLog& log);

    const Model& m_model;
    IslandTools m_tools;
    ConstrainedStep m_step;
    ExactAdvance m_exact;
    CrowdAdvance m_crowd;
    IslandFinder m_finder;

    /// With no contacts or joints, the forces to sum change only when an input is applied.
    std::optional<std::size_t> m_inputsWhenSelected;
    /// By body, how far it is expected to move at most.
    std::vector<double> m_reaches;
    std::vector<Pair> m_pairs;
    std::span<const Island> m_islands;
    /// By island. There may be more than there are islands.
    std::vector<IslandState> m_states;
    std::vector<IslandLog> m_logs;
    /// Islands are evaluated apart, so the scene's cost is that of the costliest.
    Effort m_mostEffort;
};

} // namespace impetus
