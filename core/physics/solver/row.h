#pragma once

#include "core/base/numerics/tolerances.h"

#include <impetus/vec2.h>

#include <vector>

namespace impetus::physics {

/// One body's part of a row of the Jacobian J: it adds linear . v + angular w to the row's rate.
struct JacobianBlock {
    /// The body's slot among the twists.
    int body = 0;
    Vec2 linear;
    double angular = 0;

    JacobianBlock plus(double share, const JacobianBlock& other) const {
        return {body, linear + share * other.linear, angular + share * other.angular};
    }
};

/// The block for the velocity, along a direction, of the point of a body at the end of an arm.
inline JacobianBlock blockAt(int body, Vec2 arm, Vec2 direction) {
    return {body, direction, cross(arm, direction)};
}

/// One way in which two bodies can move past each other, and the impulse that resists it. The solvers make each row
/// either have its target rate, or be at the bound that pushes towards it. That one rule is a joint that holds, a
/// contact that never pulls, Coulomb's law and a motor's limit.
struct Row {
    JacobianBlock a;
    JacobianBlock b;
    double target = 0;
    double impulse = 0;
    double lower = -INFINITY;
    double upper = INFINITY;
    /// Both bounds widen by friction times the impulse of a normal row, if one is named. That comes earlier: just
    /// before for sliding friction, and anywhere for rolling friction.
    int normal = -1;
    double friction = 0;
    /// The impulse that changes the row's rate by one. Zero if nothing can.
    double effectiveMass = 0;

    bool isEquality() const { return std::isinf(lower) && std::isinf(upper); }
    /// It is kept only so that other rows keep their places.
    bool isIdle() const { return effectiveMass == 0 || (lower == 0 && upper == 0 && friction == 0); }
    void limitTo(double limit) {
        lower = -limit;
        upper = limit;
    }
};

struct Rows : std::vector<Row> {
    double widening(const Row& row) const { return row.normal < 0 ? 0 : row.friction * (*this)[row.normal].impulse; }
    double lowerBound(const Row& row) const { return row.lower - widening(row); }
    double upperBound(const Row& row) const { return row.upper + widening(row); }
};

/// A body's velocity and spin, or a change in them, beside how readily impulses change it.
struct Twist {
    Vec2 linear;
    double angular = 0;
    double inverseMass = 0;
    double inverseInertia = 0;

    double rate(const JacobianBlock& block) const { return dot(block.linear, linear) + block.angular * angular; }
    void apply(const JacobianBlock& block, double impulse) {
        linear += inverseMass * impulse * block.linear;
        angular += inverseInertia * impulse * block.angular;
    }
    double coupling(const JacobianBlock& p, const JacobianBlock& q) const {
        return inverseMass * dot(p.linear, q.linear) + inverseInertia * p.angular * q.angular;
    }
};

/// One twist a body, and what rows do to them. The last stands for everything that is fixed.
struct Twists : std::vector<Twist> {
    void set(std::size_t body, Vec2 linear, double angular) {
        (*this)[body].linear = linear;
        (*this)[body].angular = angular;
    }

    /// J v
    double rate(const Row& row) const { return (*this)[row.a.body].rate(row.a) + (*this)[row.b.body].rate(row.b); }

    /// v += M^-1 J^T impulse
    void apply(const Row& row, double impulse) {
        (*this)[row.a.body].apply(row.a, impulse);
        (*this)[row.b.body].apply(row.b, impulse);
    }
    void setImpulse(Row& row, double impulse) {
        apply(row, impulse - row.impulse);
        row.impulse = impulse;
    }

    /// An entry of K = J M^-1 J^T, for two rows between the same two bodies.
    double coupling(const Row& p, const Row& q) const {
        return (*this)[p.a.body].coupling(p.a, q.a) + (*this)[p.b.body].coupling(p.b, q.b);
    }
    void weigh(Row& row) const {
        const double k = coupling(row, row);
        row.effectiveMass = k > 0 ? 1 / k : 0;
    }
};

/// A round has gained only if it leaves under this share of the best residual so far.
inline constexpr double realGain = 0.9;

/// How far the worst row is from the rule, as a rate.
double residualOf(const Rows& rows, const Twists& twists);
/// The size of the rates being summed.
double scaleOf(const Rows& rows, const Twists& twists);
/// The residual that rounding alone can leave.
double roundOffOf(const Rows& rows, const Twists& twists);

} // namespace impetus::physics
