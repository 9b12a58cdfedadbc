#pragma once

#include "core/analysis/results.h"

#include <complex>

namespace impetus {

using Complex = std::complex<double>;

/// R(z) = P(z) / Q(z): what one step multiplies y by, when y' = λy and z = hλ. Coefficients rise in power.
struct StabilityFunction {
    std::vector<double> numerator{1};
    std::vector<double> denominator{1};

    Complex operator()(Complex z) const;
};
StabilityFunction stabilityFunctionOf(const Tableau& tableau);

/// The part of a rectangle of the complex plane where |R| <= 1. Points are (real, imaginary).
struct StabilityRegion {
    /// Closed loops, cut to the rectangle, to fill by the odd-even rule.
    std::vector<std::vector<Vec2>> areas;
    /// The lines where |R| = 1, without the rectangle's edges.
    std::vector<std::vector<Vec2>> boundary;
};
StabilityRegion stabilityRegion(const StabilityFunction& function, Vec2 low, Vec2 high);

/// Whether one lane's steps damp or amplify small disturbances of the scene, as it is at one instant.
struct LaneStability {
    /// If false, the note says why, and there are no dots; the region is still the method's.
    bool applies = false;
    /// A sentence to show in place. May be empty.
    std::string note;
    /// The method has no scalar stability function. Its dots are then the eigenvalues μ of its one-step map, not hλ,
    /// and its region is the unit disc: say so in the legend.
    bool byStepMap = false;
    StabilityFunction function;

    struct Dot {
        Complex at;
        /// What a step multiplies this mode by, in magnitude.
        double growth = 1;
        /// The method makes it grow, though in truth it does not.
        bool unstable = false;
    };
    std::vector<Dot> dots;
    bool stable = true;
    /// Every step up to this is stable: infinity if there is no limit, and 0 if no step is. Empty if the analysis does
    /// not apply, or the method chooses its own steps.
    std::optional<double> largestStep;
};

/// From the eigenvalues of the forces' Jacobian in a frame. Quick: larger scenes are declined.
LaneStability stabilityAt(const Model& model, const Frame& frame);
/// The same at a time of a lane's run, with the step that an adaptive method took there.
LaneStability stabilityAt(const LaneResult& lane, double time);

} // namespace impetus
