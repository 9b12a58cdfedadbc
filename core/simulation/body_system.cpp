#include "core/simulation/body_system.h"

#include "core/numerics/outcome.h"

namespace impetus {

BodySystem::BodySystem(const Model& model, std::stop_token stop)
    : m_model(model), m_stop(std::move(stop)), m_accumulator(model.bodies()) {}

void BodySystem::select(std::span<const int> bodies, std::span<const Force* const> forces) {
    m_accumulator.select(bodies, forces);
}

void BodySystem::evaluate(double t, const Vector& y, Vector& f) {
    if (m_stop.stop_requested()) {
        throw StepFailure{Outcome::Cancelled};
    }
    const int n = coordinates();
    f.resize(y.size());
    x(f) = v(y);
    v(f).setZero();
    const Loads loads = m_accumulator.addLoads(m_accumulator.motion(t, y.data(), y.data() + n), f.data() + n);
    v(f).array() *= Eigen::ArrayXd::Map(m_accumulator.inverseMasses().data(), n);
    q(f) << loads.dissipated, loads.supplied;
}

void BodySystem::slope(double t, const Vector& y, Vector& f) {
    ++effort.evaluations;
    evaluate(t, y, f);
}

void BodySystem::powers(double t, const Vector& y, Vector& f) {
    evaluate(t, y, m_scratch);
    q(f) = q(m_scratch);
}

void BodySystem::jacobians(double t, const Vector& y, std::vector<Entry>& byX, std::vector<Entry>& byV) {
    ++effort.jacobians;
    const auto into = [this](std::vector<Entry>& entries) {
        return [this, &entries](int row, int column, double value) {
            append(entries, {row, column, m_model.lane().jacobianScale * m_accumulator.inverseMasses()[row] * value});
        };
    };
    m_accumulator.addJacobians(m_accumulator.motion(t, y.data(), y.data() + coordinates()), into(byX), into(byV));
}

} // namespace impetus
