#pragma once

#include "core/physics/integrators/system.h"
#include "core/physics/simulation/model.h"
#include "core/physics/simulation/step/switch_balance.h"

namespace impetus::physics {

/// The forces J^T lambda of joints inside an evaluation: those for which J a + bias = 0.
class JointForces {
public:
    explicit JointForces(StopToken stop) : m_solver(std::move(stop)) {}

    void add(const JointSet& joints, const Bodies& bodies, Twists& accelerations);

    /// By equation, as add() last found them.
    std::vector<double> multipliers() const;
    /// Adds their part of a system's Jacobians, at the state that add() last had and the accelerations that it left.
    /// The places are by slot.
    void addJacobians(const JointSet& joints, const Bodies& bodies, const Twists& accelerations,
                      std::span<const detail::Slot> places, int coordinates, SystemJacobians& jacobians) const;

private:
    ImpulseSolver m_solver;
    Rows m_rows;
    std::vector<JointEquation> m_equations;
};

/// A system whose y describes some bodies. Their states are by slot.
class MechanicalSystem : public System {
public:
    virtual void pack(std::span<const BodyState> states, Vector& y) const = 0;
    virtual void unpack(const Vector& y, std::span<BodyState> states) const = 0;
    /// The same for a small change from y.
    virtual void unpackChange(const Vector& y, const Vector& change, std::span<BodyState> states) const = 0;
    /// The part of y that belongs to one body, by its number in the scene, just as the method sees it.
    virtual BodyState partOf(const Vector& y, int body) const = 0;
};

/// A group of bodies and their forces, as the differential equation that an integrator sees.
class BodySystem final : public MechanicalSystem {
public:
    BodySystem(const Model& model, const StopToken& stop);

    /// Begins with nothing held and no joints.
    void select(std::span<const int> bodies, std::span<const Force* const> forces);
    /// The same for an island, with its switches as a snapshot has them.
    void select(const Island& island, const Snapshot& snapshot);
    /// Adds the steady forces that would give the bodies these kicks in some time.
    void hold(const Twists& kicks, double time);
    /// Solves for the forces of these joints inside every evaluation, which keeps a Runge-Kutta method's order.
    void include(const JointSet& joints, const Bodies& bodies);

    const Accumulator& accumulator() const { return m_accumulator; }
    SwitchBalance& balance() { return m_balance; }
    Motion motionOf(double t, const Vector& y) const {
        return m_accumulator.motion(t, y.data(), y.data() + coordinates());
    }
    /// Where a body's x, y or angle is packed, or -1 if it cannot change.
    int placeOf(int body, int axis) const {
        const auto [linear, angular] = m_accumulator.places()[body];
        return axis == 2 ? angular : linear < 0 ? -1 : linear + axis;
    }
    void readTwists(const double* packed, Twists& twists) const;
    void writeTwists(const Twists& twists, double* packed) const;
    void pack(std::span<const BodyState> states, Vector& y) const override;
    void unpack(const Vector& y, std::span<BodyState> states) const override;
    void unpackChange(const Vector& /*y*/, const Vector& change, std::span<BodyState> states) const override {
        unpack(change, states);
    }
    BodyState partOf(const Vector& y, int body) const override {
        const Motion now = motionOf(0, y);
        return {now.position(body), now.angle(body), now.velocity(body), now.spin(body)};
    }

    /// Under the forces of the scene alone. These are bookkeeping, and are not counted.
    void evaluateForces(double t, const Vector& y, Vector& f);
    void appliedAccelerations(double t, const Bodies& bodies, Twists& accelerations);
    double potential(double t, const Bodies& bodies);
    std::vector<double> grossPulls(double t, const Bodies& bodies);
    /// Finds the sides at which the held switches hold. The rest is as SwitchBalance::adopt() has it.
    double balanceSwitches(double t, Snapshot& now, bool mayLetGo);
    /// The multipliers that some joints need, beside the forces that are held.
    std::vector<double> jointLoads(double t, const JointSet& joints, const Bodies& bodies);
    void keepOnSwitches(double t, Bodies& bodies);
    /// The further work that is put in as the bodies are moved from some states to where they are.
    double workOfShift(double t, std::span<const BodyState> from, const Bodies& bodies);

    int coordinates() const override { return m_accumulator.coordinates(); }
    int multipliers() const override { return m_joints != nullptr ? static_cast<int>(m_joints->equationCount()) : 0; }
    void slope(double t, const Vector& y, Vector& f) override;
    void powers(double t, const Vector& y, Vector& f) override;
    void jacobians(double t, const Vector& y, SystemJacobians& jacobians) override;
    bool dependsOnVelocity() const override {
        return m_accumulator.dependsOnVelocity() || m_joints != nullptr || m_balance.holdsAny();
    }

    /// Counts up from whatever it is set to.
    Effort effort;

private:
    void checkFormulas(double t, const Vector& y, const Vector& f) const;
    void evaluate(double t, const Vector& y, Vector& f);

    const Model& m_model;
    StopToken m_stop;
    Accumulator m_accumulator;
    /// By slot.
    std::vector<detail::Slot> m_places;
    bool m_holds = false;
    Vector m_held;
    const JointSet* m_joints = nullptr;
    JointForces m_jointForces;
    /// The bodies at the stage being evaluated, and their accelerations.
    Bodies m_stage;
    Twists m_accelerations;
    SwitchBalance m_balance;
    Vector m_y;
    Vector m_f;
};

} // namespace impetus::physics
