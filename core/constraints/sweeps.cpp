#include "core/constraints/impulse_solver.h"

#include <algorithm>

// Projected Gauss-Seidel: each row in turn gets the impulse that would be right if the others stayed as they are.
namespace impetus {

namespace {

/// Solves one contact's normal and then its tangent, and returns whether either rate changed by more than the
/// tolerance. This is where a crowd's time goes, so it works on the relative velocity and touches each body once.
bool relaxContact(Row& normal, Row& tangent, Twist& a, Twist& b, double tolerance) {
    const Vec2 n = normal.direction;
    const Vec2 u = b.linear - a.linear;
    const double normalRate = dot(n, u) + (normal.armB * b.angular - normal.armA * a.angular);
    const double tangentRate = cross(n, u) + (tangent.armB * b.angular - tangent.armA * a.angular);
    const double coupling =
        a.inverseInertia * normal.armA * tangent.armA + b.inverseInertia * normal.armB * tangent.armB;

    const double push = std::max(normal.impulse + normal.mass * (normal.target - normalRate), 0.0);
    const double morePush = push - normal.impulse;
    const double bound = tangent.limit + tangent.friction * push;
    const double free = tangent.impulse + tangent.mass * (tangent.target - tangentRate - coupling * morePush);
    const double grip = std::max(std::min(free, bound), -bound);
    const double moreGrip = grip - tangent.impulse;
    normal.impulse = push;
    tangent.impulse = grip;

    const Vec2 impulse = morePush * n + moreGrip * perp(n);
    a.linear -= a.inverseMass * impulse;
    a.angular -= a.inverseInertia * (normal.armA * morePush + tangent.armA * moreGrip);
    b.linear += b.inverseMass * impulse;
    b.angular += b.inverseInertia * (normal.armB * morePush + tangent.armB * moreGrip);
    return std::abs(morePush) + std::abs(moreGrip) > tolerance * normal.mass;
}

} // namespace

bool ImpulseSolver::solveBySweeps(double tolerance) {
    // A chain would stretch under a few sweeps, so the joints are solved all at once within each.
    m_unknowns.clear();
    for (std::size_t i = 0; i < rows.firstContact; ++i) {
        if (std::isinf(rows[i].limit) && rows[i].mass > 0) {
            m_unknowns.push_back({i});
        }
    }
    if (!m_unknowns.empty()) {
        m_matrix.factor(rows, twists, m_unknowns);
    }
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        double largestChange = sweepJoints(true);
        const bool contactsChanged = sweepContacts(tolerance);
        if (!m_unknowns.empty()) {
            largestChange = std::max(largestChange, findDirection());
            for (const Unknown& unknown : m_unknowns) {
                setImpulse(unknown.row, rows[unknown.row].impulse + m_direction[unknown.row]);
            }
        }
        if (largestChange <= tolerance && !contactsChanged) {
            return true;
        }
    }
    return false;
}

double ImpulseSolver::sweepJoints(bool boundedOnly) {
    double largestChange = 0;
    for (std::size_t i = 0; i < rows.firstContact; ++i) {
        if (const Row& row = rows[i]; row.mass > 0 && !(boundedOnly && std::isinf(row.limit))) {
            const double impulse = std::clamp(row.impulse + row.mass * wanted(i), -row.limit, row.limit);
            largestChange = std::max(largestChange, std::abs(impulse - row.impulse) / row.mass);
            setImpulse(i, impulse);
        }
    }
    return largestChange;
}

bool ImpulseSolver::sweepContacts(double tolerance) {
    // Neighbours in the list share a body and must wait for each other. Far apart, the processor overlaps their work.
    const std::size_t count = rows.contactCount();
    const std::size_t stride = count < 64 ? count : (count + 3) / 4;
    std::size_t changed = 0;
    for (std::size_t first = 0; first < stride; ++first) {
        for (std::size_t k = first; k < count; k += stride) {
            Row& normal = rows.normal(k);
            changed += relaxContact(normal, rows.tangent(k), twists[normal.a], twists[normal.b], tolerance) ? 1 : 0;
        }
    }
    return changed > 0;
}

} // namespace impetus
