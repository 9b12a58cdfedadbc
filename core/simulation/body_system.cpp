#include "core/simulation/body_system.h"

#include "core/numerics/outcome.h"

namespace impetus {

BodySystem::BodySystem(const Model& model, std::stop_token stop)
    : m_model(model), m_stop(std::move(stop)), m_accumulator(model.bodies()),
      m_stage(model.bodies(), model.colliders(), model.joints(), model.lane()), m_solver(m_stage) {}

void BodySystem::select(std::span<const int> bodies, std::span<const Force* const> forces) {
    m_accumulator.select(bodies, forces);
    m_holds = false;
    m_joints = nullptr;
}

void BodySystem::hold(const Twists& kicks, double time) {
    m_holds = true;
    m_held.resize(coordinates());
    writeTwists(kicks, m_held.data());
    m_held /= time;
}

void BodySystem::appliedAccelerations(double t, std::span<const BodyState> bodies, Twists& accelerations) {
    m_y.resize(2 * coordinates() + tallyCount);
    m_accumulator.pack(bodies, m_y.data(), m_y.data() + coordinates());
    evaluateForces(t, m_y, m_f);
    if (!v(m_f).allFinite()) {
        throw StepFailure{Outcome::Overflowed};
    }
    readTwists(m_f.data() + coordinates(), accelerations);
}

void BodySystem::evaluateForces(double t, const Vector& y, Vector& f) {
    if (m_stop.stop_requested()) {
        throw StepFailure{Outcome::Cancelled};
    }
    const int n = coordinates();
    f.resize(y.size());
    x(f) = v(y);
    v(f).setZero();
    const Loads loads = m_accumulator.addLoads(t, y.data(), y.data() + n, f.data() + n);
    v(f).array() *= Eigen::ArrayXd::Map(m_accumulator.inverseMasses().data(), n);
    q(f) << loads.dissipated, loads.supplied;
}

void BodySystem::evaluate(double t, const Vector& y, Vector& f) {
    evaluateForces(t, y, f);
    if (m_holds) {
        v(f) += m_held;
    }
    if (m_joints != nullptr) {
        addJointForces(y, f);
    }
}

/// The forces J^T lambda for which J a + bias = 0.
void BodySystem::addJointForces(const Vector& y, Vector& f) {
    m_accumulator.unpack(y.data(), y.data() + coordinates(), m_stage.bodies);
    m_solver.rows.clear();
    for (const JointEquation& equation : m_joints->equationsAt(m_stage.bodies)) {
        m_solver.rows.emplace_back(equation.row).target = -equation.bias;
    }
    m_solver.rows.firstContact = m_solver.rows.size();
    readTwists(f.data() + coordinates(), m_solver.twists);
    m_solver.solve();
    writeTwists(m_solver.twists, f.data() + coordinates());
}

void BodySystem::slope(double t, const Vector& y, Vector& f) {
    ++effort.evaluations;
    evaluate(t, y, f);
}

void BodySystem::powers(double t, const Vector& y, Vector& f) {
    evaluateForces(t, y, m_f);
    q(f) = q(m_f);
}

void BodySystem::jacobians(double t, const Vector& y, std::vector<Entry>& byX, std::vector<Entry>& byV) {
    constexpr int mostCoordinatesToDifference = 200;
    ++effort.jacobians;
    if (m_joints != nullptr && coordinates() <= mostCoordinatesToDifference) {
        differenceJacobians(t, y, byX, byV);
        return;
    }
    const auto into = [this](std::vector<Entry>& entries) {
        return [this, &entries](int row, int column, double value) {
            append(entries, {row, column, m_model.lane().jacobianScale * m_accumulator.inverseMasses()[row] * value});
        };
    };
    m_accumulator.addJacobians(m_accumulator.motion(t, y.data(), y.data() + coordinates()), into(byX), into(byV));
}

/// A joint's force depends on every coordinate of its linkage, through a solve, so it has no handy formula.
void BodySystem::differenceJacobians(double t, const Vector& y, std::vector<Entry>& byX, std::vector<Entry>& byV) {
    const int n = coordinates();
    Vector centre;
    evaluate(t, y, centre);
    m_y = y;
    const double distance = 1e-8 * m_joints->shortestArm() + 1e4 * m_joints->roundOff();
    for (int i = 0; i < 2 * n; ++i) {
        m_y[i] += std::max(1e-11 * std::abs(y[i]), i < n ? distance : distance / m_stage.dt);
        evaluate(t, m_y, m_f);
        for (int row = 0; row < n; ++row) {
            if (const double change = m_f[n + row] - centre[n + row]; change != 0) {
                append(i < n ? byX : byV, {row, i % n, m_model.lane().jacobianScale * change / (m_y[i] - y[i])});
            }
        }
        m_y[i] = y[i];
    }
}

void BodySystem::readTwists(const double* packed, Twists& twists) const {
    for (const int body : m_accumulator.bodies()) {
        const auto [linear, angular] = m_accumulator.places()[body];
        twists.set(body, {packed[linear], packed[linear + 1]}, angular < 0 ? 0 : packed[angular]);
    }
}

void BodySystem::writeTwists(const Twists& twists, double* packed) const {
    for (const int body : m_accumulator.bodies()) {
        const auto [linear, angular] = m_accumulator.places()[body];
        packed[linear] = twists[body].linear.x;
        packed[linear + 1] = twists[body].linear.y;
        if (angular >= 0) {
            packed[angular] = twists[body].angular;
        }
    }
}

} // namespace impetus
