#include "core/measured/fitting/metered_run.h"

#include "core/analysis/recording/recording.h"

#include <algorithm>
#include <cmath>

namespace impetus::measured {
namespace {

double largestCoordinate(const State& state) {
    double size = 0;
    for (const double value : state.unknowns) {
        size = std::max(size, std::abs(value));
    }
    for (const BodyState& body : state.bodies) {
        size =
            std::max({size, length(body.position), length(body.velocity), std::abs(body.angle), std::abs(body.spin)});
    }
    return size;
}

} // namespace

MeteredRun::MeteredRun(const std::shared_ptr<const Model>& model, const StopToken& stop, double mostWork,
                       double firstReach)
    : m_model(*model), m_stepper(model, stop), m_state(m_stepper.start()), m_mostWork(mostWork), m_reach(firstReach),
      m_farthest(std::max(1e20, 1e3 * largestCoordinate(m_state))) {
    for (const int body : model->bodies().moving) {
        m_mostEnergy = std::max(m_mostEnergy, 1e24 * model->scene().bodies[body].mass);
    }
    State afterStep = m_state;
    afterStep.step = 1;
    afterStep.effort = {.evaluations = 7};
    m_workOfStep = workOf(m_model, afterStep);
}

/// To stop costs something, even where nothing moves.
double MeteredRun::work() const {
    return m_work + 10 * static_cast<double>(m_state.step);
}

/// It has a fifth of its work in hand, and earns the rest as it goes. To stop at the points is not held against it.
bool MeteredRun::isTooLong() const {
    const double share = std::min(1.0, 0.2 + m_state.time / m_model.scene().duration);
    return m_work > share * m_mostWork + 3 * m_workOfStep * static_cast<double>(m_state.step);
}

/// Well before a coordinate or the ledger overflows, where the steps grow ever shorter.
bool MeteredRun::hasRunAway(const State& state) const {
    return largestCoordinate(state) > m_farthest ||
           (m_model.equations() == nullptr &&
            std::abs(state.ledger.workIn) + std::abs(state.ledger.dragLoss) > m_mostEnergy);
}

bool MeteredRun::advanceTo(double time, double longest, const std::function<void()>& look) {
    constexpr double workOfStretch = 5000;
    while (time - m_state.time > 1e-12 * time) {
        const double span = std::min({time - m_state.time, longest, m_reach});
        std::optional<State> next = m_stepper.stepUpTo(m_state, std::min(time, m_state.time + span));
        if (!next || isTooLong() || hasRunAway(*next)) {
            // What a step that failed has cost is not known.
            m_work += workOfStretch;
            return false;
        }
        m_state = std::move(*next);
        const double cost = std::max(1.0, workOf(m_model, m_state) - m_work);
        m_work += cost;
        m_reach = cost > workOfStretch + 20 * m_workOfStep
                      ? std::max(span / 4, 1e-9 * time)
                      : std::max(m_reach, span * std::clamp(20 * m_workOfStep / cost, 1.2, 30.0));
        look();
    }
    return true;
}

} // namespace impetus::measured
