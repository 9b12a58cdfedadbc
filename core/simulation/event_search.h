#pragma once

#include "core/simulation/constrained_step.h"

namespace impetus {

/// The end of one trial step.
struct Probe {
    IslandState state;
    double length = 0;
    /// The deepest point that was open and has sunk in, and the gap at which it would just touch.
    std::optional<ContactPoint> sunk;
    double touchingGap = 0;
    /// By point of the start, how much faster it still slips than counts as rest. Infinite for all but sliding ones.
    /// Then the same for each motor, which slips until it has reached its speed.
    std::vector<double> slips;
    /// Some contact has broken loose or lifted off.
    bool changed = false;

    bool hasStopped() const;
    bool isEventful() const { return sunk || changed || hasStopped(); }
};

/// Finds the first event in a step by taking shorter steps of the lane's own method from the same start.
class EventSearch {
public:
    EventSearch(IslandTools& tools, ConstrainedStep& step);

    enum class Ending { Uneventful, Impact, Change, Unresolved };
    struct Found {
        Ending ending = Ending::Uneventful;
        IslandState state;
        /// For a change: a moment earlier, while the forces were still the old ones.
        std::optional<Knot> justBefore;
    };

    /// Goes no farther than length. It gives up where it has got to once the world's work passes lastWork.
    Found advance(const IslandState& start, double length, long long lastWork);

    /// How closely sticking, slipping and lift-off are located, as a share of dt. At 1 they are not.
    double changePrecision = 1;

private:
    Probe probeAt(double length);
    void noteSlips(Probe& probe) const;
    void noteMotorSlips(Probe& probe) const;
    void findSunk(Probe& probe) const;
    double overlapAtStart(Pair pair) const;
    std::optional<double> firstSuspect(const Probe& end, double from);
    Found locate(Probe early, Probe late);
    double guessImpact(const Probe& early, const Probe& late);
    double guessStop(const std::optional<Probe>& earlier, const Probe& early, const Probe& late) const;
    ContactPoint followTo(const Probe& probe, ContactPoint point);

    IslandTools& m_tools;
    World& m_world;
    ConstrainedStep& m_step;
    const IslandState* m_start = nullptr;
    long long m_lastWork = 0;
};

} // namespace impetus
