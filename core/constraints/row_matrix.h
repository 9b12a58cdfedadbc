#pragma once

#include "core/constraints/row.h"
#include "core/numerics/linear_solver.h"

namespace impetus {

/// A row whose impulse is to be solved for. The next row's impulse changes by `tie` times as much, as friction does
/// with the normal impulse while a contact slips.
struct Unknown {
    std::size_t row = 0;
    double tie = 0;
};

/// K = J M^-1 J^T for some rows, factored.
///
/// Contacts and joints are often redundant, which makes K singular. A trace added to its diagonal then picks the
/// smallest change of impulses that will do, and solving again with what is left removes the trace's effect.
class RowMatrix {
public:
    /// Returns the work that it took.
    long long factor(const Rows& rows, const Twists& twists, std::span<const Unknown> unknowns);
    /// Replaces the changes wanted in the unknowns' rates with the changes in their impulses that bring them about.
    void solve(std::span<double> values);

    /// The entries of K, with each row scaled to have 1 on the diagonal.
    const std::vector<Entry>& entriesFor(const Rows& rows, const Twists& twists, std::span<const Unknown> unknowns);

private:
    /// What one unknown has to do with one of its two bodies.
    struct Share {
        int body;
        int unknown;
        Vec2 direction;
        double arm;
        Vec2 linearResponse;
        double angularResponse;
    };

    std::vector<Share> m_shares;
    /// By unknown, its mass and its place in the factors.
    std::vector<double> m_masses;
    std::vector<int> m_places;
    std::vector<double> m_placed;
    std::vector<Entry> m_entries;
    LinearSolver m_solver;
};

} // namespace impetus
