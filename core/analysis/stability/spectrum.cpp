#include "core/analysis/stability/spectrum.h"

#include "core/physics/simulation/linearisation.h"
#include "core/scene/methods/catalogue.h"

#include <Eigen/Eigenvalues>
#include <Eigen/LU>

#include <algorithm>
#include <numeric>

namespace impetus::analysis {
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

/// Each coordinate is moved by a different share, so that springs change their lengths too.
bool staysTheSame(const Model& model, Frame frame, const Linearisation& now, const std::vector<Eigen::Index>& stirred) {
    Eigen::VectorXd x = now.position;
    Eigen::VectorXd v = now.velocity;
    const double moment = 1e-3 * model.scene().duration;
    for (const Eigen::Index i : stirred) {
        const double share = 1e-3 / std::sqrt(static_cast<double>(i) + 2);
        x[i] += share * (now.position.norm() + 1e3 * moment * std::abs(v[i]));
        v[i] += share * now.velocity.norm() + moment * now.force[i] / now.mass[i];
    }
    frame.time += moment;
    for (const int body : model.bodies().moving) {
        unpackState(x.data(), v.data(), now.places[body], frame.bodies[body]);
    }
    const Linearisation near = linearise(model, frame);
    const auto agree = [&](const MatrixXd& a, const MatrixXd& b) {
        return MatrixXd(a(stirred, stirred) - b(stirred, stirred)).norm() <= 1e-9 * a.norm();
    };
    return agree(now.forceByPosition, near.forceByPosition) && agree(now.forceByVelocity, near.forceByVelocity);
}

/// Osborne's balancing: the same eigenvalues, in units of the unknowns that make each row as large as its column.
MatrixXd balanced(MatrixXd matrix) {
    for (int round = 0; round < 8; ++round) {
        for (Eigen::Index i = 0; i < matrix.rows(); ++i) {
            const double own = std::exchange(matrix(i, i), 0);
            if (const double factor = std::sqrt(matrix.col(i).norm() / matrix.row(i).norm()); std::isnormal(factor)) {
                matrix.row(i) *= factor;
                matrix.col(i) /= factor;
            }
            matrix(i, i) = own;
        }
    }
    return matrix;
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
    bool areLinear = true;
    /// The Jacobian of the whole state, with the positions first.
    MatrixXd j;
    Eigen::Index positions = 0;
    bool isSecondOrder = true;

    MatrixXd one() const { return MatrixXd::Identity(j.rows(), j.rows()); }

    /// A step of some of the state y, with the rest held. Their slopes solve k_i = J (y + h sum_j a_ij k_j).
    MatrixXd partStep(Eigen::Index first, Eigen::Index n, double h, const Tableau& method) const {
        const Eigen::Index s = std::ssize(method.b);
        const MatrixXd own = MatrixXd::Identity(n, n);
        MatrixXd equations = MatrixXd::Identity(s * n, s * n);
        MatrixXd weights(n, s * n);
        for (Eigen::Index i = 0; i < s; ++i) {
            weights.middleCols(i * n, n) = h * method.b[i] * own;
            for (Eigen::Index k = 0; k < s; ++k) {
                equations.block(i * n, k * n, n, n) -= h * method.a[i][k] * j.block(first, first, n, n);
            }
        }
        MatrixXd map = one();
        if (n > 0) {
            map.middleRows(first, n) +=
                MatrixXd(weights * equations.partialPivLu().solve(own.replicate(s, 1))) * j.middleRows(first, n);
        }
        return map;
    }

    void takeBodies(const Model& model, const Frame& frame) {
        const Linearisation now = linearise(model, frame);
        const std::vector<Eigen::Index> stirred = stirredCoordinates(now, linearise(model, model.firstFrame()));
        positions = std::ssize(stirred);
        j.setZero(2 * positions, 2 * positions);
        j.topRightCorner(positions, positions).setIdentity();
        auto k = j.bottomLeftCorner(positions, positions);
        auto c = j.bottomRightCorner(positions, positions);
        for (Eigen::Index row = 0; row < positions; ++row) {
            for (Eigen::Index column = 0; column < positions; ++column) {
                const double mass = std::sqrt(now.mass(stirred[row]) * now.mass(stirred[column]));
                k(row, column) = now.forceByPosition(stirred[row], stirred[column]) / mass;
                c(row, column) = now.forceByVelocity(stirred[row], stirred[column]) / mass;
            }
        }
        areLinear = staysTheSame(model, frame, now, stirred);
        if (const double size = std::sqrt(k.norm()) + c.norm(); size > 0) {
            scale = size;
            k /= scale * scale;
            c /= scale;
        }
    }

    void takeEquations(const Model& model, const Frame& frame) {
        const Equations& equations = *model.under(frame.controls).equations();
        const std::vector<SceneUnknown>& unknowns = model.scene().unknowns;
        std::vector<Eigen::Index> order(unknowns.size());
        std::iota(order.begin(), order.end(), 0);
        positions = std::ranges::stable_partition(
                        order, [&](Eigen::Index i) { return unknowns[i].part == SceneUnknown::Role::Position; })
                        .begin() -
                    order.begin();
        MatrixXd whole = MatrixXd::Zero(std::ssize(order), std::ssize(order));
        for (const auto& [rate, unknown, slope] : equations.jacobian(frame.time, frame.unknowns)) {
            whole(rate, unknown) = slope;
        }
        j = balanced(whole(order, order));
        areLinear = equations.hasConstantJacobian();
        isSecondOrder = false;
        if (const double size = j.norm(); size > 0) {
            scale = size;
            j /= scale;
        }
    }
};

Disturbances::Disturbances(const Model& model, const Frame& frame) : m_matrices(std::make_unique<Matrices>()) {
    model.equations() != nullptr ? m_matrices->takeEquations(model, frame) : m_matrices->takeBodies(model, frame);
}

Disturbances::~Disturbances() = default;

std::size_t Disturbances::coordinateCount() const {
    return (m_matrices->j.rows() + 1) / 2;
}

bool Disturbances::areLinear() const {
    return m_matrices->areLinear;
}

std::vector<Complex> Disturbances::rates() const {
    std::vector<Complex> rates = eigenvaluesOf(m_matrices->j);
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
    if (const Splitting* parts = method.splitting()) {
        MatrixXd map = m.one();
        for (std::size_t i = 0; i < parts->kick.size(); ++i) {
            map = m.partStep(0, m.positions, parts->drift[i] * h, driftMethodOf(method)) *
                  m.partStep(m.positions, m.j.rows() - m.positions, parts->kick[i] * h,
                             method.kickMethods[i % method.kickMethods.size()]) *
                  map;
        }
        return eigenvaluesOf(map);
    }
    // That x' = v is no part of the forces' Jacobian.
    MatrixXd believed = m.j;
    believed.bottomRows(m.j.rows() - (m.isSecondOrder ? m.positions : 0)) *= jacobianScale;
    return eigenvaluesOf(m.one() + h * MatrixXd(m.one() - h * believed).inverse() * m.j);
}

} // namespace impetus::analysis
