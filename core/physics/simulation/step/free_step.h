#pragma once

#include "core/physics/integrators/integrator.h"
#include "core/physics/simulation/step/joint_system.h"
#include "core/physics/simulation/step_log.h"

namespace impetus::physics {

/// One step of the lane's own method, exactly as the textbook has it, for the bodies selected in its system.
class FreeStep {
public:
    FreeStep(const Model& model, const StopToken& stop);

    /// Has the next steps taken in the coordinates of these joints, from these bodies, if there are any joints.
    void useCoordinatesOf(const JointSet& joints, const Bodies& bodies);
    /// The states are by slot. Throws StepFailure. Fills in the trace, if there is one and its body takes part.
    void take(double t, double h, Gear gear, std::span<BodyState> states, Ledger& ledger, IntegratorMemory& memory,
              std::optional<StepTrace>& trace);
    /// An adaptive method's estimate of that step's error, by slot.
    std::vector<BodyState> error() const;

    BodySystem system;

private:
    const Model& m_model;
    std::optional<JointSystem> m_inJointCoordinates;

    std::unique_ptr<Integrator> m_usual;
    std::unique_ptr<Integrator> m_stiff;
    StepReport m_report;
    Vector m_y;
};

} // namespace impetus::physics
