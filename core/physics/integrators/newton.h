#pragma once

#include "core/base/numerics/tolerances.h"
#include "core/physics/integrators/integrator.h"

namespace impetus::physics {

/// Stage i of an implicit method is at time t + c_i h, position x + h sum_j forX_ij k_j and velocity
/// v + h sum_j forV_ij k_j. In a Runge-Kutta method forX and forV are both the tableau's a.
struct StageEquations {
    std::vector<std::vector<double>> forX;
    std::vector<std::vector<double>> forV;
    std::vector<double> c;
};

/// Solves k_i = f(stage i) by Newton's iteration, from k = 0, to round-off.
class Newton {
public:
    explicit Newton(StageEquations equations, bool oneIteration = false);

    /// Throws StepFailure if the iteration does not converge.
    const std::vector<Vector>& findSlopes(System& system, double t, double h, const Vector& y, StepReport& report);

private:
    struct Stage {
        Vector y;
        Vector f;
        /// It sits at the start of the step, so one evaluation serves.
        bool known = false;
        SystemJacobians jacobians;
    };

    void placeStages(const System& system, double h, const Vector& y);
    void factor(System& system, double t, double h, bool stagesCoincide, StepReport& report);
    double solveForCorrection(const System& system, double h);
    double largestShare(const System& system, double h, const Vector& y) const;
    void correct(const System& system, double h);
    double largestResidual(const System& system) const;

    StageEquations m_equations;
    Eigen::MatrixXd m_forXTimesForV;
    bool m_oneIteration;
    std::vector<Stage> m_stages;
    std::vector<Vector> m_k;
    std::vector<Entry> m_entries;
    LinearSolver m_solver;
    /// The coordinates, and then the multipliers.
    Eigen::Index m_unknowns = 0;
    Vector m_correction;
    Vector m_shift;
};

} // namespace impetus::physics
