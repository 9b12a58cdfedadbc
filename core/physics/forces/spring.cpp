#include "core/base/numerics/tolerances.h"
#include "core/physics/forces/laws.h"
#include "core/physics/forces/matrix2.h"
#include "core/physics/forces/packed_forces.h"
#include "core/physics/forces/switch_table.h"
#include "core/physics/forces/switched_force.h"

namespace impetus::physics {
namespace {

struct SpringEnd {
    SpringEnd(const Motion& motion, int owner, Vec2 anchor)
        : body(owner), arm(anchor == Vec2{} ? anchor : rotated(anchor, motion.angle(body))), spin(motion.spin(body)),
          position(motion.position(body) + arm), velocity(motion.velocity(body) + spin * perp(arm)) {}

    int body;
    Vec2 arm;
    double spin;
    Vec2 position;
    Vec2 velocity;
};

/// The block for a force at an arm, from that force's derivatives by (x, y) and by the angle or the spin.
Block blockAtArm(Vec2 arm, const Matrix2& byLinear, Vec2 byAngular) {
    const Vec2 torque = arm.x * byLinear.y - arm.y * byLinear.x;
    return {{{byLinear.x.x, byLinear.x.y, byAngular.x},
             {byLinear.y.x, byLinear.y.y, byAngular.y},
             {torque.x, torque.y, cross(arm, byAngular)}}};
}

/// With d from end a to end b, l = |d|, n = d / l and u = dd/dt, the force on a is (k (l - L) + c n.u) n.
///
/// One that acts only one way has two switches: where it reaches its length, and where its damper would turn the force
/// round as it lets go. Between those it gives up its energy with no force, and that is a loss.
class SpringForce final : public SwitchedForce {
public:
    SpringForce(const Spring& law, const ForceContext& context) : SpringForce(law, context.table) {
        m_sense = law.acts == Spring::Acts::Pull ? 1 : law.acts == Spring::Acts::Push ? -1 : 0;
        if (m_sense != 0 && m_canMove && context.switches != nullptr) {
            const ForceTerms terms(context.scene, [&](Scope& scope) {
                std::vector leads{m_sense * (scope.distanceBetween(law.ends) + -m_length)};
                if (m_damping > 0) {
                    leads.push_back(m_stiffness * leads.front() + m_damping * scope.rateOf(leads.front()));
                }
                return leads;
            });
            m_sides = context.switches->add(terms, context.table)->sides;
        }
    }

    SpringForce(const Spring& law, const BodyTable& table)
        : m_a(table.indexOf(law.ends.a)), m_b(table.indexOf(law.ends.b)), m_anchorA(law.ends.anchorA),
          m_anchorB(law.ends.anchorB), m_stiffness(law.stiffness), m_damping(law.damping),
          m_canMove(table.moves(m_a) || table.moves(m_b)) {
        const auto start = [&](int body, Vec2 anchor) {
            return table.starts[body].position + rotated(anchor, table.starts[body].angle);
        };
        m_length = law.length.value_or(length(start(m_b, m_anchorB) - start(m_a, m_anchorA)));
    }

    void addLoads(const Motion& motion, Loads& loads) const override {
        const SpringEnd a(motion, m_a, m_anchorA);
        const SpringEnd b(motion, m_b, m_anchorB);
        const Vec2 u = b.velocity - a.velocity;
        const Pull pull = pullAt(b.position - a.position, u);
        const Grip grip = gripAt(motion, b.position - a.position, pull);
        const Vec2 force = grip.acts * pull.force;
        loads.addForce(m_a, force);
        loads.addTorque(m_a, cross(a.arm, force));
        loads.addForce(m_b, -force);
        loads.addTorque(m_b, -cross(b.arm, force));
        loads.dissipated += grip.acts * m_damping * dot(pull.n, u) * dot(pull.n, u);
        if (grip.strained != grip.acts) {
            loads.dissipated -= (grip.strained - grip.acts) * m_stiffness *
                                (length(b.position - a.position) - m_length) * dot(pull.n, u);
        }
    }

