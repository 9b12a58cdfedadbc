#include "core/physics/integrators/newton.h"

#include <utility>

namespace impetus::physics {
namespace {

/// A kick moves neither the bodies nor the clock.
StageEquations withPlacesHeld(const Tableau& tableau) {
    const std::vector<double> zeros(tableau.b.size());
    return {.forX = {zeros.size(), zeros}, .forV = tableau.a, .c = zeros};
}

/// v <- v + kick_i h a(t, x), and then x <- x + drift_i h v and t <- t + drift_i h, for each i in turn.
/// Where a depends on v as well, a kick solves v' = a(t, x, v), by a method as accurate as the splitting itself.
class SplittingMethod final : public Integrator {
public:
    SplittingMethod(const Splitting& splitting, const Tableau& kickMethod)
        : kick(splitting.kick), drift(splitting.drift), m_weights(kickMethod.b), m_newton(withPlacesHeld(kickMethod)) {}

    void step(System& system, double t, double h, Vector& y, IntegratorMemory& memory, StepReport& report) override {
        m_forceIsKnown = !memory.empty();
        if (m_forceIsKnown) {
            f = Vector::Map(memory.data(), y.size());
        }
        for (std::size_t i = 0; i < kick.size(); ++i) {
            if (kick[i] != 0) {
                findMeanSlope(system, t, kick[i] * h, y, report);
                system.v(y) += kick[i] * h * system.v(f);
                System::q(y) += kick[i] * h * System::q(f);
            }
            if (drift[i] != 0) {
                system.drift(t, drift[i] * h, y, report);
                t += drift[i] * h;
                m_forceIsKnown = false;
            }
        }
        // A step that ends with a kick leaves its force to the next.
        memory.clear();
        if (m_forceIsKnown) {
            memory.assign(f.begin(), f.end());
        }
    }

private:
    void findMeanSlope(System& system, double t, double duration, const Vector& y, StepReport& report) {
        if (system.dependsOnVelocity()) {
            StepReport solving;
            f.setZero(y.size());
            followSlopes(f, 1, m_weights, m_newton.findSlopes(system, t, duration, y, solving), f);
            report.newtonIterations += solving.newtonIterations;
        } else if (!std::exchange(m_forceIsKnown, true)) {
            system.slope(t, y, f);
        }
        m_halfway = y;
        system.v(m_halfway) += duration / 2 * system.v(f);
        if (!system.dependsOnVelocity()) {
            system.powers(t, m_halfway, f);
        }
        report.noteSlope(t, m_halfway, f);
    }

    std::vector<double> kick;
    std::vector<double> drift;
    Vector f;
    bool m_forceIsKnown = false;
    Vector m_halfway;
    std::vector<double> m_weights;
    Newton m_newton;
};

} // namespace

std::unique_ptr<Integrator> makeSplitting(const Method& method) {
    return std::make_unique<SplittingMethod>(*method.splitting(), method.kickMethods.front());
}

} // namespace impetus::physics
