#pragma once

#include "core/scene/scene.h"

#include <span>
#include <string_view>

namespace impetus {

/// How a method takes its step. Runge-Kutta methods differ only in their tableau.
enum class Scheme { RungeKutta, Linearised, Adaptive, SymplecticEuler, Verlet };

struct Method {
    std::string_view id;
    std::string_view name;
    std::string_view description;
    /// The textbook order; 0 for a custom tableau.
    int order = 0;
    Scheme scheme = Scheme::RungeKutta;
    /// Empty for symplectic Euler and Verlet, which treat position and velocity differently.
    Tableau tableau;
};

/// Every method, ending with "custom".
std::span<const Method> methods();
/// Null if there is no such id.
const Method* findMethod(std::string_view id);
/// The method of a valid lane, with the lane's own tableau if it is custom.
Method methodOf(const Lane& lane);

bool isExplicit(const Tableau& tableau);
/// The stage times c, as fractions of the step: the row sums of a.
std::vector<double> nodesOf(const Tableau& tableau);

/// Theta: under a constant acceleration a, a step adds theta h^2 a to the position.
double accelerationResponse(const Method& method);

} // namespace impetus
