#include "core/numerics/linear_solver.h"

#include "core/numerics/band_lu.h"
#include "core/numerics/outcome.h"

#include <Eigen/SparseLU>

namespace impetus {

void append(std::vector<Entry>& entries, const Entry& entry) {
    constexpr std::size_t mostEntries = std::size_t{1} << 22;
    if (entries.size() >= mostEntries) {
        throw StepFailure{Outcome::TooLarge};
    }
    entries.push_back(entry);
}

struct LinearSolver::Factors {
    bool isBanded = true;
    BandLu band;
    std::vector<Eigen::Triplet<double>> triplets;
    Eigen::SparseLU<Eigen::SparseMatrix<double>> sparse;
    Eigen::VectorXd rightSide;
};

LinearSolver::LinearSolver() : m_factors(std::make_unique<Factors>()) {}
LinearSolver::~LinearSolver() = default;

void LinearSolver::factor(int size, const std::vector<Entry>& entries) {
    Factors& f = *m_factors;
    int reach = 0;
    for (const Entry& entry : entries) {
        reach = std::max(reach, std::abs(entry.row - entry.column));
    }
    f.isBanded = reach <= 24 || size <= 200;
    if (f.isBanded) {
        f.band.factor(size, reach, entries);
        return;
    }
    f.triplets.clear();
    for (const auto& [row, column, value] : entries) {
        f.triplets.emplace_back(row, column, value);
    }
    Eigen::SparseMatrix<double> matrix(size, size);
    matrix.setFromTriplets(f.triplets.begin(), f.triplets.end());
    f.sparse.compute(matrix);
}

void LinearSolver::solve(std::span<double> b) {
    Factors& f = *m_factors;
    if (f.isBanded) {
        f.band.solve(b);
        return;
    }
    Eigen::Map<Eigen::VectorXd> x(b.data(), std::ssize(b));
    if (f.sparse.info() == Eigen::Success) {
        f.rightSide = x;
        x = f.sparse.solve(f.rightSide);
    } else {
        x.setConstant(std::numeric_limits<double>::quiet_NaN());
    }
}

} // namespace impetus
