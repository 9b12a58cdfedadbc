#include "core/scene/checks/equation_checks.h"

#include "core/base/text/words.h"
#include "core/scene/schema/equation_terms.h"
#include "core/scene/schema/wording.h"

#include <algorithm>
#include <cmath>

namespace impetus::scene {

void checkUnknownNames(const Scene& scene) {
    if (!scene.isEquation()) {
        refuseIf(!scene.invariant.empty(), "invariant",
                 say("Only a scene with unknowns has an invariant. Bodies have their energy."));
        return;
    }
    refuseIf(!scene.bodies.empty() || !scene.forces.empty() || !scene.joints.empty(), "unknowns",
             say("A scene has either unknowns, or bodies, forces and joints."));
    constexpr std::array<std::string_view, 9> taken{
        "t", "dt", "pi", "π", "duration", "lane", "integrator", "invariant_error", "*"};
    for (const Item item : itemsOf(scene, {Part::Unknown})) {
        const std::string& name = scene.unknowns[item.index].name;
        const std::string location = locationOf(item) + ".name";
        refuseIf(trimmed(name).empty() || name.find_first_of(".=") != std::string::npos, location,
                 say("An unknown cannot be called {name}: a name needs a letter, and can have no dot or equals sign.",
                     inQuotes(name)));
        refuseIf(std::ranges::count(taken, name) > 0, location,
                 say("An unknown cannot be called {name}: that name has a meaning already.", inQuotes(name)));
        refuseIf(
            std::ranges::count(scene.unknowns, name, &SceneUnknown::name) > 1 ||
                std::ranges::count(scene.parameters, name, &SceneParameter::name) > 0,
            location,
            say("An unknown cannot be called {name}: a parameter or another unknown has that name.", inQuotes(name)));
        refuseIf(scene.unknowns[item.index].rate.empty(), locationOf(item) + ".rate",
                 say("{name} needs a rate: a formula for its derivative.", inQuotes(name)));
    }
}

void checkEquations(const Scene& scene) {
    if (!scene.isEquation()) {
        return;
    }
    // Together, or with their derivatives, they may pass the limit on operations.
    const Tape formulas = refusingAt("unknowns", [&] {
        EquationTerms terms(scene);
        terms.slopes();
        [[maybe_unused]] const TypedSolution solution(scene);
        terms.rates.push_back(terms.invariant);
        return Tape(terms.rates);
    });
    formulas.run([&](int input) { return input == Scope::time ? 0 : scene.unknowns[input - 1].start; },
                 [&](std::size_t index, double value) {
                     if (!std::isfinite(value) && index == scene.unknowns.size()) {
                         throw Refused("invariant", say("The invariant is not a finite number at the start."));
                     }
                     if (!std::isfinite(value)) {
                         throw Refused(locationOf({Part::Unknown, index}) + ".rate",
                                       say("The rate of {name} is not a finite number at the start.",
                                           inQuotes(scene.unknowns[index].name)));
                     }
                 });
    const PhaseAxes plane = planeOf(scene);
    refuseIf(plane.across == plane.up, "view.up", say("The stage needs two different unknowns for its axes."));
}

} // namespace impetus::scene
