#pragma once

#include "core/physics/simulation/advance.h"
#include "core/physics/simulation/equations/equation_system.h"

namespace impetus::physics {

/// Advances a scene's unknowns. A fixed step is the method's own, just as the textbook has it, even across a jump in a
/// rate. An adaptive method closes in on each jump and pulse.
class EquationAdvance final : public Advance {
public:
    EquationAdvance(const Model& model, const StopToken& stop);

    void advance(State& state, double h, StepLog& log) override;
    /// For an adaptive lane: the frame a little later than one of its own, as accurately as its steps. Empty where
    /// it zigzags along a jump, which would take very many.
    std::optional<Frame> frameAfter(const Frame& frame, double time);

private:
    /// One try at a step.
    struct Trial {
        double h = 0;
        Gear gear = Gear::Usual;
        std::vector<double> values;
        IntegratorMemory memory;
        /// The estimate over what is allowed.
        double error = 0;
        bool passesJump = false;
        std::optional<StepTrace> trace;
    };

    Trial take(const State& state, double h, Gear gear, bool isTraced);
    /// The same with its error, which is endless if it failed in a way that a shorter step may cure.
    Trial attempt(const State& state, double h, Gear gear, bool isTraced);
    double errorOf(const State& state, const Trial& trial) const;
    Trial chooseStep(State& state, double room, StepLog& log);
    bool isExcused(const State& state, const Trial& trial) const;
    bool isSliding(State state);
    void tryStiffGear(State& state, double room, Trial& trial);
    void accept(State& state, Trial trial, double time) const;
    void takeOwnSteps(State& state, double end, StepLog& log);
    void beginPaces(State& state) const;
    double slidingStep() const;

    const Model& m_model;
    const Equations& m_equations;
    EquationSystem m_system;
    std::array<std::unique_ptr<Integrator>, 2> m_gears;
    StepReport m_report;
    Vector m_y;
    /// Why the last attempt failed, if it did.
    std::optional<StepFailure> m_failure;
};

} // namespace impetus::physics
