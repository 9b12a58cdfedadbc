#pragma once

#include "core/physics/forces/switch_table.h"
#include "core/physics/forces/switched_force.h"

namespace impetus::physics {

/// Runs the tapes of a typed force and of its derivatives.
///
/// Within a step its switches are locked to the sides that the motion gives, so the method sees a smooth force. On one
/// that is held, it is a mixture of the two sides: Filippov's rule.
class FormulaForce final : public SwitchedForce {
public:
    /// With no table, it takes its switches as they come.
    FormulaForce(const Scene& scene, const FormulaLaw& law, const BodyTable& bodies, SwitchTable* switches);

    void addLoads(const Motion& motion, Loads& loads) const override;
    void addJacobians(const Motion& motion, Jacobians& jacobians) const override;
    double potential(const Motion& motion) const override;
    std::vector<int> tiedBodies() const override { return m_bodies; }
    bool dependsOnVelocity() const override { return m_dependsOnVelocity; }

    void addSwitches(std::span<const int> /*bodies*/, std::vector<int>& switches) const override {
        switches.insert(switches.end(), m_switches.begin(), m_switches.end());
    }

    const FormulaInputs& inputs() const { return *lockedOrNot().inputs; }
    /// Gives its loads and its power. Null unless it could be quiet everywhere but in one small place.
    const Tape* narrowLoads() const { return m_canBeNarrow ? &lockedOrNot().loads : nullptr; }

private:
    struct Tapes {
        Tapes(const ForceTerms& terms, std::shared_ptr<const FormulaInputs> read);

        std::shared_ptr<const FormulaInputs> inputs;
        /// The tape gives a load on each of these, and then the power.
        std::vector<FormulaInputs::Coordinate> loaded;
        Tape loads;
        /// The tape gives the derivative of the load on each first by each second.
        std::vector<std::pair<FormulaInputs::Coordinate, FormulaInputs::Coordinate>> entries;
        Tape slopes;
        Tape potential;
    };

    FormulaForce(const ForceTerms& terms, bool dissipates);

    const Tapes& lockedOrNot() const { return m_locked ? *m_locked : m_plain; }
    /// Calls use(tapes, read, weight) for each branch that the force is a mixture of.
    void forEachBranch(const Motion& motion, Tape Tapes::*wanted, const auto& use) const;

    std::vector<int> m_bodies;
    bool m_dissipates;
    bool m_dependsOnVelocity = false;
    bool m_canBeNarrow = false;
    Tapes m_plain;
    std::optional<Tapes> m_locked;
    std::vector<int> m_switches;
};

} // namespace impetus::physics
