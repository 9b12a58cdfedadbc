#include "core/physics/simulation/step/formula_course.h"

#include "core/base/formula/locking.h"

namespace impetus::physics {

Course courseOf(const FormulaInputs& inputs, const Island& island, const Snapshot& start, const Snapshot& end,
                bool curved) {
    return [&, curved, h = end.time - start.time](int input) {
        if (input < 0) {
            const auto [id, sense] = inputs.sides[sideInput(input)];
            return Cubic{{sense * std::ranges::lower_bound(start.switches, id, {}, &SwitchState::id)->side}};
        }
        const auto [body, index] = inputs.coordinates[input];
        if (index < 0) {
            return Cubic{{island.clock + start.time, h}};
        }
        const auto along = [axis = index % 3](const BodyState& state) {
            return axis == 0   ? std::pair(state.position.x, state.velocity.x)
                   : axis == 1 ? std::pair(state.position.y, state.velocity.y)
                               : std::pair(state.angle, state.spin);
        };
        const auto [x0, v0] = along(start.bodies[start.bodies.ref(body)]);
        const auto [x1, v1] = along(end.bodies[end.bodies.ref(body)]);
        if (index < 3) {
            return curved ? Cubic::between(x0, h * v0, x1, h * v1) : Cubic{{x0, h * v0, x1 - x0 - h * v0}};
        }
        // The velocity bows by as much as its mean is off the line, unless that is the round-off of the places.
        const double excess = x1 - x0 - h * (v0 + v1) / 2;
        const double bow = curved && std::abs(excess) > tolerance::roundingOfSum * std::abs(x0) ? 6 * excess / h : 0;
        return Cubic{{v0, v1 - v0 + bow, -bow}};
    };
}

bool hidesPulse(const Island& island, const Snapshot& start, const Snapshot& end) {
    return std::ranges::any_of(island.forces, [&](const Force* force) {
        const auto* typed = dynamic_cast<const FormulaForce*>(force);
        const Tape* loads = typed != nullptr ? typed->narrowLoads() : nullptr;
        if (loads == nullptr) {
            return false;
        }
        const Course course = courseOf(typed->inputs(), island, start, end, true);
        std::vector<RealInterval> expected = expectedOf(*loads, course);
        // The power comes last, and tells nothing new.
        expected.back() = {-INFINITY, INFINITY};
        return firstEscape(*loads, course, expected, tolerance::halvingsForPulse).has_value();
    });
}

} // namespace impetus::physics