    void addJacobians(const Motion& motion, Jacobians& jacobians) const override {
        const std::array ends{SpringEnd(motion, m_a, m_anchorA), SpringEnd(motion, m_b, m_anchorB)};
        const Vec2 u = ends[1].velocity - ends[0].velocity;
        const Pull pull = pullAt(ends[1].position - ends[0].position, u);
        const auto [n, inverseLength, force] = pull;
        const double acts = gripAt(motion, ends[1].position - ends[0].position, pull).acts;
        const Matrix2 across = identity2 - outer(n, n);
        const Matrix2 byD = m_stiffness * identity2 +
                            (m_damping * dot(n, u) - m_stiffness * m_length) * inverseLength * across +
                            m_damping * inverseLength * outer(n, across * u);
        const Matrix2 byU = m_damping * (inverseLength > 0 ? outer(n, n) : identity2);

        for (const int i : {0, 1}) {
            for (const int j : {0, 1}) {
                const SpringEnd& on = ends[i];
                const SpringEnd& of = ends[j];
                const double sign = i == j ? -acts : acts;
                // Turning a body moves its anchor, and turns the anchor's velocity too.
                const Vec2 byAngle = byD * perp(of.arm) - of.spin * (byU * of.arm);
                Block block = blockAtArm(on.arm, sign * byD, sign * byAngle);
                if (i == j) {
                    block[2][2] -= acts * dot(on.arm, i == 0 ? force : -force);
                }
                jacobians.addByPosition(on.body, of.body, block);
                if (m_damping != 0) {
                    jacobians.addByVelocity(on.body, of.body,
                                            blockAtArm(on.arm, sign * byU, sign * (byU * perp(of.arm))));
                }
            }
        }
    }

    double potential(const Motion& motion) const override {
        const Vec2 d = SpringEnd(motion, m_b, m_anchorB).position - SpringEnd(motion, m_a, m_anchorA).position;
        const double stretch = length(d) - m_length;
        return m_canMove ? gripAt(motion, d, {}).strained * m_stiffness * stretch * stretch / 2 : 0;
    }

    std::vector<int> tiedBodies() const override { return {m_a, m_b}; }
    bool dependsOnVelocity() const override { return m_damping != 0; }

    void addSwitches(std::span<const int> /*bodies*/, std::vector<int>& switches) const override {
        std::ranges::transform(m_sides, std::back_inserter(switches), &FormulaInputs::Side::id);
    }

    std::optional<PlainSpring> plain() const {
        const bool isPlain = m_anchorA == Vec2{} && m_anchorB == Vec2{} && m_damping == 0 && m_sense == 0;
        return isPlain ? std::optional<PlainSpring>({m_a, m_b, m_stiffness, m_length}) : std::nullopt;
    }

private:
    struct Pull {
        Vec2 n;
        double inverseLength;
        Vec2 force;
    };

    /// Whether it holds energy, and whether it has a force. Each is 1 or 0, but on a switch that is held.
    struct Grip {
        double strained = 1;
        double acts = 1;
    };

    Grip gripAt(const Motion& motion, Vec2 d, const Pull& pull) const {
        if (m_sense == 0) {
            return {};
        }
        if (m_sides.empty() || motion.switches() == nullptr) {
            const double strained = m_sense * (length(d) - m_length) > 0 ? 1 : 0;
            return {strained, m_sense * dot(pull.n, pull.force) > 0 ? strained : 0};
        }
        const double strained = m_sides.front().aboveIn(motion);
        return {strained, m_sides.size() > 1 ? strained * m_sides.back().aboveIn(motion) : strained};
    }

    Pull pullAt(Vec2 d, Vec2 u) const {
        // A decaying oscillation gets too small to square.
        const double quickLength = length(d);
        const double l = quickLength > tolerance::underflow ? quickLength : std::hypot(d.x, d.y);
        if (l > tolerance::underflow * tolerance::underflow) {
            const Vec2 n = d / l;
            return {n, 1 / l, (m_stiffness * (l - m_length) + m_damping * dot(n, u)) * n};
        }
        // Ends that meet have no line between them but the one on which they part.
        const double speed = length(u);
        const Vec2 n = speed > 0 ? u / speed : Vec2{};
        return {n, 0, m_stiffness * (d - m_length * n) + m_damping * u};
    }

    int m_a;
    int m_b;
    Vec2 m_anchorA;
    Vec2 m_anchorB;
    double m_stiffness;
    double m_damping;
    double m_length;
    bool m_canMove;
    /// The sign of the stretch at which it acts, or 0 for both.
    double m_sense = 0;
    std::vector<FormulaInputs::Side> m_sides;
};

} // namespace

std::optional<PlainSpring> asPlainSpring(const Force& force) {
    const auto* spring = dynamic_cast<const SpringForce*>(&force);
    return spring != nullptr ? spring->plain() : std::nullopt;
}

std::shared_ptr<const Force> makeForce(const Spring& law, const ForceContext& context) {
    return std::make_shared<SpringForce>(law, context);
}

} // namespace impetus::physics
