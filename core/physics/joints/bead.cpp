#include "core/physics/collision/collider.h"
#include "core/physics/joints/joint_law.h"
#include "core/scene/tracks/curve.h"

#include <algorithm>

namespace impetus::physics {
namespace {

/// With n the wire's normal at the nearest place p, and k its curvature there:  C = n . (x - p),
/// C'' = n . a - k (t . v)^2 / (1 - k C).
class Bead : public JointLaw {
public:
    Bead(const Joint& joint, const JointContext& context)
        : JointLaw(context.table.indexOf(joint.ends.a), context.table.indexOf(joint.ends.b)),
          m_wire(context.colliders[b].track) {
        span = m_wire->knots().back().arc;
    }

    void addEquations(const JointEnds& ends, std::vector<JointEquation>& equations) const override {
        const CurvePoint foot = footOf(ends);
        const Vec2 n = perp(foot.tangent);
        const double error = dot(n, ends.a.position - foot.place);
        const double speed = dot(foot.tangent, ends.a.velocity);
        // Past an end, the wire runs straight on. A trial stage may also stray to the centre of a tight bend.
        constexpr double nearestToCentre = 0.1;
        const bool isPast = std::abs(dot(foot.tangent, ends.a.position - foot.place)) > tolerance::abreast * span;
        const double bend = isPast ? 0 : foot.curvature / std::max(1 - foot.curvature * error, nearestToCentre);
        equations.push_back({{0, n, 0}, {}, error, -bend * speed * speed});
    }

    double follow(const JointEnds& ends) const override { return footOf(ends).s; }

    JointEquation driveAt(const JointEnds& ends) const override { return {{0, footOf(ends).tangent, 0}, {}}; }
    const TrackCurve* wire() const override { return m_wire.get(); }

protected:
    CurvePoint footOf(const JointEnds& ends) const {
        return std::isnan(ends.along) ? m_wire->nearestTo(ends.a.position)
                                      : m_wire->descend(CurveGoal::nearTo(ends.a.position), ends.along);
    }

private:
    std::shared_ptr<const TrackCurve> m_wire;
};

/// C is the length of wire that is left before one end.
class EndStop final : public Bead {
public:
    EndStop(const Joint& joint, const JointContext& context, double sense) : Bead(joint, context), m_sense(sense) {
        sides = Sides::Stop;
    }

    void addEquations(const JointEnds& ends, std::vector<JointEquation>& equations) const override {
        const CurvePoint foot = footOf(ends);
        const double arc = wire()->arcTo(foot) + dot(foot.tangent, ends.a.position - foot.place);
        equations.push_back({{0, m_sense * foot.tangent, 0}, {}, m_sense > 0 ? arc : span - arc});
    }

private:
    /// 1 at the start of the wire, and -1 at its end.
    double m_sense;
};

} // namespace

JointLaws makeBead(const Joint& joint, const JointContext& context) {
    const auto bead = std::make_shared<Bead>(joint, context);
    bead->friction = joint.friction;
    if (bead->wire()->isRing()) {
        return {bead};
    }
    return {bead, std::make_shared<EndStop>(joint, context, 1), std::make_shared<EndStop>(joint, context, -1)};
}

} // namespace impetus::physics
