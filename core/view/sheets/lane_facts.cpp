#include "core/view/sheets/lane_facts.h"

#include "core/analysis/runs/event_words.h"
#include "core/base/formula/expression.h"
#include "core/base/formula/printer.h"
#include "core/edit/hit_test.h"
#include "core/edit/inputs.h"
#include "core/edit/links.h"
#include "core/scene/methods/catalogue.h"
#include "core/scene/schema/paths.h"
#include "core/scene/schema/phrases.h"
#include "core/scene/schema/result_columns.h"
#include "core/scene/types/geometry.h"
#include "core/scene/types/rope_course.h"
#include "core/scene/types/submerged.h"
#include "core/scene/types/traits.h"
#include "core/view/drawing/numbers.h"
#include "core/view/drawing/typeset.h"
#include "core/view/drawing/typeset_symbols.h"
#include "core/view/figures/axis_scale.h"
#include "core/view/sheets/place_facts.h"
#include "core/view/sheets/track_words.h"

#include <algorithm>
#include <locale>
#include <set>

namespace impetus::view {
namespace {

std::string capitalised(std::string name) {
    name[0] = std::toupper(name[0], std::locale::classic());
    return name;
}

class FactFinder : FactList {
public:
    FactFinder(const Scene& whole, std::size_t lane, const Encounters& met, int digits)
        : FactList(whole, lane, met, digits), m_lane(whole.lanes[lane]) {}

    std::vector<LaneFact> find() {
        addEquations();
        addMethod();
        addParameters();
        for (std::size_t i = 0; i < scene.forces.size(); ++i) {
            if (everActs(scene.forces[i])) {
                const std::string name = ownerOf({Part::Force, i}, Phrase("force {number}"));
                std::visit([&](const auto& law) { addLaw(name, law); }, scene.forces[i].law);
                if (!scene.forces[i].enabled) {
                    add(say("{force}, at the start", capitalised(name)), {}, say("off"));
                }
            }
        }
        addPlaces(*this);
        addMaterials();
        addTracks();
        addJoints();
        addBodies();
        addInputs();
        return std::move(facts);
    }

private:
    bool everActs(const SceneForce& force) const {
        return force.enabled || std::ranges::any_of(scene.inputs, [&](const Input& input) {
                   return std::holds_alternative<Switch>(input.action) && subjectOf(input.action) == force.name;
               });
    }

    void addMethod() {
        const Method method = methodOf(m_lane);
        if (!method.isAutomatic()) {
            method.isAdaptive() ? add(say("Tolerance"), {}, amount(m_lane.tolerance))
                                : add(say("Step h"), {}, amount(stepOf(m_lane), "s"));
        }
        for (const Parameter& key : allParameters(Part::Lane)) {
            if (usesEngineKey(m_lane, key.key)) {
                const Value value = effectiveValue({.lanes = {m_lane}}, {Part::Lane, 0}, key);
                const auto* number = std::get_if<double>(&value);
                add(say(key.label), {},
                    number != nullptr ? amount(*number, std::string(key.unit)) : choiceText(plainValueText(value, 4)));
            }
        }
    }

    void addEquations() {
        const auto unknowns = std::span(scene.unknowns).first(std::min(scene.unknowns.size(), fewBodies));
        const auto symbolOf = [](const SceneUnknown& unknown) {
            return formulaTex({.operation = Operation::Name, .name = {unknown.name}});
        };
        for (const SceneUnknown& unknown : unknowns) {
            add(joined({onOneLine(unknown.label, 60), "$d" + symbolOf(unknown) + "/dt$"}, ", "), {},
                mathsOf(unknown.rate));
        }
        if (unknowns.size() < scene.unknowns.size()) {
            add(say("Further unknowns"), {}, std::to_string(scene.unknowns.size() - unknowns.size()));
        }
        for (const SceneUnknown& unknown : unknowns) {
            add('$' + symbolOf(unknown) + "(0)$", {}, amount(unknown.start, unknown.unit));
        }
        if (!scene.invariant.empty()) {
            add(say("Invariant"), {}, mathsOf(scene.invariant));
        }
    }

