#include "core/analysis/answers/linear_flow.h"

#include <cmath>
#include <numeric>

namespace impetus {

LinearFlow::LinearFlow(std::vector<long double> matrix, std::vector<long double> start, double rate, double span)
    : m_matrix(std::move(matrix)), m_start(std::move(start)),
      m_tick(std::exp2(std::floor(std::log2(0.125 / std::max(rate, 1 / span))))) {
    const std::size_t size = m_start.size();
    std::vector<long double> column(size);
    for (int level = 0; std::ldexp(m_tick, level) <= span; ++level) {
        std::vector<long double> power(size * size);
        for (std::size_t j = 0; j < size; ++j) {
            std::vector<long double> y(size);
            y[j] = 1;
            if (level == 0) {
                advanceBriefly(y, m_tick);
            } else {
                multiply(m_powers.back(), y, column);
                multiply(m_powers.back(), column, y);
            }
            for (std::size_t i = 0; i < size; ++i) {
                power[i * size + j] = y[i];
            }
        }
        m_powers.push_back(std::move(power));
    }
}

std::vector<long double> LinearFlow::at(double t) const {
    std::vector<long double> y = m_start;
    std::vector<long double> next(y.size());
    for (int level = static_cast<int>(m_powers.size()) - 1; level >= 0; --level) {
        if (const double length = std::ldexp(m_tick, level); t >= length) {
            multiply(m_powers[level], y, next);
            y.swap(next);
            t -= length;
        }
    }
    advanceBriefly(y, t);
    return y;
}

void LinearFlow::multiply(std::span<const long double> matrix, std::span<const long double> y,
                          std::span<long double> out) const {
    for (std::size_t i = 0; i < m_start.size(); ++i) {
        out[i] = std::inner_product(y.begin(), y.end(), matrix.subspan(i * y.size()).begin(), 0.0L);
    }
}

void LinearFlow::advanceBriefly(std::vector<long double>& y, long double t) const {
    std::vector<long double> sum = y;
    std::vector<long double> slope(y.size());
    for (int term = 12; term > 0; --term) {
        multiply(m_matrix, sum, slope);
        const long double share = t / term;
        for (std::size_t i = 0; i < y.size(); ++i) {
            sum[i] = y[i] + share * slope[i];
        }
    }
    y.swap(sum);
}

} // namespace impetus
