#include "core/scene/checks/validation.h"

#include "core/scene/checks/counts.h"
#include "core/scene/checks/data_keys.h"
#include "core/scene/checks/draw_checks.h"
#include "core/scene/checks/equation_checks.h"
#include "core/scene/checks/feasibility.h"
#include "core/scene/checks/formula_checks.h"
#include "core/scene/checks/method_checks.h"
#include "core/scene/schema/key_formulas.h"
#include "core/scene/schema/paths.h"
#include "core/scene/schema/picture_size.h"
#include "core/scene/schema/revisions.h"
#include "core/scene/schema/unit_names.h"
#include "core/scene/schema/wording.h"
#include "core/scene/types/geometry.h"

#include <algorithm>
#include <numbers>
#include <unordered_map>

namespace impetus::scene {
namespace {

bool isWithin(double number, Range range) {
    return number >= range.min && number <= range.max;
}

bool isWithin(Vec2 vector, Range range) {
    return isWithin(vector.x, range) && isWithin(vector.y, range);
}

bool isInRange(const Value& value, Range range) {
    if (const auto* number = std::get_if<double>(&value)) {
        return isWithin(*number, range);
    }
    if (const auto* vector = std::get_if<Vec2>(&value)) {
        return isWithin(*vector, range);
    }
    if (const auto* points = std::get_if<std::vector<Vec2>>(&value)) {
        return std::ranges::all_of(*points, [&](Vec2 point) { return isWithin(point, range); });
    }
    return true;
}

void checkPolygon(const std::string& name, const std::vector<Vec2>& vertices) {
    const std::size_t count = vertices.size();
    if (count < 3 || count > limits::vertices) {
        throw InputError(sayCount(count, "The polygon {body} has 1 vertex, but must have 3 to {most}.",
                                  "The polygon {body} has {count} vertices, but must have 3 to {most}.", name,
                                  limits::vertices));
    }
    const double area = signedArea(vertices);
    double perimeter = 0;
    double turned = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 corner = vertices[(i + 1) % count];
        const Vec2 in = corner - vertices[i];
        const Vec2 out = vertices[(i + 2) % count] - corner;
        if (length(in) < 1e-15 || length(out) < 1e-15) {
            throw InputError(say("The polygon {body} repeats the vertex {place}, but must list each corner once.", name,
                                 valueText(corner)));
        }
        const double turn = std::atan2(area < 0 ? -cross(in, out) : cross(in, out), dot(in, out));
        if (turn < -1e-9) {
            throw InputError(
                say("The polygon {body} bends inwards at {place}, but must be convex.", name, valueText(corner)));
        }
        turned += turn;
        perimeter += length(in);
    }
    if (std::abs(area) <= 1e-12 * perimeter * perimeter) {
        throw InputError(
            say("The polygon {body} has no area, but must be convex with its vertices not all on one line.", name));
    }
    if (turned > 3 * std::numbers::pi) {
        throw InputError(say("The polygon {body} crosses itself, but must be convex.", name));
    }
}

/// Checks a scene as it stands, without its lanes' settings.
class Validator {
public:
    explicit Validator(const Scene& scene) : m_scene(scene) {}

    void check(std::span<const Part> parts) {
        indexNames();
        for (const Item item : itemsOf(m_scene, parts)) {
            checkItem(item);
        }
        // A formula may use any key, so they come last.
        for (const Item item : itemsOf(m_scene, parts)) {
            checkFormulasOf(m_scene, item);
        }
    }

private:
    void indexNames() {
        for (const Item item : itemsOf(m_scene, namedParts)) {
            const std::string_view name = nameOf(m_scene, item);
            if (name.empty() && item.part == Part::Body) {
                throw Refused(locationOf(item) + ".name", say("A body must have a name."));
            }
            if (!name.empty() && !m_items.emplace(name, item).second) {
                throw Refused(locationOf(item) + ".name",
                              say("The name {name} is taken, but must be unique among bodies, forces and joints.",
                                  inQuotes(name)));
            }
        }
    }

