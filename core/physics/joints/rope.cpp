#include "core/base/numerics/outcome.h"
#include "core/physics/joints/joint_law.h"
#include "core/scene/types/rope_course.h"

#include <algorithm>
#include <utility>

// A rope does not slip on a disc that can turn, so each such disc cuts it into spans with tensions of their own.

namespace impetus::physics {
namespace {

using Discs = std::shared_ptr<const std::vector<RopeNode>>;

/// The rope from one moving body to the next, over whatever is fixed between them. C is its slack: what it has of the
/// rope, less its legs and its arcs. A leg of length l along u, between centres that are d apart, takes rope at the
/// rate u . d', and that changes at the rate u . d'' + (u x d')^2 / l. A disc pays out its radius times its spin.
class RopeSpan final : public JointLaw {
public:
    RopeSpan(std::shared_ptr<const RopeCourse> course, std::size_t first, std::size_t last, const BodyTable& table,
             Discs discs)
        : JointLaw(table.world(), table.world()), m_course(std::move(course)), m_start(m_course->way.part(first, last)),
          m_discs(std::move(discs)) {
        const RopeNode& from = m_start.nodes.front();
        const RopeNode& to = m_start.nodes.back();
        m_winds = !m_discs->empty() ||
                  std::ranges::any_of(m_course->way.nodes, [](const RopeNode& node) { return node.radius != 0; });
        // A row's two bodies must differ, so a span that comes back to its own body acts on that one alone.
        m_comesBack = from.body == to.body;
        a = from.body < 0 ? table.world() : from.body;
        b = to.body < 0 || m_comesBack ? table.world() : to.body;
        anchorA = from.anchor;
        anchorB = to.anchor;
        span = m_course->length;
        sides = first == 0 ? Sides::FirstSpan : Sides::NextSpan;
        const double spare = first == 0 ? m_course->length - m_course->startingLength : 0;
        m_start.ends = centresAt({table.starts[a], table.starts[b]});
        m_share = spare - equationAt({table.starts[a], table.starts[b]}).error;
    }

    void addEquations(const JointEnds& ends, std::vector<JointEquation>& equations) const override {
        equations.push_back(equationAt(ends));
    }

    Vec2 pointOn(int body, const JointEnds& ends) const override {
        const std::vector<RopeLeg> legs = wayIn(ends).legsAt([&](int mover) { return mover == a ? ends.a : ends.b; });
        return body == a ? legs.front().from : legs.back().to;
    }

    bool swings(int /*body*/) const override { return isPlain(m_course->way); }

    SharedWay wind(const JointEnds& ends) const override {
        if (!m_winds) {
            return {};
        }
        auto way = std::make_shared<RopeWay>(wayIn(ends));
        way->joint = source;
        way->moveEnds(centresAt(ends), *m_discs);
        return {std::move(way)};
    }

    double longestStep(const RopeWay::StateOf& stateOf, std::span<const JointLoad> loads, double pull) const override {
        if (!m_winds && swings(a)) {
            return INFINITY;
        }
        const RopeWay way = loads.front().way ? ropeWaysIn(loads).at(source) : m_course->way;
        const bool isLoaded = std::ranges::any_of(loads, [](const JointLoad& load) { return load.multipliers[0] > 0; });
        const std::vector<RopeLeg> legs = way.legsAt(stateOf);
        const auto motionAt = [&](const RopeNode& node) {
            return motionOf(node, node.body < 0 ? BodyState() : stateOf(node.body));
        };
        double longest = INFINITY;
        for (std::size_t i = 0; i < legs.size(); ++i) {
            const RopeNode& from = way.nodes[i];
            const RopeNode& to = way.nodes[i + 1];
            if (i > 0 && from.radius != 0 && from.disc < 0 && way.wrapAt(i, legs) < -tolerance::leastBend) {
                throw StepFailure{.outcome = Outcome::RopeUnwraps, .joint = source};
            }
            // A slack rope's end may fly past a peg, or rest on a disc that the rope has caught.
            const bool isOnPulley = (from.radius != 0 && from.disc < 0) || (to.radius != 0 && to.disc < 0);
            if ((from.body >= 0 || to.body >= 0) && !isPlain(way) && (isLoaded || isOnPulley)) {
                longest = std::min(
                    longest, longestForLeg(legs[i], motionAt(from), motionAt(to), from.radius != 0 || to.radius != 0));
            }
        }
        for (const RopeNode& node : way.nodes) {
            if (node.body >= 0) {
                longest = std::min(longest, longestAmongDiscs(motionAt(node), pull));
            }
        }
        return longest;
    }

private:
    struct NodeMotion {
        Vec2 arm;
        Vec2 centre;
        Vec2 velocity;
        Vec2 centripetal;
    };

