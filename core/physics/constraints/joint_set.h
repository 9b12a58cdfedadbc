#pragma once

#include "core/physics/constraints/bodies.h"
#include "core/physics/constraints/contact.h"

namespace impetus::physics {

/// A rope, or the stop at one end of a wire, at one instant. It is to a joint what a ContactPoint is to a pair.
struct Limit {
    /// Its members, which have one equation each.
    std::size_t firstMember = 0;
    std::size_t firstEquation = 0;
    std::size_t count = 0;

    /// How much room is left, how fast that grows, and the fastest that any one span uses it up.
    double slack = 0;
    double parting = 0;
    double fastestApproach = 0;
    double gapTolerance = 0;
    double speedTolerance = 0;

    bool touches() const { return slack <= gapTolerance; }
    /// A rope that is going slack lets go of all its pulleys.
    bool grips() const { return touches() && parting <= speedTolerance * static_cast<double>(count); }
    bool approaches() const { return grips() && fastestApproach > speedTolerance; }
    bool rests() const { return grips() && !approaches(); }

    /// Lets its rows pull, or leaves them idle.
    void engage(Rows& rows, bool pulls) const {
        for (Row& row : std::span(rows).subspan(firstEquation, count)) {
            row.lower = 0;
            row.upper = pulls ? INFINITY : 0;
        }
    }
};

/// The joints among some bodies, as rows: first one for each equation, and then one for each motor.
class JointSet {
public:
    /// How a member takes part in a step.
    enum class Grip {
        /// As an equality. A rope under load is a rod, until it is found to go slack.
        Firm,
        /// As a contact does: with its force held, and free to let go within the step.
        OneSided,
        Idle
    };

    struct Member {
        /// Its number among the world's joints, or -1 for a bond.
        int id = 0;
        const JointLaw* law = nullptr;
        BodyRef a;
        BodyRef b;
        std::size_t firstEquation = 0;
        double along = 0;
        /// Its first multiplier, as last known.
        double tension = 0;
        Grip grip = Grip::Firm;
        /// Of a limit, as the step begins: whether it touches, and what gives each span an equal share of the slack.
        bool touches = false;
        double offset = 0;
        SharedWay way;

        JointEnds endsIn(const Bodies& bodies) const { return {bodies[a], bodies[b], along, way.get()}; }
        bool isLimit() const { return law->sides != JointLaw::Sides::Two; }
    };

    /// A joint with a motor. A rough wire is one too: a brake, whose limit follows the bead's load.
    struct DrivenJoint {
        Motor motor;
        std::size_t member = 0;
        double friction = 0;
    };

    JointSet() = default;
    /// The motors are by joint of the scene, and the loads by joint of the world.
    JointSet(const Bodies& bodies, std::span<const int> joints, std::span<const Motor> motors,
             std::span<const JointLoad> loads);

    void addBond(const Bodies& bodies, const Bond& bond);
    /// They are the last members, in this order.
    const std::vector<Bond>& bonds() const { return m_bonds; }
    bool isBonded(Pair pair) const;
    /// Whether a pair would stick if it met. A moving body sticks only once, and a fixed one to all that hit it.
    bool wouldStick(const World& world, Pair pair) const;

    bool empty() const { return m_members.empty(); }
    const std::vector<Member>& members() const { return m_members; }
    const std::vector<DrivenJoint>& motors() const { return m_motors; }
    std::size_t equationCount() const { return m_memberOfEquation.size(); }
    std::size_t rowCount() const { return equationCount() + m_motors.size(); }
    const Member& memberOf(std::size_t equation) const { return m_members[m_memberOfEquation[equation]]; }

    bool hasLimits() const { return !m_limits.empty(); }
    bool hasLimitWith(Grip grip) const;
    std::vector<Limit> limitsAt(const Bodies& bodies, double resolution) const;

    /// Chooses each limit's grip for a step from some state. One that is `closed` in its load takes part, and is firm
    /// if it bears a load and `mayBeFirm`.
    void takeUp(const Bodies& bodies, std::span<const JointLoad> loads, double resolution, bool mayBeFirm);

    /// Replaces the equations with those at the bodies' state, and the rows with one for each, bounded by its grip. The
    /// twists are for their masses.
    void beginRows(const Bodies& bodies, const Twists& twists, std::vector<JointEquation>& equations, Rows& rows) const;

    /// What a motor drives, with no bounds yet.
    Row rowOf(const DrivenJoint& driven, const Bodies& bodies) const;
    /// Adds the motors' rows, each limited to what its torque gives in some time. The twists are for their masses.
    void addMotorRows(const Bodies& bodies, const Twists& twists, Rows& rows, double time) const;
    /// Limits the rough wires among the motors' rows, which begin at `first`, by the impulses of their beads. Returns
    /// whether that changed any, so that the rows are to be solved again.
    bool limitFriction(Rows& rows, std::size_t first, Twists& twists) const;
    bool hasFriction() const { return m_hasFriction; }
    /// Whether some rope has caught on a disc or left one, from its way at the start of the step to these loads.
    bool hasRewound(std::span<const JointLoad> loads) const;
    bool mayWind() const;

    /// Between the loads, by member, and the impulses of the rows.
    void readLoads(std::span<const JointLoad> loads, double time, Rows& rows) const;
    void writeLoads(const Bodies& bodies, const Rows& rows, double time, std::vector<JointLoad>& loads) const;

    /// Finds the equations that follow from the others. Inside a step the joints are a little off, and there such
    /// equations would contradict the others and lock the linkage.
    void findRedundant(const Bodies& bodies);
    const std::vector<std::size_t>& redundant() const { return m_redundant; }
    /// Leaves those equations' rows idle.
    void dropRedundant(Rows& rows) const;

    /// How far rounding can leave an equation from zero.
    double roundOff(const Bodies& bodies) const;
    /// The length that the joints' forces change over: the shortest rod or lever, or 1 m if there is none.
    double shortestArm() const { return std::isinf(m_shortestArm) ? 1 : m_shortestArm; }

private:
    void addMember(const Bodies& bodies, int id, const JointLaw& law, const JointLoad& load);
    /// Among the firm members, with or without the limits.
    std::vector<std::size_t> dependentEquations(const Bodies& bodies, bool withLimits) const;

    std::vector<Member> m_members;
    std::vector<DrivenJoint> m_motors;
    std::vector<std::size_t> m_memberOfEquation;
    std::vector<std::size_t> m_redundant;
    std::vector<Limit> m_limits;
    std::vector<Bond> m_bonds;
    std::vector<std::shared_ptr<const JointLaw>> m_bondLaws;
    bool m_hasFriction = false;
    bool m_formsLoop = false;
    bool m_limitsFormLoop = false;
    double m_shortestArm = INFINITY;
};

} // namespace impetus::physics