    /// Those that the formulas of forces and tracks name. The others show in the numbers that they give.
    void addParameters() {
        std::set<std::vector<std::string>> used;
        for (const SceneForce& force : scene.forces) {
            const auto* law = std::get_if<FormulaLaw>(&force.law);
            for (const auto part : {&FormulaLaw::fx, &FormulaLaw::fy, &FormulaLaw::torque, &FormulaLaw::potential}) {
                if (law != nullptr && !(law->*part).empty()) {
                    forEachNameIn(parseFormula(law->*part), [&](const Expression& name) { used.insert(name.name); });
                }
            }
        }
        for (const SceneUnknown& unknown : scene.unknowns) {
            forEachNameIn(parseFormula(unknown.rate), [&](const Expression& name) { used.insert(name.name); });
        }
        for (const Body& body : scene.bodies) {
            for (const auto& [name, value] : body.shape.track.constants) {
                // A track that is put in words needs none, but one with a label is part of the problem.
                const auto own = std::ranges::find(scene.parameters, name.front(), &SceneParameter::name);
                if (own != scene.parameters.end() && (!own->label.empty() || hasMaths(trackWords(*this, body)))) {
                    used.insert(name);
                }
            }
        }
        for (const SceneParameter& parameter : scene.parameters) {
            const std::string name = parameter.name;
            const std::string label = onOneLine(parameter.label);
            if (used.contains({parameter.name})) {
                const std::string symbol = mathsOf(dottedName({name}));
                const auto hasWord = [&](const std::string& word) {
                    return (' ' + label + ' ').find(' ' + word + ' ') != std::string::npos;
                };
                const bool hasSymbol = hasWord(name) || hasWord(symbolFor('\\' + name).text);
                add(hasSymbol ? label : joined({label, symbol}, ", "), {},
                    parameter.unit == "rad" ? degrees(parameter.value) : amount(parameter.value, parameter.unit));
            }
        }
    }

    void addLaw(const std::string& name, const FormulaLaw& law) {
        const std::string quantity = capitalised(name);
        for (const auto& [part, formula] : {std::pair{Phrase("{force}, x"), law.fx},
                                            {Phrase("{force}, y"), law.fy},
                                            {Phrase("{force}, torque"), law.torque},
                                            {Phrase("{force}, potential"), law.potential}}) {
            if (!formula.empty()) {
                add(say(part, quantity), {}, mathsOf(formula));
            }
        }
    }

    void addLaw(const std::string& name, const Uniform& law) {
        hasWeight = law.acceleration.x == 0 && law.acceleration.y < 0;
        add(say("Gravity g"), name,
            hasWeight ? amount(-law.acceleration.y, "m/s²") : directed(law.acceleration, "m/s²"));
    }

    void addLaw(const std::string& name, const LinearDrag& law) {
        const auto addDrag = [&](const std::string& owner, std::optional<double> own) {
            law.coefficient && !own
                ? add(say("Drag b"), owner, amount(*law.coefficient, "N s/m"), true, say("Linear drag is a force b v."))
                : add(say("Drag β"), owner, amount(own.value_or(law.beta), "s⁻¹"), true,
                      say("Linear drag is a force β m v."));
        };
        const bool isSameForAll = std::ranges::none_of(moving, [](const Body* body) { return body->beta.has_value(); });
        if (isSameForAll) {
            addDrag(name, {});
        }
        for (const Body* body : isSameForAll ? std::vector<const Body*>() : moving) {
            addDrag(ownerOf(*body), body->beta);
        }
        add(say("Wind"), name, directed(law.wind, "m/s"), law.wind != Vec2());
    }

    void addLaw(const std::string& name, const QuadraticDrag& law) {
        add(say("Density ρ"), name, amount(law.density, "kg/m³"), true, say("Quadratic drag is a force ½ ρ A v²."));
        for (const Body* body : moving) {
            add(say("Drag area A"), ownerOf(*body), amount(body->dragArea, "m²"));
        }
        add(say("Wind"), name, directed(law.wind, "m/s"), law.wind != Vec2());
    }

    void addLaw(const std::string& name, const Gravitation& law) {
        gravitates = true;
        add(say("Constant G"), name, amount(law.constant, "N m²/kg²"));
    }

    void addLaw(const std::string& name, const Spring& law) {
        const Body* b = bodyNamed(scene, law.ends.b);
        const double apart = length(startingPoint(*bodyNamed(scene, law.ends.a), law.ends.anchorA) -
                                    (b != nullptr ? startingPoint(*b, law.ends.anchorB) : law.ends.anchorB));
        const double stretch = cleaned(apart - law.length.value_or(apart), apart);
        hasSprings = true;
        add(say("Stiffness k"), name, amount(law.stiffness, "N/m"));
        add(say("Damping"), name, amount(law.damping, "N s/m"), law.damping > 0);
        if (law.acts == Spring::Acts::Both) {
            add(say("Starting stretch"), name, amount(stretch, "m"));
        } else {
            add(law.acts == Spring::Acts::Push ? say("Spring pushes when shorter than")
                                               : say("Spring pulls when longer than"),
                name, amount(law.length.value_or(apart), "m"));
            add(say("Spring's starting length"), name, amount(apart, "m"));
        }
    }

