#include "core/constraints/joint_set.h"

#include "core/constraints/row_matrix.h"
#include "core/numerics/disjoint_sets.h"

#include <algorithm>
#include <limits>

namespace impetus {
namespace {

/// Calls add(direction, arm of a, arm of b, error, bias) for each of a joint's equations.
template <class Add>
void forEachEquation(const JointFrame& joint, const BodyState& a, const BodyState& b, Add add) {
    const auto armOf = [](Vec2 anchor, double angle) { return anchor == Vec2{} ? anchor : rotated(anchor, angle); };
    const Vec2 armA = armOf(joint.anchorA, a.angle);
    const Vec2 armB = armOf(joint.anchorB, b.angle);
    const Vec2 d = b.position - a.position + (armB - armA);
    const Vec2 u = b.velocity + b.spin * perp(armB) - a.velocity - a.spin * perp(armA);
    const Vec2 centripetal = a.spin * a.spin * armA - b.spin * b.spin * armB;

    switch (joint.type) {
    case JointType::Rod: {
        const double distance = std::max(length(d), std::numeric_limits<double>::min());
        const Vec2 n = d / distance;
        add(n, armA, armB, distance - joint.length, dot(n, centripetal) + cross(n, u) * cross(n, u) / distance);
        break;
    }
    case JointType::Pin:
        add({1, 0}, armA, armB, d.x, centripetal.x);
        add({0, 1}, armA, armB, d.y, centripetal.y);
        break;
    case JointType::Slot: {
        // The slot's normal turns with b, which adds a Coriolis term.
        const Vec2 n = rotated(joint.across, b.angle);
        add(n, armA, armB - d, dot(n, d), dot(n, centripetal) + 2 * b.spin * cross(n, u) - b.spin * b.spin * dot(n, d));
        break;
    }
    }
}

/// Cholesky's method on a dense K with a unit diagonal, always taking the most independent row next.
std::vector<std::size_t> dependentRows(std::vector<std::vector<double>> k) {
    std::vector<std::size_t> left(k.size());
    std::iota(left.begin(), left.end(), 0);
    while (!left.empty()) {
        const auto best = std::ranges::max_element(left, {}, [&](std::size_t i) { return k[i][i]; });
        const std::size_t pivot = *best;
        if (k[pivot][pivot] < 1e-11) {
            break;
        }
        left.erase(best);
        for (const std::size_t i : left) {
            if (const double factor = k[i][pivot] / k[pivot][pivot]; factor != 0) {
                for (const std::size_t j : left) {
                    k[i][j] -= factor * k[pivot][j];
                }
            }
        }
    }
    return left;
}

} // namespace

void JointSet::select(std::span<const int> joints, std::span<const Motor> settings) {
    m_joints = joints;
    m_redundant.clear();
    m_motors.clear();
    for (std::size_t i = 0; i < joints.size(); ++i) {
        const JointFrame& joint = m_world.joints[joints[i]];
        const Row row = m_weights.weighed({.a = joint.a, .b = joint.b, .armA = -1, .armB = -1});
        if (settings[joints[i]].maxTorque > 0 && row.mass > 0) {
            m_motors.push_back({row, settings[joints[i]], i});
        }
    }
}

const std::vector<JointEquation>& JointSet::equationsAt(std::span<const BodyState> bodies) {
    m_equations.clear();
    for (std::size_t i = 0; i < m_joints.size(); ++i) {
        const JointFrame& joint = m_world.joints[m_joints[i]];
        forEachEquation(joint, bodies[joint.a], bodies[joint.b],
                        [&](Vec2 direction, Vec2 armA, Vec2 armB, double error, double bias) {
                            const Row row{joint.a, joint.b, direction, cross(armA, direction), cross(armB, direction)};
                            m_equations.push_back({m_weights.weighed(row), error, bias, i});
                        });
    }
    for (const std::size_t i : m_redundant) {
        m_equations[i].row.limit = 0;
    }
    return m_equations;
}

const std::vector<JointEquation>& JointSet::beginRows(Rows& rows) {
    rows.clear();
    for (const JointEquation& equation : equationsAt(m_world.bodies)) {
        rows.push_back(equation.row);
    }
    rows.firstContact = rows.size();
    return m_equations;
}

void JointSet::addMotorRows(Rows& rows, double time) const {
    for (const MotorEquation& equation : m_motors) {
        rows.emplace_back(equation.row).limit = equation.motor.maxTorque * time;
    }
    rows.firstContact = rows.size();
}

void JointSet::readLoads(std::span<const JointLoad> loads, double time, Rows& rows) const {
    auto row = rows.begin();
    for (const JointEquation& equation : m_equations) {
        row->impulse = row->limit == 0 ? 0 : -time * dot(loads[equation.joint].force, row->direction);
        ++row;
    }
    for (const MotorEquation& equation : m_motors) {
        row->impulse = std::clamp(time * loads[equation.joint].motorTorque, -row->limit, row->limit);
        ++row;
    }
}

void JointSet::writeLoads(const Rows& rows, double time, std::vector<JointLoad>& loads) const {
    loads.assign(size(), {});
    auto row = rows.begin();
    for (const JointEquation& equation : m_equations) {
        loads[equation.joint].force -= row->impulse / time * row->direction;
        ++row;
    }
    for (const MotorEquation& equation : m_motors) {
        loads[equation.joint].motorTorque = row->impulse / time;
        ++row;
    }
}

bool JointSet::formsLoop() const {
    std::vector<int> bodies;
    const auto nodeOf = [this](int body) { return m_world.table.moves(body) ? body : m_world.table.world(); };
    for (const int joint : m_joints) {
        bodies.push_back(nodeOf(m_world.joints[joint].a));
        bodies.push_back(nodeOf(m_world.joints[joint].b));
    }
    std::vector<int> sorted = bodies;
    std::ranges::sort(sorted);
    const auto placeOf = [&](int body) {
        return static_cast<int>(std::ranges::lower_bound(sorted, body) - sorted.begin());
    };
    DisjointSets sets(sorted.size());
    for (std::size_t i = 0; i < bodies.size(); i += 2) {
        if (!sets.join(placeOf(bodies[i]), placeOf(bodies[i + 1]))) {
            return true;
        }
    }
    return false;
}

void JointSet::findRedundant() {
    constexpr std::size_t mostJoints = 200;
    m_redundant.clear();
    if (size() < 2 || size() > mostJoints || !formsLoop()) {
        return;
    }
    Rows rows;
    beginRows(rows);
    std::vector<Unknown> unknowns;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        unknowns.push_back({i});
    }
    std::vector<std::vector<double>> k(rows.size(), std::vector<double>(rows.size()));
    RowMatrix matrix;
    for (const auto& [row, column, value] : matrix.entriesFor(rows, m_weights, unknowns)) {
        k[row][column] += value;
    }
    m_redundant = dependentRows(std::move(k));
}

double JointSet::shortestArm() const {
    double shortest = INFINITY;
    for (const int index : m_joints) {
        const JointFrame& joint = m_world.joints[index];
        const double lever = m_world.table.moves(joint.b) ? length(joint.anchorB) : 0;
        if (const double arm = std::max({joint.length, length(joint.anchorA), lever}); arm > 0) {
            shortest = std::min(shortest, arm);
        }
    }
    return std::isinf(shortest) ? 1 : shortest;
}

double JointSet::roundOff() const {
    double largest = 0;
    for (const int index : m_joints) {
        const JointFrame& joint = m_world.joints[index];
        const double arms = length(joint.anchorA) * (1 + std::abs(m_world.bodies[joint.a].angle)) +
                            length(joint.anchorB) * (1 + std::abs(m_world.bodies[joint.b].angle)) + joint.length;
        largest = std::max(largest, m_world.roundOff(joint.a) + m_world.roundOff(joint.b) +
                                        std::numeric_limits<double>::epsilon() * arms);
    }
    return largest;
}

} // namespace impetus
