#pragma once

#include "core/base/numerics/stop.h"
#include "core/physics/constraints/contact_point.h"
#include "core/physics/constraints/joint_set.h"
#include "core/physics/simulation/advance.h"
#include "core/physics/simulation/model.h"

namespace impetus::physics {

/// What both game engines work on: all the moving bodies, and a row for each way in which a joint or a contact holds
/// them. It also keeps the books, so that an engine's own file is only its scheme.
class GameWorld {
public:
    GameWorld(const Model& model, StopToken stop);

    /// What a row stands for.
    struct Meaning {
        RowKind kind = RowKind::Joint;
        /// Among the joints' members, or among the contact points.
        int owner = 0;
        /// C: a joint's stretch, a rope's slack or a contact's gap. Friction and motors have none.
        double error = 0;
        /// The rate at which it is to part after a bounce, or 0.
        double rebound = 0;
        /// The row's force in the last step.
        double force = 0;

        bool hasPlace() const { return kind == RowKind::Joint || isOneSided(); }
        bool isOneSided() const { return kind == RowKind::Limit || kind == RowKind::Normal; }
    };

    /// Takes up a step, or a substep, of length h.
    void begin(const State& state, double time, double h);
    /// v += h a, under the scene's forces.
    void accelerate(State& state);
    /// x += h v.
    void move();
    /// Makes the rows where the bodies now are, with no impulses yet. Ropes, and contacts that are nearer than a share
    /// of their size, may only pull or push. A motor's bound is its torque times `bounding`.
    void findRows(const State& state, double margin, double bounding);

    /// Brings a row that has a place up to date with where the bodies now are, and returns its C.
    double measure(std::size_t row);
    /// x += M^-1 J^T amount.
    void shift(const Row& row, double amount);
    /// Of a slot, as the step began.
    const BodyState& before(std::size_t slot) const { return m_before[slot]; }

    /// Notes how things stand for the step inspector, if that is watching. `missOf` gives a row's distance from its
    /// aim.
    void note(StepLog& log, int substep, int iteration, double perImpulse,
              const std::function<double(std::size_t row)>& missOf);
    /// Writes the bodies into the state, with the forces and the work of the rows' impulses. Throws StepFailure.
    void finish(State& state, StepLog& log);

    Bodies bodies;
    /// By slot.
    Twists velocities;
    Rows rows;
    std::vector<Meaning> meanings;

private:
    void addJointRows(const State& state, double bounding, bool takesSlack);
    void addContactRows(const State& state, double margin);
    double reboundOf(const Row& row, double restitution) const;
    void enterWork(State& state, StepLog& log) const;
    void enterForces(State& state);
    void enterTallies(State& state) const;

    const Model& m_model;
    StopToken m_stop;
    Accumulator m_forces;
    std::vector<int> m_jointIds;
    JointSet m_joints;
    std::vector<JointEquation> m_equations;
    std::vector<ContactPoint> m_points;
    std::vector<BodyState> m_before;
    Twists m_velocitiesBefore;
    std::vector<double> m_packed;
    double m_time = 0;
    double m_h = 0;
    /// The largest acceleration that the forces give.
    double m_pull = 0;
};

// Each is defined in the file of its name.
std::unique_ptr<Advance> makeSequentialImpulses(const Model& model, const StopToken& stop);
std::unique_ptr<Advance> makeXpbd(const Model& model, const StopToken& stop);

} // namespace impetus::physics
