#include "core/physics/constraints/joint_set.h"

#include "core/physics/solver/row_matrix.h"

#include <Eigen/SparseCholesky>

#include <limits>

namespace impetus::physics {

JointSet::JointSet(const Bodies& bodies, std::span<const int> joints, std::span<const Motor> motors,
                   std::span<const JointLoad> loads) {
    if (joints.empty()) {
        return;
    }
    Twists twists;
    bodies.weigh(twists);
    DisjointSets linked(twists.size());
    for (const int id : joints) {
        const JointLaw& law = *bodies.world().joints[id];
        addMember(bodies, id, law, loads[id]);
        const Member& member = m_members.back();
        m_formsLoop = (!member.isLimit() && !linked.join(member.a.slot, member.b.slot)) || m_formsLoop;

        const DrivenJoint driven{motors[law.source], m_members.size() - 1, law.friction};
        if (driven.motor.maxTorque > 0 || driven.friction > 0) {
            if (const Row row = rowOf(driven, bodies); twists.coupling(row, row) > 0) {
                m_motors.push_back(driven);
                m_hasFriction = m_hasFriction || driven.friction > 0;
            }
        }
    }
    for (const Member& member : m_members) {
        m_limitsFormLoop = (member.isLimit() && !linked.join(member.a.slot, member.b.slot)) || m_limitsFormLoop;
    }
}

void JointSet::addMember(const Bodies& bodies, int id, const JointLaw& law, const JointLoad& load) {
    Member member{id, &law, bodies.ref(law.a), bodies.ref(law.b), equationCount(), load.along, load.multipliers[0]};
    member.way = load.way;
    if (member.isLimit()) {
        member.grip = Grip::Idle;
        if (m_limits.empty() || m_members.back().law->source != law.source || law.sides != JointLaw::Sides::NextSpan) {
            m_limits.push_back({m_members.size(), member.firstEquation});
        }
        ++m_limits.back().count;
    }
    std::vector<JointEquation> equations;
    law.addEquations(member.endsIn(bodies), equations);
    m_memberOfEquation.insert(m_memberOfEquation.end(), equations.size(), m_members.size());
    m_members.push_back(member);

    const auto leverOn = [&](int body, Vec2 anchor) { return bodies.world().table.moves(body) ? length(anchor) : 0; };
    if (const double arm = std::max({law.span, leverOn(law.a, law.anchorA), leverOn(law.b, law.anchorB)}); arm > 0) {
        m_shortestArm = std::min(m_shortestArm, arm);
    }
}

void JointSet::addBond(const Bodies& bodies, const Bond& bond) {
    m_formsLoop = m_limitsFormLoop = !empty();
    m_bonds.push_back(bond);
    addMember(bodies, -1, *m_bondLaws.emplace_back(makeWeld(bond, bodies.world().table)), bond.load);
}

bool JointSet::isBonded(Pair pair) const {
    return std::ranges::any_of(m_bonds, [pair](const Bond& bond) { return Pair{bond.a, bond.b} == pair; });
}

bool JointSet::wouldStick(const World& world, Pair pair) const {
    const auto isTacky = [&](int body) {
        const auto isOwn = [body](const Bond& bond) { return bond.a == body || bond.b == body; };
        return world.colliders[body].sticky && (!world.table.moves(body) || std::ranges::none_of(m_bonds, isOwn));
    };
    return (isTacky(pair.a) || isTacky(pair.b)) && !isBonded(pair);
}

bool JointSet::hasLimitWith(Grip grip) const {
    return hasLimits() && std::ranges::any_of(m_members, [grip](const Member& member) {
               return member.isLimit() && member.grip == grip;
           });
}

std::vector<Limit> JointSet::limitsAt(const Bodies& bodies, double resolution) const {
    std::vector<Limit> limits = m_limits;
    const double noise = limits.empty() ? 0 : roundOff(bodies);
    std::vector<JointEquation> equations;
    for (Limit& limit : limits) {
        // A light pulley between heavy weights carries the round-off of their pull.
        double jolt = 0;
        for (const Member& member : std::span(m_members).subspan(limit.firstMember, limit.count)) {
            const JointEnds ends = member.endsIn(bodies);
            member.law->addEquations(ends, equations);
            const JointEquation& equation = equations.back();
            const double rate = Twist{ends.a.velocity, ends.a.spin}.rate(equation.a) +
                                Twist{ends.b.velocity, ends.b.spin}.rate(equation.b);
            limit.slack += equation.error;
            const BodyTable& table = bodies.world().table;
            const auto yieldOf = [&](int body, const JacobianBlock& block) {
                return Twist{{}, 0, table.inverseMasses[body], table.inverseInertias[body]}.coupling(block, block);
            };
            jolt += member.tension * (yieldOf(member.a.id, equation.a) + yieldOf(member.b.id, equation.b));
            limit.parting += rate;
            limit.fastestApproach = std::max(limit.fastestApproach, -rate);
        }
        const double size = m_members[limit.firstMember].law->span;
        limit.gapTolerance = tolerance::gap * size + tolerance::manyRoundOffs * noise;
        limit.speedTolerance = (tolerance::speed * size + tolerance::roundOffsOfSpeed * noise) / resolution +
                               tolerance::roundingOfLongSum * jolt * resolution;
    }
    return limits;
}

void JointSet::takeUp(const Bodies& bodies, std::span<const JointLoad> loads, double resolution, bool mayBeFirm) {
    for (std::size_t i = 0; i < m_members.size(); ++i) {
        m_members[i].along = loads[i].along;
        m_members[i].way = loads[i].way;
        m_members[i].tension = loads[i].multipliers[0];
    }
    std::vector<JointEquation> equations;
    for (const Limit& limit : limitsAt(bodies, resolution)) {
        for (std::size_t i = limit.firstMember; i < limit.firstMember + limit.count; ++i) {
            Member& member = m_members[i];
            member.law->addEquations(member.endsIn(bodies), equations);
            member.offset = limit.slack / static_cast<double>(limit.count) - equations.back().error;
            member.touches = limit.touches();
            member.grip = !loads[i].closed                           ? Grip::Idle
                          : mayBeFirm && loads[i].multipliers[0] > 0 ? Grip::Firm
                                                                     : Grip::OneSided;
        }
    }
    // Ropes that hold more than they need to would contradict each other as equalities.
    if (m_limitsFormLoop && hasLimitWith(Grip::Firm) && dependentEquations(bodies, true).size() > m_redundant.size()) {
        for (Member& member : m_members) {
            if (member.isLimit() && member.grip == Grip::Firm) {
                member.grip = Grip::OneSided;
            }
        }
    }
}

void JointSet::beginRows(const Bodies& bodies, const Twists& twists, std::vector<JointEquation>& equations,
                         Rows& rows) const {
    equations.clear();
    for (const Member& member : m_members) {
        member.law->addEquations(member.endsIn(bodies), equations);
    }
    rows.clear();
    for (std::size_t i = 0; i < equations.size(); ++i) {
        const Member& member = memberOf(i);
        equations[i].a.body = member.a.slot;
        equations[i].b.body = member.b.slot;
        equations[i].error += member.offset;
        Row& row = rows.emplace_back(Row{equations[i].a, equations[i].b});
        twists.weigh(row);
        if (member.grip != Grip::Firm) {
            row.lower = 0;
            row.upper = member.grip == Grip::Idle ? 0 : INFINITY;
        }
    }
}

Row JointSet::rowOf(const DrivenJoint& driven, const Bodies& bodies) const {
    const Member& member = m_members[driven.member];
    const JointEquation drive = member.law->driveAt(member.endsIn(bodies));
    return {{member.a.slot, drive.a.linear, drive.a.angular}, {member.b.slot, drive.b.linear, drive.b.angular}};
}

void JointSet::addMotorRows(const Bodies& bodies, const Twists& twists, Rows& rows, double time) const {
    for (const DrivenJoint& driven : m_motors) {
        Row& row = rows.emplace_back(rowOf(driven, bodies));
        twists.weigh(row);
        row.limitTo(time * (driven.motor.maxTorque + driven.friction * std::abs(m_members[driven.member].tension)));
    }
}

bool JointSet::limitFriction(Rows& rows, std::size_t first, Twists& twists) const {
    bool changed = false;
    for (std::size_t k = 0; m_hasFriction && k < m_motors.size(); ++k) {
        const DrivenJoint& driven = m_motors[k];
        Row& row = rows[first + k];
        const double limit = driven.friction * std::abs(rows[m_members[driven.member].firstEquation].impulse);
        if (driven.friction > 0 && std::abs(limit - row.upper) > tolerance::force * (limit + row.upper)) {
            row.limitTo(limit);
            twists.setImpulse(row, std::clamp(row.impulse, -limit, limit));
            changed = true;
        }
    }
    return changed;
}

bool JointSet::hasRewound(std::span<const JointLoad> loads) const {
    return std::ranges::any_of(m_members, [&](const Member& member) {
        const SharedWay& way = loads[&member - m_members.data()].way;
        return member.way && way && member.way->nodes != way->nodes;
    });
}

bool JointSet::mayWind() const {
    return hasLimits() &&
           std::ranges::any_of(m_members, [](const Member& member) { return member.way.get() != nullptr; });
}

void JointSet::readLoads(std::span<const JointLoad> loads, double time, Rows& rows) const {
    std::size_t i = 0;
    for (; i < equationCount(); ++i) {
        rows[i].impulse =
            rows[i].isIdle() ? 0 : time * loads[m_memberOfEquation[i]].multipliers[i - memberOf(i).firstEquation];
    }
    for (const DrivenJoint& driven : m_motors) {
        Row& row = rows[i++];
        if (driven.friction > 0) {
            row.limitTo(driven.friction * time * std::abs(loads[driven.member].multipliers[0]));
        }
        row.impulse = std::clamp(time * loads[driven.member].drive, row.lower, row.upper);
    }
}

void JointSet::writeLoads(const Bodies& bodies, const Rows& rows, double time, std::vector<JointLoad>& loads) const {
    loads.clear();
    for (const Member& member : m_members) {
        const JointEnds ends = member.endsIn(bodies);
        loads.push_back({.along = member.law->follow(ends), .way = member.law->wind(ends)});
    }
    std::size_t i = 0;
    for (; i < equationCount(); ++i) {
        loads[m_memberOfEquation[i]].multipliers[i - memberOf(i).firstEquation] = rows[i].impulse / time;
    }
    for (const DrivenJoint& driven : m_motors) {
        loads[driven.member].drive = rows[i++].impulse / time;
    }
}

void JointSet::findRedundant(const Bodies& bodies) {
    m_redundant = m_formsLoop ? dependentEquations(bodies, false) : std::vector<std::size_t>();
}

/// In Cholesky's method, an equation that follows from those before it is left with no pivot.
std::vector<std::size_t> JointSet::dependentEquations(const Bodies& bodies, bool withLimits) const {
    // Redundancy is a matter of geometry, so the bodies all count as equally heavy.
    Twists twists;
    bodies.weigh(twists);
    for (Twist& twist : std::span(twists).first(bodies.size())) {
        twist = {{}, 0, 1, twist.inverseInertia > 0 ? 1 / (shortestArm() * shortestArm()) : 0};
    }
    std::vector<JointEquation> equations;
    Rows rows;
    beginRows(bodies, twists, equations, rows);
    // Enough to factor the matrix, and too little to pass for a pivot.
    constexpr double trace = 1e-4 * tolerance::redundantPivot;
    std::vector<Unknown> unknowns;
    std::vector<Eigen::Triplet<double>> entries;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (memberOf(i).grip == Grip::Firm && (withLimits || !memberOf(i).isLimit()) && rows[i].effectiveMass > 0) {
            entries.emplace_back(unknowns.size(), unknowns.size(), trace);
            unknowns.emplace_back(rows, i);
        }
    }
    const auto massOf = [&](int unknown) { return rows[unknowns[unknown].row].effectiveMass; };
    RowMatrix matrix;
    for (const auto& [row, column, value] : matrix.entriesFor(rows, twists, unknowns)) {
        entries.emplace_back(row, column, value * std::sqrt(massOf(column) / massOf(row)));
    }
    Eigen::SparseMatrix<double> k(std::ssize(unknowns), std::ssize(unknowns));
    k.setFromTriplets(entries.begin(), entries.end());
    const Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> factors(k);
    const Eigen::VectorXd pivots = factors.permutationPinv() * factors.vectorD();
    std::vector<std::size_t> dependent;
    for (int i = 0; i < pivots.size(); ++i) {
        if (pivots[i] < tolerance::redundantPivot) {
            dependent.push_back(unknowns[i].row);
        }
    }
    return dependent;
}

void JointSet::dropRedundant(Rows& rows) const {
    for (const std::size_t i : m_redundant) {
        rows[i].limitTo(0);
    }
}

double JointSet::roundOff(const Bodies& bodies) const {
    double largest = 0;
    for (const Member& member : m_members) {
        const JointLaw* law = member.law;
        const BodyRef a = member.a;
        const BodyRef b = member.b;
        const double arms = length(law->anchorA) * (1 + std::abs(bodies[a].angle)) +
                            length(law->anchorB) * (1 + std::abs(bodies[b].angle)) + law->span;
        largest =
            std::max(largest, bodies.roundOff(a) + bodies.roundOff(b) + std::numeric_limits<double>::epsilon() * arms);
    }
    return largest;
}

} // namespace impetus::physics
