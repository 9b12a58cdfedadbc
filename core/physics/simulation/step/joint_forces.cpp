#include "core/physics/simulation/step/body_system.h"

namespace impetus::physics {
namespace {

/// Calls visit(coordinate, value) for each coordinate that a block has to do with.
void forEachCoordinate(std::span<const detail::Slot> places, int slot, const JacobianBlock& block, const auto& visit) {
    if (slot < std::ssize(places)) {
        visit(places[slot].linear, block.linear.x);
        visit(places[slot].linear + 1, block.linear.y);
        if (places[slot].angular >= 0) {
            visit(places[slot].angular, block.angular);
        }
    }
}

/// How an equation changes as one number of a body's state does, by central differences.
std::vector<JointEquation> derivativesOf(const JointLaw& law, JointEnds& ends, double& number, double step) {
    const double centre = number;
    std::vector<JointEquation> below;
    std::vector<JointEquation> above;
    const double low = number = centre - step;
    law.addEquations(ends, below);
    const double high = number = centre + step;
    law.addEquations(ends, above);
    number = centre;
    const auto slopeOf = [&](const JacobianBlock& from, const JacobianBlock& to) {
        return JacobianBlock{0, (to.linear - from.linear) / (high - low), (to.angular - from.angular) / (high - low)};
    };
    for (std::size_t i = 0; i < above.size(); ++i) {
        above[i] = {slopeOf(below[i].a, above[i].a), slopeOf(below[i].b, above[i].b), 0,
                    (above[i].bias - below[i].bias) / (high - low)};
    }
    return above;
}

} // namespace

void JointForces::add(const JointSet& joints, const Bodies& bodies, Twists& accelerations) {
    joints.beginRows(bodies, accelerations, m_equations, m_rows);
    joints.dropRedundant(m_rows);
    for (std::size_t i = 0; i < m_rows.size(); ++i) {
        m_rows[i].target = -m_equations[i].bias;
        // The force of a one-sided row is held.
        m_rows[i].upper = m_rows[i].isEquality() ? INFINITY : 0;
    }
    m_solver.solveExactly(m_rows, accelerations);
}

std::vector<double> JointForces::multipliers() const {
    std::vector<double> all(m_rows.size());
    std::ranges::transform(m_rows, all.begin(), &Row::impulse);
    return all;
}

/// Each joint is differenced alone, with its multipliers held, so a new kind of joint needs no Jacobian of its own.
/// Multipliers are scaled by their rows' effective masses, which makes them accelerations like the other unknowns.
void JointForces::addJacobians(const JointSet& joints, const Bodies& bodies, const Twists& accelerations,
                               std::span<const detail::Slot> places, int coordinates,
                               SystemJacobians& jacobians) const {
    const auto addResponse = [&](const Row& row, const JointEquation& by, int column, double weight,
                                 std::vector<Entry>& entries) {
        for (const auto& [slot, block] : {std::pair(row.a.body, by.a), std::pair(row.b.body, by.b)}) {
            Twist response{{}, 0, accelerations[slot].inverseMass, accelerations[slot].inverseInertia};
            response.apply(block, weight);
            forEachCoordinate(places, slot, {0, response.linear, response.angular}, [&](int coordinate, double value) {
                if (value != 0) {
                    append(entries, {coordinate, column, value});
                }
            });
        }
    };
    for (int i = 0; i < std::ssize(m_rows); ++i) {
        if (const Row& row = m_rows[i]; !row.isIdle()) {
            addResponse(row, m_equations[i], coordinates + i, row.effectiveMass, jacobians.byMultiplier);
            for (const JacobianBlock& block : {row.a, row.b}) {
                forEachCoordinate(places, block.body, block, [&](int coordinate, double value) {
                    append(jacobians.byAcceleration, {coordinates + i, coordinate, value});
                });
            }
        }
    }

    // In radians, about the cube root of a rounding.
    constexpr double nudge = 1e-5;
    const double distance = nudge * joints.shortestArm() + tolerance::nearRoundOffs * joints.roundOff(bodies);
    for (int first = 0, count = 0; first < std::ssize(m_rows); first += count) {
        const JointSet::Member& member = joints.memberOf(first);
        JointEnds ends = member.endsIn(bodies);
        const auto differentiate = [&](double& number, double step, int column, std::vector<Entry>& entries) {
            const std::vector<JointEquation> changes = derivativesOf(*member.law, ends, number, step);
            count = static_cast<int>(changes.size());
            for (int k = 0; k < count; ++k) {
                const Row& row = m_rows[first + k];
                const JointEquation& by = changes[k];
                const double change =
                    accelerations[row.a.body].rate(by.a) + accelerations[row.b.body].rate(by.b) + by.bias;
                addResponse(row, by, column, row.impulse, entries);
                if (change != 0 && !row.isIdle()) {
                    append(entries, {coordinates + first + k, column, change});
                }
            }
        };
        // The bias is quadratic in the velocities, so a step of any length differences it exactly.
        const double speed = length(ends.a.velocity) + length(ends.b.velocity) + distance;
        for (const auto& [slot, end] : {std::pair(member.a.slot, &ends.a), std::pair(member.b.slot, &ends.b)}) {
            if (slot == std::ssize(places)) {
                continue;
            }
            const auto [linear, angular] = places[slot];
            differentiate(end->position.x, distance, linear, jacobians.byX);
            differentiate(end->position.y, distance, linear + 1, jacobians.byX);
            differentiate(end->velocity.x, speed, linear, jacobians.byV);
            differentiate(end->velocity.y, speed, linear + 1, jacobians.byV);
            if (angular >= 0) {
                differentiate(end->angle, nudge, angular, jacobians.byX);
                differentiate(end->spin, 1 + std::abs(end->spin), angular, jacobians.byV);
            }
        }
    }
}

} // namespace impetus::physics
