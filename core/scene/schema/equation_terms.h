#pragma once

#include "core/base/formula/tape.h"
#include "core/scene/schema/scope.h"

namespace impetus::scene {

/// The formulas of a scene's unknowns, in one graph. Its input 0 is the time, and the unknowns follow in their order.
struct EquationTerms {
    /// The scene must outlive it. Throws InputError.
    explicit EquationTerms(const Scene& scene);

    /// An entry of the Jacobian that is not always zero.
    struct Slope {
        int rate = 0;
        int unknown = 0;
        Term term;
    };
    std::vector<Slope> slopes() const;

    Scope scope;
    std::vector<Term> rates;
    /// Zero if there is none.
    Term invariant;
};

/// The `exact` formulas of a scene, as far as they can be shown to solve its equations.
struct TypedSolution {
    /// The scene must be valid.
    explicit TypedSolution(const Scene& scene);

    /// Each unknown, from the time.
    Tape values;
    /// It holds from the start up to here, where it may come to a pole. Zero if it never does, or was not typed.
    double horizon = 0;
    /// The unknown whose formula is missing or wrong, and a sentence on it with a hole for the key. Otherwise -1.
    int culprit = -1;
    Phrase fault;
};

/// The unknowns along the stage's axes, by their places in the scene.
struct PhaseAxes {
    /// -1 for the time.
    int across = -1;
    int up = 0;
};
/// Those of the view; or else the first position and velocity, the first two, or the only one against the time.
PhaseAxes planeOf(const Scene& scene);

/// That of a distance from the true motion: the metre, or the unit that all the unknowns share.
std::string errorUnitOf(const Scene& scene);

} // namespace impetus::scene
