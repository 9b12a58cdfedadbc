#pragma once

#include "core/base/text/message.h"
#include "core/scene/types/scene.h"

#include <string_view>

namespace impetus::scene {

/// What a method carries from one step to the next, in a layout that only it knows. One rule resets it: it is emptied
/// whenever anything but the method itself changes the bodies or their forces.
using IntegratorMemory = std::vector<double>;

/// What takes its steps. Two splittings have files of their own, which are easier to read. The last three are no
/// integrators: two game engines, and the replay of a student's results.
enum class Scheme { RungeKutta, SymplecticEuler, Verlet, Splitting, Multistep, SequentialImpulses, Xpbd, Replay };

/// All that the rest of the program knows of a method.
struct Method {
    std::string_view id;
    Phrase name;
    Phrase description;
    /// The textbook order, or that which its own coefficients give.
    int order = 0;
    Scheme scheme = Scheme::RungeKutta;
    Coefficients coefficients;

    /// Where forces depend on velocity, a splitting's kick is a step of v' = a(x, v) with x held still. These methods
    /// take the kicks in turn.
    std::vector<Tableau> kickMethods;
    /// Joints are met by impulses at both ends of its step, and not inside its evaluations. That makes Verlet RATTLE,
    /// and keeps it symplectic.
    bool meetsJointsByImpulses = false;
    /// The power of h that its estimate of the error goes as, if it chooses its own steps.
    int errorOrder = 0;
    /// Newton's iteration stops after one round.
    bool linearised = false;
    /// The method that it changes to wherever that can take far longer steps.
    std::string_view whenStiff;
    /// Its coefficients come from the lane.
    bool isOwn = false;

    /// Each is null for another family.
    const Tableau* tableau() const { return std::get_if<Tableau>(&coefficients); }
    const Splitting* splitting() const { return std::get_if<Splitting>(&coefficients); }
    const Multistep* multistep() const { return std::get_if<Multistep>(&coefficients); }

    bool isAdaptive() const { return errorOrder > 0; }
    bool isAutomatic() const { return !whenStiff.empty(); }
    bool isGameEngine() const { return scheme == Scheme::SequentialImpulses || scheme == Scheme::Xpbd; }
    bool isReplay() const { return scheme == Scheme::Replay; }
    /// Whether theory can judge it by its coefficients.
    bool isIntegrator() const { return !isGameEngine() && !isReplay(); }
    bool isImplicit() const;
    /// Theta: under a constant acceleration a, a step adds theta h^2 a to the position.
    double accelerationResponse() const;
    /// Whether positions follow the mean of the velocities, so that a cubic through both draws the way between steps.
    bool followsCurves() const;
};

bool isExplicit(const Tableau& tableau);
/// The stage times c, as fractions of the step: the row sums of a.
std::vector<double> nodesOf(const Tableau& tableau);

/// b - b_hat. Empty unless it is a pair.
std::vector<double> errorWeightsOf(const Tableau& tableau);
/// The implicit method of order 2s that s stages can give.
Tableau gaussLegendre(int stages);

} // namespace impetus::scene
