#pragma once

#include "core/physics/forces/body_table.h"
#include "core/physics/solver/row.h"
#include "core/scene/tracks/curve.h"
#include "core/scene/types/rope_way.h"

#include <array>
#include <functional>
#include <map>
#include <memory>

namespace impetus::physics {

struct Collider;

/// One equation C = 0 that a joint holds, with C' = J v and C'' = J a + bias. The blocks' slots are left to the caller.
struct JointEquation {
    JacobianBlock a;
    JacobianBlock b;
    double error = 0;
    double bias = 0;
};

/// A joint's two anchors at one instant.
struct AnchorMotion {
    /// From each centre of mass to its anchor.
    Vec2 armA;
    Vec2 armB;
    /// From anchor a to anchor b, its rate of change, and its acceleration if neither body accelerates.
    Vec2 offset;
    Vec2 velocity;
    Vec2 centripetal;

    /// The equation that pushes anchor b along a direction, and anchor a against it.
    JointEquation along(Vec2 direction, double error, double bias) const {
        return {blockAt(0, armA, -direction), blockAt(0, armB, direction), error, bias};
    }
};

/// The way that a span of a rope has come to take. Frames share it, and it is null while it is that of the start.
struct SharedWay : std::shared_ptr<const RopeWay> {
    bool operator==(const SharedWay& other) const {
        return get() == other.get() || (*this && other && **this == *other);
    }
};

/// What a joint exerts, and all else that changes about it during a run.
struct JointLoad {
    /// One for each of its equations: the force is J^T times these. A rope's is its tension.
    std::array<double, 3> multipliers{};
    /// The torque of its motor, or the friction along its wire.
    double drive = 0;
    /// Where a bead is on its wire, which its place alone does not tell at a crossing.
    double along = 0;
    /// Whether a one-sided joint takes part in the next step as a constraint.
    bool closed = false;
    /// As for a Contact.
    bool isIndeterminate = false;

    SharedWay way;
    bool operator==(const JointLoad&) const = default;
};

JointLoad loadBetween(const JointLoad& from, const JointLoad& to, double share);

/// The whole way of each rope whose spans have one, by its joint in the scene.
std::map<int, RopeWay> ropeWaysIn(std::span<const JointLoad> loads);

/// A weld that a sticky body has made, and its two bodies at that instant.
struct Bond {
    int a = 0;
    int b = 0;
    BodyState atA;
    BodyState atB;
    JointLoad load;

    bool operator==(const Bond&) const = default;
};

/// The two bodies of a joint at one instant.
struct JointEnds {
    BodyState a;
    BodyState b;
    /// As in JointLoad, at some instant not long before.
    double along = 0;
    const RopeWay* way = nullptr;
};

/// A joint between two bodies, or one part of a joint that has several, with its names looked up and its anchors fixed
/// in both bodies' frames. It holds no state.
class JointLaw {
public:
    JointLaw(int bodyA, int bodyB) : a(bodyA), b(bodyB) {}
    /// Anchor b is where anchor a starts out, unless a joint moves it.
    JointLaw(const Joint& joint, const BodyTable& table);
    virtual ~JointLaw() = default;

    virtual void addEquations(const JointEnds& ends, std::vector<JointEquation>& equations) const = 0;

    /// Where its force acts on one of its two bodies.
    virtual Vec2 pointOn(int body, const JointEnds& ends) const;

    /// Whether it makes one of its two bodies swing about the other's anchor, as a pendulum does.
    virtual bool swings(int /*body*/) const { return false; }

    /// Brings `along` up to date, or finds it afresh if it is NaN.
    virtual double follow(const JointEnds& /*ends*/) const { return 0; }
    /// The curve that `along` is measured on, if its equation follows one.
    virtual const TrackCurve* wire() const { return nullptr; }

    /// The way of a rope's span, once it has caught and left what it should have since `ends.way`.
    virtual SharedWay wind(const JointEnds& /*ends*/) const { return {}; }
    /// What its motor or its friction acts on: the spin of a relative to b, unless it slides along something.
    virtual JointEquation driveAt(const JointEnds& /*ends*/) const { return {{0, {}, 1}, {0, {}, -1}}; }
    /// How long a step can be before a limit might stop making sense, from the loads of all its spans and the largest
    /// applied acceleration. Throws StepFailure if it has.
    virtual double longestStep(const RopeWay::StateOf& /*stateOf*/, std::span<const JointLoad> /*loads*/,
                               double /*pull*/) const {
        return INFINITY;
    }

    /// Its joint's place in the scene.
    int source = 0;
    int a = 0;
    /// BodyTable::world() for the world.
    int b = 0;
    Vec2 anchorA;
    Vec2 anchorB;
    /// How far apart it keeps its anchors, or else its size.
    double span = 0;

    /// A one-sided law has one equation, C >= 0, and its multiplier is never negative. The spans of a rope share their
    /// slack: together they are one limit.
    enum class Sides { Two, Stop, FirstSpan, NextSpan };
    Sides sides = Sides::Two;
    double restitution = 0;
    /// Its drive is at most this times its first multiplier.
    double friction = 0;

protected:
    AnchorMotion anchorMotion(const JointEnds& ends) const;
};

struct JointContext {
    const std::vector<Body>& bodies;
    const BodyTable& table;
    const std::vector<Collider>& colliders;
    /// The fixed discs that a rope can catch on.
    std::shared_ptr<const std::vector<RopeNode>> discs;
};

using JointLaws = std::vector<std::shared_ptr<JointLaw>>;

JointLaws makeJoint(const Joint& joint, const JointContext& context);

// The catalogue. Each is defined in the file of its name.
JointLaws makeRod(const Joint& joint, const JointContext& context);
JointLaws makePin(const Joint& joint, const JointContext& context);
JointLaws makeSlot(const Joint& joint, const JointContext& context);
JointLaws makeRope(const Joint& joint, const JointContext& context);
JointLaws makeWeld(const Joint& joint, const JointContext& context);
JointLaws makeBead(const Joint& joint, const JointContext& context);

std::shared_ptr<JointLaw> makeWeld(const Bond& bond, const BodyTable& table);

} // namespace impetus::physics
