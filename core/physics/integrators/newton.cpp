#include "core/physics/integrators/newton.h"

#include "core/base/numerics/outcome.h"

#include <algorithm>

// With residuals r_i = f(stage i) - k_i, and Jacobians Jx = da/dx and Jv = da/dv, a Newton correction d solves
//     dx_i - h sum_j forV_ij dv_j = rx_i
//     dv_i - h sum_j (forX_ij Jx dx_j + forV_ij Jv dv_j) = rv_i.
// Putting the first into the second halves the unknowns. For backward Euler that leaves
//     (I - h Jv - h^2 Jx) dv = rv + h Jx rx.
// Joints would fill Jx and Jv, since each one's force depends on the whole linkage. So their multipliers stay as
// unknowns, with rows of their own (see system.h), in which da = dv - rv. The matrix is then as sparse as the linkage.
namespace impetus::physics {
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
        m_stages[i].jacobians.wantsByX = std::ranges::count(forX[i], 0.0) < s;
        for (Eigen::Index j = 0; j < s; ++j) {
            m_forXTimesForV.row(i) += forX[i][j] * Eigen::RowVectorXd::Map(forV[j].data(), s);
        }
    }
}

const std::vector<Vector>& Newton::findSlopes(System& system, double t, double h, const Vector& y, StepReport& report) {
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
        if (report.trace) {
            report.trace->newtonResiduals.push_back(largestResidual(system));
        }
        double speed = largest(system.v(y));
        for (const Stage& stage : m_stages) {
            speed = std::max(speed, largest(system.v(stage.y)));
        }
        // Rounding x leaves noise in the forces, below which the corrections stop shrinking.
        constexpr double leastNoise = 1e-305;
        const double jitter = system.isSecondOrder() ? largest(system.x(y)) / std::abs(h) : 0;
        const double noise = tolerance::manyRoundOffs * newtonRoundOff * (speed + jitter) + leastNoise;

        if (iteration == 0) {
            factor(system, t, h, true, report);
        }
        double change = solveForCorrection(system, h);
        // An equation's unknowns may be of very different sizes, so each is held to its own.
        const auto weighed = [&] { return system.isSecondOrder() ? change : speed * largestShare(system, h, y); };
        double miss = weighed();
        if (iteration > 0 && miss > noise && miss > goodContraction * previous) {
            factor(system, t, h, false, report);
            change = solveForCorrection(system, h);
            miss = weighed();
        }
        ++report.newtonIterations;
        if (!(change < divergenceLimit * divergenceLimit) || (iteration == mostNewtonIterations && change > noise)) {
            throw StepFailure{m_oneIteration ? Outcome::Overflowed : Outcome::NewtonFailed};
        }
        correct(system, h);
        placeStages(system, h, y);

        const bool stalled = change <= noise && (miss >= previous || iteration == mostNewtonIterations);
        if (m_oneIteration || (iteration > 0 && (miss <= newtonRoundOff * speed || stalled))) {
            break;
        }
        previous = miss;
    }

    for (std::size_t i = 0; i < m_stages.size(); ++i) {
        if (m_oneIteration) {
            system.powers(t + c[i] * h, m_stages[i].y, m_k[i]);
        }
        report.noteSlope(t + c[i] * h, m_stages[i].y, m_k[i]);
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

void Newton::factor(System& system, double t, double h, bool stagesCoincide, StepReport& report) {
    const int n = system.coordinates();
    const int s = static_cast<int>(m_stages.size());
    m_unknowns = n + system.multipliers();
    m_entries.clear();
    const Stage* evaluated = nullptr;
    for (int i = 0; i < s; ++i) {
        Stage& stage = m_stages[i];
        stage.jacobians.clear();
        if (evaluated != nullptr && stagesCoincide) {
            stage.jacobians = evaluated->jacobians;
        } else if (!stage.known) {
            system.jacobians(t + m_equations.c[i] * h, stage.y, stage.jacobians);
            evaluated = &stage;
        }
        const auto subtract = [&](int j, double weight, const std::vector<Entry>& jacobian) {
            if (weight != 0) {
                for (const auto& [row, column, value] : jacobian) {
                    append(m_entries, {row * s + i, column * s + j, -weight * value});
                }
            }
        };
        for (int j = 0; j < s; ++j) {
            subtract(j, h * m_equations.forV[i][j], stage.jacobians.byV);
            subtract(j, h * h * m_forXTimesForV(i, j), stage.jacobians.byX);
        }
        subtract(i, 1, stage.jacobians.byMultiplier);
        subtract(i, 1, stage.jacobians.byAcceleration);
    }
    // The trace on the multipliers' rows picks an answer where joints are redundant.
    for (int i = 0; i < m_unknowns * s; ++i) {
        append(m_entries, {i, i, i < n * s ? 1 : tolerance::redundantPivot});
    }
    if (report.trace) {
        report.trace->newtonMatrix = m_entries;
        report.trace->newtonStages = s;
        ++report.trace->factorings;
    }
    m_solver.factor(static_cast<int>(m_unknowns) * s, m_entries);
}

/// Returns how much the correction would change a velocity.
double Newton::solveForCorrection(const System& system, double h) {
    const Eigen::Index s = std::ssize(m_stages);
    const Eigen::Index n = system.coordinates();
    // A coordinate's stages lie side by side, which keeps the matrix as narrow as the Jacobian.
    m_correction.setZero(m_unknowns * s);
    for (Eigen::Index i = 0; i < s; ++i) {
        m_correction.reshaped(s, m_unknowns).row(i).head(n) = system.v(m_stages[i].f) - system.v(m_k[i]);
        for (const auto& [row, column, value] : m_stages[i].jacobians.byAcceleration) {
            m_correction[row * s + i] -= value * m_correction[column * s + i];
        }
        m_shift.setZero(n);
        for (Eigen::Index j = 0; j < s && system.isSecondOrder(); ++j) {
            m_shift += h * m_equations.forX[i][j] * (system.x(m_stages[j].f) - system.x(m_k[j]));
        }
        for (const auto& [row, column, value] : m_stages[i].jacobians.byX) {
            m_correction[row * s + i] += value * m_shift[column];
        }
    }
    m_solver.solve({m_correction.data(), m_correction.data() + m_correction.size()});
    return std::abs(h) * largest(m_correction.head(n * s));
}

/// The most that the correction would change any part of v, as a share of that part.
double Newton::largestShare(const System& system, double h, const Vector& y) const {
    const Eigen::Index s = std::ssize(m_stages);
    double share = 0;
    for (Eigen::Index i = 0; i < s * system.coordinates(); ++i) {
        const double change = std::abs(h * m_correction[i]);
        const double size = std::abs(system.v(y)[i / s]) + std::abs(system.v(m_stages[i % s].y)[i / s]) + change;
        share = std::max(share, change / (size + tolerance::underflow));
    }
    return share;
}

void Newton::correct(const System& system, double h) {
    const Eigen::Index s = std::ssize(m_stages);
    const auto dv = m_correction.reshaped(s, m_unknowns).leftCols(system.coordinates());
    for (Eigen::Index i = 0; i < s; ++i) {
        system.v(m_k[i]) += dv.row(i).transpose();
        system.x(m_k[i]) = system.x(m_stages[i].f);
        for (Eigen::Index j = 0; j < s && system.isSecondOrder(); ++j) {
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

} // namespace impetus::physics
