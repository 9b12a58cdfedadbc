#include "core/constraints/impulse_solver.h"

#include <algorithm>

// Projected Gauss-Seidel: each row in turn gets the impulse that would be right if the others stayed as they are.
namespace impetus {

namespace {

/// Solves one contact's normal and then its tangent, and returns whether either rate changed by more than the
/// tolerance. This is where a crowd's time goes, so it works on the relative velocity and touches each body once.
inline bool relaxContact(Row& normal, Row& tangent, Twist& a, Twist& b, double tolerance) {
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

/// The pushes p >= 0 for which K p >= wanted, with equality where p > 0.
Vec2 pushesFor(const ContactPatch& patch, Vec2 wanted, double massOfFirst, double massOfSecond) {
    const Vec2 both = patch.perDeterminant * Vec2{patch.second * wanted.x - patch.coupling * wanted.y,
                                                  patch.first * wanted.y - patch.coupling * wanted.x};
    if (both.x >= 0 && both.y >= 0) {
        return both;
    }
    const double first = std::max(massOfFirst * wanted.x, 0.0);
    return patch.coupling * first >= wanted.y ? Vec2{first, 0} : Vec2{0, std::max(massOfSecond * wanted.y, 0.0)};
}

/// The two ends of a flat contact, solved together: one by one they would rock the body, and a tall stack would sway.
bool relaxFace(const ContactPatch& patch, Row* rows, Twist& a, Twist& b, double tolerance) {
    Row& first = rows[0];
    Row& second = rows[2];
    Vec2 u = b.linear - a.linear;
    double spinA = a.angular;
    double spinB = b.angular;
    Vec2 total;
    const auto wanted = [&](const Row& row) {
        return row.target - dot(row.direction, u) - (row.armB * spinB - row.armA * spinA);
    };
    const auto set = [&](Row& row, double impulse) {
        const double more = impulse - row.impulse;
        row.impulse = impulse;
        total += more * row.direction;
        u += (a.inverseMass + b.inverseMass) * more * row.direction;
        spinA -= a.inverseInertia * row.armA * more;
        spinB += b.inverseInertia * row.armB * more;
        return std::abs(more);
    };

    const Vec2 pushes = pushesFor(patch,
                                  {wanted(first) + patch.first * first.impulse + patch.coupling * second.impulse,
                                   wanted(second) + patch.coupling * first.impulse + patch.second * second.impulse},
                                  first.mass, second.mass);
    double change = set(first, pushes.x);
    change += set(second, pushes.y);

    // Both ends slide along one line, so they have one friction, which they share as they share the load.
    Row& grip = rows[1];
    Row& otherGrip = rows[3];
    const double bound = grip.limit + grip.friction * pushes.x;
    const double bothBounds = bound + otherGrip.limit + otherGrip.friction * pushes.y;
    const double before = grip.impulse + otherGrip.impulse;
    const double after = std::max(std::min(before + grip.mass * wanted(grip), bothBounds), -bothBounds);
    const double share = bothBounds > 0 ? after * bound / bothBounds : 0;
    set(grip, share);
    set(otherGrip, after - share);

    a.linear -= a.inverseMass * total;
    b.linear += b.inverseMass * total;
    a.angular = spinA;
    b.angular = spinB;
    return change + std::abs(after - before) > tolerance * first.mass;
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
    listPatches();
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        double largestChange = sweepJoints(true);
        const bool contactsChanged = sweepPatches(tolerance);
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

void ImpulseSolver::sweepContacts() {
    for (std::size_t k = 0; k < rows.contactCount(); ++k) {
        Row& normal = rows.normal(k);
        relaxContact(normal, rows.tangent(k), twists[normal.a], twists[normal.b], 0);
    }
}

void ImpulseSolver::listPatches() {
    m_patches.clear();
    for (std::size_t i = rows.firstContact; i < rows.size(); i += 2) {
        ContactPatch& patch = m_patches.emplace_back(ContactPatch{i});
        if (i + 2 == rows.size() || rows[i + 2].a != rows[i].a || rows[i + 2].b != rows[i].b ||
            dot(rows[i].direction, rows[i + 2].direction) < 0.9999) {
            continue;
        }
        patch.first = twists.coupling(rows[i], rows[i]);
        patch.coupling = twists.coupling(rows[i], rows[i + 2]);
        patch.second = twists.coupling(rows[i + 2], rows[i + 2]);
        // Ends that nearly coincide are as good as one point, and are solved apart.
        if (const double determinant = patch.first * patch.second - patch.coupling * patch.coupling;
            determinant > 1e-3 * patch.first * patch.second) {
            patch.perDeterminant = 1 / determinant;
            i += 2;
        }
    }
}

bool ImpulseSolver::sweepPatches(double tolerance) {
    // Neighbours in the list share a body and must wait for each other. Far apart, the processor overlaps their work.
    const std::size_t count = m_patches.size();
    const std::size_t stride = count < 64 ? count : (count + 3) / 4;
    std::size_t changed = 0;
    for (std::size_t first = 0; first < stride; ++first) {
        for (std::size_t k = first; k < count; k += stride) {
            const ContactPatch& patch = m_patches[k];
            Row* own = &rows[patch.row];
            Twist& a = twists[own->a];
            Twist& b = twists[own->b];
            changed += patch.perDeterminant > 0 ? relaxFace(patch, own, a, b, tolerance)
                                                : relaxContact(own[0], own[1], a, b, tolerance);
        }
    }
    return changed > 0;
}

} // namespace impetus
