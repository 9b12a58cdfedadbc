#include "core/constraints/impulse_solver.h"

#include <algorithm>
#include <limits>

// Guess which rows are at their bounds, and solve a linear system for the rest. Walk towards its answer until some row
// meets a bound, hold that row there, and solve again. On arriving, set free any row that wants to leave its bound.
namespace impetus {

bool ImpulseSolver::solveDirectly(double tolerance) {
    constexpr int mostRounds = 60;
    constexpr int mostStalls = 10;
    m_world.work += 1 + std::ssize(rows) / 4;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        setImpulse(i, std::clamp(rows[i].impulse, rows.lowerBound(i), rows.upperBound(i)));
    }
    if (rows.size() == 2 && rows.firstContact == 0) {
        // For a lone contact on a disc, this is already the answer.
        sweepContacts();
    }
    const bool isLinear =
        std::ranges::all_of(rows, [](const Row& row) { return row.limit == 0 || std::isinf(row.limit); }) &&
        rows.contactCount() == 0;
    double best = INFINITY;
    for (int round = 0, stalls = 0; round < mostRounds && stalls < mostStalls; ++round) {
        const double goal = tolerance + 16 * std::numeric_limits<double>::epsilon() * scale();
        const double now = error();
        if (now <= goal || (isLinear && round > 0)) {
            return true;
        }
        // With friction the guesses can go round in a circle. A few sweeps break out of it.
        if (now > 0.9 * best && ++stalls % 2 == 0) {
            if (now <= 1e3 * goal) {
                return true;
            }
            for (int sweep = 0; sweep < 4 * stalls; ++sweep) {
                sweepJoints(false);
                sweepContacts();
            }
            m_world.work += stalls * std::ssize(rows) / 2;
        }
        best = std::min(best, now);
        chooseFreeRows(goal, round == 1);
        descend(goal);
    }
    return false;
}

/// Eagerly also tries the contacts that touch with no force, so that a push crosses a whole stack at once.
void ImpulseSolver::chooseFreeRows(double tolerance, bool eagerly) {
    m_sides.assign(rows.size(), 0);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const Row& row = rows[i];
        const double want = wanted(i);
        const double bound = rows.upperBound(i);
        if (row.mass == 0) {
            m_sides[i] = 1;
        } else if (rows.isNormal(i)) {
            m_sides[i] = row.impulse > 0 || want > (eagerly ? -tolerance : tolerance) ? 0 : -1;
        } else if (bound == 0) {
            // At the tip of the cone, ask whether this contact would slip if it were alone.
            const bool opens = rows.isTangent(i) && m_sides[i - 1] == 0 && row.friction > 0;
            const double grip = opens ? row.friction * rows[i - 1].mass * std::max(0.0, wanted(i - 1)) : 0;
            m_sides[i] = opens && (std::abs(want) - tolerance) * row.mass <= grip ? 0 : want > 0 ? 1 : -1;
        } else if (std::abs(row.impulse) >= (1 - 1e-12) * bound) {
            const int side = row.impulse > 0 ? 1 : -1;
            m_sides[i] = side * want < -tolerance ? 0 : side;
        }
    }
}

void ImpulseSolver::descend(double tolerance) {
    for (bool blocked = true; blocked;) {
        listUnknowns();
        if (m_unknowns.empty()) {
            return;
        }
        m_world.work += m_matrix.factor(rows, twists, m_unknowns);
        blocked = false;
        double previous = INFINITY;
        for (int refinement = 0; refinement < 8 && !blocked; ++refinement) {
            const double residual = findDirection();
            if (refinement > 0 && (residual <= tolerance / 8 || !(residual < previous / 2))) {
                break;
            }
            previous = residual;
            blocked = stepUntilBlocked();
        }
    }
}

void ImpulseSolver::listUnknowns() {
    m_unknowns.clear();
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (m_sides[i] == 0) {
            m_unknowns.push_back({i, rows.isNormal(i) ? m_sides[i + 1] * rows[i + 1].friction : 0});
        }
    }
}

/// Finds the change of impulses that gives the unknowns their targets. Returns the largest rate still wanted.
double ImpulseSolver::findDirection() {
    double residual = 0;
    m_values.clear();
    for (const Unknown& unknown : m_unknowns) {
        residual = std::max(residual, std::abs(m_values.emplace_back(wanted(unknown.row))));
    }
    m_matrix.solve(m_values);
    m_direction.assign(sweeps > 0 ? rows.firstContact : rows.size(), 0);
    if (std::ranges::all_of(m_values, [](double value) { return std::isfinite(value); })) {
        for (std::size_t k = 0; k < m_unknowns.size(); ++k) {
            const auto [row, tie] = m_unknowns[k];
            m_direction[row] = m_values[k];
            if (tie != 0) {
                m_direction[row + 1] = tie * m_values[k];
            }
        }
    }
    return residual;
}

bool ImpulseSolver::stepUntilBlocked() {
    struct Block {
        double fraction = 1;
        int side = 0;
    };
    const auto blockOf = [this](std::size_t i) {
        const double impulse = rows[i].impulse;
        const double change = m_direction[i];
        if (rows.isNormal(i)) {
            return impulse + change < 0 ? Block{impulse / -change, -1} : Block{};
        }
        const double widening = rows.isTangent(i) ? rows[i].friction * m_direction[i - 1] : 0;
        Block first;
        for (const int side : {-1, 1}) {
            const double room = std::max(0.0, rows.upperBound(i) - side * impulse);
            const double closing = side * change - widening;
            // At the tip of the cone both sides can block at once. The one that the impulse heads for counts.
            if (closing > room && (room / closing < first.fraction || (room == 0 && side * change > 0))) {
                first = {room / closing, side};
            }
        }
        return first;
    };

    double fraction = 1;
    for (const Unknown& unknown : m_unknowns) {
        fraction = std::min(fraction, blockOf(unknown.row).fraction);
    }
    for (const Unknown& unknown : m_unknowns) {
        if (const Block block = blockOf(unknown.row); block.side != 0 && block.fraction <= fraction * (1 + 1e-9)) {
            m_sides[unknown.row] = block.side;
            // A contact that cannot stick may still push once it slips, so it is not let go in the same breath.
            if (rows.isTangent(unknown.row) && rows[unknown.row].friction > 0 &&
                std::ranges::binary_search(m_unknowns, unknown.row - 1, {}, &Unknown::row)) {
                m_sides[unknown.row - 1] = 0;
            }
        }
    }
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const double low = rows.lowerBound(i);
        const double high = rows.upperBound(i);
        const double moved = std::clamp(rows[i].impulse + fraction * m_direction[i], low, high);
        setImpulse(i, m_sides[i] == 0 || rows[i].mass == 0 ? moved : m_sides[i] > 0 ? high : low);
    }
    return fraction < 1;
}

} // namespace impetus