    void checkItem(Item item) {
        m_item = item;
        for (const Parameter& parameter : allParameters(item.part)) {
            if (hasKey(m_scene, item, parameter)) {
                checkKey(parameter);
            }
        }
        if (item.part == Part::Lane) {
            checkLane(m_scene.lanes[item.index]);
        } else if (item.part == Part::Body) {
            checkBody(m_scene.bodies[item.index]);
        } else if (item.part == Part::Force) {
            checkEnds(endsOf(m_scene.forces[item.index].law));
        } else if (item.part == Part::Joint) {
            checkJoint(m_scene.joints[item.index]);
        } else if (item.part == Part::Input) {
            checkAction(m_scene.inputs[item.index].action);
        } else if (item.part == Part::Slider) {
            checkSlider(m_scene.sliders[item.index]);
        } else if (item.part == Part::Parameter) {
            checkParameter(m_scene.parameters[item.index]);
        } else if (item.part == Part::Figure) {
            refuseKeyIf(
                !areUnitNames(m_scene.view.figure.units), "units",
                Phrase(
                    "{key} is {value}, but must be none, or short names for length, time and mass, as in AU, yr, M☉."));
            refuseKeyIf(!pictureSizeOf(m_scene.view.figure.size), "size",
                        Phrase("{key} is {value}, but must be WIDTHxHEIGHT: from 200 to 8000 pixels a side, as in "
                               "1600x900, or from 3 to 200 cm, as in 86x65 mm or 3.4x2.5 in."));
        }
    }

    /// The sentence's first two holes are the key and its value.
    template <class... Values>
    void refuseKeyIf(bool isFaulty, std::string_view key, Phrase sentence, const Values&... values) const {
        if (isFaulty) {
            const Parameter& parameter = *findParameter(m_scene, m_item, key);
            const std::string value = valueText(parameter.get(m_scene, m_item.index));
            throw Refused(locationOf(m_scene, m_item, parameter),
                          say(sentence, subjectOf(m_scene, m_item, parameter), value, values...));
        }
    }

    /// Says what `rule` allows, which is the key's own unless it is the end of a slider.
    [[noreturn]] void refuseBy(const Parameter& rule, Kind kind, const Parameter& key,
                               const std::string& hint = {}) const {
        const std::string value = valueText(key.get(m_scene, m_item.index));
        throw Refused(locationOf(m_scene, m_item, key),
                      refusal(subjectOf(m_scene, m_item, key), value, rule, kind) + hint);
    }

    void checkKey(const Parameter& parameter) const {
        const Value value = parameter.get(m_scene, m_item.index);
        const auto* text = std::get_if<std::string>(&value);
        const Kind kind = parameter.kind;
        const std::size_t most = kind == Kind::LongText ? limits::notesBytes : limits::textBytes;
        if (const double* number = parameter.isWhole ? std::get_if<double>(&value) : nullptr) {
            refuseKeyIf(*number != std::floor(*number), parameter.key,
                        Phrase("{key} is {value}, but must be a whole number."));
        }
        if (text == nullptr ? !isInRange(value, parameter.range)
                            : kind == Kind::Choice && std::ranges::count(parameter.choices, *text) == 0) {
            refuseBy(parameter, kind, parameter);
        } else if (kind == Kind::BodyName || kind == Kind::ForceName || kind == Kind::JointName) {
            const Part part = kind == Kind::BodyName ? Part::Body : kind == Kind::ForceName ? Part::Force : Part::Joint;
            checkReference(parameter, std::get<std::string>(value), part);
        } else if (text != nullptr && kind != Kind::Formula) {
            refuseKeyIf(text->size() > most, parameter.key,
                        Phrase("{key} is {value}, but must be at most {most} bytes long."), most);
        }
    }

    void checkReference(const Parameter& parameter, const std::string& name, Part part) const {
        const auto found = m_items.find(name);
        const bool isLeftOut = (name.empty() && parameter.presence == Presence::Optional) ||
                               (parameter.key == "frame" && name == centreOfMassFrame);
        if (!isLeftOut && (found == m_items.end() || found->second.part != part)) {
            refuseBy(parameter, parameter.kind, parameter, suggestion(name, namesOf(m_scene, part)));
        }
    }

