#pragma once

#include "core/scene/types/coefficients.h"
#include "core/scene/types/measurements.h"
#include "core/scene/types/view.h"

#include <impetus/vec2.h>

#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

// A scene as a plain value: what a file holds. docs/scene-format.md gives each key's meaning.
namespace impetus::scene {

/// A number that was written as a formula. The number itself is kept up to date, so only the editor needs to know.
struct KeyFormula {
    std::string key;
    /// -1 for a plain number; otherwise it counts the coordinates of a vector or of a list of points.
    int component = -1;
    std::string text;
    /// What it last gave. If the key holds another number now, that has replaced the formula.
    double value = 0;

    bool operator==(const KeyFormula&) const = default;
};
using KeyFormulas = std::vector<KeyFormula>;

/// The values that a number takes in the variants of a homework: from one end up to the other, in steps.
struct Draw {
    double from = 0;
    double to = 1;
    double step = 0.1;

    bool operator==(const Draw&) const = default;
};

/// A named number for formulas to use.
struct SceneParameter {
    std::string name;
    double value = 1;
    std::string unit;
    std::string label;
    KeyFormulas formulas;
    std::optional<Draw> draw;

    bool operator==(const SceneParameter&) const = default;
};

enum class ShapeType { Point, Disc, Box, Polygon, Plane, Track };

/// A curve in its body's frame: through some points, or else given by formulas of s.
struct TrackShape {
    std::vector<Vec2> points;
    std::string x;
    std::string y;
    double from = 0;
    double to = 1;
    /// The value of each other name in those formulas, kept up to date as a key's formula is.
    std::vector<std::pair<std::vector<std::string>, double>> constants;

    bool operator==(const TrackShape&) const = default;
};

struct Shape {
    ShapeType type = ShapeType::Point;
    double radius = 0.5;
    Vec2 size{1, 1};
    /// As written: either winding, any origin. The centroid goes at the body's position.
    std::vector<Vec2> vertices;
    TrackShape track;
    bool operator==(const Shape&) const = default;
};

struct Body {
    std::string name;
    Shape shape;
    Vec2 position;
    double angle = 0;
    Vec2 velocity;
    double spin = 0;
    double mass = 1;
    std::optional<double> inertia;
    bool fixed = false;
    bool collides = true;
    /// A friction that is unset is the partner's: see materialBetween().
    std::optional<double> friction;
    std::optional<double> staticFriction;
    double restitution = 0;
    std::optional<double> rollingFriction;
    bool sticky = false;
    std::optional<double> beta;
    double dragArea = 0;
    /// Written beside it on the stage.
    std::string label;
    std::string colour = "default";
    KeyFormulas formulas;
    /// The drawing that it wears.
    std::string picture = "none";
    /// Its volume is its area times this.
    double thickness = 0.1;
    /// Of a fixed body, clockwise round it.
    double surfaceSpeed = 0;
    bool operator==(const Body&) const = default;
};

/// The two ends of a spring or a joint. An empty b is the world; anchors are in their body's frame.
struct Ends {
    std::string a;
    std::string b;
    Vec2 anchorA;
    Vec2 anchorB;
    bool operator==(const Ends&) const = default;
};

struct Uniform {
    Vec2 acceleration{0, -9.81};
    bool operator==(const Uniform&) const = default;
};

struct LinearDrag {
    double beta = 1;
    Vec2 wind;
    /// In place of beta: F = -b (v - wind), whatever the mass.
    std::optional<double> coefficient;

    /// The force on a body for each m/s.
    double coefficientFor(const Body& body) const {
        return coefficient && !body.beta ? *coefficient : body.beta.value_or(beta) * body.mass;
    }
    bool operator==(const LinearDrag&) const = default;
};

struct QuadraticDrag {
    double density = 1.2;
    Vec2 wind;
    bool operator==(const QuadraticDrag&) const = default;
};

struct Gravitation {
    double constant = 1;
    bool operator==(const Gravitation&) const = default;
};

struct Spring {
    /// A bumper only pushes, and a bungee only pulls.
    enum class Acts { Both, Push, Pull };

