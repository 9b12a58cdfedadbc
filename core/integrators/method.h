#pragma once

#include "core/scene/scene.h"

#include <memory>
#include <string_view>

namespace impetus {

class Integrator;

/// What a method carries from one step to the next, in a layout that only it knows. One rule resets it: it is emptied
/// whenever anything but the method itself changes the bodies or their forces.
using IntegratorMemory = std::vector<double>;

/// One part of a splitting method's step. A kick changes only velocities, and a drift only positions.
struct SplitPart {
    /// An implicit kick takes its force at the velocity that it ends with.
    enum Kind { Kick, ImplicitKick, Drift };
    Kind kind = Kick;
    /// Of the step.
    double share = 1;
};

/// All that the rest of the program knows of a method.
struct Method {
    std::string_view id;
    std::string_view name;
    std::string_view description;
    /// The textbook order; 0 for a custom tableau.
    int order = 0;
    std::unique_ptr<Integrator> (*make)(const Method&) = nullptr;

    /// One step is either a Butcher tableau or a splitting.
    Tableau tableau;
    std::vector<SplitPart> splitting;
    /// The weights of the slopes that estimate the error, if the method chooses its own steps.
    std::vector<double> errorWeights;
    /// Newton's iteration stops after one round.
    bool linearised = false;
    /// The method that it changes to wherever that can take far longer steps.
    std::string_view whenStiff;

    bool isCustom() const { return order == 0; }
    bool isSplitting() const { return !splitting.empty(); }
    bool isAdaptive() const { return !errorWeights.empty(); }
    bool isAutomatic() const { return !whenStiff.empty(); }
    bool isImplicit() const;
    /// Theta: under a constant acceleration a, a step adds theta h^2 a to the position.
    double accelerationResponse() const;
    /// Whether positions follow the mean of the velocities, so that a cubic through both draws the way between steps.
    bool followsCurves() const;
};

bool isExplicit(const Tableau& tableau);
/// The stage times c, as fractions of the step: the row sums of a.
std::vector<double> nodesOf(const Tableau& tableau);

} // namespace impetus