    void checkLane(const Lane& lane) const {
        refuseKeyIf(m_scene.duration / lane.dt > limits::steps * (1 + 1e-12), "dt",
                    Phrase("{key} is {value}, but must be at least {least} s for a duration of {duration} s: the limit "
                           "is 1e8 steps a lane."),
                    m_scene.duration / limits::steps, m_scene.duration);
        const std::string location = locationOf(m_item) + ".set";
        requireAtMost(location, lane.settings.size(), limits::settings,
                      Phrase("The number of settings is {number}, but must be at most {most}."));
        for (const Setting& setting : lane.settings) {
            if (std::ranges::count(lane.settings, setting.path, &Setting::path) > 1) {
                throw Refused(location, say("{path} is set twice. Keep one.", shortened(setting.path)));
            }
        }
        checkCoefficients(lane, locationOf(m_item));
    }

    void checkParameter(const SceneParameter& parameter) const {
        const std::string location = below("parameters", shortened(parameter.name));
        const std::string name = inQuotes(parameter.name);
        const std::string unit = lowerCase(parameter.unit);
        refuseIf(unit == "°" || unit == "deg" || unit.starts_with("degree"), location,
                 say("Formulas take angles in radians, so give {name} the unit rad. It is then shown in degrees, and "
                     "its value may be written as 45°.",
                     name));
        refuseIf(std::ranges::count(m_scene.parameters, parameter.name, &SceneParameter::name) > 1, location,
                 say("A parameter cannot be called {name}: another has that name.", name));
        const std::string reason = whyNoParameterName(parameter.name);
        refuseIf(!reason.empty(), location, reason);
    }

    void checkBody(const Body& body) const {
        refuseKeyIf(body.staticFriction && body.staticFriction < body.friction, "static_friction",
                    Phrase("{key} is {value}, but must be at least its kinetic friction, {least}."),
                    body.friction.value_or(0));
        if (body.shape.type == ShapeType::Polygon) {
            refusingAt(locationOf(m_item) + ".shape.vertices",
                       [&] { checkPolygon(inQuotes(body.name), body.shape.vertices); });
        }
    }

    void checkEnds(const Ends* ends) const {
        refuseKeyIf(ends != nullptr && ends->a == ends->b, "b",
                    Phrase("{key} is {value}, but must be another body than a, or be left out for the world."));
    }

    const Body& bodyNamed(const std::string& name) const { return m_scene.bodies[m_items.at(name).index]; }

    void checkJoint(const Joint& joint) const {
        const Ends& ends = joint.ends;
        refuseKeyIf(traitsOf(joint.type).hasAxis && length(joint.axis) < 1e-100, "axis",
                    Phrase("{key} is {value}, but must be a direction, such as [0, 1]."));
        checkEnds(&ends);
        if (traitsOf(joint.type).hasTwoAnchors && !traitsOf(joint.type).isFlexible) {
            const Vec2 start = startingPoint(bodyNamed(ends.a), ends.anchorA);
            const Vec2 end = ends.b.empty() ? ends.anchorB : startingPoint(bodyNamed(ends.b), ends.anchorB);
            if (length(end - start) <= 1e-15 + 1e-12 * length(start)) {
                throw Refused(
                    locationOf(m_item),
                    say("Both ends of the rod are at {place}, but must be apart. A pin holds two points together.",
                        valueText(start)));
            }
        }
    }

    void checkAction(const Action& action) const {
        if (const auto* change = std::get_if<Switch>(&action)) {
            refuseIf(change->force.empty() == change->joint.empty(), locationOf(m_item),
                     say("A switch names either a \"force\" or a \"joint\"."));
            refuseKeyIf(!change->joint.empty() && change->enabled, "enabled",
                        Phrase("{key} is {value}, but must be false: a joint can be cut, and not mended."));
        }
        const auto* drive = std::get_if<Drive>(&action);
        refuseKeyIf(drive != nullptr && !traitsOf(m_scene.joints[m_items.at(drive->joint).index].type).takesMotor,
                    "joint", Phrase("{key} is {value}, but must be a pin or a slot."));
        const Parameter* body = findParameter(m_scene, m_item, "body");
        refuseKeyIf(body != nullptr && bodyNamed(std::get<std::string>(body->get(m_scene, m_item.index))).fixed, "body",
                    Phrase("{key} is {value}, but must be one that is not fixed, for a flick or a grab to move it."));
    }