    Ends ends;
    double stiffness = 10;
    /// Unset means the starting distance.
    std::optional<double> length;
    double damping = 0;
    Acts acts = Acts::Both;
    bool operator==(const Spring&) const = default;
};

struct Push {
    std::string body;
    Vec2 force;
    double torque = 0;
    /// The force at time t is force + ramp t.
    Vec2 ramp;
    bool operator==(const Push&) const = default;
};

/// Either a force and a torque on one body, or a potential. An empty formula is 0.
struct FormulaLaw {
    std::string body;
    std::string fx;
    std::string fy;
    std::string torque;
    std::string potential;
    /// Its work counts as drag loss, and not as work in.
    bool dissipates = false;

    bool operator==(const FormulaLaw&) const = default;
};

/// It has no anchors, and is relaxed at the start.
struct TorsionSpring {
    Ends ends;
    double stiffness = 1;
    double damping = 0;

    bool operator==(const TorsionSpring&) const = default;
};

/// It fills all that is under y = level.
struct Fluid {
    double density = 1000;
    double level = 0;
    double beta = 0;
    bool operator==(const Fluid&) const = default;
};

using ForceLaw =
    std::variant<Uniform, LinearDrag, QuadraticDrag, Gravitation, Spring, Push, FormulaLaw, TorsionSpring, Fluid>;

struct SceneForce {
    std::string name;
    ForceLaw law;
    bool enabled = true;
    KeyFormulas formulas;
    bool operator==(const SceneForce&) const = default;
};

enum class JointType { Rod, Pin, Slot, Rope, Weld, Bead };

/// What a rope passes over: a disc, or if none is named, a peg in the world.
struct Guide {
    Vec2 peg;
    std::string disc;
    bool clockwise = true;

    bool operator==(const Guide&) const = default;
};

struct Motor {
    double speed = 0;
    double maxTorque = 0;
    bool operator==(const Motor&) const = default;
};

struct Joint {
    std::string name;
    JointType type = JointType::Rod;
    /// JointTraits says which of these each type uses.
    Ends ends;
    Vec2 axis{1, 0};
    std::optional<Motor> motor;
    /// Unset means that the rope starts taut.
    std::optional<double> length;
    std::vector<Guide> over;
    double restitution = 0;
    KeyFormulas formulas;
    /// Whether a rope catches on fixed discs.
    bool collides = true;
    /// Of a bead on its wire.
    double friction = 0;
    /// No key: an input has cut it, in the scene as that input leaves it.
    bool isCut = false;
    bool operator==(const Joint&) const = default;
};

/// Gives a body a new velocity at once.
struct Flick {
    std::string body;
    Vec2 velocity;
    bool operator==(const Flick&) const = default;
};

/// Pulls a body's centre to a target with a critically damped spring of angular frequency `rate`, until the next
/// grab or release.
struct Grab {
    std::string body;
    Vec2 target;
    double rate = 8;
    bool operator==(const Grab&) const = default;
};

struct Release {
    bool operator==(const Release&) const = default;
};

/// Turns a force on or off, or else cuts a joint.
struct Switch {
    std::string force;
    bool enabled = true;
    std::string joint;
    bool operator==(const Switch&) const = default;
};

/// Sets the motor of a pin or a slot.
struct Drive {
    std::string joint;
    Motor motor;
    bool operator==(const Drive&) const = default;
};

/// The value of any key. std::monostate is an optional key left unset, and text for a number is a formula.
using Value = std::variant<std::monostate, bool, double, Vec2, std::string, std::vector<Vec2>>;

/// The input `set`: a new value for a key of a force, or for a body's drag or material.
struct KeyChange {
    std::string path;
    Value value;

