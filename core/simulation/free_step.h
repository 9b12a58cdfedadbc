#pragma once

#include "core/integrators/integrator.h"
#include "core/simulation/body_system.h"
#include "core/simulation/step_log.h"

namespace impetus {

/// One step of the lane's own method, exactly as the textbook has it, for the bodies selected in its system.
class FreeStep {
public:
    FreeStep(const Model& model, std::stop_token stop);

    /// Throws StepFailure. Fills in the trace, if there is one and its body takes part.
    void take(double t, double h, std::span<BodyState> bodies, Ledger& ledger, Notebook& notes,
              std::optional<StepTrace>& trace);

    BodySystem system;

private:
    void fillTrace(const Working& working, StepTrace& trace) const;

    std::unique_ptr<Integrator> m_integrator;
    Vector m_y;
};

} // namespace impetus
