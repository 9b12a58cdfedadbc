#include "core/constraints/row_matrix.h"

#include <algorithm>
#include <tuple>

namespace impetus {

const std::vector<Entry>& RowMatrix::entriesFor(const Rows& rows, const Twists& twists,
                                                std::span<const Unknown> unknowns) {
    m_shares.clear();
    m_masses.clear();
    for (const auto [index, tie] : unknowns) {
        const Row& row = rows[index];
        const Row& tied = tie != 0 ? rows[index + 1] : row;
        const auto share = [&, weight = tie](int body, double sign, double arm, double tiedArm) {
            if (const Twist& twist = twists[body]; twist.inverseMass > 0) {
                m_shares.push_back({body, static_cast<int>(m_masses.size()), sign * row.direction, sign * arm,
                                    sign * twist.inverseMass * (row.direction + weight * tied.direction),
                                    sign * twist.inverseInertia * (arm + weight * tiedArm)});
            }
        };
        share(row.a, -1, row.armA, tied.armA);
        share(row.b, 1, row.armB, tied.armB);
        m_masses.push_back(row.mass);
    }
    std::ranges::sort(m_shares, {}, [](const Share& share) { return std::pair(share.body, share.unknown); });

    m_entries.clear();
    for (auto first = m_shares.begin(); first != m_shares.end();) {
        const auto last = std::find_if(first, m_shares.end(), [&](const Share& s) { return s.body != first->body; });
        for (const Share& p : std::span(first, last)) {
            for (const Share& q : std::span(first, last)) {
                const double k = dot(p.direction, q.linearResponse) + p.arm * q.angularResponse;
                append(m_entries, {p.unknown, q.unknown, m_masses[p.unknown] * k});
            }
        }
        first = last;
    }
    return m_entries;
}

long long RowMatrix::factor(const Rows& rows, const Twists& twists, std::span<const Unknown> unknowns) {
    constexpr double trace = 1e-10;
    entriesFor(rows, twists, unknowns);
    const int size = static_cast<int>(unknowns.size());
    // In the order of their bodies, the rows of a chain or a stack make a narrow band.
    m_places.assign(size, -1);
    int placed = 0;
    for (const Share& share : m_shares) {
        if (m_places[share.unknown] < 0) {
            m_places[share.unknown] = placed++;
        }
    }
    long long reach = 0;
    for (Entry& entry : m_entries) {
        entry = {m_places[entry.row], m_places[entry.column], entry.value};
        reach = std::max<long long>(reach, entry.row - entry.column);
    }
    for (int i = 0; i < size; ++i) {
        m_entries.push_back({i, i, trace});
    }
    m_solver.factor(size, m_entries);
    return 1 + size + size * reach * reach / 600;
}

void RowMatrix::solve(std::span<double> values) {
    m_placed.resize(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        m_placed[m_places[i]] = values[i] * m_masses[i];
    }
    m_solver.solve(m_placed);
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = m_placed[m_places[i]];
    }
}

} // namespace impetus
