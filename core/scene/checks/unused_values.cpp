#include "core/scene/checks/unused_values.h"

#include "core/scene/methods/catalogue.h"
#include "core/scene/schema/equation_terms.h"
#include "core/scene/schema/paths.h"
#include "core/scene/schema/revisions.h"
#include "core/scene/schema/wording.h"
#include "core/scene/types/geometry.h"

#include <algorithm>
#include <unordered_map>

namespace impetus::scene {
namespace {

bool isTurning(const Body& body) {
    return !body.fixed && traitsOf(body.shape.type).hasExtent;
}

bool isRolling(const Body& body) {
    return !body.fixed && traitsOf(body.shape.type).isRound;
}

class UnusedFinder {
public:
    explicit UnusedFinder(const Scene& scene) : m_scene(scene) {
        for (const Body& body : scene.bodies) {
            m_bodies.emplace(body.name, Roles{&body});
        }
        for (const Joint& joint : scene.joints) {
            if (traitsOf(joint.type).followsTrack) {
                m_bodies.at(joint.ends.a).isOnWire = m_bodies.at(joint.ends.b).isOnWire = true;
            }
            if (joint.type == JointType::Pin && joint.ends.anchorA == Vec2() && !moves(joint.ends.b)) {
                m_bodies.at(joint.ends.a).isOnAxle = true;
            }
            for (const Guide& guide : joint.over) {
                if (!guide.disc.empty()) {
                    m_bodies.at(guide.disc).isUnderRope = true;
                }
            }
        }
    }

    std::vector<UnusedValue> find(Item item) {
        m_item = item;
        m_found.clear();
        if (item.part == Part::Body) {
            checkMotion(m_scene.bodies[item.index]);
            checkContact(m_scene.bodies[item.index]);
            checkLine(m_scene.bodies[item.index]);
        } else if (item.part == Part::Force) {
            checkForce(m_scene.forces[item.index].law);
        } else if (item.part == Part::Joint) {
            checkJoint(m_scene.joints[item.index]);
        } else if (item.part == Part::Unknown) {
            if (!m_solution) {
                m_solution.emplace(m_scene);
            }
            noteIf(m_solution->culprit == static_cast<int>(item.index), "exact", m_solution->fault);
        } else if (item.part == Part::Lane && !m_scene.view.physics) {
            checkLane(m_scene.lanes[item.index]);
        }
        return m_found;
    }

private:
    struct Roles {
        const Body* body = nullptr;
        /// A bead, or its wire.
        bool isOnWire = false;
        bool isUnderRope = false;
        bool isOnAxle = false;
    };

    bool moves(const std::string& name) const { return !name.empty() && !m_bodies.at(name).body->fixed; }
    bool turns(const std::string& name) const { return !name.empty() && isTurning(*m_bodies.at(name).body); }

    template <class Test>
    bool meetsOne(const Body& body, Test test) const {
        return body.collides && std::ranges::any_of(m_scene.bodies, [&](const Body& other) {
                   return canMeet(body, other) && test(other);
               });
    }

    bool meetsAny(const Body& body) const {
        return meetsOne(body, [](const Body& /*other*/) { return true; });
    }

    void note(std::string_view key, Phrase sentence) {
        const Parameter& parameter = *findParameter(m_scene, m_item, key);
        const std::string name = nameOf(m_scene, m_item).empty() ? locationOf(m_scene, m_item, parameter)
                                                                 : subjectOf(m_scene, m_item, parameter);
        if (std::ranges::count(m_found, parameter.key, &UnusedValue::key) == 0) {
            m_found.push_back({parameter.key, say(sentence, name)});
        }
    }

    void noteIf(bool isUnused, std::string_view key, Phrase sentence) {
        if (isUnused) {
            note(key, sentence);
        }
    }

    void checkMotion(const Body& body) {
        if (body.fixed) {
            noteIf(body.velocity != Vec2(), "velocity",
                   Phrase("{key} does not act, because a fixed body never moves."));
            noteIf(body.spin != 0, "spin", Phrase("{key} does not act, because a fixed body never turns."));
            noteIf(body.surfaceSpeed != 0 && !body.collides, "surface_speed",
                   Phrase("{key} does not act, because the body does not collide."));
            return;
        }
        noteIf(body.surfaceSpeed != 0, "surface_speed",
               Phrase("{key} does not act, because only a fixed body can be a belt."));
        noteIf(!isTurning(body) && body.spin != 0, "spin",
               Phrase("{key} does not act, because a point does not turn."));
        noteIf(!isTurning(body) && body.inertia, "inertia",
               Phrase("{key} does not act, because a point does not turn."));
        noteIf(body.dragArea > 0 && !has<QuadraticDrag>(), "drag_area",
               Phrase("{key} does not act, because the scene has no force of quadratic drag."));
        noteIf(body.beta > 0 && !has<LinearDrag>(), "beta",
               Phrase("{key} does not act, because the scene has no force of linear drag."));
    }

