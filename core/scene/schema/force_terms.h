#pragma once

#include "core/base/formula/locking.h"
#include "core/scene/schema/scope.h"

#include <functional>

namespace impetus::scene {

/// A formula force as terms of one graph, for the force itself, the validator and the exact answers.
struct ForceTerms {
    /// See locking.h.
    enum Switches { AsWritten, Locked };

    /// The scene must outlive it. Throws InputError.
    ForceTerms(const Scene& scene, const FormulaLaw& law, Switches mode = AsWritten);
    /// Only switches, for a force of the catalogue: the leads that a function makes.
    ForceTerms(const Scene& scene, const std::function<std::vector<Term>(Scope&)>& leads);

    /// The force along x or y, or the torque: `axis` is 0, 1 or 2.
    struct Load {
        int body = 0;
        int axis = 0;
        Term term;
    };

    /// The derivative of a load by an input.
    struct Slope {
        std::size_t load = 0;
        int input = 0;
        Term term;
    };

    struct Switch : FormulaSwitch {
        /// The lead's first two rates of change if nothing accelerates, and then its slope by each of the inputs.
        std::vector<Term> rates;
        std::vector<int> inputs;
    };

    std::vector<Term> loadTerms() const;
    /// The Jacobians' entries that are not always zero.
    std::vector<Slope> slopes() const;

    double startingPotential() const;

    Scope scope;
    /// Its own and all that it names, in order.
    std::vector<int> bodies;
    /// Those that are not always zero.
    std::vector<Load> loads;
    Term potential;
    /// What it gives the bodies beyond its potential: F·v, or the rate at which time alone raises the potential.
    Term power;
    /// Empty unless they are locked.
    std::vector<Switch> switches;

private:
    Term termOf(const std::string& formula);
    void addPotential(const std::string& formula);
    void addForce(const FormulaLaw& law);
    void addSwitch(const FormulaSwitch& found);

    Switches m_mode;
    std::vector<FormulaSwitch> m_found;
};

} // namespace impetus::scene
