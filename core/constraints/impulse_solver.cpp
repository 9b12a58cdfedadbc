#include "core/constraints/impulse_solver.h"

#include <algorithm>

namespace impetus {

bool ImpulseSolver::solve(double tolerance) {
    return sweeps > 0 ? solveBySweeps(tolerance) : solveDirectly(tolerance);
}

void ImpulseSolver::applyStartingImpulses() {
    for (const Row& row : rows) {
        twists.apply(row, row.impulse);
    }
}

void ImpulseSolver::setImpulse(std::size_t row, double impulse) {
    twists.apply(rows[row], impulse - rows[row].impulse);
    rows[row].impulse = impulse;
}

double ImpulseSolver::error() const {
    double worst = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (const Row& row = rows[i]; row.mass > 0) {
            const double change =
                std::clamp(row.mass * wanted(i), rows.lowerBound(i) - row.impulse, rows.upperBound(i) - row.impulse);
            worst = std::max(worst, std::abs(change) / row.mass);
        }
    }
    return worst;
}

double ImpulseSolver::scale() const {
    double largest = 0;
    for (const Row& row : rows) {
        const auto sizeOf = [&](const Twist& twist, double arm) {
            return std::abs(twist.linear.x) + std::abs(twist.linear.y) + std::abs(arm * twist.angular);
        };
        if (row.mass > 0) {
            largest = std::max(largest, sizeOf(twists[row.a], row.armA) + sizeOf(twists[row.b], row.armB) +
                                            std::abs(row.impulse) / row.mass);
        }
    }
    return largest;
}

} // namespace impetus
