#include "core/simulation/free_step.h"

#include "core/numerics/outcome.h"

#include <utility>

namespace impetus {

FreeStep::FreeStep(const Model& model, std::stop_token stop)
    : system(model, std::move(stop)), m_integrator(makeIntegrator(model.method(), model.lane())) {}

void FreeStep::take(double t, double h, std::span<BodyState> bodies, Ledger& ledger, Notebook& notes,
                    std::optional<StepTrace>& trace) {
    const Accumulator& accumulator = system.accumulator();
    const Eigen::Index n = system.coordinates();
    if (n == 0) {
        return;
    }
    m_y.resize(2 * n + System::tallyCount);
    accumulator.pack(bodies, m_y.data(), m_y.data() + n);
    System::q(m_y).setZero();
    if (trace && trace->body >= 0 && trace->body < std::ssize(accumulator.places()) &&
        accumulator.places()[trace->body].linear >= 0) {
        notes.working = Working{t, h, m_y};
    }

    m_integrator->step(system, t, h, m_y, notes);

    // The sum of squares is a quick first test, which NaN fails too.
    if (!(m_y.squaredNorm() <= divergenceLimit * divergenceLimit) && !(m_y.array().abs() <= divergenceLimit).all()) {
        throw StepFailure{Outcome::Overflowed};
    }
    accumulator.unpack(m_y.data(), m_y.data() + n, bodies);
    ledger.dragLoss += System::q(m_y)[0];
    ledger.workIn += System::q(m_y)[1];
    system.effort.newtonIterations += std::exchange(notes.newtonIterations, 0);
    if (notes.working) {
        fillTrace(*notes.working, *trace);
        notes.working.reset();
    }
}

void FreeStep::fillTrace(const Working& working, StepTrace& trace) const {
    const auto stateIn = [&](const Vector& y) {
        return system.accumulator().stateOf(trace.body, y.data(), y.data() + system.coordinates());
    };
    trace.start = working.start;
    trace.length = working.length;
    trace.before = stateIn(working.before);
    trace.after = stateIn(m_y);
    trace.newtonResiduals = working.newtonResiduals;
    trace.stages.clear();
    for (const auto& [time, y, f] : working.slopes) {
        const BodyState rates = stateIn(f);
        trace.stages.push_back({time, stateIn(y), rates.velocity, rates.spin});
    }
}

} // namespace impetus
