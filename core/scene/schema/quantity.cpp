#include "core/scene/schema/quantity.h"

#include "core/scene/schema/scope.h"
#include "core/scene/types/geometry.h"
#include "core/scene/types/traits.h"

#include <algorithm>

namespace impetus::scene {
namespace {

Term totalEnergy(Scope& scope, const Subject& /*of*/) {
    return scope.term("kinetic") + scope.term("potential");
}

/// Of the vector whose parts are named by a letter and x or y. They are smooth where it has a corner, at zero.
template <Quantity::Owner owner, char letter>
Term sizeTerm(Scope& scope, const Subject& of) {
    const auto part = [&](char axis) { return scope.term({findQuantity(owner, std::string{letter, axis}), of}); };
    const Term x = part('x');
    return applied(Operation::Hypot, x, part('y'));
}

template <std::size_t axis>
Term momentumTerm(Scope& scope, const Subject& of) {
    return scope.scene().bodies[of.body].mass * scope.term(coordinateIds[3 + axis], of.body);
}

Term kineticTerm(Scope& scope, const Subject& of) {
    const Body& body = scope.scene().bodies[of.body];
    const auto square = [&](std::string_view id) { return scope.term(id, of.body) * scope.term(id, of.body); };
    return body.mass / 2 * (square("vx") + square("vy")) + inertiaOf(body) / 2 * square("spin");
}

Term bodyEnergy(Scope& scope, const Subject& of) {
    return scope.term("kinetic", of.body) + scope.term("potential", of.body);
}

Term rimSpeed(Scope& scope, const Subject& of) {
    return outerRadius(scope.scene().bodies[of.body].shape) * applied(Operation::Abs, scope.term("spin", of.body));
}

Term distanceTerm(Scope& scope, const Subject& of) {
    return scope.distanceBetween(*twoEndsOf(scope.scene(), of.item));
}

// clang-format off
std::vector<Quantity> describeQuantities() {
    using enum Quantity::Owner;
    using enum Quantity::Trait;
    return {
        {OfBody, "x", Phrase("Position x"), "m", Phrase("Horizontal position of {whose}"), 0},
        {OfBody, "y", Phrase("Position y"), "m", Phrase("Height of {whose}"), 0},
        {OfBody, "angle", Phrase("Angle"), "rad", Phrase("Angle of {whose}"), 0},
        {OfBody, "vx", Phrase("Velocity x"), "m/s", Phrase("Horizontal velocity of {whose}"), FromZero},
        {OfBody, "vy", Phrase("Velocity y"), "m/s", Phrase("Vertical velocity of {whose}"), FromZero},
        {OfBody, "spin", Phrase("Spin"), "rad/s", Phrase("Spin of {whose}"), FromZero},
        {OfBody, "speed", Phrase("Speed"), "m/s", Phrase("Speed of {whose}"), FromZero, sizeTerm<OfBody, 'v'>},
        {OfBody, "ax", Phrase("Acceleration x"), "m/s²", Phrase("Horizontal acceleration of {whose}"), FromZero},
        {OfBody, "ay", Phrase("Acceleration y"), "m/s²", Phrase("Vertical acceleration of {whose}"), FromZero},
        {OfBody, "acceleration", Phrase("Acceleration"), "m/s²", Phrase("Acceleration of {whose}"), FromZero, sizeTerm<OfBody, 'a'>},
        {OfBody, "fx", Phrase("Net force x"), "N", Phrase("Horizontal net force on {whose}"), FromZero},
        {OfBody, "fy", Phrase("Net force y"), "N", Phrase("Vertical net force on {whose}"), FromZero},
        {OfBody, "force", Phrase("Net force"), "N", Phrase("Net force on {whose}"), FromZero, sizeTerm<OfBody, 'f'>},
        {OfBody, "torque", Phrase("Net torque"), "N m", Phrase("Net torque on {whose}"), FromZero},
        {OfBody, "normal_force", Phrase("Normal force"), "N", Phrase("Normal force on {whose}"), FromZero | OfContacts},
        {OfBody, "friction_force", Phrase("Friction"), "N", Phrase("Friction on {whose}"), FromZero | OfContacts},
        {OfBody, "px", Phrase("Momentum x"), "kg m/s", Phrase("Horizontal momentum of {whose}"), FromZero, momentumTerm<0>},
        {OfBody, "py", Phrase("Momentum y"), "kg m/s", Phrase("Vertical momentum of {whose}"), FromZero, momentumTerm<1>},
        {OfBody, "kinetic", Phrase("Kinetic energy"), "J", Phrase("Kinetic energy of {whose}"), FromZero, kineticTerm},
        {OfBody, "potential", Phrase("Energy of height"), "J", Phrase("Energy of height of {whose}"), 0},
        {OfBody, "energy", Phrase("Energy"), "J", Phrase("Energy of {whose}"), FromZero, bodyEnergy},
        {OfBody, "swing", Phrase("Angle θ"), "rad", Phrase("Angle of swing of {whose}"), FromZero | Winds},
        {OfBody, "swing_rate", Phrase("Angular velocity ω"), "rad/s", Phrase("Angular velocity of swing of {whose}"), FromZero | Unlisted},
        {OfBody, "slip_speed", Phrase("Slip speed"), "m/s", Phrase("Slip speed of {whose}"), FromZero | Unlisted},
        {OfBody, "rim_speed", Phrase("spin × radius"), "m/s", Phrase("Spin × radius of {whose}"), FromZero | Unlisted, rimSpeed},
        {OfBody, "static_limit", Phrase("static limit"), "N", Phrase("Limit of static friction on {whose}"), FromZero | Unlisted | OfContacts},
        {OfBody, "kinetic_limit", Phrase("kinetic limit"), "N", Phrase("Kinetic friction μN on {whose}"), FromZero | Unlisted | OfContacts},

        {OfForceOnBody, "fx", Phrase("Force x"), "N", Phrase("Horizontal force of {whose}"), FromZero},
        {OfForceOnBody, "fy", Phrase("Force y"), "N", Phrase("Vertical force of {whose}"), FromZero},
        {OfForceOnBody, "force", Phrase("Force"), "N", Phrase("Force of {whose}"), FromZero, sizeTerm<OfForceOnBody, 'f'>},

        {OfForceOnBody, "torque", Phrase("Torque"), "N m", Phrase("Torque of {whose}"), FromZero},
        {OfForceOnBody, "power", Phrase("Power"), "W", Phrase("Power of {whose}"), FromZero},
        {OfForceOnBody, "work", Phrase("Work"), "J", Phrase("Work of {whose}"), FromZero | OfLedger | Tallied},
        {OfForceOnBody, "impulse_x", Phrase("Impulse x"), "N s", Phrase("Horizontal impulse of {whose}"), FromZero | OfLedger | Tallied},
        {OfForceOnBody, "impulse_y", Phrase("Impulse y"), "N s", Phrase("Vertical impulse of {whose}"), FromZero | OfLedger | Tallied},

        {OfLink, "tension", Phrase("Tension"), "N", Phrase("Tension in {whose}"), FromZero},
        {OfLink, "slack", Phrase("Slack"), "m", Phrase("Slack in {whose}"), FromZero},
        {OfLink, "distance", Phrase("Length"), "m", Phrase("Length of {whose}"), 0, distanceTerm},
        {OfLink, "swing", Phrase("Angle θ"), "rad", Phrase("Angle of {whose} from hanging"), FromZero | Winds},

        {OfUnknown, "", Phrase("Value"), "", Phrase("Value of {whose}"), 0},
        {OfScene, "invariant_error", Phrase("Change in the invariant"), "", Phrase("The invariant, less its first value"), FromZero | Unlisted},
        {OfScene, "t", Phrase("Time"), "s", Phrase("Time"), Unlisted},
        {OfScene, "dt", Phrase("Step h"), "s", Phrase("The lane's step"), Unlisted},
        {OfScene, "kinetic", Phrase("Kinetic energy"), "J", Phrase("Kinetic energy"), FromZero},
        {OfScene, "potential", Phrase("Potential energy"), "J", Phrase("Potential energy"), 0},
        {OfScene, "total_energy", Phrase("Energy"), "J", Phrase("Kinetic plus potential energy"), 0, totalEnergy},
        {OfScene, "drag_loss", Phrase("Lost to drag"), "J", Phrase("Energy lost to drag"), FromZero | OfLedger},
        {OfScene, "friction_loss", Phrase("Lost to friction"), "J", Phrase("Energy lost to friction"), FromZero | OfLedger},
        {OfScene, "impact_loss", Phrase("Lost in impacts"), "J", Phrase("Energy lost in impacts"), FromZero | OfLedger},
        {OfScene, "work_in", Phrase("Work put in"), "J", Phrase("Work put in"), FromZero | OfLedger},
        {OfScene, "energy_error", Phrase("Energy error"), "J", Phrase("Energy made up (+) or lost (−) by the method"), FromZero | Unlisted | OfLedger | AtStepsOnly},
        {OfScene, "total_px", Phrase("Momentum x"), "kg m/s", Phrase("Total momentum"), FromZero},
        {OfScene, "total_py", Phrase("Momentum y"), "kg m/s", Phrase("Total momentum"), FromZero},
        {OfScene, "cm_x", Phrase("Centre of mass x"), "m", Phrase("Horizontal position of the centre of mass"), 0},
        {OfScene, "cm_y", Phrase("Centre of mass y"), "m", Phrase("Height of the centre of mass"), 0},
        {OfScene, "cm_vx", Phrase("Centre of mass velocity x"), "m/s", Phrase("Horizontal velocity of the centre of mass"), FromZero},
        {OfScene, "cm_vy", Phrase("Centre of mass velocity y"), "m/s", Phrase("Vertical velocity of the centre of mass"), FromZero},
        {OfScene, "cm_ax", Phrase("Centre of mass acceleration x"), "m/s²", Phrase("Horizontal acceleration of the centre of mass"), FromZero | Unlisted},
        {OfScene, "cm_ay", Phrase("Centre of mass acceleration y"), "m/s²", Phrase("Vertical acceleration of the centre of mass"), FromZero | Unlisted},
        {OfScene, "total_angular_momentum", Phrase("Angular momentum"), "kg m²/s", Phrase("Total angular momentum about the origin"), FromZero},
    };
}
// clang-format on

} // namespace

std::span<const Quantity> quantities() {
    static const std::vector<Quantity> all = describeQuantities();
    return all;
}

const Quantity* findQuantity(Quantity::Owner owner, std::string_view id) {
    const auto found =
        std::ranges::find_if(quantities(), [&](const Quantity& one) { return one.owner == owner && one.id == id; });
    return found == quantities().end() ? nullptr : &*found;
}

int Reading::coordinate() const {
    const std::ptrdiff_t row = quantity - quantities().data();
    return row < std::ssize(coordinateIds) ? static_cast<int>(row) : -1;
}

} // namespace impetus::scene
