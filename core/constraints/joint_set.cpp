#include "core/constraints/joint_set.h"

#include "core/numerics/disjoint_sets.h"
#include "core/numerics/tolerances.h"
#include "core/solver/row_matrix.h"

#include <Eigen/SparseCholesky>

#include <limits>

namespace impetus {

JointSet::JointSet(const Bodies& bodies, std::span<const int> joints, std::span<const Motor> motors) {
    if (joints.empty()) {
        return;
    }
    const World& world = bodies.world();
    Twists twists;
    bodies.weigh(twists);
    DisjointSets linked(twists.size());
    std::vector<JointEquation> equations;
    double shortest = INFINITY;
    for (const int id : joints) {
        const JointLaw& law = *world.joints[id];
        const Member member{id, &law, bodies.ref(law.a), bodies.ref(law.b)};
        law.addEquations(bodies[member.a], bodies[member.b], equations);
        m_memberOfEquation.resize(equations.size(), m_members.size());
        m_formsLoop = !linked.join(member.a.slot, member.b.slot) || m_formsLoop;

        Row row{.a = {member.a.slot, {}, 1}, .b = {member.b.slot, {}, -1}};
        twists.weigh(row);
        if (motors[id].maxTorque > 0 && row.effectiveMass > 0) {
            m_motors.push_back({row, motors[id], m_members.size()});
        }
        const double lever = world.table.moves(law.b) ? length(law.anchorB) : 0;
        if (const double arm = std::max({law.span, length(law.anchorA), lever}); arm > 0) {
            shortest = std::min(shortest, arm);
        }
        m_members.push_back(member);
    }
    m_shortestArm = std::isinf(shortest) ? 1 : shortest;
}

void JointSet::beginRows(const Bodies& bodies, const Twists& twists, std::vector<JointEquation>& equations,
                         Rows& rows) const {
    equations.clear();
    for (const Member& member : m_members) {
        member.law->addEquations(bodies[member.a], bodies[member.b], equations);
    }
    rows.clear();
    for (std::size_t i = 0; i < equations.size(); ++i) {
        const Member& member = m_members[m_memberOfEquation[i]];
        equations[i].a.body = member.a.slot;
        equations[i].b.body = member.b.slot;
        twists.weigh(rows.emplace_back(Row{equations[i].a, equations[i].b}));
    }
}

void JointSet::addMotorRows(Rows& rows, double time) const {
    for (const DrivenJoint& driven : m_motors) {
        rows.emplace_back(driven.row).limitTo(driven.motor.maxTorque * time);
    }
}

/// A joint's equations push body a along unit vectors that are at right angles.
void JointSet::readLoads(std::span<const JointLoad> loads, double time, Rows& rows) const {
    auto row = rows.begin();
    for (const std::size_t member : m_memberOfEquation) {
        row->impulse = row->isIdle() ? 0 : time * dot(loads[member].force, row->a.linear);
        ++row;
    }
    for (const DrivenJoint& driven : m_motors) {
        row->impulse = std::clamp(time * loads[driven.member].motorTorque, row->lower, row->upper);
        ++row;
    }
}

void JointSet::writeLoads(const Rows& rows, double time, std::vector<JointLoad>& loads) const {
    loads.assign(m_members.size(), {});
    auto row = rows.begin();
    for (const std::size_t member : m_memberOfEquation) {
        loads[member].force += row->impulse / time * row->a.linear;
        ++row;
    }
    for (const DrivenJoint& driven : m_motors) {
        loads[driven.member].motorTorque = row->impulse / time;
        ++row;
    }
}

/// In Cholesky's method, an equation that follows from those before it is left with no pivot.
void JointSet::findRedundant(const Bodies& bodies) {
    m_redundant.clear();
    if (!m_formsLoop) {
        return;
    }
    // Redundancy is a matter of geometry, so the bodies all count as equally heavy.
    Twists twists;
    bodies.weigh(twists);
    for (Twist& twist : std::span(twists).first(bodies.size())) {
        twist = {{}, 0, 1, twist.inverseInertia > 0 ? 1 / (m_shortestArm * m_shortestArm) : 0};
    }
    std::vector<JointEquation> equations;
    Rows rows;
    beginRows(bodies, twists, equations, rows);
    std::vector<Unknown> unknowns;
    std::vector<Eigen::Triplet<double>> entries;
    for (int i = 0; i < std::ssize(rows); ++i) {
        unknowns.emplace_back(rows, i);
        entries.emplace_back(i, i, 1e-4 * tolerance::redundantPivot);
    }
    RowMatrix matrix;
    for (const auto& [row, column, value] : matrix.entriesFor(rows, twists, unknowns)) {
        entries.emplace_back(row, column, value * std::sqrt(rows[column].effectiveMass / rows[row].effectiveMass));
    }
    Eigen::SparseMatrix<double> k(std::ssize(rows), std::ssize(rows));
    k.setFromTriplets(entries.begin(), entries.end());
    const Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> factors(k);
    const Eigen::VectorXd pivots = factors.permutationPinv() * factors.vectorD();
    for (int i = 0; i < pivots.size(); ++i) {
        if (pivots[i] < tolerance::redundantPivot) {
            m_redundant.push_back(i);
        }
    }
}

void JointSet::dropRedundant(Rows& rows) const {
    for (const std::size_t i : m_redundant) {
        rows[i].limitTo(0);
    }
}

double JointSet::roundOff(const Bodies& bodies) const {
    double largest = 0;
    for (const auto& [id, law, a, b] : m_members) {
        const double arms = length(law->anchorA) * (1 + std::abs(bodies[a].angle)) +
                            length(law->anchorB) * (1 + std::abs(bodies[b].angle)) + law->span;
        largest =
            std::max(largest, bodies.roundOff(a) + bodies.roundOff(b) + std::numeric_limits<double>::epsilon() * arms);
    }
    return largest;
}

} // namespace impetus
