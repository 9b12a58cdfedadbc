#include "core/analysis/spectrum.h"

#include "core/simulation/linearisation.h"

#include <Eigen/Eigenvalues>
#include <Eigen/LU>

#include <algorithm>

namespace impetus {
namespace {

using Eigen::MatrixXd;

/// A mass that moves along a spring never stirs its sideways mode, so that mode cannot make the lane grow.
std::vector<Eigen::Index> stirredCoordinates(const Linearisation& now, const Linearisation& atStart) {
    std::vector<Eigen::Index> stirred;
    std::vector<Eigen::Index> all;
    for (Eigen::Index i = 0; i < now.mass.size(); ++i) {
        all.push_back(i);
        if (now.velocity(i) != 0 || now.force(i) != 0 || atStart.velocity(i) != 0 ||
            now.position(i) != atStart.position(i)) {
            stirred.push_back(i);
        }
    }
    for (std::size_t next = 0; next < stirred.size(); ++next) {
        for (const Eigen::Index i : all) {
            const bool driven =
                now.forceByPosition(i, stirred[next]) != 0 || now.forceByVelocity(i, stirred[next]) != 0;
            if (driven && std::ranges::count(stirred, i) == 0) {
                stirred.push_back(i);
            }
        }
    }
    return stirred.empty() ? all : stirred;
}

MatrixXd inBlocks(const MatrixXd& xx, const MatrixXd& xv, const MatrixXd& vx, const MatrixXd& vv) {
    MatrixXd whole(2 * xx.rows(), 2 * xx.rows());
    whole << xx, xv, vx, vv;
    return whole;
}

std::vector<Complex> eigenvaluesOf(const MatrixXd& matrix) {
    if (matrix.size() == 0) {
        return {};
    }
    // A matrix that cannot be solved counts as growing without bound, so that nothing is called stable in error.
    const Eigen::EigenSolver<MatrixXd> solver(matrix.allFinite() ? matrix : MatrixXd::Constant(1, 1, 1e300), false);
    if (solver.info() != Eigen::Success) {
        return {1e300};
    }
    return {solver.eigenvalues().begin(), solver.eigenvalues().end()};
}

} // namespace

/// Time is measured in units of 1 / scale, which makes positions and velocities alike in size for the eigensolver.
struct Disturbances::Matrices {
    double scale = 1;
    MatrixXd k;
    MatrixXd c;
    MatrixXd one;
    MatrixXd zero;

    MatrixXd system(double jacobianScale) const { return inBlocks(zero, one, jacobianScale * k, jacobianScale * c); }
    MatrixXd drift(double h) const { return inBlocks(one, h * one, zero, one); }
    MatrixXd kick(double h) const { return inBlocks(one, zero, h * k, one + h * c); }
    MatrixXd implicitKick(double h) const {
        const MatrixXd inverse = MatrixXd(one - h * c).inverse();
        return inBlocks(one, zero, h * inverse * k, inverse);
    }
};

Disturbances::Disturbances(const Model& model, const Frame& frame) : m_matrices(std::make_unique<Matrices>()) {
    const Linearisation now = linearise(model, frame);
    const std::vector<Eigen::Index> stirred = stirredCoordinates(now, linearise(model, model.firstFrame()));
    const auto size = std::ssize(stirred);
    Matrices& m = *m_matrices;
    m.one = MatrixXd::Identity(size, size);
    m.k = m.c = m.zero = MatrixXd::Zero(size, size);
    for (Eigen::Index i = 0; i < size; ++i) {
        for (Eigen::Index j = 0; j < size; ++j) {
            const double mass = std::sqrt(now.mass(stirred[i]) * now.mass(stirred[j]));
            m.k(i, j) = now.forceByPosition(stirred[i], stirred[j]) / mass;
            m.c(i, j) = now.forceByVelocity(stirred[i], stirred[j]) / mass;
        }
    }
    if (const double scale = std::sqrt(m.k.norm()) + m.c.norm(); scale > 0) {
        m.scale = scale;
        m.k /= scale * scale;
        m.c /= scale;
    }
}

Disturbances::~Disturbances() = default;

std::size_t Disturbances::coordinateCount() const {
    return m_matrices->k.rows();
}

std::vector<Complex> Disturbances::rates() const {
    std::vector<Complex> rates = eigenvaluesOf(m_matrices->system(1));
    for (Complex& rate : rates) {
        // Free motion is a double root, which rounding splits by the square root of its size.
        const double noise = std::abs(rate) < 1e-7 ? 1 : 1e-12;
        rate = m_matrices->scale * Complex(std::abs(rate.real()) < noise ? 0 : rate.real(),
                                           std::abs(rate.imag()) < std::max(noise, 1e-7) ? 0 : rate.imag());
    }
    return rates;
}

std::vector<Complex> Disturbances::multipliers(const Method& method, double step, double jacobianScale) const {
    const Matrices& m = *m_matrices;
    const double h = step * m.scale;
    const MatrixXd one = m.drift(0);
    if (method.isSplitting()) {
        MatrixXd map = one;
        for (const auto& [kind, share] : method.splitting) {
            const double part = share * h;
            map = (kind == SplitPart::Drift  ? m.drift(part)
                   : kind == SplitPart::Kick ? m.kick(part)
                                             : m.implicitKick(part)) *
                  map;
        }
        return eigenvaluesOf(map);
    }
    return eigenvaluesOf(one + h * MatrixXd(one - h * m.system(jacobianScale)).inverse() * m.system(1));
}

} // namespace impetus
