#pragma once

#include "core/simulation/event_search.h"

namespace impetus {

/// Advances a small island from event to event, with direct solves.
class ExactAdvance {
public:
    ExactAdvance(IslandTools& tools, ConstrainedStep& step) : m_tools(tools), m_search(tools, step) {}

    /// Goes until the state's elapsed time is `until`. Returns false if the budget of work ran out on the way.
    bool advance(IslandState& state, double until, long long budget, IslandLog& log);

private:
    /// Deals with overlaps and impacts at the world's state, and finds the forces that follow.
    void settle(IslandState& state, IslandLog& log, std::span<const Contact> before);
    bool isCreeping(const ContactPoint& point) const;
    bool noteChanges(std::span<const Contact> before, const IslandState& state, IslandLog& log) const;
    void noteImpacts(const IslandState& state, IslandLog& log) const;

    IslandTools& m_tools;
    EventSearch m_search;
};

} // namespace impetus
