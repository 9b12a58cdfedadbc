#pragma once

#include "core/constraints/impulse_solver.h"
#include "core/constraints/joint_set.h"
#include "core/integrators/system.h"
#include "core/simulation/model.h"

#include <stop_token>

namespace impetus {

/// A group of bodies and their forces, as the differential equation that an integrator sees.
class BodySystem final : public System {
public:
    BodySystem(const Model& model, std::stop_token stop);

    /// Begins with nothing held and no joints.
    void select(std::span<const int> bodies, std::span<const Force* const> forces);
    /// Adds the steady forces that would give the bodies these kicks in some time.
    void hold(const Twists& kicks, double time);
    /// Solves for the forces of these joints inside every evaluation, which keeps a Runge-Kutta method's order.
    void include(JointSet& joints) { m_joints = joints.empty() ? nullptr : &joints; }

    const Accumulator& accumulator() const { return m_accumulator; }
    /// Under the forces of the scene alone. This is bookkeeping, and is not counted.
    void appliedAccelerations(double t, std::span<const BodyState> bodies, Twists& accelerations);

    int coordinates() const override { return m_accumulator.coordinates(); }
    void slope(double t, const Vector& y, Vector& f) override;
    void powers(double t, const Vector& y, Vector& f) override;
    void jacobians(double t, const Vector& y, std::vector<Entry>& byX, std::vector<Entry>& byV) override;
    bool dependsOnVelocity() const override { return m_accumulator.dependsOnVelocity(); }

    /// Counts up from whatever it is set to.
    Effort effort;

private:
    void evaluateForces(double t, const Vector& y, Vector& f);
    void evaluate(double t, const Vector& y, Vector& f);
    void addJointForces(const Vector& y, Vector& f);
    void differenceJacobians(double t, const Vector& y, std::vector<Entry>& byX, std::vector<Entry>& byV);
    void readTwists(const double* packed, Twists& twists) const;
    void writeTwists(const Twists& twists, double* packed) const;

    const Model& m_model;
    std::stop_token m_stop;
    Accumulator m_accumulator;
    bool m_holds = false;
    Vector m_held;
    JointSet* m_joints = nullptr;
    /// The bodies at the stage being evaluated.
    World m_stage;
    ImpulseSolver m_solver;
    Vector m_y;
    Vector m_f;
};

} // namespace impetus
