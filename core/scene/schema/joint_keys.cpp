#include "core/scene/schema/binding.h"
#include "core/scene/schema/key_lists.h"
#include "core/scene/types/traits.h"

namespace impetus::scene {
namespace {

using binding::choice;
using binding::member;

constexpr std::array jointTypes{Phrase("rod"),  Phrase("pin"),  Phrase("slot"),
                                Phrase("rope"), Phrase("weld"), Phrase("bead")};

void chooseJoint(Joint& joint, std::size_t position) {
    const auto type = static_cast<JointType>(position);
    const JointTraits traits = traitsOf(type);
    const Ends& ends = joint.ends;
    joint = {.name = joint.name,
             .type = type,
             .ends = {ends.a, ends.b, traits.hasAnchor ? ends.anchorA : Vec2(),
                      traits.hasTwoAnchors ? ends.anchorB : Vec2()},
             .motor = traits.takesMotor ? joint.motor : std::nullopt,
             .formulas = joint.formulas};
}

template <bool JointTraits::*trait>
bool jointThat(const Scene& scene, std::size_t index) {
    return traitsOf(scene.joints[index].type).*trait;
}

template <double Motor::*part>
Parameter motorKey(Parameter parameter) {
    parameter.presence = Presence::Optional;
    parameter.group = "motor";
    parameter.applies = jointThat<&JointTraits::takesMotor>;
    parameter.get = [](const Scene& scene, std::size_t index) {
        const std::optional<Motor>& motor = scene.joints[index].motor;
        return motor ? Value((*motor).*part) : Value();
    };
    parameter.set = [](Scene& scene, std::size_t index, const Value& value) {
        std::optional<Motor>& motor = scene.joints[index].motor;
        if (const double* number = std::get_if<double>(&value)) {
            Motor changed = motor.value_or(Motor());
            changed.*part = *number;
            motor = changed;
        } else {
            motor.reset();
        }
    };
    return parameter;
}

/// The pegs among a rope's guides. The discs keep their places between them.
Parameter pegsKey(Parameter parameter) {
    parameter.get = [](const Scene& scene, std::size_t index) {
        std::vector<Vec2> pegs;
        for (const Guide& guide : scene.joints[index].over) {
            pegs.insert(pegs.end(), guide.disc.empty() ? 1 : 0, guide.peg);
        }
        return Value(pegs);
    };
    parameter.set = [](Scene& scene, std::size_t index, const Value& value) {
        const auto& pegs = std::get<std::vector<Vec2>>(value);
        auto peg = pegs.begin();
        std::vector<Guide> over;
        for (const Guide& guide : scene.joints[index].over) {
            if (!guide.disc.empty() || peg != pegs.end()) {
                over.push_back(guide.disc.empty() ? Guide{*peg++} : guide);
            }
        }
        std::transform(peg, pegs.end(), std::back_inserter(over), [](Vec2 place) { return Guide{place}; });
        scene.joints[index].over = over;
    };
    return parameter;
}

} // namespace

// clang-format off
std::vector<Parameter> jointKeys() {
    SharedKeys shared;
    shared.anchorA.applies = jointThat<&JointTraits::hasAnchor>;
    shared.anchorB.applies = jointThat<&JointTraits::hasTwoAnchors>;
    return {
        member<&Joint::name>(shared.name),
        choice<jointTypes, chooseJoint, &Joint::type>({.key = "type", .label = Phrase("Type"),
            .help = Phrase("A rod holds a distance, a pin a point, a slot a point on a line, and a weld all. A rope only pulls. A bead stays on a track."),
             .presence = required}),
        member<&Joint::ends, &Ends::a>(shared.a),
        member<&Joint::ends, &Ends::b>(shared.b),
        member<&Joint::ends, &Ends::anchorA>(shared.anchorA),
        member<&Joint::ends, &Ends::anchorB>(shared.anchorB),
        member<&Joint::axis>({.key = "axis", .label = Phrase("Axis"), .help = Phrase("The slot's direction in the frame of B"),
            .presence = required, .applies = jointThat<&JointTraits::hasAxis>}),
        member<&Joint::length>({.key = "length", .label = Phrase("Rope length"), .unit = "m", .help = Phrase("If unset, it starts taut"),
            .range = {1e-15, 1e30}, .applies = jointThat<&JointTraits::isFlexible>}),
        member<&Joint::restitution>({.key = "restitution", .label = Phrase("Restitution e"),
            .help = Phrase("How it rebounds when it snaps taut: 0 not at all, and 1 with no loss"), .range = {0, 1},
            .applies = jointThat<&JointTraits::isFlexible>}),
        pegsKey({.key = "over", .label = Phrase("Pegs"), .unit = "m", .help = Phrase("Smooth pegs that it is threaded through, from A to B"),
            .kind = Kind::Points, .applies = jointThat<&JointTraits::isFlexible>}),
        member<&Joint::collides>({.key = "collides", .label = Phrase("Catches"), .help = Phrase("It catches on the fixed discs that it meets, and winds round them"),
            .applies = jointThat<&JointTraits::isFlexible>, .followsWildcard = false}),
        member<&Joint::friction>({.key = "friction", .label = Phrase("Friction μ"), .help = Phrase("Between the bead and its wire"), .range = {0, 1e6},
            .applies = jointThat<&JointTraits::followsTrack>, .followsWildcard = false}),
        motorKey<&Motor::speed>(shared.speed),
        motorKey<&Motor::maxTorque>(shared.maxTorque),
    };
}
// clang-format on

} // namespace impetus::scene
