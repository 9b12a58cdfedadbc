#include "core/physics/simulation/step/body_system.h"

#include "core/base/numerics/outcome.h"

namespace impetus::physics {

BodySystem::BodySystem(const Model& model, const StopToken& stop)
    : m_model(model), m_stop(stop), m_accumulator(model.bodies()), m_jointForces(stop), m_balance(model, *this, stop) {
    m_accumulator.lockTo(m_balance.sides());
}

void BodySystem::select(std::span<const int> bodies, std::span<const Force* const> forces) {
    if (m_accumulator.select(bodies, forces)) {
        m_places.clear();
        for (const int body : bodies) {
            m_places.push_back(m_accumulator.places()[body]);
        }
    }
    m_holds = false;
    m_joints = nullptr;
    m_balance.clear();
}

void BodySystem::select(const Island& island, const Snapshot& snapshot) {
    select(snapshot.bodies.ids(), island.forces);
    if (!snapshot.switches.empty()) {
        m_balance.begin(island, snapshot);
    }
}

void BodySystem::hold(const Twists& kicks, double time) {
    m_holds = true;
    m_held.resize(coordinates());
    writeTwists(kicks, m_held.data());
    m_held /= time;
}

void BodySystem::include(const JointSet& joints, const Bodies& bodies) {
    if (!joints.empty()) {
        m_joints = &joints;
        m_stage = bodies;
        bodies.weigh(m_accelerations);
    }
}

void BodySystem::pack(std::span<const BodyState> states, Vector& y) const {
    y.resize(2 * coordinates() + tallyCount);
    for (std::size_t slot = 0; slot < m_places.size(); ++slot) {
        packState(states[slot], m_places[slot], y.data(), y.data() + coordinates());
    }
    q(y).setZero();
}

void BodySystem::unpack(const Vector& y, std::span<BodyState> states) const {
    for (std::size_t slot = 0; slot < m_places.size(); ++slot) {
        unpackState(y.data(), y.data() + coordinates(), m_places[slot], states[slot]);
    }
}

void BodySystem::appliedAccelerations(double t, const Bodies& bodies, Twists& accelerations) {
    pack(bodies.states, m_y);
    evaluateForces(t, m_y, m_f);
    checkFormulas(t, m_y, m_f);
    if (!v(m_f).allFinite()) {
        throw StepFailure{Outcome::Overflowed};
    }
    bodies.weigh(accelerations);
    readTwists(m_f.data() + coordinates(), accelerations);
}

double BodySystem::potential(double t, const Bodies& bodies) {
    pack(bodies.states, m_y);
    return m_accumulator.potential(motionOf(t, m_y));
}

std::vector<double> BodySystem::grossPulls(double t, const Bodies& bodies) {
    pack(bodies.states, m_y);
    std::vector<double> pulls = m_accumulator.grossPulls(motionOf(t, m_y));
    for (std::size_t slot = 0; slot < pulls.size(); ++slot) {
        pulls[slot] += m_balance.pullAt(placeOf(bodies.ids()[slot], 0));
    }
    return pulls;
}

double BodySystem::balanceSwitches(double t, Snapshot& now, bool mayLetGo) {
    pack(now.bodies.states, m_y);
    evaluateForces(t, m_y, m_f);
    m_balance.correct(t, m_y, m_f);
    return m_balance.adopt(now.switches, mayLetGo);
}

std::vector<double> BodySystem::jointLoads(double t, const JointSet& joints, const Bodies& bodies) {
    include(joints, bodies);
    pack(bodies.states, m_y);
    evaluate(t, m_y, m_f);
    return m_jointForces.multipliers();
}

void BodySystem::keepOnSwitches(double t, Bodies& bodies) {
    if (m_balance.holdsAny()) {
        pack(bodies.states, m_y);
        m_balance.project(t, m_y);
        unpack(m_y, bodies.states);
        bodies.place();
    }
}

// A push's power is linear in the velocity, so the power at a velocity of one shift a second is the shift's work.
double BodySystem::workOfShift(double t, std::span<const BodyState> from, const Bodies& bodies) {
    const auto powerAt = [&](const Vector& velocities) {
        v(m_y) = velocities;
        evaluateForces(t, m_y, m_f);
        return q(m_f)[1];
    };
    pack(from, m_y);
    const Vector before = x(m_y);
    pack(bodies.states, m_y);
    const double work = powerAt(x(m_y) - before);
    // A formula may have no value at rest, as vx/speed has none.
    const double atRest = powerAt(Vector::Zero(coordinates()));
    return std::isfinite(work - atRest) ? work - atRest : 0;
}

void BodySystem::evaluateForces(double t, const Vector& y, Vector& f) {
    if (m_stop.isRequested()) {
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

void BodySystem::checkFormulas(double t, const Vector& y, const Vector& f) const {
    // Far beyond the limit, it is the method that has failed.
    if (m_model.hasFormulaForces() && !q(f).allFinite() && (y.array().abs() <= divergenceLimit).all()) {
        throw StepFailure{Outcome::ForceNotFinite, m_accumulator.brokenForce(motionOf(t, y))};
    }
}

void BodySystem::evaluate(double t, const Vector& y, Vector& f) {
    evaluateForces(t, y, f);
    checkFormulas(t, y, f);
    if (m_balance.holdsAny()) {
        m_balance.correct(t, y, f);
    }
    if (m_holds) {
        v(f) += m_held;
    }
    if (m_joints != nullptr) {
        unpack(y, m_stage.states);
        readTwists(f.data() + coordinates(), m_accelerations);
        m_jointForces.add(*m_joints, m_stage, m_accelerations);
        writeTwists(m_accelerations, f.data() + coordinates());
    }
}

void BodySystem::slope(double t, const Vector& y, Vector& f) {
    ++effort.evaluations;
    evaluate(t, y, f);
}

void BodySystem::powers(double t, const Vector& y, Vector& f) {
    evaluateForces(t, y, m_f);
    if (m_balance.holdsAny()) {
        m_balance.correct(t, y, m_f);
    }
    q(f) = q(m_f);
}

void BodySystem::jacobians(double t, const Vector& y, SystemJacobians& jacobians) {
    ++effort.jacobians;
    const auto into = [this](std::vector<Entry>& entries) {
        return [this, &entries](int row, int column, double value) {
            append(entries, {row, column, m_accumulator.inverseMasses()[row] * value});
        };
    };
    m_accumulator.addJacobians(motionOf(t, y), jacobians.wantsByX ? into(jacobians.byX) : Accumulator::EntrySink(),
                               into(jacobians.byV));
    if (m_joints != nullptr || m_balance.holdsAny()) {
        evaluate(t, y, m_f);
    }
    if (m_balance.holdsAny()) {
        m_balance.correct(jacobians.byX);
        m_balance.correct(jacobians.byV);
    }
    if (m_joints != nullptr) {
        m_jointForces.addJacobians(*m_joints, m_stage, m_accelerations, m_places, coordinates(), jacobians);
    }
    for (std::vector<Entry>* entries : {&jacobians.byX, &jacobians.byV}) {
        for (Entry& entry : *entries) {
            entry.value *= m_model.lane().jacobianScale;
        }
    }
}

void BodySystem::readTwists(const double* packed, Twists& twists) const {
    for (std::size_t slot = 0; slot < m_places.size(); ++slot) {
        const auto [linear, angular] = m_places[slot];
        twists.set(slot, {packed[linear], packed[linear + 1]}, angular < 0 ? 0 : packed[angular]);
    }
}

void BodySystem::writeTwists(const Twists& twists, double* packed) const {
    for (std::size_t slot = 0; slot < m_places.size(); ++slot) {
        const auto [linear, angular] = m_places[slot];
        packed[linear] = twists[slot].linear.x;
        packed[linear + 1] = twists[slot].linear.y;
        if (angular >= 0) {
            packed[angular] = twists[slot].angular;
        }
    }
}

} // namespace impetus::physics
