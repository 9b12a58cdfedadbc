#pragma once

#include "core/forces/body_table.h"

#include <span>

namespace impetus {

/// One row of the Jacobian J: one way in which two bodies can move past each other, and the impulse that resists it.
/// The impulse acts on b along the direction, and on a against it.
struct Row {
    int a = 0;
    int b = 0;
    Vec2 direction;
    /// The lever arms about each centre of mass.
    double armA = 0;
    double armB = 0;

    /// The rate that the row should have.
    double target = 0;
    double impulse = 0;
    /// The impulse lies within limit + friction * (the impulse of the row before). A contact's normal only pushes.
    double limit = INFINITY;
    double friction = 0;
    /// The impulse that changes the row's rate by one. Zero if nothing can.
    double mass = 0;
};

/// Joints and motors, and then two rows a contact: its normal and its tangent.
struct Rows : std::vector<Row> {
    std::size_t firstContact = 0;

    bool isNormal(std::size_t i) const { return i >= firstContact && (i - firstContact) % 2 == 0; }
    bool isTangent(std::size_t i) const { return i >= firstContact && (i - firstContact) % 2 == 1; }
    std::size_t contactCount() const { return (size() - firstContact) / 2; }
    Row& normal(std::size_t contact) { return (*this)[firstContact + 2 * contact]; }
    Row& tangent(std::size_t contact) { return (*this)[firstContact + 2 * contact + 1]; }

    double upperBound(std::size_t i) const {
        const Row& row = (*this)[i];
        return isTangent(i) ? row.limit + row.friction * (*this)[i - 1].impulse : row.limit;
    }
    double lowerBound(std::size_t i) const { return isNormal(i) ? 0 : -upperBound(i); }
};

/// A body's velocity and spin, or a change in them, beside how readily impulses change it.
struct Twist {
    Vec2 linear;
    double angular = 0;
    double inverseMass = 0;
    double inverseInertia = 0;
};

/// One twist a body, and what rows do to them.
class Twists : public std::vector<Twist> {
public:
    explicit Twists(const BodyTable& table) {
        for (std::size_t body = 0; body < table.starts.size(); ++body) {
            push_back({{}, 0, table.inverseMasses[body], table.inverseInertias[body]});
        }
    }

    void set(int body, Vec2 linear, double angular) {
        (*this)[body].linear = linear;
        (*this)[body].angular = angular;
    }
    void zero(std::span<const int> bodies) {
        for (const int body : bodies) {
            set(body, {}, 0);
        }
    }
    void readVelocities(std::span<const int> bodies, std::span<const BodyState> states) {
        for (const int body : bodies) {
            set(body, states[body].velocity, states[body].spin);
        }
    }
    void writeVelocities(std::span<const int> bodies, std::span<BodyState> states) const {
        for (const int body : bodies) {
            states[body].velocity = (*this)[body].linear;
            states[body].spin = (*this)[body].angular;
        }
    }

    /// J v
    double rate(const Row& row) const {
        const Twist& a = (*this)[row.a];
        const Twist& b = (*this)[row.b];
        return dot(row.direction, b.linear - a.linear) + (row.armB * b.angular - row.armA * a.angular);
    }

    /// v += M^-1 J^T impulse
    void apply(const Row& row, double impulse) {
        Twist& a = (*this)[row.a];
        Twist& b = (*this)[row.b];
        a.linear -= a.inverseMass * impulse * row.direction;
        a.angular -= a.inverseInertia * row.armA * impulse;
        b.linear += b.inverseMass * impulse * row.direction;
        b.angular += b.inverseInertia * row.armB * impulse;
    }

    /// An entry of K = J M^-1 J^T, for two rows between the same two bodies.
    double coupling(const Row& p, const Row& q) const {
        const Twist& a = (*this)[p.a];
        const Twist& b = (*this)[p.b];
        return (a.inverseMass + b.inverseMass) * dot(p.direction, q.direction) + a.inverseInertia * p.armA * q.armA +
               b.inverseInertia * p.armB * q.armB;
    }

    Row weighed(Row row) const {
        const double k = coupling(row, row);
        row.mass = k > 0 ? 1 / k : 0;
        return row;
    }
};

} // namespace impetus
