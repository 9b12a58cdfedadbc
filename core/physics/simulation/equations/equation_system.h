#pragma once

#include "core/base/numerics/stop.h"
#include "core/physics/integrators/integrator.h"
#include "core/physics/simulation/model.h"

namespace impetus::physics {

/// A scene's unknowns as the system that an integrator sees. For a splitting, y holds the positions and then the
/// velocities. For any other method it holds them all in the scene's order.
class EquationSystem final : public System {
public:
    EquationSystem(const Model& model, const StopToken& stop);

    void pack(std::span<const double> values, Vector& y);
    /// Writes those that it steps.
    void unpack(const Vector& y, std::vector<double>& values) const;

    int coordinates() const override { return static_cast<int>(m_stepped.size()) - m_positions; }
    int positions() const override { return m_positions; }
    int multipliers() const override { return 0; }
    bool isSecondOrder() const override { return false; }
    bool dependsOnVelocity() const override { return m_equations.dependsOnItself(SceneUnknown::Role::Velocity); }

    void slope(double t, const Vector& y, Vector& f) override;
    void powers(double /*t*/, const Vector& /*y*/, Vector& f) override { q(f).setZero(); }
    void jacobians(double t, const Vector& y, SystemJacobians& jacobians) override;
    void drift(double t, double h, Vector& y, StepReport& report) override;

    /// Counts up from whatever it is set to.
    Effort effort;
    /// Whether the rates have been evaluated on both sides of a jump, since y was packed.
    bool hasPassedJump = false;

private:
    /// For some of the unknowns, while the others are held.
    EquationSystem(const Model& model, StopToken stop, std::vector<int> stepped);

    const Model& m_model;
    const Equations& m_equations;
    StopToken m_stop;
    std::vector<int> m_stepped;
    int m_positions = 0;
    /// Of all the unknowns.
    std::vector<double> m_values;
    std::vector<double> m_rates;
    std::optional<std::size_t> m_sides;
    /// The positions alone, and the method that drifts them.
    std::unique_ptr<EquationSystem> m_drifted;
    std::unique_ptr<Integrator> m_driftMethod;
};

} // namespace impetus::physics
