#pragma once

#include <span>
#include <vector>

namespace impetus {

/// The solution e^(At) y of y' = Ay, at any time of a span, for the cost of a few products of a matrix and a vector.
class LinearFlow {
public:
    /// A is square and given by rows. `rate` bounds how fast any solution changes, in 1/s.
    LinearFlow(std::vector<long double> matrix, std::vector<long double> start, double rate, double span);

    std::vector<long double> at(double t) const;

private:
    void multiply(std::span<const long double> matrix, std::span<const long double> y,
                  std::span<long double> out) const;
    void advanceBriefly(std::vector<long double>& y, long double t) const;

    std::vector<long double> m_matrix;
    std::vector<long double> m_start;
    /// So short that Taylor's series converges at once.
    double m_tick;
    /// e^(A tick 2^k), by k. Each squaring doubles the rounding error, hence the extra digits.
    std::vector<std::vector<long double>> m_powers;
};

} // namespace impetus
