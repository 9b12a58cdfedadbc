#include "core/numerics/linear_solver.h"

#include "core/numerics/outcome.h"

#include <Eigen/LU>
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
    bool isDense = true;
    Eigen::MatrixXd matrix;
    Eigen::PartialPivLU<Eigen::MatrixXd> dense;
    std::vector<Eigen::Triplet<double>> triplets;
    Eigen::SparseLU<Eigen::SparseMatrix<double>> sparse;
    Eigen::VectorXd rightSide;
};

LinearSolver::LinearSolver() : m_factors(std::make_unique<Factors>()) {}
LinearSolver::~LinearSolver() = default;

void LinearSolver::factor(int size, const std::vector<Entry>& entries) {
    Factors& f = *m_factors;
    f.isDense = size <= 96 || entries.size() * 4 > static_cast<std::size_t>(size) * size;
    if (f.isDense) {
        f.matrix.setZero(size, size);
        for (const auto& [row, column, value] : entries) {
            f.matrix(row, column) += value;
        }
        f.dense.compute(f.matrix);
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
    Eigen::Map<Eigen::VectorXd> x(b.data(), std::ssize(b));
    f.rightSide = x;
    if (f.isDense) {
        x = f.dense.solve(f.rightSide);
    } else if (f.sparse.info() == Eigen::Success) {
        x = f.sparse.solve(f.rightSide);
    } else {
        x.setConstant(std::numeric_limits<double>::quiet_NaN());
    }
}

} // namespace impetus
