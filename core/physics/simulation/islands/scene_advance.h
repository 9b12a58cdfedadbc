#pragma once

#include "core/physics/simulation/advance.h"
#include "core/physics/simulation/islands/island_builder.h"
#include "core/physics/simulation/islands/still_step.h"
#include "core/physics/simulation/islands/timeline.h"

namespace impetus::physics {

/// Advances bodies by the lane's integrator, with every event located.
class SceneAdvance final : public Advance {
public:
    SceneAdvance(const Model& model, const StopToken& stop);

    void advance(State& state, double h, StepLog& log) override;
    void findFirstForces(State& state) override;

private:
    /// Whether nothing can happen within a step.
    bool isFree() const {
        return !m_model.canCollide() && m_model.joints().empty() && m_model.switches().empty() &&
               m_model.tallied().empty();
    }
    void advanceFreely(State& state, double h, StepLog& log);

    const Model& m_model;
    IslandBuilder m_builder;
    IslandStepper m_stepper;
    Timeline m_timeline;
    StillStep m_stillStep;
    /// With no contacts or joints, the forces to sum change only when an input is applied.
    std::optional<std::size_t> m_inputsWhenSelected;
    std::vector<BodyState> m_moving;
};

} // namespace impetus::physics
