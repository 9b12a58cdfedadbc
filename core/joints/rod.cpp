#include "core/joints/joint_law.h"

#include <limits>

namespace impetus {
namespace {

/// With d from anchor a to anchor b and n = d / |d|:  C = |d| - length,  C'' = n . d'' + (n x d')^2 / |d|.
class Rod final : public JointLaw {
public:
    Rod(const Joint& joint, const BodyTable& table) : JointLaw(joint, table) {
        anchorB = joint.ends.anchorB;
        span = length(anchorMotion(table.starts[a], table.starts[b]).offset);
    }

    void addEquations(const BodyState& bodyA, const BodyState& bodyB,
                      std::vector<JointEquation>& equations) const override {
        const AnchorMotion d = anchorMotion(bodyA, bodyB);
        const double distance = std::max(length(d.offset), std::numeric_limits<double>::min());
        const Vec2 n = d.offset / distance;
        const double sideways = cross(n, d.velocity);
        equations.push_back(d.along(n, distance - span, dot(n, d.centripetal) + sideways * sideways / distance));
    }

    Vec2 pointOn(int body, const BodyState& bodyA, const BodyState& bodyB) const override {
        return body == b ? bodyB.position + rotated(anchorB, bodyB.angle) : JointLaw::pointOn(body, bodyA, bodyB);
    }
    bool swings(int /*body*/) const override { return true; }
};

} // namespace

std::shared_ptr<const JointLaw> makeRod(const Joint& joint, const BodyTable& table) {
    auto rod = std::make_shared<Rod>(joint, table);
    // A rod of no length has no direction, and holds just as a pin does.
    const Vec2 point = rod->pointOn(rod->a, table.starts[rod->a], table.starts[rod->b]);
    return rod->span > 1e-12 * length(point) ? rod : makePin(joint, table);
}

} // namespace impetus
