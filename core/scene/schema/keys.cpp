#include "core/scene/schema/binding.h"
#include "core/scene/schema/key_lists.h"
#include "core/scene/schema/paths.h"

namespace impetus::scene {
namespace {

using binding::choice;
using binding::member;

constexpr std::array forceTypes{Phrase("uniform"),     Phrase("linear-drag"),    Phrase("quadratic-drag"),
                                Phrase("gravitation"), Phrase("spring"),         Phrase("push"),
                                Phrase("formula"),     Phrase("torsion-spring"), Phrase("fluid")};
constexpr std::array springSides{Phrase("both"), Phrase("push"), Phrase("pull")};
constexpr std::array inputTypes{Phrase("flick"),  Phrase("grab"),  Phrase("release"),
                                Phrase("switch"), Phrase("drive"), Phrase("set")};

void chooseForce(SceneForce& force, std::size_t position) {
    binding::chooseType(force.law, position);
}

void chooseInput(Input& input, std::size_t position) {
    binding::chooseType(input.action, position);
}

void chooseSides(Spring& spring, std::size_t position) {
    spring.acts = static_cast<Spring::Acts>(position);
}

bool isSpring(const Scene& scene, std::size_t index) {
    return std::holds_alternative<Spring>(scene.forces[index].law);
}

/// A switch is of a force or of a joint, so naming one takes the place of the other.
template <std::string Switch::*subject>
Parameter switchedKey(const Parameter& described) {
    Parameter parameter = member<subject>(described);
    parameter.set = [](Scene& scene, std::size_t index, const Value& value) {
        auto& change = std::get<Switch>(scene.inputs[index].action);
        const auto* name = std::get_if<std::string>(&value);
        if (name != nullptr && !name->empty()) {
            change = {.enabled = change.enabled && subject == &Switch::force};
        }
        change.*subject = name != nullptr ? *name : "";
    };
    return parameter;
}

bool isDragByBeta(const Scene& scene, std::size_t index) {
    const auto* drag = std::get_if<LinearDrag>(&scene.forces[index].law);
    return drag != nullptr && !drag->coefficient;
}

/// It takes the place of beta, which a file then leaves out.
Parameter coefficientKey(const Parameter& described) {
    Parameter parameter = member<&LinearDrag::coefficient>(described);
    parameter.set = [](Scene& scene, std::size_t index, const Value& value) {
        auto& drag = std::get<LinearDrag>(scene.forces[index].law);
        const double* number = std::get_if<double>(&value);
        drag = number != nullptr ? LinearDrag{.wind = drag.wind, .coefficient = *number}
                                 : LinearDrag{drag.beta, drag.wind};
    };
    return parameter;
}

/// The value of a `set` input is of the kind that its path leads to.
template <Kind kind, class Type>
Parameter changedValueKey() {
    return {.key = "value",
            .label = Phrase("Value"),
            .help = Phrase("What the key holds from this time on"),
            .kind = kind,
            .presence = required,
            .range = {-1e100, 1e100},
            .get =
                [](const Scene& scene, std::size_t index) {
                    const Value& value = std::get<KeyChange>(scene.inputs[index].action).value;
                    return std::holds_alternative<Type>(value) ? value : Value(Type());
                },
            .set = [](Scene& scene, std::size_t index,
                      const Value& value) { std::get<KeyChange>(scene.inputs[index].action).value = value; },
            .applies =
                [](const Scene& scene, std::size_t index) {
                    const auto* change = std::get_if<KeyChange>(&scene.inputs[index].action);
                    const std::optional<Target> target =
                        change != nullptr ? findPath(scene, change->path) : std::nullopt;
                    const Kind own = target ? target->kind() : Kind::Number;
                    const bool isText = own != Kind::Number && own != Kind::Vector && own != Kind::Flag;
                    return change != nullptr && (isText ? Kind::Text : own) == kind;
                }};
}

// clang-format off

std::vector<Parameter> sceneKeys() {
    return {
        member<&Scene::title>({.key = "title", .label = Phrase("Title"), .help = Phrase("Heads the window and every figure")}),
        member<&Scene::topic>({.key = "topic", .label = Phrase("Topic"), .help = Phrase("Groups lessons in the browser")}),
        member<&Scene::keywords>({.key = "keywords", .label = Phrase("Key words"), .help = Phrase("The search for lessons also finds it by these")}),
        member<&Scene::question>({.key = "question", .label = Phrase("Question"), .help = Phrase("To ask the class")}),
        member<&Scene::notes>({.key = "notes", .label = Phrase("Notes"),
            .help = Phrase("The explanation, in Markdown, with formulas between $ signs"), .kind = Kind::LongText}),
        member<&Scene::duration>({.key = "duration", .label = Phrase("Duration"), .unit = "s",
            .help = Phrase("How long the scene runs"), .presence = required, .range = timeSpan}),
        member<&Scene::invariant>({.key = "invariant", .label = Phrase("Invariant"),
            .help = Phrase("A formula of the unknowns that the true solution keeps constant"), .kind = Kind::Formula}),
        member<&Scene::until>({.key = "until", .label = Phrase("Stop when"), .help = Phrase("A condition, such as ball.y < 0. Each lane ends at the instant when it turns true."), .kind = Kind::Formula}),
    };
}

std::vector<Parameter> parameterKeys() {
    return {
        member<&SceneParameter::name>({.key = "name", .label = Phrase("Name"), .help = Phrase("What formulas call it"), .presence = required}),
        member<&SceneParameter::value>({.key = "value", .label = Phrase("Value"), .help = Phrase("A number, or a formula of other parameters"), .presence = required, .range = {-1e100, 1e100}}),
        member<&SceneParameter::unit>({.key = "unit", .label = Phrase("Unit"), .help = Phrase("Written after its value; with rad, a slider shows degrees")}),
        member<&SceneParameter::label>({.key = "label", .label = Phrase("Label"), .help = Phrase("Names it on sliders and charts")}),
    };
}

std::vector<Parameter> forceKeys() {
    const SharedKeys shared;
    return {
        member<&SceneForce::name>(shared.name),
        choice<forceTypes, chooseForce, &SceneForce::law>({.key = "type", .label = Phrase("Type"),
            .help = Phrase("The law of the force"), .presence = required}),
        member<&Uniform::acceleration>({.key = "acceleration", .label = Phrase("Acceleration"), .unit = "m/s²",
            .help = Phrase("Of every moving body"),
            .parts = {Phrase("Horizontal acceleration"), Phrase("Vertical acceleration")}, .presence = required}),
        coefficientKey({.key = "coefficient", .label = Phrase("Coefficient b"), .unit = "N s/m", .help = Phrase("F = −b (v − wind), whatever the mass. If set, it replaces β."), .range = atLeastZero}),
        member<&LinearDrag::beta>({.key = "beta", .label = Phrase("Drag β"), .unit = "1/s", .help = Phrase("F = −β m (v − wind)"), .presence = required, .range = atLeastZero, .applies = isDragByBeta}),
        member<&LinearDrag::wind>(shared.wind),
        member<&QuadraticDrag::density>({.key = "density", .label = Phrase("Density ρ"), .unit = "kg/m³",
            .help = Phrase("Of the air; it slows only bodies with a drag area"), .presence = required, .range = atLeastZero}),
        member<&QuadraticDrag::wind>(shared.wind),
        member<&Gravitation::constant>({.key = "G", .label = Phrase("Constant G"), .unit = "N m²/kg²",
            .help = Phrase("F = G m m′ / r² between every pair of bodies"), .presence = required, .range = atLeastZero}),
        member<&Spring::ends, &Ends::a>(shared.a),
        member<&Spring::ends, &Ends::b>(shared.b),
        member<&Spring::ends, &Ends::anchorA>(shared.anchorA),
        member<&Spring::ends, &Ends::anchorB>(shared.anchorB),
        member<&Spring::stiffness>({.key = "stiffness", .label = Phrase("Stiffness k"), .unit = "N/m",
            .help = Phrase("Force for each metre of stretch"), .presence = required, .range = atLeastZero}),
        member<&Spring::length>({.key = "length", .label = Phrase("Rest length"), .unit = "m",
            .help = Phrase("If unset, the starting distance"), .range = atLeastZero}),
        member<&Spring::damping>({.key = "damping", .label = Phrase("Damping"), .unit = "N s/m",
            .help = Phrase("Resists a change of length"), .range = atLeastZero}),
        choice<springSides, chooseSides, &Spring::acts>({.key = "acts", .label = Phrase("Acts"),
            .help = Phrase("A bumper only pushes, while it is shorter than its length. A bungee only pulls, while it is longer."), .applies = isSpring}),

        member<&Fluid::density>({.key = "density", .label = Phrase("Density ρ"), .unit = "kg/m³",
            .help = Phrase("The upthrust is ρ g times the volume that is under. Water has 1000."), .presence = required, .range = atLeastZero}),
        member<&Fluid::level>({.key = "level", .label = Phrase("Level"), .unit = "m", .help = Phrase("The height of its surface")}),
        member<&Fluid::beta>({.key = "beta", .label = Phrase("Drag β"), .unit = "1/s",
            .help = Phrase("Slows a body's motion and its spin at this rate, times the share of it that is under"), .range = atLeastZero}),

        member<&TorsionSpring::ends, &Ends::a>(shared.a),
        member<&TorsionSpring::ends, &Ends::b>(shared.b),
        member<&TorsionSpring::stiffness>({.key = "stiffness", .label = Phrase("Stiffness κ"), .unit = "N m/rad",
            .help = Phrase("Torque for each radian that A has turned from B since the start"), .presence = required, .range = atLeastZero}),
        member<&TorsionSpring::damping>({.key = "damping", .label = Phrase("Damping"), .unit = "N m s/rad",
            .help = Phrase("Resists turning"), .range = atLeastZero}),
        member<&Push::body>(shared.body),
        member<&Push::force>({.key = "force", .label = Phrase("Force"), .unit = "N", .help = Phrase("At the centre of mass"),
            .parts = {Phrase("Horizontal force"), Phrase("Vertical force")}}),
        member<&Push::ramp>({.key = "ramp", .label = Phrase("Ramp"), .unit = "N/s", .help = Phrase("How fast the force grows"),
            .parts = {Phrase("Horizontal ramp"), Phrase("Vertical ramp")}}),
        member<&Push::torque>({.key = "torque", .label = Phrase("Torque"), .unit = "N m", .help = Phrase("Counter-clockwise")}),
        member<&FormulaLaw::body>({.key = "body", .label = Phrase("Body"), .help = Phrase("The body that it acts on, and whose x, y, angle, vx, vy, spin, speed and mass need no name before them"), .kind = Kind::BodyName, .presence = Presence::Optional}),
        member<&FormulaLaw::fx>({.key = "fx", .label = Phrase("Force x"), .unit = "N", .help = Phrase("A formula, such as -k*x - b*vx + sin(w*t)"), .kind = Kind::Formula}),
        member<&FormulaLaw::fy>({.key = "fy", .label = Phrase("Force y"), .unit = "N", .help = Phrase("A formula, such as -mass*9.81"), .kind = Kind::Formula}),
        member<&FormulaLaw::torque>({.key = "torque", .label = Phrase("Torque"), .unit = "N m", .help = Phrase("A formula, counter-clockwise, such as -k*angle"), .kind = Kind::Formula}),
        member<&FormulaLaw::potential>({.key = "potential", .label = Phrase("Or a potential"), .unit = "J", .help = Phrase("A formula of places, such as k*x^2/2. Minus its gradient acts on every body that it names."), .kind = Kind::Formula}),
        member<&FormulaLaw::dissipates>({.key = "dissipates", .label = Phrase("Dissipates"), .help = Phrase("Its work counts as lost to drag, and not as work put in")}),
        member<&SceneForce::enabled>({.key = "enabled", .label = Phrase("Enabled"), .help = Phrase("Whether it acts at the start")}),
    };
}

std::vector<Parameter> inputKeys() {
    const SharedKeys shared;
    return {
        member<&Input::time>({.key = "time", .label = Phrase("Time"), .unit = "s", .help = Phrase("When it happens, in every lane"),
            .presence = required, .range = atLeastZero}),
        choice<inputTypes, chooseInput, &Input::action>({.key = "type", .label = Phrase("Type"), .help = Phrase("What happens"),
            .presence = required}),
        member<&Flick::body>(shared.body),
        member<&Flick::velocity>({.key = "velocity", .label = Phrase("Velocity"), .unit = "m/s",
            .help = Phrase("The body's new velocity"), .presence = required}),
        member<&Grab::body>(shared.body),
        member<&Grab::target>({.key = "target", .label = Phrase("Target"), .unit = "m",
            .help = Phrase("Where the body is pulled to"), .presence = required}),
        member<&Grab::rate>({.key = "rate", .label = Phrase("Rate"), .unit = "rad/s",
            .help = Phrase("The angular frequency of the critically damped spring that pulls"), .range = {0, 1e15}}),
        switchedKey<&Switch::force>({.key = "force", .label = Phrase("Force"), .help = Phrase("The force that is switched"),
            .kind = Kind::ForceName, .presence = Presence::Optional}),
        switchedKey<&Switch::joint>({.key = "joint", .label = Phrase("Or cut a joint"), .help = Phrase("The rope or other joint that is cut"),
            .kind = Kind::JointName, .presence = Presence::Optional}),
        member<&Switch::enabled>({.key = "enabled", .label = Phrase("Enabled"), .help = Phrase("Whether it acts from now on"),
            .presence = required}),
        member<&Drive::joint>({.key = "joint", .label = Phrase("Joint"), .help = Phrase("The pin or slot whose motor is set"),
            .kind = Kind::JointName, .presence = required}),
        member<&Drive::motor, &Motor::speed>(shared.speed),
        member<&Drive::motor, &Motor::maxTorque>(shared.maxTorque),
        member<&KeyChange::path>({.key = "path", .label = Phrase("Key"), .help = Phrase("A key of a force, a body's drag or material, or a parameter that only those use"), .kind = Kind::Path, .presence = required}),
        changedValueKey<Kind::Number, double>(),
        changedValueKey<Kind::Vector, Vec2>(),
        changedValueKey<Kind::Flag, bool>(),
        changedValueKey<Kind::Text, std::string>(),
        member<&Input::label>({.key = "label", .label = Phrase("Label"),
            .help = Phrase("Marks it on charts, such as \"parachute opens\"")}),
    };
}

std::vector<Parameter> sliderKeys() {
    const Range any{-1e100, 1e100};
    return {
        member<&Slider::path>({.key = "path", .label = Phrase("Parameter"), .help = Phrase("Such as air.beta, ball.velocity_x or dt"),
            .presence = required}),
        member<&Slider::label>({.key = "label", .label = Phrase("Label"), .help = Phrase("Without one, the parameter's own")}),
        member<&Slider::min>({.key = "min", .label = Phrase("From"), .help = Phrase("The value at the left end"),
            .presence = required, .range = any}),
        member<&Slider::max>({.key = "max", .label = Phrase("To"), .help = Phrase("The value at the right end"),
            .presence = required, .range = any}),
        member<&Slider::logarithmic>({.key = "logarithmic", .label = Phrase("Logarithmic"),
            .help = Phrase("Equal moves multiply the value by equal factors")}),
    };
}
// clang-format on

} // namespace

std::span<const Parameter> allParameters(Part part) {
    static const std::array keys{sceneKeys(),
                                 laneKeys(),
                                 bodyKeys(),
                                 forceKeys(),
                                 jointKeys(),
                                 inputKeys(),
                                 withDrawKeys(sliderKeys(), Part::Slider),
                                 viewKeys(),
                                 withDrawKeys(parameterKeys(), Part::Parameter),
                                 chartKeys(),
                                 figureKeys(),
                                 readoutKeys(),
                                 unknownKeys(),
                                 taskKeys()};
    return keys.at(static_cast<std::size_t>(part));
}

} // namespace impetus::scene