    template <class Law>
    bool has() const {
        return std::ranges::any_of(m_scene.forces,
                                   [](const SceneForce& force) { return std::holds_alternative<Law>(force.law); });
    }

    void checkContact(const Body& body) {
        if (body.sticky && m_scene.bodies.size() > 1 && !body.collides) {
            note("sticky", Phrase("{key} does not act, because the body does not collide."));
        } else if (body.sticky && m_scene.bodies.size() > 1 && !isSolid(body) && !meetsAny(body)) {
            note("sticky",
                 Phrase("{key} does not act, because a point hits only solid bodies, and none can reach it."));
        }
        if (body.staticFriction && !body.friction && meetsAny(body) && !meetsOne(body, [&](const Body& other) {
                return other.staticFriction || !(other.friction > body.staticFriction);
            })) {
            note("static_friction",
                 Phrase("{key} does not act, because every body that it can meet has more kinetic friction."));
        }
        if (!(body.rollingFriction > 0) || !meetsAny(body)) {
            return;
        }
        const auto rollsWith = [&](const Body& other) { return isRolling(body) || isRolling(other); };
        if (!meetsOne(body, rollsWith)) {
            noteIf(!body.fixed, "rolling_friction", Phrase("{key} does not act, because only a disc rolls."));
        } else if (!meetsOne(body, [&](const Body& other) { return rollsWith(other) && other.rollingFriction != 0; })) {
            note("rolling_friction",
                 Phrase("{key} does not act, because every body that it can roll with has a rolling friction of 0."));
        }
    }

    /// Beside a body with other frictions, the usual one is there to be half of their mean.
    bool isOnlyForContacts(const Body& body, double friction) const {
        return friction == defaultFriction && meetsOne(body, [](const Body& other) {
                   return other.friction.value_or(defaultFriction) != defaultFriction || other.staticFriction;
               });
    }

    void checkLine(const Body& body) {
        const Roles& roles = m_bodies.at(body.name);
        if (!roles.isOnWire && !roles.isUnderRope) {
            return;
        }
        for (const auto& [key, friction] :
             {std::pair("friction", body.friction), std::pair("static_friction", body.staticFriction)}) {
            if (!friction || isOnlyForContacts(body, *friction)) {
                continue;
            }
            if (roles.isOnWire && *friction > 0) {
                note(key, Phrase("{key} does not act between a bead and its wire. Give the bead's joint a friction."));
            } else if (roles.isUnderRope && body.fixed && *friction > 0) {
                note(key, Phrase("{key} does not act on the rope, which slides freely over a fixed disc."));
            } else if (roles.isUnderRope && !body.fixed && (roles.isOnAxle || !meetsAny(body))) {
                note(key, Phrase("{key} does not act on the rope, which never slips on a disc that can turn."));
            }
        }
    }

    /// Now, or in some lane, or at some time, or at some setting of a slider.
    bool mayHaveDragArea() const {
        const auto isArea = [](const std::string& path) { return path.ends_with(".drag_area"); };
        const auto hasArea = [](const Body& body) {
            return !body.fixed &&
                   (body.dragArea > 0 || std::ranges::count(body.formulas, "drag_area", &KeyFormula::key) > 0);
        };
        const auto setsArea = [&](const Lane& lane) {
            return std::ranges::any_of(lane.settings, isArea, &Setting::path);
        };
        const auto changesArea = [&](const Input& input) {
            const auto* change = std::get_if<KeyChange>(&input.action);
            return change != nullptr && isArea(change->path);
        };
        return std::ranges::any_of(m_scene.bodies, hasArea) || std::ranges::any_of(m_scene.lanes, setsArea) ||
               std::ranges::any_of(m_scene.inputs, changesArea) ||
               std::ranges::any_of(m_scene.sliders, isArea, &Slider::path);
    }

