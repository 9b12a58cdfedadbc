#include "core/physics/integrators/newton.h"

namespace impetus::physics {
namespace {

/// v* = v + h/2 a(t, x, v*),   x <- x + h v*,   v <- v* + h/2 a(t + h, x, v*).
/// Taking both kicks at the half-step velocity v* keeps order 2 under drag, where it makes the first kick implicit.
class Verlet final : public Integrator {
public:
    void step(System& system, double t, double h, Vector& y, IntegratorMemory& memory, StepReport& report) override {
        findFirstKick(system, t, h, y, memory, report);
        kick(system, h / 2, y);
        system.drift(t, h, y, report);
        system.slope(t + h, y, f);
        report.noteSlope(t + h, y, f);
        kick(system, h / 2, y);
        if (!system.dependsOnVelocity()) {
            memory.assign(f.begin(), f.end());
        }
    }

private:
    void kick(const System& system, double duration, Vector& y) const {
        system.v(y) += duration * system.v(f);
        System::q(y) += duration * System::q(f);
    }

    void findFirstKick(System& system, double t, double h, const Vector& y, const IntegratorMemory& memory,
                       StepReport& report) {
        if (system.dependsOnVelocity()) {
            f = m_newton.findSlopes(system, t, h, y, report).front();
            return;
        }
        if (memory.empty()) {
            system.slope(t, y, f);
        } else {
            f = Vector::Map(memory.data(), y.size());
        }
        m_halfway = y;
        system.v(m_halfway) += h / 2 * system.v(f);
        system.powers(t, m_halfway, f);
        report.noteSlope(t, m_halfway, f);
    }

    Vector f;
    Vector m_halfway;
    Newton m_newton{{.forX = {{0}}, .forV = {{0.5}}, .c = {0}}};
};

} // namespace

std::unique_ptr<Integrator> makeVerlet(const Method& /*method*/) {
    return std::make_unique<Verlet>();
}

} // namespace impetus::physics
