#include "core/physics/simulation/equations/equation_system.h"

#include "core/base/numerics/outcome.h"
#include "core/scene/methods/catalogue.h"

#include <algorithm>
#include <numeric>

namespace impetus::physics {

EquationSystem::EquationSystem(const Model& model, StopToken stop, std::vector<int> stepped)
    : m_model(model), m_equations(*model.equations()), m_stop(std::move(stop)), m_stepped(std::move(stepped)) {}

EquationSystem::EquationSystem(const Model& model, const StopToken& stop)
    : EquationSystem(model, stop, std::vector<int>(model.scene().unknowns.size())) {
    std::iota(m_stepped.begin(), m_stepped.end(), 0);
    if (model.method().splitting() == nullptr) {
        return;
    }
    using enum SceneUnknown::Role;
    const auto velocities =
        std::ranges::stable_partition(m_stepped, [&](int i) { return model.scene().unknowns[i].part == Position; });
    m_positions = static_cast<int>(velocities.begin() - m_stepped.begin());
    m_drifted.reset(new EquationSystem(model, stop, {m_stepped.begin(), velocities.begin()}));
    // Rates that stay as they are through a drift make Euler's step exact.
    m_driftMethod =
        makeRungeKutta(m_equations.dependsOnItself(Position) ? Method{.coefficients = driftMethodOf(model.method())}
                                                             : *findMethod("explicit-euler"));
}

void EquationSystem::pack(std::span<const double> values, Vector& y) {
    m_values.assign(values.begin(), values.end());
    y.setZero(std::ssize(m_stepped) + tallyCount);
    std::ranges::transform(m_stepped, y.begin(), [&](int i) { return values[i]; });
    m_sides.reset();
    hasPassedJump = false;
}

void EquationSystem::unpack(const Vector& y, std::vector<double>& values) const {
    values.resize(m_values.size());
    for (Eigen::Index i = 0; i < std::ssize(m_stepped); ++i) {
        values[m_stepped[i]] = y[i];
    }
}

void EquationSystem::slope(double t, const Vector& y, Vector& f) {
    if (m_stop.isRequested()) {
        throw StepFailure{Outcome::Cancelled};
    }
    ++effort.evaluations;
    unpack(y, m_values);
    m_equations.findRates(t, m_values, m_rates);
    f.setZero(y.size());
    std::ranges::transform(m_stepped, f.begin(), [&](int i) { return m_rates[i]; });
    // Far beyond the limit, it is the method that has failed.
    if (!f.allFinite() && (y.array().abs() <= divergenceLimit).all()) {
        const auto broken = std::ranges::find_if_not(m_rates, [](double rate) { return std::isfinite(rate); });
        throw StepFailure{.outcome = Outcome::ForceNotFinite, .unknown = static_cast<int>(broken - m_rates.begin())};
    }
    if (m_model.method().isAdaptive()) {
        const std::size_t sides = m_equations.sidesAt(t, m_values);
        hasPassedJump = std::exchange(m_sides, sides).value_or(sides) != sides || hasPassedJump;
    }
}

// A kick holds x still, so nothing asks how the rates change with it.
void EquationSystem::jacobians(double t, const Vector& y, SystemJacobians& jacobians) {
    ++effort.jacobians;
    unpack(y, m_values);
    std::vector<int> places(m_values.size(), -1);
    for (int i = 0; i < coordinates(); ++i) {
        places[m_stepped[m_positions + i]] = i;
    }
    for (const auto& [rate, unknown, value] : m_equations.jacobian(t, m_values)) {
        if (places[rate] >= 0 && places[unknown] >= 0) {
            append(jacobians.byV, {places[rate], places[unknown], m_model.lane().jacobianScale * value});
        }
    }
}

void EquationSystem::drift(double t, double h, Vector& y, StepReport& report) {
    unpack(y, m_values);
    Vector places;
    m_drifted->pack(m_values, places);
    // Its first evaluation is the half that the kick left out.
    m_drifted->effort = effort;
    --m_drifted->effort.evaluations;
    IntegratorMemory none;
    StepReport own;
    m_driftMethod->step(*m_drifted, t, h, places, none, own);
    effort = m_drifted->effort;
    report.newtonIterations += own.newtonIterations;
    if (report.trace) {
        Vector mean = Vector::Zero(y.size());
        x(mean) = (x(places) - x(y)) / h;
        report.noteSlope(t, y, mean);
    }
    x(y) = x(places);
}

} // namespace impetus::physics
