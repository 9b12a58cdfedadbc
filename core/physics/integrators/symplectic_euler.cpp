#include "core/physics/integrators/integrator.h"

namespace impetus::physics {
namespace {

/// v <- v + h a(t, x, v), and then x <- x + h v with that new v.
class SymplecticEuler final : public Integrator {
public:
    void step(System& system, double t, double h, Vector& y, IntegratorMemory& /*memory*/,
              StepReport& report) override {
        system.slope(t, y, f);
        report.noteSlope(t, y, f);
        system.v(y) += h * system.v(f);
        system.drift(t, h, y, report);
        System::q(y) += h * System::q(f);
    }

private:
    Vector f;
};

} // namespace

std::unique_ptr<Integrator> makeSymplecticEuler(const Method& /*method*/) {
    return std::make_unique<SymplecticEuler>();
}

} // namespace impetus::physics
