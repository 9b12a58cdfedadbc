#pragma once

#include "core/physics/constraints/contact_forces.h"
#include "core/physics/simulation/events/switch_events.h"
#include "core/physics/simulation/step/step_control.h"

namespace impetus::physics {

/// One step of one island, as planned. A meeting with another body may yet cut it short.
struct Segment : ChosenStep {
    Island island;
    Snapshot start;
    /// Its step was shorter than there was room for.
    bool wasSplit = false;
    /// If it ends where a contact sticks, slips or lifts off: a moment earlier, while the forces were the old ones.
    std::optional<Snapshot> beforeChange;
    /// It ends where a limit is reached.
    bool endsInSnap = false;
    /// It ends where a typed force comes to a switch, which is yet to be turned.
    bool endsInSwitch = false;
    /// What it adds to each of the model's tallies.
    std::vector<Tally> tallies;
};

/// All that can be done with one island on its own. It holds only scratch space.
class IslandStepper {
public:
    IslandStepper(const Model& model, const StopToken& stop);

    /// Finds an island's pull and its resolution, and its points, warm started from some contacts.
    void prepare(Island& island, Snapshot& now, std::span<const Contact> contacts);
    /// Deals with the overlaps and impacts of a prepared island, and finds the forces that follow.
    std::optional<Impact> settle(Island& island, Snapshot& now);
    /// Takes the switches that a settled island is on or past, and finds its forces again. Returns whether any changed.
    bool takeSwitches(const Island& island, Snapshot& now);
    /// Only those forces.
    void findForces(const Island& island, Snapshot& now, double decayFactor = ContactForceSolver::usualDecayFactor);

    /// Steps a settled island as far as it can go in one piece: to `until`, or as far as is accurate, or to the first
    /// change in its contacts. The paces are by body of the scene.
    Segment plan(Island island, Snapshot start, double until, std::span<Pace> paces);
    /// The same step, ended early. Its forces are not brought up to date.
    Attempt probe(const Segment& segment, double time);
    /// Brings the points and the forces up to date at the end of a step.
    void refresh(const Island& island, Snapshot& end);

    /// What it has cost since this was last asked.
    Effort takeEffort() { return std::exchange(free().system.effort, {}); }
    FreeStep& free() { return m_step.free; }

private:
    void findPull(Island& island, const Snapshot& now);
    void endAtChange(Segment& segment);
    void endAtSwitch(Segment& segment);

    const Model& m_model;
    ConstrainedStep m_step;
    ImpactLaw m_impactLaw;
    ContactForceSolver m_forceSolver;
    SwitchEvents m_switchEvents;
    Twists m_accelerations;
};

/// Open, but so near and so slow that the applied forces could close it within about one resolution.
bool isCreeping(const Island& island, const ContactPoint& point);
bool isCreeping(const Island& island, const Limit& limit);

} // namespace impetus::physics