    void addLaw(const std::string& name, const Fluid& law) {
        add(say("Fluid's density ρ"), name, amount(law.density, "kg/m³"));
        add(say("Drag β"), name, amount(law.beta, "s⁻¹"), law.beta > 0);
        for (const Body* body : moving) {
            const double volume = Hull(body->shape).area * body->thickness;
            add(say("Volume"), ownerOf(*body), amount(volume, "m³"), volume > 0);
        }
    }

    void addLaw(const std::string& name, const TorsionSpring& law) {
        add(say("Torsion constant κ"), name, amount(law.stiffness, "N m/rad"));
        add(say("Damping"), name, amount(law.damping, "N m s/rad"), law.damping > 0);
        m_pivoted.insert({law.ends.a, law.ends.b});
    }

    void addLaw(const std::string& name, const Push& law) {
        const std::string quantity = capitalised(name);
        add(moving.size() > 1 ? say("{force} on {body}", quantity, ownerOf(*bodyNamed(scene, law.body))) : quantity, {},
            law.ramp == Vec2() ? directed(law.force, "N") : say("{force} at first", directed(law.force, "N")),
            law.force != Vec2() || law.ramp != Vec2());
        add(say("{force} grows by", quantity), {}, directed(law.ramp, "N/s"), law.ramp != Vec2());
        add(say("Torque"), name, turning(law.torque, "N m"), law.torque != 0);
    }

    void addMaterials() {
        // Among many bodies, one pair of each two materials stands for all.
        std::set<std::tuple<double, double, double, bool>> seen;
        for (const auto& [a, b] : encounters.touching) {
            const Body& first = scene.bodies[scene.bodies[a].fixed ? b : a];
            const Body& second = scene.bodies[scene.bodies[a].fixed ? a : b];
            const Material pair = materialBetween(first, second);
            const bool strikes = encounters.striking.contains({a, b}) && !first.sticky && !second.sticky;
            if (moving.size() <= fewBodies ||
                (seen.size() < fewBodies &&
                 seen.emplace(pair.kineticFriction, pair.staticFriction, pair.restitution, strikes).second)) {
                addMaterial(ownerOf(first) + '\n' + ownerOf(second), pair, strikes);
            }
        }
    }

    void addMaterial(const std::string& owner, const Material& pair, bool strikes) {
        const bool grips = m_lane.friction == FrictionModel::NoSlip;
        m_hasFriction = m_hasFriction || grips || pair.staticFriction > 0;
        add(say("Friction μ"), owner, grips ? say("never slips") : amount(pair.kineticFriction));
        add(say("Static friction μₛ"), owner, grips ? say("never slips") : amount(pair.staticFriction),
            pair.staticFriction != pair.kineticFriction);
        if (strikes) {
            add(say("Restitution e"), owner, amount(pair.restitution));
        }
        add(say("Rolling friction μᵣ"), owner, amount(pair.rollingFriction), pair.rollingFriction > 0);
    }

    void addTracks() {
        for (const Body& body : scene.bodies) {
            if (body.fixed && body.surfaceSpeed != 0) {
                add(say("Belt speed"), ownerOf(body), amount(body.surfaceSpeed, "m/s"));
            }
            if (const TrackShape& track = body.shape.track; !track.x.empty()) {
                add(say("Track"), ownerOf(body), trackWords(*this, body));
            }
        }
    }

    /// Returns whether it passes over anything.
    bool addRope(const Joint& rope, const std::string& name) {
        const RopeCourse course(rope, scene);
        const double slack = cleaned(course.length - course.startingLength, course.length);
        add(say("Starting slack"), name, amount(slack, "m"), slack > 0);
        add(say("Restitution e"), name, amount(rope.restitution), rope.restitution > 0);
        for (const RopeNode& node : course.way.nodes) {
            if (node.body >= 0 && node.radius != 0 && m_pulleys.insert(node.body).second) {
                add(say("Pulley radius"), ownerOf(scene.bodies[node.body]), amount(std::abs(node.radius), "m"));
                m_pivoted.insert(scene.bodies[node.body].name);
            }
        }
        if (rope.over.empty() && rope.collides && rope.ends.b.empty()) {
            for (const Body& nail : scene.bodies) {
                if (const Vec2 way = nail.position - rope.ends.anchorB;
                    nail.fixed && nail.collides && traitsOf(nail.shape.type).isRound && length(way) < course.length) {
                    add(say("From the pivot to {nail}", ownerOf(nail)), {}, directed(way, "m"));
                }
            }
        }
        return !rope.over.empty();
    }

