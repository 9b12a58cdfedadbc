#pragma once

#include "core/constraints/contact.h"
#include "core/constraints/row.h"
#include "core/constraints/world.h"

namespace impetus {

/// One equation C = 0 that a joint holds, with C' = J v and C'' = J a + bias.
struct JointEquation {
    Row row;
    double error = 0;
    double bias = 0;
    /// Its joint's place in the set.
    std::size_t joint = 0;
};

/// A motor's row has the spin of a relative to b as its rate.
struct MotorEquation {
    Row row;
    Motor motor;
    std::size_t joint = 0;
};

/// The joints of one island, as rows.
class JointSet {
public:
    explicit JointSet(const World& world) : m_world(world), m_weights(world.table) {}

    /// The settings are by joint of the whole scene.
    void select(std::span<const int> joints, std::span<const Motor> settings);

    bool empty() const { return m_joints.empty(); }
    std::size_t size() const { return m_joints.size(); }
    const std::vector<MotorEquation>& motors() const { return m_motors; }

    /// The result lasts until the next call. A redundant equation has a row with a limit of zero.
    const std::vector<JointEquation>& equationsAt(std::span<const BodyState> bodies);

    const std::vector<JointEquation>& equations() const { return m_equations; }

    /// Begins a set of rows with the joints' equations at the world's present state.
    const std::vector<JointEquation>& beginRows(Rows& rows);
    /// Adds the motors' rows, each limited to what its torque gives in some time.
    void addMotorRows(Rows& rows, double time) const;
    /// Between the loads and the impulses of the rows that hold joints and motors.
    void readLoads(std::span<const JointLoad> loads, double time, Rows& rows) const;
    void writeLoads(const Rows& rows, double time, std::vector<JointLoad>& loads) const;

    /// Finds the equations that follow from the others at the world's present state. Inside a step the joints are a
    /// little off, and there such equations would contradict the others and lock the linkage.
    void findRedundant();
    bool hasRedundant() const { return !m_redundant.empty(); }
    void forgetRedundant() { m_redundant.clear(); }

    /// How far rounding can leave an equation from zero.
    double roundOff() const;
    /// The length that the joints' forces change over: the shortest rod or lever, or 1 m if there is none.
    double shortestArm() const;

private:
    bool formsLoop() const;

    const World& m_world;
    Twists m_weights;
    std::span<const int> m_joints;
    std::vector<MotorEquation> m_motors;
    std::vector<JointEquation> m_equations;
    std::vector<std::size_t> m_redundant;
};

} // namespace impetus