    static NodeMotion motionOf(const RopeNode& node, const BodyState& state) {
        if (node.body < 0) {
            return {{}, node.anchor};
        }
        const Vec2 arm = rotated(node.anchor, state.angle);
        return {arm, state.position + arm, state.velocity + state.spin * perp(arm), -state.spin * state.spin * arm};
    }

    static bool isPlain(const RopeWay& way) {
        return way.nodes.size() == 2 && way.nodes[0].radius == 0 && way.nodes[1].radius == 0;
    }

    /// A step stops short of where a leg would have no length, or would have turned too far to count its turns.
    double longestForLeg(const RopeLeg& leg, const NodeMotion& from, const NodeMotion& to, bool isOnDisc) const {
        const double room = std::ranges::min(m_course->startingLegs, {}, &RopeLeg::clearance).clearance;
        if (leg.clearance < tolerance::ropeRunIn * (room > 0 ? room : span)) {
            throw StepFailure{.outcome = Outcome::RopeRunsIn, .joint = source};
        }
        const Vec2 d = to.centre - from.centre;
        const Vec2 velocity = from.velocity - to.velocity;
        const double closing = dot(d, velocity) / length(d);
        return std::min(closing > 0 ? tolerance::ropeApproach * leg.clearance / closing : INFINITY,
                        isOnDisc ? tolerance::ropeSwing * leg.length / std::abs(cross(leg.direction, velocity))
                                 : INFINITY);
    }

    /// Nor does an end pass a disc within one step, or nothing would tell on which side it had.
    double longestAmongDiscs(const NodeMotion& end, double pull) const {
        double nearest = INFINITY;
        for (const RopeNode& disc : *m_discs) {
            nearest = std::min(nearest, std::max(length(end.centre - disc.anchor), disc.radius));
        }
        const double way = tolerance::ropeApproach * nearest;
        return std::isinf(way) ? way : std::min(way / length(end.velocity), std::sqrt(2 * way / pull));
    }

    const RopeWay& wayIn(const JointEnds& ends) const { return ends.way != nullptr ? *ends.way : m_start; }

    const BodyState& stateAt(std::size_t node, const JointEnds& ends) const {
        return node == 0 || m_comesBack ? ends.a : ends.b;
    }

    std::array<Vec2, 2> centresAt(const JointEnds& ends) const {
        return {motionOf(m_start.nodes.front(), ends.a).centre,
                motionOf(m_start.nodes.back(), stateAt(1, ends)).centre};
    }

    JointEquation equationAt(const JointEnds& ends) const {
        const RopeWay& way = wayIn(ends);
        const std::vector<RopeNode>& nodes = way.nodes;
        JointEquation equation{.error = m_share + nodes.front().radius * ends.a.angle -
                                        nodes.back().radius * stateAt(1, ends).angle};
        for (std::size_t i = 0; i + 1 < nodes.size(); ++i) {
            const NodeMotion from = motionOf(nodes[i], stateAt(i, ends));
            const NodeMotion to = motionOf(nodes[i + 1], stateAt(i + 1, ends));
            const RopeLeg leg(from.centre, nodes[i].radius, to.centre, nodes[i + 1].radius);
            const Vec2 u = leg.direction;
            const double sideways = cross(u, to.velocity - from.velocity);
            const double change = nodes[i].radius - nodes[i + 1].radius;
            equation.error -= leg.length + (change == 0 ? 0 : change * way.headingOf(i, u));
            equation.bias -= dot(u, to.centripetal - from.centripetal) +
                             sideways * sideways / std::max(leg.length, tolerance::roundingOfSolve * span);
            if (i == 0) {
                equation.a = {0, u, cross(from.arm, u) + nodes[i].radius};
            }
            equation.b = {0, -u, -cross(to.arm, u) - nodes[i + 1].radius};
        }
        if (m_comesBack) {
            equation.a = equation.a.plus(1, std::exchange(equation.b, {}));
        }
        return equation;
    }

    std::shared_ptr<const RopeCourse> m_course;
    RopeWay m_start;
    Discs m_discs;
    /// Whether its rope passes a disc, or might come to.
    bool m_winds = false;
    bool m_comesBack = false;
    double m_share = 0;
};

} // namespace

JointLaws makeRope(const Joint& joint, const JointContext& context) {
    const auto course = std::make_shared<RopeCourse>(
        joint, context.bodies, [&](const std::string& name) { return context.table.indexOf(name); });
    const Discs discs = joint.collides ? context.discs : std::make_shared<std::vector<RopeNode>>();
    JointLaws spans;
    for (std::size_t first = 0, last = 1; last < course->way.nodes.size(); ++last) {
        if (course->way.nodes[last].body >= 0 || last + 1 == course->way.nodes.size()) {
            spans.push_back(std::make_shared<RopeSpan>(course, std::exchange(first, last), last, context.table, discs));
            spans.back()->restitution = joint.restitution;
        }
    }
    return spans;
}

} // namespace impetus::physics
