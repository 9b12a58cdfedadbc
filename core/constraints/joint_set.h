#pragma once

#include "core/constraints/bodies.h"
#include "core/constraints/contact.h"

namespace impetus {

/// The joints among some bodies, as rows: first one for each equation, and then one for each motor.
class JointSet {
public:
    struct Member {
        /// Its number in the scene.
        int id = 0;
        const JointLaw* law = nullptr;
        BodyRef a;
        BodyRef b;
    };
    /// A motor's row has the spin of a relative to b as its rate.
    struct DrivenJoint {
        Row row;
        Motor motor;
        std::size_t member = 0;
    };

    JointSet() = default;
    /// The motors are by joint of the whole scene.
    JointSet(const Bodies& bodies, std::span<const int> joints, std::span<const Motor> motors);

    bool empty() const { return m_members.empty(); }
    const std::vector<Member>& members() const { return m_members; }
    const std::vector<DrivenJoint>& motors() const { return m_motors; }
    std::size_t equationCount() const { return m_memberOfEquation.size(); }
    std::size_t rowCount() const { return equationCount() + m_motors.size(); }
    std::size_t memberOf(std::size_t equation) const { return m_memberOfEquation[equation]; }

    /// Replaces the equations with those at the bodies' state, and the rows with one for each. The twists are for
    /// their masses.
    void beginRows(const Bodies& bodies, const Twists& twists, std::vector<JointEquation>& equations, Rows& rows) const;
    /// Adds the motors' rows, each limited to what its torque gives in some time.
    void addMotorRows(Rows& rows, double time) const;
    /// Between the loads, by member, and the impulses of the rows.
    void readLoads(std::span<const JointLoad> loads, double time, Rows& rows) const;
    void writeLoads(const Rows& rows, double time, std::vector<JointLoad>& loads) const;

    /// Finds the equations that follow from the others. Inside a step the joints are a little off, and there such
    /// equations would contradict the others and lock the linkage.
    void findRedundant(const Bodies& bodies);
    const std::vector<std::size_t>& redundant() const { return m_redundant; }
    /// Leaves those equations' rows idle.
    void dropRedundant(Rows& rows) const;

    /// How far rounding can leave an equation from zero.
    double roundOff(const Bodies& bodies) const;
    /// The length that the joints' forces change over: the shortest rod or lever, or 1 m if there is none.
    double shortestArm() const { return m_shortestArm; }

private:
    std::vector<Member> m_members;
    std::vector<DrivenJoint> m_motors;
    std::vector<std::size_t> m_memberOfEquation;
    std::vector<std::size_t> m_redundant;
    bool m_formsLoop = false;
    double m_shortestArm = 1;
};

} // namespace impetus
