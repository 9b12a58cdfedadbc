#include "core/integrators/integrator.h"

namespace impetus {

std::unique_ptr<Integrator> makeIntegrator(const Method& method, const Lane& lane) {
    switch (method.scheme) {
    case Scheme::SymplecticEuler:
        return makeSymplecticEuler();
    case Scheme::Verlet:
        return makeVerlet();
    case Scheme::Adaptive:
        return makeDormandPrince(method.tableau, lane.tolerance);
    case Scheme::Linearised:
        return makeImplicitRungeKutta(method.tableau, true);
    case Scheme::RungeKutta:
        break;
    }
    return isExplicit(method.tableau) ? makeExplicitRungeKutta(method.tableau)
                                      : makeImplicitRungeKutta(method.tableau, false);
}

} // namespace impetus
