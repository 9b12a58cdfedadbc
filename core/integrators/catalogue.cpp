#include "core/integrators/catalogue.h"

#include "core/integrators/integrator.h"

#include <algorithm>

namespace impetus {
namespace {

Tableau gaussLegendre() {
    const double r = std::sqrt(3.0) / 6;
    return {{{0.25, 0.25 - r}, {0.25 + r, 0.25}}, {0.5, 0.5}};
}

Tableau radauIIA() {
    const double r = std::sqrt(6.0);
    const std::vector<double> b{(16 - r) / 36, (16 + r) / 36, 1.0 / 9};
    return {{{(88 - 7 * r) / 360, (296 - 169 * r) / 1800, (-2 + 3 * r) / 225},
             {(296 + 169 * r) / 1800, (88 + 7 * r) / 360, (-2 - 3 * r) / 225},
             b},
            b};
}

/// Dormand and Prince (1980).
Tableau dormandPrince() {
    const std::vector<double> b{35.0 / 384, 0, 500.0 / 1113, 125.0 / 192, -2187.0 / 6784, 11.0 / 84, 0};
    return {{{0, 0, 0, 0, 0, 0, 0},
             {1.0 / 5, 0, 0, 0, 0, 0, 0},
             {3.0 / 40, 9.0 / 40, 0, 0, 0, 0, 0},
             {44.0 / 45, -56.0 / 15, 32.0 / 9, 0, 0, 0, 0},
             {19372.0 / 6561, -25360.0 / 2187, 64448.0 / 6561, -212.0 / 729, 0, 0, 0},
             {9017.0 / 3168, -355.0 / 33, 46732.0 / 5247, 49.0 / 176, -5103.0 / 18656, 0, 0},
             b},
            b};
}

} // namespace

std::span<const Method> methods() {
    using enum SplitPart::Kind;
    // The weights of order 5 less those of order 4.
    static const std::vector<double> dormandPrinceError{71.0 / 57600,      0,          -71.0 / 16695, 71.0 / 1920,
                                                        -17253.0 / 339200, 22.0 / 525, -1.0 / 40};
    // clang-format off
    static const std::vector<Method> all{
        {"explicit-euler", "Explicit Euler", "Follows the slope at the start of the step",
         1, makeRungeKutta, {{{0}}, {1}}},
        {"symplectic-euler", "Symplectic Euler", "Updates the velocity, then moves with the new velocity",
         1, makeSymplecticEuler, {}, {{Kick, 1}, {Drift, 1}}},
        {"verlet", "Verlet", "Half a kick, a drift, half a kick",
         2, makeVerlet, {}, {{ImplicitKick, 0.5}, {Drift, 1}, {Kick, 0.5}}},
        {"midpoint", "Midpoint", "Follows the slope half an Euler step ahead",
         2, makeRungeKutta, {{{0, 0}, {0.5, 0}}, {0, 1}}},
        {"heun", "Heun", "Averages the slopes at both ends of an Euler step",
         2, makeRungeKutta, {{{0, 0}, {1, 0}}, {0.5, 0.5}}},
        {"rk4", "RK4", "The classical Runge-Kutta method, with four slopes",
         4, makeRungeKutta, {{{0, 0, 0, 0}, {0.5, 0, 0, 0}, {0, 0.5, 0, 0}, {0, 0, 1, 0}},
                             {1.0 / 6, 1.0 / 3, 1.0 / 3, 1.0 / 6}}},
        {.id = "dormand-prince", .name = "Dormand–Prince", .description = "Chooses its own steps to meet a tolerance",
         .order = 5, .make = makeEmbeddedPair, .tableau = dormandPrince(), .errorWeights = dormandPrinceError},
        {"backward-euler", "Backward Euler", "Follows the slope at the end of the step, found by Newton's iteration",
         1, makeRungeKutta, {{{1}}, {1}}},
        {.id = "linearised-euler", .name = "Linearised Euler",
         .description = "Backward Euler with exactly one Newton step",
         .order = 1, .make = makeRungeKutta, .tableau = {{{1}}, {1}}, .linearised = true},
        {"implicit-midpoint", "Implicit midpoint", "Follows the slope at the middle of the step; symplectic",
         2, makeRungeKutta, {{{0.5}}, {1}}},
        {"trapezoidal", "Trapezoidal", "Averages the slopes at the start and the end of the step",
         2, makeRungeKutta, {{{0, 0}, {0.5, 0.5}}, {0.5, 0.5}}},
        {"gauss4", "Gauss 4", "Two-stage Gauss-Legendre; implicit and symplectic",
         4, makeRungeKutta, gaussLegendre()},
        {"radau5", "Radau 5", "Three-stage Radau IIA; implicit, for stiff problems",
         5, makeRungeKutta, radauIIA()},
        {.id = automaticId, .name = "Automatic", .description = "The physics, with no method or step to choose",
         .order = 5, .make = makeEmbeddedPair, .tableau = dormandPrince(), .errorWeights = dormandPrinceError,
         .whenStiff = "radau5"},
        {"custom", "Own method", "Any Butcher tableau of up to 8 stages",
         0, makeRungeKutta, {}},
    };
    // clang-format on
    return all;
}

const Method* findMethod(std::string_view id) {
    const auto found = std::ranges::find(methods(), id, &Method::id);
    return found == methods().end() ? nullptr : &*found;
}

Method methodOf(const Lane& lane) {
    Method method = *findMethod(lane.integrator);
    if (method.isCustom()) {
        method.tableau = lane.tableau.value();
    }
    return method;
}

bool choosesSteps(const Scene& scene) {
    return std::ranges::any_of(scene.lanes, [](const Lane& lane) { return lane.integrator != automaticId; });
}

} // namespace impetus
