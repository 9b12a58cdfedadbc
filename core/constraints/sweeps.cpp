#include "core/constraints/impulse_solver.h"

#include <algorithm>

// Projected Gauss-Seidel: each row in turn gets the impulse that would be right if the others stayed as they are.
namespace impetus {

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
        largestChange = std::max(largestChange, sweepContacts());
        if (!m_unknowns.empty()) {
            largestChange = std::max(largestChange, findDirection());
            for (const Unknown& unknown : m_unknowns) {
                setImpulse(unknown.row, rows[unknown.row].impulse + m_direction[unknown.row]);
            }
        }
        if (largestChange <= tolerance) {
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

double ImpulseSolver::sweepContacts() {
    double largestChange = 0;
    for (std::size_t i = rows.firstContact; i < rows.size(); i += 2) {
        const Row& normal = rows[i];
        const Row& tangent = rows[i + 1];
        const double push = std::max(0.0, normal.impulse + normal.mass * wanted(i));
        largestChange = std::max(largestChange, std::abs(push - normal.impulse) / normal.mass);
        setImpulse(i, push);

        const double bound = tangent.limit + tangent.friction * push;
        const double grip = std::clamp(tangent.impulse + tangent.mass * wanted(i + 1), -bound, bound);
        largestChange = std::max(largestChange, std::abs(grip - tangent.impulse) / tangent.mass);
        setImpulse(i + 1, grip);
    }
    return largestChange;
}

} // namespace impetus
