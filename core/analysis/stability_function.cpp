#include "core/analysis/stability.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace impetus {
namespace {

using Square = std::vector<std::vector<double>>;

/// det(I - z M), by the Faddeev-LeVerrier recurrence.
std::vector<double> determinantPolynomial(const Square& m) {
    const std::size_t size = m.size();
    std::vector<double> coefficients{1};
    Square product(size, std::vector<double>(size));
    for (std::size_t power = 1; power <= size; ++power) {
        Square factor = product;
        for (std::size_t i = 0; i < size; ++i) {
            factor[i][i] += coefficients.back();
        }
        double trace = 0;
        double terms = 0;
        for (std::size_t i = 0; i < size; ++i) {
            for (std::size_t j = 0; j < size; ++j) {
                product[i][j] = 0;
                for (std::size_t k = 0; k < size; ++k) {
                    product[i][j] += m[i][k] * factor[k][j];
                    terms += std::abs(m[i][k] * factor[k][j]);
                }
            }
            trace += product[i][i];
        }
        // Rounding left in a coefficient that should vanish would rule the function far from the origin.
        coefficients.push_back(std::abs(trace) < 1e-13 * terms ? 0 : -trace / static_cast<double>(power));
    }
    return coefficients;
}

Complex polynomialAt(const std::vector<double>& coefficients, Complex z) {
    return std::accumulate(coefficients.rbegin(), coefficients.rend(), Complex(),
                           [z](Complex sum, double coefficient) { return sum * z + coefficient; });
}

/// Marching squares, on a grid that is finest near the origin, where the regions have their detail. A ring of nodes
/// that count as outside closes every loop.
class RegionTracer {
public:
    RegionTracer(const StabilityFunction& function, Vec2 low, Vec2 high)
        : m_xs(gridLine(low.x, high.x)), m_ys(gridLine(low.y, high.y)), m_excess(std::size_t{side} * side, 1) {
        for (int node = 0; node < side * side; ++node) {
            if (!isInRing(node)) {
                const Complex z(m_xs[node % side], m_ys[node / side]);
                const double p = std::sqrt(std::norm(polynomialAt(function.numerator, z)));
                const double q = std::sqrt(std::norm(polynomialAt(function.denominator, z)));
                m_excess[node] = (p - q) / (p + q);
            }
        }
        for (int node = 0; node < side * (side - 1); ++node) {
            if (node % side + 1 < side) {
                linkCell({node, node + 1, node + 1 + side, node + side});
            }
        }
    }

    StabilityRegion trace() {
        StabilityRegion region;
        while (!m_next.empty()) {
            std::vector<Crossing> loop{m_next.begin()->first};
            while (const auto link = m_next.extract(loop.back())) {
                loop.push_back(link.mapped());
            }
            addLoop(region, loop);
        }
        return region;
    }

private:
    static constexpr int side = 163;
    /// A node inside the region, and its neighbour outside.
    using Crossing = std::pair<int, int>;

    static std::vector<double> gridLine(double low, double high) {
        std::vector<double> line(side);
        for (int i = 0; i < side; ++i) {
            const double share = std::clamp((i - 1.0) / (side - 3), 0.0, 1.0);
            line[i] = 2 * std::sinh(std::lerp(std::asinh(low / 2), std::asinh(high / 2), share));
        }
        return line;
    }

    static bool isInRing(int node) { return (node % side + 1) % side < 2 || (node / side + 1) % side < 2; }
    bool isInside(int node) const { return m_excess[node] <= 0; }

    /// Going round a cell, each way out of the region leads on to the next way in.
    void linkCell(const std::array<int, 4>& corners) {
        for (std::size_t i = 0; i < 4; ++i) {
            if (isInside(corners[i]) && !isInside(corners[(i + 1) % 4])) {
                std::size_t j = i + 2;
                while (!isInside(corners[j % 4])) {
                    ++j;
                }
                m_next[{corners[i], corners[(i + 1) % 4]}] = {corners[j % 4], corners[(j - 1) % 4]};
            }
        }
    }

    Vec2 pointAt(Crossing crossing) const {
        const auto [inside, outside] = crossing;
        const double share = m_excess[inside] / (m_excess[inside] - m_excess[outside]);
        const double safeShare = std::isfinite(share) ? share : 0;
        return {std::lerp(m_xs[inside % side], m_xs[outside % side], safeShare),
                std::lerp(m_ys[inside / side], m_ys[outside / side], safeShare)};
    }

    void addLoop(StabilityRegion& region, const std::vector<Crossing>& loop) const {
        std::vector<Vec2>& area = region.areas.emplace_back();
        bool drawing = false;
        for (const Crossing& crossing : loop) {
            area.push_back(pointAt(crossing));
            const bool onBoundary = !isInRing(crossing.second);
            if (onBoundary && !drawing) {
                region.boundary.emplace_back();
            }
            if (onBoundary) {
                region.boundary.back().push_back(area.back());
            }
            drawing = onBoundary;
        }
    }

    std::vector<double> m_xs;
    std::vector<double> m_ys;
    std::vector<double> m_excess;
    std::map<Crossing, Crossing> m_next;
};

} // namespace

Complex StabilityFunction::operator()(Complex z) const {
    return polynomialAt(numerator, z) / polynomialAt(denominator, z);
}

/// R(z) = det(I - z (A - 1 b')) / det(I - z A).
StabilityFunction stabilityFunctionOf(const Tableau& tableau) {
    Square shifted = tableau.a;
    for (std::vector<double>& row : shifted) {
        std::ranges::transform(row, tableau.b, row.begin(), std::minus());
    }
    return {determinantPolynomial(shifted), determinantPolynomial(tableau.a)};
}

StabilityRegion stabilityRegion(const StabilityFunction& function, Vec2 low, Vec2 high) {
    return RegionTracer(function, low, high).trace();
}

} // namespace impetus