    void checkLoad(const std::string& body, std::string_view key, bool isGiven) {
        if (isGiven && !moves(body)) {
            note(key, Phrase("{key} does not act, because its body is fixed."));
        } else if (isGiven && key == "torque" && !turns(body)) {
            note(key, Phrase("{key} does not act, because a point does not turn."));
        }
    }

    void checkForce(const ForceLaw& law) {
        if (const auto* push = std::get_if<Push>(&law)) {
            checkLoad(push->body, "force", push->force != Vec2());
            checkLoad(push->body, "ramp", push->ramp != Vec2());
            checkLoad(push->body, "torque", push->torque != 0);
        } else if (const auto* typed = std::get_if<FormulaLaw>(&law)) {
            checkLoad(typed->body, "fx", !typed->fx.empty());
            checkLoad(typed->body, "fy", !typed->fy.empty());
            checkLoad(typed->body, "torque", !typed->torque.empty());
        } else if (const auto* fluid = std::get_if<Fluid>(&law); fluid != nullptr && fluid->density > 0) {
            noteIf(!has<Uniform>(), "density",
                   Phrase("{key} does not act, because there is no upthrust without gravity."));
            noteIf(std::ranges::none_of(m_scene.bodies, isTurning), "density",
                   Phrase("{key} does not act, because no body that moves has a volume."));
        } else if (const auto* drag = std::get_if<QuadraticDrag>(&law);
                   drag != nullptr && drag->density > 0 && !mayHaveDragArea()) {
            note("density", Phrase("{key} does not act, because no body has a drag_area."));
        }
    }

    void checkJoint(const Joint& joint) {
        noteIf(joint.motor && joint.motor->speed != 0 && !turns(joint.ends.a) && !turns(joint.ends.b), "speed",
               Phrase("{key} does not act, because neither end of the joint can turn."));
    }

    /// --set gives a value to every lane, and it is enough that one of them uses it.
    void checkLane(const Lane& lane) {
        const auto isUsed = [&](double Lane::*key, bool (Method::*uses)() const) {
            return lane.*key == Lane().*key || std::ranges::any_of(m_scene.lanes, [&](const Lane& other) {
                       return other.*key == lane.*key && (methodOf(other).*uses)();
                   });
        };
        noteIf(!isUsed(&Lane::tolerance, &Method::isAdaptive), "tolerance",
               Phrase("{key} does not act, because the method takes a fixed step."));
        noteIf(!isUsed(&Lane::jacobianScale, &Method::isImplicit), "jacobian_scale",
               Phrase("{key} does not act, because the method is not implicit."));
        static const Scene plain{.lanes = {{}}};
        for (const Parameter& key : allParameters(Part::Lane)) {
            noteIf(isEngineKey(key.key) && !usesEngineKey(lane, key.key) &&
                       key.get(m_scene, m_item.index) != key.get(plain, 0),
                   key.key, Phrase("{key} does not act, because the lane's method has no use for it."));
        }
    }

    const Scene& m_scene;
    std::unordered_map<std::string_view, Roles> m_bodies;
    std::optional<TypedSolution> m_solution;
    Item m_item;
    std::vector<UnusedValue> m_found;
};

void addUnusedValues(const Scene& scene, std::size_t most, std::vector<std::string>& sentences) {
    UnusedFinder finder(scene);
    for (const Item item : itemsOf(scene, {Part::Lane, Part::Body, Part::Force, Part::Joint, Part::Unknown})) {
        for (UnusedValue& value : sentences.size() < most ? finder.find(item) : std::vector<UnusedValue>()) {
            if (sentences.size() < most && std::ranges::count(sentences, value.sentence) == 0) {
                sentences.push_back(std::move(value.sentence));
            }
        }
    }
}

} // namespace

std::vector<UnusedValue> unusedValuesOf(const Scene& scene, Item item) {
    return UnusedFinder(scene).find(item);
}

std::vector<std::string> unusedValuesIn(const Scene& scene, std::size_t most) {
    std::vector<std::string> sentences;
    for (std::size_t lane = 0; lane < scene.lanes.size(); ++lane) {
        const auto twin = std::ranges::find(scene.lanes, scene.lanes[lane].settings, &Lane::settings);
        if (&*twin != &scene.lanes[lane]) {
            continue;
        }
        Scene own = applyLaneSettings(scene, lane);
        addUnusedValues(own, most, sentences);
        for (const std::size_t change : changesInOrder(scene)) {
            own = revisedScene(own, own.inputs[change].action);
            addUnusedValues(own, most, sentences);
        }
    }
    return sentences;
}

} // namespace impetus::scene
