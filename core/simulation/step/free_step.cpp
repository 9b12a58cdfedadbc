#include "core/simulation/step/free_step.h"

#include "core/numerics/outcome.h"

namespace impetus {

FreeStep::FreeStep(const Model& model, const std::stop_token& stop)
    : system(model, stop), m_usual(model.method().make(model.method())),
      m_stiff(model.method().isAutomatic() ? makeStepDoubling(*findMethod(model.method().whenStiff)) : nullptr) {}

void FreeStep::take(double t, double h, Gear gear, std::span<BodyState> states, Ledger& ledger,
                    IntegratorMemory& memory, std::optional<StepTrace>& trace) {
    if (system.coordinates() == 0) {
        return;
    }
    system.pack(states, m_y);
    const std::vector<detail::Slot>& places = system.accumulator().places();
    const bool traced =
        trace && trace->body >= 0 && trace->body < std::ssize(places) && places[trace->body].linear >= 0;
    const BodyState before = traced ? stateIn(m_y, trace->body) : BodyState{};
    m_report.trace = traced ? std::optional(StageTrace{}) : std::nullopt;
    m_report.newtonIterations = 0;

    (gear == Gear::Stiff ? m_stiff : m_usual)->step(system, t, h, m_y, memory, m_report);

    // The sum of squares is a quick first test, which NaN fails too.
    if (!(m_y.squaredNorm() <= divergenceLimit * divergenceLimit) && !(m_y.array().abs() <= divergenceLimit).all()) {
        throw StepFailure{Outcome::Overflowed};
    }
    system.unpack(m_y, states);
    ledger.dragLoss += System::q(m_y)[0];
    ledger.workIn += System::q(m_y)[1];
    system.effort.newtonIterations += m_report.newtonIterations;
    if (traced) {
        trace = {trace->body,    t, h, before, stateIn(m_y, trace->body), {}, m_report.trace->newtonResiduals,
                 trace->impulses};
        for (const auto& [time, y, f] : m_report.trace->slopes) {
            const BodyState rates = stateIn(f, trace->body);
            trace->stages.push_back({time, stateIn(y, trace->body), rates.velocity, rates.spin});
        }
    }
}

std::vector<BodyState> FreeStep::error() const {
    std::vector<BodyState> errors(system.accumulator().bodies().size());
    system.unpack(m_report.error, errors);
    return errors;
}

BodyState FreeStep::stateIn(const Vector& y, int body) const {
    return system.accumulator().stateOf(body, y.data(), y.data() + system.coordinates());
}

} // namespace impetus
