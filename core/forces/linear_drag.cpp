#include "core/forces/laws.h"
#include "core/forces/matrix2.h"

namespace impetus {
namespace {

/// F = -beta m u, where u = v - wind. So dF/dv = -beta m I: mind both the sign and the mass.
class LinearDragForce final : public Force {
public:
    LinearDragForce(const LinearDrag& law, const std::vector<Body>& bodies) : m_wind(law.wind) {
        for (const Body& body : bodies) {
            m_betaMass.push_back(body.beta.value_or(law.beta) * body.mass);
        }
    }

    void addLoads(const Motion& motion, Loads& loads) const override {
        const Vec2 wind = m_wind;
        double dissipated = 0;
        Vec2 total;
        for (const int body : motion.bodies()) {
            const Vec2 u = motion.velocity(body) - wind;
            const Vec2 force = -m_betaMass[body] * u;
            loads.addForce(body, force);
            dissipated -= dot(force, u);
            total += force;
        }
        loads.dissipated += dissipated;
        loads.supplied += dot(total, wind);
    }

    void addJacobians(const Motion& motion, Jacobians& jacobians) const override {
        for (const int body : motion.bodies()) {
            jacobians.addByVelocity(body, body, blockOf(-m_betaMass[body] * identity2));
        }
    }

private:
    Vec2 m_wind;
    std::vector<double> m_betaMass;
};

} // namespace

std::shared_ptr<const Force> makeForce(const LinearDrag& law, const ForceContext& context) {
    return std::make_shared<LinearDragForce>(law, context.bodies);
}

} // namespace impetus