    bool operator==(const KeyChange&) const = default;
};

using Action = std::variant<Flick, Grab, Release, Switch, Drive, KeyChange>;

/// Something done to every lane at one time. Inputs at the same time act in the scene's order.
struct Input {
    double time = 0;
    Action action;
    /// Marks it on charts. Empty means words for the action.
    std::string label;
    KeyFormulas formulas;
    bool operator==(const Input&) const = default;
};

/// A parameter for one lane alone, such as "air.beta".
struct Setting {
    std::string path;
    Value value;
    bool operator==(const Setting&) const = default;
};

enum class FrictionModel { Coulomb, NoSlip, Unclamped };

/// What a method steps: each body's own place and angle, or only what the joints leave free.
enum class Coordinates { Cartesian, Joint };

/// The settings of the lanes that run a scene as a game would.
struct EngineSettings {
    enum class Correction { Baumgarte, Projection, None };

    /// Unset means the engine's usual number.
    std::optional<double> iterations;
    bool warmStart = true;
    Correction correction = Correction::Baumgarte;
    double baumgarte = 0.2;
    double slop = 0.005;
    double substeps = 1;
    double compliance = 0;

    bool operator==(const EngineSettings&) const = default;
};

struct Lane {
    std::string integrator = "rk4";
    double dt = 1.0 / 60;
    double tolerance = 1e-8;
    /// For a method of one's own.
    std::optional<Coefficients> coefficients;
    double jacobianScale = 1;
    FrictionModel friction = FrictionModel::Coulomb;
    std::vector<Setting> settings;
    std::string label;
    Coordinates coordinates = Coordinates::Cartesian;
    std::vector<CellFormula> formulas;
    /// In place of the view's.
    std::string frame;
    EngineSettings engine;
    /// A student's own results, a run for each step. The lane shows the one whose step is nearest to dt.
    std::vector<DataRun> runs;

    bool operator==(const Lane&) const = default;
};

struct Slider {
    /// A number's path: "air.beta", one part of a vector as "ball.velocity_x", or "dt" for the lanes' step.
    std::string path;
    std::string label;
    double min = 0;
    double max = 1;
    bool logarithmic = false;
    /// A parameter has its own.
    std::optional<Draw> draw;
    bool operator==(const Slider&) const = default;
};

/// One unknown of a first-order system, with its equation.
struct SceneUnknown {
    /// A splitting method drifts the positions and kicks the velocities.
    enum class Role { None, Position, Velocity };

    std::string name;
    double start = 1;
    std::string rate = "0";
    Role part = Role::None;
    std::string unit;
    std::string label;
    /// Its solution as a formula of t, if that is known.
    std::string exact;
    KeyFormulas formulas;

    bool operator==(const SceneUnknown&) const = default;
};

/// A question whose answer is read off the first lane's physics.
struct Task {
    /// The time `at`, where its formula gives none.
    static constexpr double never = 1e30;

    /// Empty means words for the answer.
    std::string ask;
    std::string answer = "t";
    /// "final", "max" or "min", unless it is taken at a time.
    std::string result = "final";
    std::optional<double> at;
    /// A share of the answer.
    double tolerance = 0.02;
    /// Empty means that of the quantity that it reads.
    std::string unit;
    KeyFormulas formulas;

    bool operator==(const Task&) const = default;
};

struct Scene {
    std::string title;
    std::string topic;
    std::string question;
    /// The explanation, in Markdown.
    std::string notes;
    double duration = 5;
    std::vector<Lane> lanes;
    std::vector<Body> bodies;
    std::vector<SceneForce> forces;
    std::vector<Joint> joints;
    std::vector<Input> inputs;
    std::vector<Slider> sliders;
    View view;
    std::vector<SceneParameter> parameters;
    /// A condition. Each lane ends at the instant when it turns true.
    std::string until;
    KeyFormulas formulas;
    Measurements data;
    std::vector<Readout> readouts;
    /// What the search for lessons also finds it by.
    std::string keywords;
    /// In place of bodies, forces and joints.
    std::vector<SceneUnknown> unknowns;
    /// A formula of the unknowns that the true solution keeps constant.
    std::string invariant;
    std::vector<Task> tasks;

    bool isEquation() const { return !unknowns.empty(); }
    bool operator==(const Scene&) const = default;
};

} // namespace impetus::scene
