#pragma once

#include "core/base/formula/tape.h"
#include "core/physics/forces/body_table.h"
#include "core/physics/forces/switch_state.h"
#include "core/scene/schema/force_terms.h"

#include <impetus/force.h>

#include <memory>

namespace impetus::physics {

/// What the tapes of one typed force read.
struct FormulaInputs {
    /// One coordinate of one body, counted as in `coordinateIds`. The time is -1.
    struct Coordinate {
        int body = 0;
        int index = -1;

        double in(const Motion& motion) const {
            // clang-format off
            switch (index) {
            case 0:  return motion.position(body).x;
            case 1:  return motion.position(body).y;
            case 2:  return motion.angle(body);
            case 3:  return motion.velocity(body).x;
            case 4:  return motion.velocity(body).y;
            case 5:  return motion.spin(body);
            default: return motion.time();
            }
            // clang-format on
        }
    };
    /// A switch of the table, and -1 if this force's lead has the opposite sign.
    struct Side {
        int id = 0;
        double sense = 1;

        /// The share of the force that is that of its lead's upper side. The motion must have switches.
        double aboveIn(const Motion& motion) const { return (1 + sense * motion.switches()[id].side) / 2; }
    };

    explicit FormulaInputs(const ForceTerms& terms);

    /// The motion must have switches, if the input is a side.
    double read(int input, const Motion& motion) const;

    std::vector<Coordinate> coordinates;
    /// By switch of the force.
    std::vector<Side> sides;
};

/// One switch: where its lead passes through zero.
struct SwitchLaw {
    /// The highest derivative of the motion that its lead reads.
    enum Order { OfTime, OfPlace, OfVelocity };

    Order order = OfTime;
    bool canJump = false;
    bool isInPotential = false;
    /// See FormulaSwitch.
    int across = -1;
    std::shared_ptr<const FormulaInputs> inputs;
    Tape lead;
    /// Gives the lead's first two rates of change if nothing accelerates, and then its slope by each of these inputs.
    Tape rates;
    std::vector<int> slopeInputs;

    double leadAt(const Motion& motion) const {
        return lead.value([&](int input) { return inputs->read(input, motion); });
    }
};

/// The switches of a lane's forces, each after those that its lead is locked by.
///
/// Leads that differ only by a factor are one switch, in whichever forces they are. Two bodies that rub, by
/// sign(a.vx - b.vx) and sign(b.vx - a.vx), are then held together by equal and opposite forces.
class SwitchTable {
public:
    /// Takes in the switches of some locked terms, and returns what their tapes are to read.
    std::shared_ptr<const FormulaInputs> add(const ForceTerms& terms, const BodyTable& bodies);

    const SwitchLaw& operator[](int id) const { return m_laws[id]; }
    bool empty() const { return m_laws.empty(); }
    std::size_t size() const { return m_laws.size(); }

    /// Each on the side that its lead has in some motion, which is to read its switches from these states.
    void takeSides(const Motion& motion, std::span<SwitchState> states) const;

private:
    std::vector<SwitchLaw> m_laws;
    /// By the parts of a lead, and their factors once the first is 1.
    std::map<std::map<std::uint64_t, double>, FormulaInputs::Side> m_known;
};

inline double signOf(double value) {
    return value > 0 ? 1 : value < 0 ? -1 : 0;
}

} // namespace impetus::physics
