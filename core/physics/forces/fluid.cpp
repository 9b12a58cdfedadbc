#include "core/physics/forces/laws.h"
#include "core/physics/forces/switch_table.h"
#include "core/physics/forces/switched_force.h"
#include "core/scene/types/geometry.h"
#include "core/scene/types/submerged.h"

// With A the area that is under, M its moment about the centre, and the waterline running from a to b at a height u
// above the centre, lowering a body or turning it moves only a sliver at the waterline:
//     dA/du = b - a,           dA/dangle = -(b^2 - a^2) / 2,
//     dMx/du = (b^2 - a^2) / 2,    dMx/dangle = -My - (b^3 - a^3) / 3.
namespace impetus::physics {
namespace {

struct Dip : Submerged {
    Dip(const Hull& hull, double level, const Motion& motion, int body)
        : Submerged(hull.under(level - motion.position(body).y, motion.angle(body))) {}

    double areaByHeight() const { return left - right; }
    double areaByAngle() const { return (left * left - right * right) / 2; }
    double momentByAngle() const { return (left * left * left - right * right * right) / 3 - moment.y; }
};

std::vector<Hull> hullsOf(const Scene& scene) {
    std::vector<Hull> hulls;
    hulls.reserve(scene.bodies.size());
    for (const Body& body : scene.bodies) {
        hulls.emplace_back(body.shape);
    }
    return hulls;
}

/// Archimedes: the weight of the fluid that is displaced, upwards at its centroid. Its potential is the work of
/// lifting that fluid to the surface.
class UpthrustForce final : public Force {
public:
    UpthrustForce(const Fluid& law, double gravity, const Scene& scene) : m_level(law.level), m_hulls(hullsOf(scene)) {
        for (const Body& body : scene.bodies) {
            m_weights.push_back(law.density * gravity * body.thickness);
        }
    }

    void addLoads(const Motion& motion, Loads& loads) const override {
        for (const int body : motion.bodies()) {
            const Dip dip(m_hulls[body], m_level, motion, body);
            loads.addForce(body, {0, m_weights[body] * dip.area});
            loads.addTorque(body, m_weights[body] * dip.moment.x);
        }
    }

    void addJacobians(const Motion& motion, Jacobians& jacobians) const override {
        for (const int body : motion.bodies()) {
            const Dip dip(m_hulls[body], m_level, motion, body);
            const double w = m_weights[body];
            jacobians.addByPosition(body, body,
                                    {{{},
                                      {0, w * dip.areaByHeight(), w * dip.areaByAngle()},
                                      {0, w * dip.areaByAngle(), w * dip.momentByAngle()}}});
        }
    }

    double potential(const Motion& motion) const override {
        double sum = 0;
        for (const int body : motion.bodies()) {
            const Dip dip(m_hulls[body], m_level, motion, body);
            sum += m_weights[body] * (dip.area * (m_level - motion.position(body).y) - dip.moment.y);
        }
        return sum;
    }

    bool dependsOnVelocity() const override { return false; }

private:
    double m_level;
    std::vector<Hull> m_hulls;
    /// By body, of the fluid that each unit of its area displaces.
    std::vector<double> m_weights;
};

/// F = -beta m v and the torque is -beta I w, each times the share that is under. It also has the fluid's switches:
/// where a corner, or the top or the bottom of a disc, passes through the surface.
class FluidDragForce final : public SwitchedForce {
public:
    FluidDragForce(const Fluid& law, const ForceContext& context)
        : m_law(law), m_hulls(hullsOf(context.scene)), m_inertias(context.table.inertias), m_sides(m_hulls.size()) {
        // Among more, they would end a step at every moment. The forces have no jump there, but on a point.
        constexpr std::size_t mostBodies = 20;
        if (context.switches == nullptr || context.table.moving.size() > mostBodies) {
            return;
        }
        for (const int body : context.table.moving) {
            const ForceTerms terms(context.scene, [&](Scope& scope) { return depthsOf(scope, body); });
            m_sides[body] = context.switches->add(terms, context.table)->sides;
        }
    }

    void addLoads(const Motion& motion, Loads& loads) const override {
        for (const int body : dependsOnVelocity() ? motion.bodies() : std::span<const int>()) {
            const double rate = m_law.beta * shareUnder(motion, body);
            const Vec2 force = -rate * motion.mass(body) * motion.velocity(body);
            const double torque = -rate * m_inertias[body] * motion.spin(body);
            loads.addForce(body, force);
            loads.addTorque(body, torque);
            loads.dissipated -= dot(force, motion.velocity(body)) + torque * motion.spin(body);
        }
    }

    void addJacobians(const Motion& motion, Jacobians& jacobians) const override {
        for (const int body : dependsOnVelocity() ? motion.bodies() : std::span<const int>()) {
            const Hull& hull = m_hulls[body];
            const Dip dip(hull, m_law.level, motion, body);
            const std::array inertias{motion.mass(body), motion.mass(body), m_inertias[body]};
            const std::array rates{motion.velocity(body).x, motion.velocity(body).y, motion.spin(body)};
            Block byPosition{};
            Block byVelocity{};
            for (std::size_t i = 0; i < rates.size(); ++i) {
                const double byArea = hull.area > 0 ? -m_law.beta * inertias[i] * rates[i] / hull.area : 0;
                byPosition[i] = {0, byArea * dip.areaByHeight(), byArea * dip.areaByAngle()};
                byVelocity[i][i] = -m_law.beta * inertias[i] * shareUnder(motion, body);
            }
            jacobians.addByPosition(body, body, byPosition);
            jacobians.addByVelocity(body, body, byVelocity);
        }
    }

    bool dependsOnVelocity() const override { return m_law.beta > 0; }

    void addSwitches(std::span<const int> bodies, std::vector<int>& switches) const override {
        for (const int body : bodies) {
            std::ranges::transform(m_sides[body], std::back_inserter(switches), &FormulaInputs::Side::id);
        }
    }

private:
    std::vector<Term> depthsOf(Scope& scope, int body) const {
        const Hull& hull = m_hulls[body];
        const Term depth = -scope.term("y", body) + m_law.level;
        if (hull.area == 0) {
            return {depth};
        }
        if (hull.corners.empty()) {
            return {depth + hull.radius, depth + -hull.radius};
        }
        const Term angle = scope.term("angle", body);
        std::vector<Term> depths;
        depths.reserve(hull.corners.size());
        for (const Vec2 corner : hull.corners) {
            depths.push_back(depth - corner.x * applied(Operation::Sin, angle) -
                             corner.y * applied(Operation::Cos, angle));
        }
        return depths;
    }

    double shareUnder(const Motion& motion, int body) const {
        if (const Hull& hull = m_hulls[body]; hull.area > 0) {
            return Dip(hull, m_law.level, motion, body).area / hull.area;
        }
        if (m_sides[body].empty() || motion.switches() == nullptr) {
            return motion.position(body).y < m_law.level ? 1 : 0;
        }
        return m_sides[body].front().aboveIn(motion);
    }

    Fluid m_law;
    std::vector<Hull> m_hulls;
    std::vector<double> m_inertias;
    /// By body.
    std::vector<std::vector<FormulaInputs::Side>> m_sides;
};

} // namespace

std::shared_ptr<const Force> makeForce(const Fluid& law, const ForceContext& context) {
    return std::make_shared<FluidDragForce>(law, context);
}

std::shared_ptr<const Force> makeUpthrust(const Fluid& law, const Uniform& gravity, const ForceContext& context) {
    return std::make_shared<UpthrustForce>(law, -gravity.acceleration.y, context.scene);
}

} // namespace impetus::physics