    void addJoints() {
        for (const PlacedLink& link : placeLinks(scene, linksOf(scene))) {
            if (link.item.part != Part::Joint) {
                continue;
            }
            const Joint& joint = scene.joints[link.item.index];
            const JointTraits traits = traitsOf(joint.type);
            const std::string name = ownerOf(link.item, traits.isFlexible      ? Phrase("rope {number}")
                                                        : traits.hasTwoAnchors ? Phrase("rod {number}")
                                                                               : Phrase("joint {number}"));
            if (joint.friction > 0) {
                add(say("Friction μ"), name, amount(joint.friction));
            }
            if (!traits.hasAnchor || (traits.isFlexible && addRope(joint, name))) {
                continue;
            }
            // Along a chain, a pin carries whichever of its bodies does not yet hang from another.
            const Body& carried = *bodyNamed(
                scene, m_pivoted.contains(joint.ends.a) && !joint.ends.b.empty() ? joint.ends.b : joint.ends.a);
            const std::string owner = traits.hasTwoAnchors ? name : ownerOf(carried);
            // As on the charts, the later of two moving bodies hangs from the earlier.
            const Body* a = bodyNamed(scene, joint.ends.a);
            const Body* b = bodyNamed(scene, joint.ends.b);
            const bool bHangs = b != nullptr && !b->fixed && (a->fixed || a < b);
            const Vec2 arm =
                traits.hasTwoAnchors ? (bHangs ? -1.0 : 1.0) * (link.from - link.to) : carried.position - link.from;
            if (!traits.hasAxis && arm == Vec2() && !traitsOf(carried.shape.type).isRound) {
                addOf(say("Pivot"), carried, say("at its centre"));
            } else if (!traits.hasAxis && arm != Vec2()) {
                const double angle = cleaned(std::atan2(arm.x, -arm.y), 1);
                add(traits.isFlexible      ? say("From pivot to bob")
                    : traits.hasTwoAnchors ? say("Rod length")
                                           : say("Pivot to centre of mass"),
                    owner, amount(length(arm), "m"));
                add(say("Angle from hanging"), owner,
                    angle == 0
                        ? degrees(0)
                        : say(angle > 0 ? Phrase("{amount} right") : Phrase("{amount} left"), degrees(std::abs(angle))),
                    hasWeight);
            }
            if (joint.motor) {
                add(say("Motor speed"), name,
                    joint.motor->speed == 0 ? say("brake") : turning(joint.motor->speed, "rad/s"));
                add(say("Motor torque"), name, amount(joint.motor->maxTorque, "N m"));
            }
            if (traits.takesMotor && (joint.motor || !traits.hasAxis)) {
                m_pivoted.insert(carried.name);
            }
        }
    }

    void addBodies() {
        for (const Body* body : moving) {
            addOf(say("Starting velocity"), *body,
                  body->velocity == Vec2() ? say("at rest") : directed(body->velocity, "m/s"));
            addOf(say("Starting spin"), *body, turning(body->spin, "rad/s"), body->spin != 0);
            if (body->sticky) {
                addOf(say("On impact"), *body, say("sticks"));
            }
        }
        for (const Body& body : scene.bodies) {
            if (!body.fixed || gravitates) {
                add(say("Mass"), ownerOf(body), isMassless(scene, body) ? say("massless") : amount(body.mass, "kg"));
            }
        }
        for (const Body* body : moving) {
            const bool isRound = traitsOf(body->shape.type).isRound;
            const bool rolls = isRound && isSolid(*body) && m_hasFriction && hasWeight &&
                               std::ranges::any_of(scene.bodies, &Body::fixed);
            if (rolls) {
                addOf(say("Radius"), *body, amount(body->shape.radius, "m"));
            }
            if (rolls || body->spin != 0 || m_pivoted.contains(body->name)) {
                addOf(say("Moment of inertia"), *body,
                      isMassless(scene, *body) ? say("none") : amount(inertiaOf(*body), "kg m²"));
            }
        }
    }

    /// Many are a record of play, and no part of a problem.
    void addInputs() {
        for (const Input& input : scene.inputs.size() <= 4 ? scene.inputs : std::vector<Input>()) {
            const auto* flick = std::get_if<Flick>(&input.action);
            const std::string words = onOneLine(inputWords(input));
            add(say("At {time}", withSceneUnit(scene, readableNumber(input.time), "s")), words,
                flick != nullptr ? words + ": " + directed(flick->velocity, "m/s") : words);
        }
    }

    const Lane& m_lane;
    std::set<std::string> m_pivoted;
    std::set<int> m_pulleys;
    bool m_hasFriction = false;
};

} // namespace

std::vector<LaneFact> factsOfLane(const Scene& scene, std::size_t lane, const Encounters& encounters, int digits) {
    return FactFinder(scene, lane, encounters, digits).find();
}

} // namespace impetus::view
