#include "core/solver/gauss_seidel.h"

#include "core/solver/residual.h"

#include <algorithm>

namespace impetus {
namespace {

/// Moves a row's impulse by some share of what it wants, within its bounds. Returns the size of the change.
inline double relax(Row& row, double widening, double share, Twist& a, Twist& b) {
    const double free = row.impulse + share * row.effectiveMass * (row.target - a.rate(row.a) - b.rate(row.b));
    const double impulse = std::max(std::min(free, row.upper + widening), row.lower - widening);
    const double change = impulse - row.impulse;
    row.impulse = impulse;
    a.apply(row.a, change);
    b.apply(row.b, change);
    return std::abs(change);
}

/// This is where a crowd's time goes, so each body is read and written once. Returns the change as a rate.
inline double relaxBlock(Row* row, bool hasFriction, double share, Twist& storedA, Twist& storedB) {
    Twist a = storedA;
    Twist b = storedB;
    double change = relax(row[0], 0, share, a, b);
    if (change == 0 && row[0].impulse == 0 && (!hasFriction || (row[1].impulse == 0 && row[1].upper == 0))) {
        return 0;
    }
    change /= row[0].effectiveMass;
    if (hasFriction) {
        change += relax(row[1], row[1].friction * row[0].impulse, share, a, b) / row[1].effectiveMass;
    }
    storedA.linear = a.linear;
    storedA.angular = a.angular;
    storedB.linear = b.linear;
    storedB.angular = b.angular;
    return change;
}

} // namespace

void sweepOnce(Rows& rows, Twists& twists) {
    for (Row& row : rows) {
        relax(row, rows.widening(row), 1, twists[row.a.body], twists[row.b.body]);
    }
}

bool GaussSeidel::solveLocally(Rows& rows, Twists& twists, double goal, int mostSweeps) {
    // Going a little too far each time carries a push along faster. Much more, and friction would not settle.
    constexpr double overRelaxation = 1.3;
    listRows(rows, twists);
    m_pushed.assign(twists.size(), 0);
    bool everywhere = true;
    for (int sweep = 0; sweep < mostSweeps; ++sweep) {
        const double share = everywhere ? 1 : overRelaxation;
        double largest = 0;
        for (Block& block : m_blocks) {
            if (everywhere || m_pushed[block.a] + m_pushed[block.b] - block.pushed > goal) {
                const double change =
                    relaxBlock(&rows[block.row], block.hasFriction, share, twists[block.a], twists[block.b]);
                m_pushed[block.a] += change / 2;
                m_pushed[block.b] += change / 2;
                m_pushed.back() = 0;
                block.pushed = m_pushed[block.a] + m_pushed[block.b] - (share - 1) * change;
                largest = std::max(largest, change);
            }
        }
        // Joints pass a push to bodies far away.
        const double ofJoints = solveOthers(rows, twists);
        const bool quiet = largest <= share * goal && ofJoints <= goal;
        if (quiet && residualOf(rows, twists) <= goal) {
            return true;
        }
        everywhere = quiet || ofJoints > goal;
    }
    return false;
}

bool GaussSeidel::solveWithMomentum(Rows& rows, Twists& twists, double goal, int mostSweeps) {
    listRows(rows, twists);
    // Where the last sweep began, and the direction being followed, by row and by body.
    std::vector<double> before(rows.size());
    std::vector<double> direction(rows.size());
    Twists twistsBefore;
    Twists drift = twists;
    drift.zero();
    double previous = 0;
    for (int sweep = 0; sweep < mostSweeps; ++sweep) {
        std::ranges::transform(rows, before.begin(), &Row::impulse);
        twistsBefore = twists;
        double largest = 0;
        double size = 0;
        for (const Block& block : m_blocks) {
            const double change = relaxBlock(&rows[block.row], block.hasFriction, 1, twists[block.a], twists[block.b]);
            largest = std::max(largest, change);
            size += rows[block.row].effectiveMass * change * change;
        }
        if (std::max(largest, solveOthers(rows, twists)) <= goal && residualOf(rows, twists) <= goal) {
            return true;
        }

        // Fletcher and Reeves's share of the old direction. If the changes have grown, that has gone stale.
        const double share = size < previous && sweep + 1 < mostSweeps ? size / previous : 0;
        previous = size;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            rows[i].impulse += share * direction[i];
            direction[i] = rows[i].impulse - before[i];
        }
        for (std::size_t body = 0; body < twists.size(); ++body) {
            twists.set(body, twists[body].linear + share * drift[body].linear,
                       twists[body].angular + share * drift[body].angular);
            drift.set(body, twists[body].linear - twistsBefore[body].linear,
                      twists[body].angular - twistsBefore[body].angular);
        }
    }
    return false;
}

void GaussSeidel::listRows(const Rows& rows, const Twists& twists) {
    m_listed.clear();
    m_apart.clear();
    m_equalities.clear();
    for (int i = 0; i < std::ssize(rows); ++i) {
        const Row& row = rows[i];
        if (row.normal >= 0 || row.isIdle()) {
            if (row.normal + 1 != i && !row.isIdle()) {
                m_apart.push_back(i);
            }
            continue;
        }
        if (row.isEquality()) {
            m_equalities.emplace_back(rows, i);
        } else {
            const bool hasFriction = i + 1 < std::ssize(rows) && rows[i + 1].normal == i && !rows[i + 1].isIdle();
            m_listed.push_back({i, row.a.body, row.b.body, hasFriction, 0});
        }
    }
    if (!m_equalities.empty()) {
        m_matrix.factor(rows, twists, m_equalities);
    }
    // Neighbours in the list share a body and must wait for each other. Far apart, the processor overlaps their work.
    const std::size_t count = m_listed.size();
    const std::size_t stride = count < 64 ? count : (count + 3) / 4;
    m_blocks.clear();
    for (std::size_t first = 0; first < stride; ++first) {
        for (std::size_t k = first; k < count; k += stride) {
            m_blocks.push_back(m_listed[k]);
        }
    }
}

double GaussSeidel::solveOthers(Rows& rows, Twists& twists) {
    double largest = 0;
    for (const int index : m_apart) {
        Row& row = rows[index];
        largest = std::max(largest, relax(row, rows.widening(row), 1, twists[row.a.body], twists[row.b.body]) /
                                        row.effectiveMass);
    }
    return std::max(largest, solveEqualities(rows, twists));
}

/// A chain would stretch under sweeps, so the joints are solved all at once within each.
double GaussSeidel::solveEqualities(Rows& rows, Twists& twists) {
    if (m_equalities.empty()) {
        return 0;
    }
    double largest = 0;
    m_values.clear();
    for (const Unknown& unknown : m_equalities) {
        const Row& row = rows[unknown.row];
        largest = std::max(largest, std::abs(m_values.emplace_back(row.target - twists.rate(row))));
    }
    m_matrix.solve(m_values);
    for (std::size_t k = 0; k < m_equalities.size(); ++k) {
        Row& row = rows[m_equalities[k].row];
        twists.setImpulse(row, row.impulse + m_values[k]);
    }
    return largest;
}

} // namespace impetus
