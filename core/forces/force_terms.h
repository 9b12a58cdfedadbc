#pragma once

#include "core/quantities/scope.h"

namespace impetus {

/// A formula force as terms of one graph, for the force itself, the validator and the exact answers.
struct ForceTerms {
    /// The scene must outlive it. Throws InputError.
    ForceTerms(const Scene& scene, const FormulaLaw& law);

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

    std::vector<Term> loadTerms() const;
    /// The Jacobians' entries that are not always zero.
    std::vector<Slope> slopes() const;

    /// The times at which it jumps or bends.
    std::vector<double> switchTimes(double until) const;

    double startingPotential() const;

    Scope scope;
    /// Its own and all that it names, in order.
    std::vector<int> bodies;
    /// Those that are not always zero.
    std::vector<Load> loads;
    Term potential;
    /// What it gives the bodies beyond its potential: F·v, or the rate at which time alone raises the potential.
    Term power;

private:
    void addPotential(const std::string& formula);
    void addForce(const FormulaLaw& law);
};

} // namespace impetus