    void checkSlider(const Slider& slider) const {
        const Target target =
            refusingAt(locationOf(m_item) + ".path", [&] { return resolvePath(m_scene, slider.path); });
        refuseKeyIf(target.kind() != Kind::Number, "path",
                    Phrase("{key} is {value}, but must be that of a number; one part of a vector ends in _x or _y."));
        for (const auto& [key, end] : {std::pair("min", slider.min), std::pair("max", slider.max)}) {
            if (!isWithin(end, target.parameter->range)) {
                refuseBy(*target.parameter, Kind::Number, *findParameter(m_scene, m_item, key));
            }
        }
        refuseKeyIf(slider.logarithmic && slider.min <= 0, "min",
                    Phrase("{key} is {value}, but must be above 0 on a logarithmic slider."));
        refuseKeyIf(slider.min >= slider.max, "max", Phrase("{key} is {value}, but must be above min, {least}."),
                    slider.min);
    }

    const Scene& m_scene;
    std::unordered_map<std::string_view, Item> m_items;
    /// The one that is being checked.
    Item m_item;
};

/// The scene as each `set` input leaves it. Those at one time may pass through a state that is not allowed.
void checkChanges(const Scene& scene) {
    const std::vector<std::size_t> changes = changesInOrder(scene);
    Scene revised = changes.empty() ? Scene() : scene;
    for (std::size_t i = 0; i < changes.size(); ++i) {
        const Input& input = scene.inputs[changes[i]];
        const std::string location = locationOf({Part::Input, changes[i]});
        revised = refusingAt(location, [&] { return revisedScene(revised, input.action); });
        const bool isLastThen = i + 1 == changes.size() || scene.inputs[changes[i + 1]].time > input.time;
        try {
            Validator(revised).check(isLastThen ? std::vector{Part::Scene, Part::Body, Part::Force}
                                                : std::vector{Part::Scene, Part::Force});
        } catch (const Refused& refused) {
            throw Refused(location, say("From t = {time} s: {reason}", input.time, refused.what()));
        }
    }
}

void checkWithSettings(const Scene& scene, std::size_t lane) {
    constexpr std::array reachedBySettings{Part::Parameter, Part::Scene, Part::Body,    Part::Force,   Part::Joint,
                                           Part::Input,     Part::Chart, Part::Readout, Part::Unknown, Part::Task};
    try {
        const Scene own = applyLaneSettings(scene, lane);
        Validator(own).check(reachedBySettings);
        checkArrangement(own);
        checkEquations(own);
        checkMethodSuits(own, lane);
        refuseIf(checkCoordinates(own, lane));
        checkChanges(own);
        checkCoefficients(own.lanes[lane], {});
    } catch (const InputError& error) {
        throw Refused(locationOf({Part::Lane, lane}) + ".set",
                      say("In lane {number}: {reason}", lane + 1, error.what()));
    }
}

} // namespace

std::optional<Problem> validate(const Scene& scene) {
    static constexpr std::array parts{Part::Parameter, Part::Unknown, Part::Scene,   Part::Lane,   Part::Body,
                                      Part::Force,     Part::Joint,   Part::Input,   Part::Slider, Part::View,
                                      Part::Chart,     Part::Figure,  Part::Readout, Part::Task};
    return problemIn([&] {
        checkCounts(scene);
        checkUnknownNames(scene);
        Validator(scene).check(parts);
        checkDraws(scene);
        checkArrangement(scene);
        checkEquations(scene);
        checkChanges(scene);
        refuseIf(checkData(scene));
        for (std::size_t lane = 0; lane < scene.lanes.size(); ++lane) {
            checkWorkload(scene, lane);
            if (scene.lanes[lane].settings.empty()) {
                checkMethodSuits(scene, lane);
                refuseIf(checkCoordinates(scene, lane));
            } else {
                checkWithSettings(scene, lane);
            }
        }
    });
}

} // namespace impetus::scene
