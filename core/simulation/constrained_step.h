#pragma once

#include "core/simulation/island_tools.h"

namespace impetus {

/// One step of any method under closed contacts, joints and motors, after the pattern of RATTLE:
///  1. The method takes its step, with each constraint's force held as it was at the start.
///  2. Impulses at the start of the step are corrected until the positions at its end are allowed.
///  3. Impulses at the end of the step are corrected until the velocities are.
class ConstrainedStep {
public:
    explicit ConstrainedStep(IslandTools& tools);

    /// Stage 1, from the world's state. With sweeps, as for a crowd, gaps are taken to close along straight lines.
    void begin(IslandState& state, double h, int sweeps);
    /// Stages 2 and 3. The closed points move to the end of the step, and stay closed if they still touch.
    /// Returns what the contacts took, for the caller to enter.
    Losses finish(IslandState& state);

    /// The contacts turned or tightened too much within the last step for their starting directions to serve, as when
    /// a body is wedged at speed. Its result is allowed, but not accurate.
    bool wasTooLong() const { return m_tooLong; }
    /// The bodies as begin() found them.
    const std::vector<BodyState>& start() const { return m_start; }
    /// Replaces the forces in a state, which are still those at the start, with their means over the step.
    void writeMeanForces(IslandState& state);

private:
    /// What the ledger needs to know of a row.
    struct Account {
        /// The held force times h, and the part of that which stages 2 and 3 may correct.
        double held = 0;
        double adjustable = 0;
        double startRate = 0;
        double distance = 0;
        double firstImpulse = 0;
    };

    void holdForces();
    void correctPositions(IslandState& state);
    double findRoundOff() const;
    bool undidTheFreeStep() const;
    bool iteratePositions(bool alongEndDirections);
    void findEndTouches();
    void aimAtEnd(bool contactsToo);
    void measure();
    void correctVelocities(IslandState& state);
    Losses enterWork(Ledger& ledger) const;
    void traceImpulses(StepTrace& trace);

    IslandTools& m_tools;
    World& m_world;
    ImpulseSolver m_solver;
    /// Theta, and the share of each held impulse that belongs to stage 2.
    double m_response;
    double m_firstShare;
    bool m_jointsInside;

    double m_h = 0;
    bool m_tooLong = false;
    /// In the positions that the rows measure.
    double m_roundOff = 0;
    /// Sweeps end early once they change no rate by more than this.
    double m_sweepTolerance = 0;
    std::vector<BodyState> m_start;
    std::vector<BodyState> m_freeEnd;
    std::vector<ContactPoint*> m_closed;
    std::vector<Touch> m_endTouches;
    std::vector<double> m_startErrors;
    /// By row of stage 2. Stage 3 leaves out the contacts that have opened, so it keeps a list of its own.
    std::vector<Account> m_accounts;
    std::vector<std::size_t> m_accountOfRow;
    Twists m_kicks;
};

} // namespace impetus
