#pragma once

#include "core/forces/body_table.h"
#include "core/solver/row.h"

#include <memory>

namespace impetus {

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

/// One joint, with its names looked up and its anchors fixed in both bodies' frames. It holds no state.
class JointLaw {
public:
    /// Anchor b is where anchor a starts out, unless a joint moves it.
    JointLaw(const Joint& joint, const BodyTable& table);
    virtual ~JointLaw() = default;

    virtual void addEquations(const BodyState& bodyA, const BodyState& bodyB,
                              std::vector<JointEquation>& equations) const = 0;
    /// Where its force acts on one of its two bodies.
    virtual Vec2 pointOn(int body, const BodyState& bodyA, const BodyState& bodyB) const;
    /// Whether it makes one of its two bodies swing about the other's anchor, as a pendulum does.
    virtual bool swings(int body) const = 0;

    int a = 0;
    /// BodyTable::world() for the world.
    int b = 0;
    Vec2 anchorA;
    Vec2 anchorB;
    /// How far apart it keeps its anchors.
    double span = 0;

protected:
    AnchorMotion anchorMotion(const BodyState& bodyA, const BodyState& bodyB) const;
};

std::shared_ptr<const JointLaw> makeJoint(const Joint& joint, const BodyTable& table);

// The catalogue. Each is defined in the file of its name.
std::shared_ptr<const JointLaw> makeRod(const Joint& joint, const BodyTable& table);
std::shared_ptr<const JointLaw> makePin(const Joint& joint, const BodyTable& table);
std::shared_ptr<const JointLaw> makeSlot(const Joint& joint, const BodyTable& table);

} // namespace impetus
