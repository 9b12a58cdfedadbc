#include "core/integrators/newton.h"

#include "core/numerics/outcome.h"

#include <algorithm>

// With residuals r_i = f(stage i) - k_i, and Jacobians Jx = da/dx and Jv = da/dv, a Newton correction d solves
//     dx_i - h sum_j forV_ij dv_j = rx_i
//     dv_i - h sum_j (forX_ij Jx dx_j + forV_ij Jv dv_j) = rv_i.
// Putting the first into the second halves the unknowns. For backward Euler that leaves
//     (I - h Jv - h^2 Jx) dv = rv + h Jx rx.
namespace impetus {
namespace {

constexpr int mostNewtonIterations = 200;
/// The Jacobian is kept while each correction is at most this share of the last.
constexpr double goodContraction = 0.03;
constexpr double newtonRoundOff = 4 * std::numeric_limits<double>::epsilon();

double largest(const auto& vector) {
    return vector.size() == 0 ? 0 : vector.cwiseAbs().template maxCoeff<Eigen::PropagateNaN>();
}

} // namespace

Newton::Newton(StageEquations equations, bool oneIteration)
    : m_equations(std::move(equations)), m_oneIteration(oneIteration), m_stages(m_equations.c.size()),
      m_k(m_stages.size()) {
    const auto& [forX, forV, c] = m_equations;
    const Eigen::Index s = std::ssize(c);
    m_forXTimesForV.setZero(s, s);
    for (Eigen::Index i = 0; i < s; ++i) {
        m_stages[i].known = std::ranges::count(forX[i], 0.0) == s && std::ranges::count(forV[i], 0.0) == s;
        for (Eigen::Index j = 0; j < s; ++j) {
            m_forXTimesForV.row(i) += forX[i][j] * Eigen::RowVectorXd::Map(forV[j].data(), s);
        }
    }
}

const std::vector<Vector>& Newton::findSlopes(System& system, double t, double h, const Vector& y, Notebook& notes) {
    const std::vector<double>& c = m_equations.c;
    for (Vector& k : m_k) {
        k.setZero(y.size());
    }
    placeStages(system, h, y);

    double previous = 0;
    for (int iteration = 0;; ++iteration) {
        for (std::size_t i = 0; i < m_stages.size(); ++i) {
            if (iteration == 0 || !m_stages[i].known) {
                system.slope(t + c[i] * h, m_stages[i].y, m_stages[i].f);
            }
        }
        if (notes.working) {
            notes.working->newtonResiduals.push_back(largestResidual(system));
        }
        double speed = largest(system.v(y));
        for (const Stage& stage : m_stages) {
            speed = std::max(speed, largest(system.v(stage.y)));
        }
        // Rounding x leaves noise in the forces, below which the corrections stop shrinking.
        const double noise = 1e3 * newtonRoundOff * (speed + largest(system.x(y)) / h) + 1e-305;

        if (iteration == 0) {
            factor(system, t, h, true);
        }
        double change = solveForCorrection(system, h);
        if (iteration > 0 && change > noise && change > goodContraction * previous) {
            factor(system, t, h, false);
            change = solveForCorrection(system, h);
        }
        ++notes.newtonIterations;
        if (!(change < divergenceLimit * divergenceLimit) || (iteration == mostNewtonIterations && change > noise)) {
            throw StepFailure{m_oneIteration ? Outcome::Overflowed : Outcome::NewtonFailed};
        }
        correct(system, h);
        placeStages(system, h, y);

        const bool stalled = change <= noise && (change >= previous || iteration == mostNewtonIterations);
        if (m_oneIteration || (iteration > 0 && (change <= newtonRoundOff * speed || stalled))) {
            break;
        }
        previous = change;
    }

    for (std::size_t i = 0; i < m_stages.size(); ++i) {
        if (m_oneIteration) {
            system.powers(t + c[i] * h, m_stages[i].y, m_k[i]);
        }
        notes.noteSlope(t + c[i] * h, m_stages[i].y, m_k[i]);
    }
    return m_k;
}

void Newton::placeStages(const System& system, double h, const Vector& y) {
    for (std::size_t i = 0; i < m_stages.size(); ++i) {
        Vector& stage = m_stages[i].y;
        stage.setZero(y.size());
        for (std::size_t j = 0; j < m_stages.size(); ++j) {
            system.x(stage) += h * m_equations.forX[i][j] * system.x(m_k[j]);
            system.v(stage) += h * m_equations.forV[i][j] * system.v(m_k[j]);
        }
        stage += y;
    }
}

void Newton::factor(System& system, double t, double h, bool stagesCoincide) {
    const int n = system.coordinates();
    const int s = static_cast<int>(m_stages.size());
    m_entries.clear();
    const Stage* evaluated = nullptr;
    for (int i = 0; i < s; ++i) {
        Stage& stage = m_stages[i];
        stage.byX.clear();
        stage.byV.clear();
        if (evaluated != nullptr && stagesCoincide) {
            stage.byX = evaluated->byX;
            stage.byV = evaluated->byV;
        } else if (!stage.known) {
            system.jacobians(t + m_equations.c[i] * h, stage.y, stage.byX, stage.byV);
            evaluated = &stage;
        }
        for (int j = 0; j < s; ++j) {
            const auto subtract = [&](double weight, const std::vector<Entry>& jacobian) {
                for (const auto& [row, column, value] : weight == 0 ? std::span<const Entry>() : jacobian) {
                    append(m_entries, {row * s + i, column * s + j, -weight * value});
                }
            };
            subtract(h * m_equations.forV[i][j], stage.byV);
            subtract(h * h * m_forXTimesForV(i, j), stage.byX);
        }
    }
    for (int i = 0; i < n * s; ++i) {
        append(m_entries, {i, i, 1});
    }
    m_solver.factor(n * s, m_entries);
}

/// Returns how much the correction would change a velocity.
double Newton::solveForCorrection(const System& system, double h) {
    const Eigen::Index s = std::ssize(m_stages);
    // A coordinate's stages lie side by side, which keeps the matrix as narrow as the Jacobian.
    m_correction.resize(system.coordinates() * s);
    for (Eigen::Index i = 0; i < s; ++i) {
        m_correction.reshaped(s, system.coordinates()).row(i) = system.v(m_stages[i].f) - system.v(m_k[i]);
        m_shift.setZero(system.coordinates());
        for (Eigen::Index j = 0; j < s; ++j) {
            m_shift += h * m_equations.forX[i][j] * (system.x(m_stages[j].f) - system.x(m_k[j]));
        }
        for (const auto& [row, column, value] : m_stages[i].byX) {
            m_correction[row * s + i] += value * m_shift[column];
        }
    }
    m_solver.solve({m_correction.data(), m_correction.data() + m_correction.size()});
    return h * largest(m_correction);
}

void Newton::correct(const System& system, double h) {
    const Eigen::Index s = std::ssize(m_stages);
    const auto dv = m_correction.reshaped(s, system.coordinates());
    for (Eigen::Index i = 0; i < s; ++i) {
        system.v(m_k[i]) += dv.row(i).transpose();
        system.x(m_k[i]) = system.x(m_stages[i].f);
        for (Eigen::Index j = 0; j < s; ++j) {
            system.x(m_k[i]) += h * m_equations.forV[i][j] * dv.row(j).transpose();
        }
        System::q(m_k[i]) = System::q(m_stages[i].f);
    }
}

double Newton::largestResidual(const System& system) const {
    double residual = 0;
    for (std::size_t i = 0; i < m_stages.size(); ++i) {
        residual = std::max(residual, largest(system.v(m_stages[i].f) - system.v(m_k[i])));
    }
    return residual;
}

} // namespace impetus
