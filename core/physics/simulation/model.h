#pragma once

#include "core/base/numerics/outcome.h"
#include "core/physics/constraints/world.h"
#include "core/physics/forces/accumulator.h"
#include "core/physics/forces/switch_table.h"
#include "core/physics/simulation/equations/equations.h"
#include "core/physics/simulation/replay.h"
#include "core/physics/simulation/state.h"
#include "core/scene/methods/catalogue.h"
#include "core/scene/schema/quantity.h"

#include <memory>

namespace impetus::physics {

/// Everything about one lane that stays constant while it runs. Safe to share between threads.
class Model {
public:
    /// The scene must be valid. Extra forces act beside the scene's own.
    Model(const Scene& scene, std::size_t lane, const std::vector<std::shared_ptr<const Force>>& extraForces = {});
    Model(const Model&) = delete;
    Model& operator=(const Model&) = delete;

    /// The scene as this lane has it, with the lane's settings applied.
    const Scene& scene() const { return m_scene; }
    const Lane& lane() const { return m_lane; }
    const Method& method() const { return m_method; }

    /// Each `set` input and each cut makes a revision: the model with that change. Revision 0 is this one.
    std::size_t revisionCount() const { return m_revisions.size(); }
    const Model& revision(std::size_t number) const {
        return number == 0 || m_revisions.empty() ? *this : *m_revisions[number - 1];
    }
    const Model& under(const Controls& controls) const { return revision(controls.revision); }

    /// Null unless the scene has unknowns; and unless the lane is of a student's results.
    const Equations* equations() const { return m_equations ? &*m_equations : nullptr; }
    const Replay* replay() const { return m_replay ? &*m_replay : nullptr; }

    bool hasFormulaForces() const { return m_hasFormulaForces; }
    const SwitchTable& switches() const { return m_switches; }
    /// Gives a frame that has no switches the sides that its formulas have.
    void lockSwitches(Frame& frame) const;

    /// How many steps reach the scene's duration.
    long long stepCount() const { return m_stepCount; }
    /// The time after so many steps. The last step ends at the duration; steps past it are whole again.
    double timeAt(long long step) const;
    /// The length of the step that follows so many: exactly dt, unless it is the shortened one.
    double lengthOfStep(long long step) const;

    const World& world() const { return m_world; }
    const BodyTable& bodies() const { return m_world.table; }
    /// The scene's forces, then the extra ones.
    const std::vector<std::shared_ptr<const Force>>& forces() const { return m_forces; }
    const std::vector<std::shared_ptr<const JointLaw>>& joints() const { return m_world.joints; }
    const std::vector<Collider>& colliders() const { return m_world.colliders; }
    bool canCollide() const { return m_world.canCollide; }
    bool mayTouch(int a, int b) const { return m_world.mayTouch(a, b); }

    /// The scene's inputs in order of time.
    const std::vector<Input>& inputs() const { return m_inputs; }
    /// The force of the grab that is now in effect, or null.
    const Force* hand(const Controls& controls) const;

    /// The scene as written, with bodies that overlap moved apart.
    const Frame& firstFrame() const { return m_firstFrame; }
    /// Why the lane cannot start, if they could not be, and a pair that is left wedged.
    std::optional<Outcome> tangle() const { return m_tangle; }
    std::optional<Pair> wedged() const { return m_wedged; }

    /// The longest of the springs and joints on a body as it starts. Its forces have the round-off of that length,
    /// however near the origin it is.
    double reachOf(int body) const { return m_reaches[body]; }

    /// What the forces see of a frame. The coordinates are kept in y.
    Motion motionIn(const Frame& frame, std::vector<double>& y) const;
    /// An equation's invariant stands for the potential, so the error is the change in that.
    Energy energy(const Frame& frame) const;
    double potential(const Frame& frame) const;
    /// The forces that act under these controls.
    std::vector<const Force*> activeForces(const Controls& controls) const;

    /// A fluid has one for each uniform force, and it acts while both do. The numbers are among the scene's forces.
    struct Upthrust {
        std::size_t fluid = 0;
        std::size_t gravity = 0;
        std::shared_ptr<const Force> force;
    };
    std::vector<const Upthrust*> activeUpthrusts(const Controls& controls) const;

    /// The forces on bodies whose work and impulse the scene's formulas read. Frames keep a Tally for each.
    const std::vector<Subject>& tallied() const { return m_tallied; }
    /// A model like this one that tallies all that these formulas read too. Throws FormulaError.
    static std::shared_ptr<const Model> readyFor(std::shared_ptr<const Model> model,
                                                 std::span<const std::string> formulas);

private:
    /// For a scene that has the lane's settings, and with no revisions.
    Model(Scene own, Lane lane, Method method, const std::vector<std::shared_ptr<const Force>>& extraForces);
    void addRevisions(const std::vector<std::shared_ptr<const Force>>& extraForces);

    Scene m_scene;
    Lane m_lane;
    Method m_method;
    long long m_stepCount;
    /// dt as a fraction, so that three steps of 0.1 s end at 0.3 s and not at 0.30000000000000004 s.
    std::pair<double, double> m_stepFraction;
    World m_world;
    Accumulator m_packing;
    std::vector<std::shared_ptr<const Force>> m_forces;
    std::vector<Upthrust> m_upthrusts;
    std::vector<Subject> m_tallied;
    std::vector<Input> m_inputs;
    std::vector<std::shared_ptr<const Force>> m_hands;
    Frame m_firstFrame;
    std::optional<Outcome> m_tangle;
    std::optional<Pair> m_wedged;
    double m_startingEnergy = 0;
    bool m_hasFormulaForces = false;
    SwitchTable m_switches;
    std::optional<Equations> m_equations;
    std::optional<Replay> m_replay;
    std::vector<double> m_reaches;
    std::vector<std::unique_ptr<const Model>> m_revisions;
};

} // namespace impetus::physics
