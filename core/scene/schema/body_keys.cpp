#include "core/scene/schema/binding.h"
#include "core/scene/schema/key_lists.h"
#include "core/scene/types/geometry.h"

namespace impetus::scene {
namespace {

using binding::choice;
using binding::member;

constexpr Range extent{1e-15, 1e25};
constexpr Range frictionRange{0, 1e6};

constexpr std::array shapeTypes{Phrase("point"),   Phrase("disc"),  Phrase("box"),
                                Phrase("polygon"), Phrase("plane"), Phrase("track")};
constexpr std::array colours{Phrase("default"), Phrase("red"),    Phrase("orange"), Phrase("yellow"), Phrase("green"),
                             Phrase("blue"),    Phrase("purple"), Phrase("brown"),  Phrase("grey")};

/// Each but the first is a file in resources/pictures.
constexpr std::array pictures{Phrase("none"),   Phrase("ball"),  Phrase("cannon"),    Phrase("car"),
                              Phrase("cart"),   Phrase("crate"), Phrase("head"),      Phrase("ladder"),
                              Phrase("lift"),   Phrase("lorry"), Phrase("parachute"), Phrase("person"),
                              Phrase("planet"), Phrase("sign"),  Phrase("sun"),       Phrase("weight")};

/// A valley.
TrackShape plainTrack() {
    return {.x = "s", .y = "s^2/4", .from = -3, .to = 3};
}

/// The new shape is about as large as the old one.
void chooseShape(Body& body, std::size_t position) {
    Shape shape{.type = static_cast<ShapeType>(position)};
    const double r = innerRadius(body.shape) > 0 ? innerRadius(body.shape) : shape.radius;
    switch (shape.type) {
    case ShapeType::Point:
    case ShapeType::Plane:
        break;
    case ShapeType::Track:
        shape.track = plainTrack();
        break;
    case ShapeType::Disc:
        shape.radius = r;
        break;
    case ShapeType::Box:
        shape.size = {2 * r, 2 * r};
        break;
    case ShapeType::Polygon:
        shape.vertices =
            cornersOf(body.shape.type == ShapeType::Box ? body.shape : Shape{ShapeType::Box, r, {2 * r, 2 * r}});
        break;
    }
    body.shape = shape;
    body.fixed = body.fixed || traitsOf(shape.type).isSurface;
}

template <ShapeType type>
bool hasShape(const Scene& scene, std::size_t index) {
    return scene.bodies[index].shape.type == type;
}

bool isTrackByFormulas(const Scene& scene, std::size_t index) {
    return hasShape<ShapeType::Track>(scene, index) && scene.bodies[index].shape.track.points.empty();
}

/// They take the place of the formulas, which a file then leaves out.
Parameter pointsKey(Parameter parameter) {
    parameter.get = [](const Scene& scene, std::size_t index) {
        const std::vector<Vec2>& points = scene.bodies[index].shape.track.points;
        return points.empty() ? Value() : Value(points);
    };
    parameter.set = [](Scene& scene, std::size_t index, const Value& value) {
        TrackShape& track = scene.bodies[index].shape.track;
        if (const auto* points = std::get_if<std::vector<Vec2>>(&value); points != nullptr && !points->empty()) {
            track = {*points};
        } else if (!track.points.empty()) {
            track = plainTrack();
        }
    };
    return parameter;
}

} // namespace

// clang-format off
std::vector<Parameter> bodyKeys() {
    Parameter name = SharedKeys().name;
    name.presence = required;
    return {
        member<&Body::name>(name),
        choice<shapeTypes, chooseShape, &Body::shape, &Shape::type>({.key = "type", .label = Phrase("Shape"),
            .help = Phrase("A point does not turn, and hits all but other points. A plane is endless ground, and a track a thin curve."), .presence = required, .group = "shape"}),
        member<&Body::shape, &Shape::radius>({.key = "radius", .label = Phrase("Radius"), .unit = "m", .help = Phrase("Of the disc"),
            .presence = required, .range = extent, .group = "shape", .applies = hasShape<ShapeType::Disc>}),
        member<&Body::shape, &Shape::size>({.key = "size", .label = Phrase("Size"), .unit = "m", .help = Phrase("Width and height"),
            .parts = {Phrase("Width"), Phrase("Height")},
            .presence = required, .range = extent, .group = "shape", .applies = hasShape<ShapeType::Box>}),
        member<&Body::shape, &Shape::vertices>({.key = "vertices", .label = Phrase("Vertices"), .unit = "m",
            .help = Phrase("Convex, in either winding; their centroid goes at the body's position"), .presence = required,
            .range = {-extent.max, extent.max}, .group = "shape", .applies = hasShape<ShapeType::Polygon>}),
        pointsKey({.key = "points", .label = Phrase("Points"), .unit = "m",
            .help = Phrase("A smooth curve goes through them. With none, formulas give the curve."), .kind = Kind::Points,
            .presence = Presence::Optional, .range = {-extent.max, extent.max}, .group = "shape",
            .applies = hasShape<ShapeType::Track>}),
        member<&Body::shape, &Shape::track, &TrackShape::x>({.key = "x", .label = Phrase("x(s)"), .unit = "m",
            .help = Phrase("A formula of s, such as R*sin(s)"), .kind = Kind::Formula, .presence = required, .group = "shape",
            .applies = isTrackByFormulas}),
        member<&Body::shape, &Shape::track, &TrackShape::y>({.key = "y", .label = Phrase("y(s)"), .unit = "m",
            .help = Phrase("A formula of s, such as -R*cos(s)"), .kind = Kind::Formula, .presence = required, .group = "shape",
            .applies = isTrackByFormulas}),
        member<&Body::shape, &Shape::track, &TrackShape::from>({.key = "from", .label = Phrase("s from"),
            .help = Phrase("At one end of the track"), .presence = required, .group = "shape", .applies = isTrackByFormulas}),
        member<&Body::shape, &Shape::track, &TrackShape::to>({.key = "to", .label = Phrase("s to"),
            .help = Phrase("At its other end"), .presence = required, .group = "shape", .applies = isTrackByFormulas}),
        member<&Body::position>({.key = "position", .label = Phrase("Position"), .unit = "m",
            .help = Phrase("Of the centre of mass; y is up"),
            .parts = {Phrase("Horizontal position"), Phrase("Vertical position")}}),
        member<&Body::angle>({.key = "angle", .label = Phrase("Angle"), .unit = "rad", .help = Phrase("Counter-clockwise")}),
        member<&Body::velocity>({.key = "velocity", .label = Phrase("Velocity"), .unit = "m/s", .help = Phrase("At the start"),
            .parts = {Phrase("Horizontal velocity"), Phrase("Vertical velocity")}}),
        member<&Body::spin>({.key = "spin", .label = Phrase("Spin"), .unit = "rad/s", .help = Phrase("Counter-clockwise")}),
        member<&Body::mass>({.key = "mass", .label = Phrase("Mass"), .unit = "kg",
            .help = Phrase("A fixed body's mass matters only to gravitation"), .range = {1e-35, 1e45}}),
        member<&Body::inertia>({.key = "inertia", .label = Phrase("Inertia"), .unit = "kg m²",
            .help = Phrase("About the centre of mass; if unset, that of the uniform shape"), .range = {1e-70, 1e100}}),
        member<&Body::thickness>({.key = "thickness", .label = Phrase("Thickness"), .unit = "m",
            .help = Phrase("Its volume is its area times this"), .range = extent}),
        member<&Body::fixed>({.key = "fixed", .label = Phrase("Fixed"), .help = Phrase("It never moves")}),
        member<&Body::surfaceSpeed>({.key = "surface_speed", .label = Phrase("Belt speed"), .unit = "m/s",
            .help = Phrase("A fixed body's surface runs clockwise round it at this speed, so its top moves to the right")}),
        member<&Body::collides>({.key = "collides", .label = Phrase("Collides"), .help = Phrase("If not, others pass through it")}),
        member<&Body::friction>({.key = "friction", .label = Phrase("Friction μ"),
            .help = Phrase("Kinetic. Give it to one body of a pair. Of two, the pair has the geometric mean; with none, 0.5."), .range = frictionRange}),
        member<&Body::staticFriction>({.key = "static_friction", .label = Phrase("Static friction"),
            .help = Phrase("At least the kinetic friction. If neither body of a pair has one, it is the kinetic."), .range = frictionRange}),
        member<&Body::restitution>({.key = "restitution", .label = Phrase("Restitution e"),
            .help = Phrase("0 does not bounce and 1 is elastic; a pair uses the larger"), .range = {0, 1}}),
        member<&Body::rollingFriction>({.key = "rolling_friction", .label = Phrase("Rolling μᵣ"),
            .help = Phrase("A torque of up to μᵣ r N resists a disc's rolling. Give it to one body of a pair."),
            .range = frictionRange}),
        member<&Body::sticky>({.key = "sticky", .label = Phrase("Sticky"), .help = Phrase("It is welded to the first thing that it hits")}),
        member<&Body::beta>({.key = "beta", .label = Phrase("Own drag β"), .unit = "1/s",
            .help = Phrase("Replaces the β of linear drag for this body"), .range = atLeastZero}),
        member<&Body::dragArea>({.key = "drag_area", .label = Phrase("Drag area"), .unit = "m²",
            .help = Phrase("Drag coefficient times frontal area, for quadratic drag"), .range = atLeastZero}),
        member<&Body::label>({.key = "label", .label = Phrase("Label"), .help = Phrase("Written beside it on the stage")}),
        member<&Body::colour>({.key = "colour", .label = Phrase("Colour"), .help = Phrase("By default, that of its lane"),
            .kind = Kind::Choice,
            .choices = binding::idsOf(colours)}),
        member<&Body::picture>({.key = "picture", .label = Phrase("Picture"), .help = Phrase("A drawing that it wears. It changes no physics."),
            .kind = Kind::Choice, .choices = binding::idsOf(pictures)}),
    };
}
// clang-format on

} // namespace impetus::scene
