#include "core/scene/json/migration.h"

#include "core/base/formula/printer.h"
#include "core/base/text/words.h"
#include "core/scene/schema/key_formulas.h"
#include "core/scene/types/geometry.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cctype>
#include <set>
#include <span>

// In format 1 a body with no friction had 0.5, one with no static friction had its kinetic one, and one with no rolling
// friction had 0. A point never collided, and a rope caught on nothing.
namespace impetus::scene {
namespace {

/// The paths and formulas of a file that reach a friction, wherever they stand.
class FrictionMentions {
public:
    explicit FrictionMentions(const Json& file) { collect(file); }

    /// With no name, that of any body.
    bool has(std::string_view key, const std::string& name = {}) const {
        const std::string ending = '.' + std::string(key);
        const std::array starts{withoutSpaces(name), name.empty() ? name : withoutSpaces(dottedName({name}))};
        return std::ranges::any_of(m_texts, [&](const std::string& text) {
            return std::ranges::any_of(starts, [&](const std::string& start) { return holds(text, start + ending); });
        });
    }

private:
    static bool holds(const std::string& text, const std::string& path) {
        for (std::size_t at = text.find(path); at != std::string::npos; at = text.find(path, at + 1)) {
            const auto next = static_cast<unsigned char>(text[at + path.size()]);
            if (next != '_' && std::isalnum(next) == 0) {
                return true;
            }
        }
        return false;
    }

    static std::string withoutSpaces(std::string text) {
        std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\t'; });
        return text;
    }

    void note(const std::string& text) {
        if (text.find("friction") != std::string::npos && text.find('.') != std::string::npos) {
            m_texts.insert(withoutSpaces(text));
        }
    }

    void collect(const Json& json) {
        if (json.is_string()) {
            note(json.get<std::string>());
        } else if (json.is_array()) {
            std::for_each(json.begin(), json.end(), [this](const Json& entry) { collect(entry); });
        } else if (json.is_object()) {
            for (const auto& [key, value] : json.get_ref<const Json::object_t&>()) {
                note(key);
                if (key != "notes" && key != "runs") {
                    collect(value);
                }
            }
        }
    }

    std::set<std::string> m_texts;
};

/// What decides whether a body collides, once a lane's settings have been applied.
struct Solidity {
    bool isPoint = false;
    bool collides = false;

    bool isSolid() const { return collides && !isPoint; }
};

Solidity solidityIn(const Body& body, std::span<const Setting> settings) {
    Solidity solidity{!traitsOf(body.shape.type).hasExtent, body.collides};
    for (const auto& [path, value] : settings) {
        const auto* flag = std::get_if<bool>(&value);
        const auto* type = std::get_if<std::string>(&value);
        if (flag != nullptr && (path == "*.collides" || path == body.name + ".collides")) {
            solidity.collides = *flag;
        } else if (type != nullptr && path == body.name + ".type") {
            solidity.isPoint = lowerCase(*type) == "point";
        }
    }
    return solidity;
}

bool isEverSolid(const Scene& scene, const Body& body) {
    return isSolid(body) || std::ranges::any_of(scene.lanes, [&](const Lane& lane) {
               return solidityIn(body, lane.settings).isSolid();
           });
}

void keepPointsApart(Scene& scene) {
    for (Body& body : scene.bodies) {
        const Body written{.name = body.name, .shape = {body.shape.type}, .collides = body.collides};
        body.collides = isSolid(body);
        for (Lane& lane : scene.lanes) {
            const bool collided = solidityIn(written, lane.settings).isSolid();
            if (solidityIn(body, lane.settings).collides != collided) {
                const std::string path = body.name + ".collides";
                std::erase_if(lane.settings, [&](const Setting& setting) { return setting.path == path; });
                lane.settings.push_back({path, collided});
            }
        }
    }
}

void keepRopesClear(Scene& scene) {
    const auto isPeg = [](const Body& body) { return body.fixed && traitsOf(body.shape.type).isRound; };
    const auto mayMakePeg = [](const Lane& lane) {
        return std::ranges::any_of(lane.settings, [](const Setting& setting) {
            return setting.path.ends_with(".fixed") || setting.path.ends_with(".type");
        });
    };
    if (std::ranges::any_of(scene.bodies, isPeg) || std::ranges::any_of(scene.lanes, mayMakePeg)) {
        for (Joint& joint : scene.joints) {
            joint.collides = !traitsOf(joint.type).isFlexible;
        }
    }
}

/// Beads, their wires and the discs under ropes. A friction on one is reported, since it does not act along the line.
std::set<std::string> bodiesOnLines(const Scene& scene) {
    std::set<std::string> names;
    for (const Joint& joint : scene.joints) {
        if (traitsOf(joint.type).followsTrack) {
            names.insert({joint.ends.a, joint.ends.b});
        }
        for (const Guide& guide : joint.over) {
            names.insert(guide.disc);
        }
    }
    return names;
}

std::string ownFrictionFormula(const std::string& name) {
    return dottedName({name, "friction"});
}

/// Unsetting a static friction meant the body's own kinetic one.
void replaceUnset(const Scene& scene, const std::string& path, Value& value) {
    constexpr std::string_view ending = ".static_friction";
    if (value != Value() || !path.ends_with(ending)) {
        return;
    }
    const auto body = std::ranges::find(scene.bodies, path.substr(0, path.size() - ending.size()), &Body::name);
    if (body != scene.bodies.end() && body->friction) {
        value = ownFrictionFormula(body->name);
    }
}

void writeOutFrictions(Scene& scene, const FrictionMentions& mentions, const std::vector<bool>& solid) {
    const auto anySolid = [&](auto test) {
        return std::ranges::any_of(scene.bodies,
                                   [&](const Body& body) { return solid[&body - scene.bodies.data()] && test(body); });
    };
    const bool hasStatic =
        mentions.has("static_friction") || anySolid([](const Body& body) { return body.staticFriction.has_value(); });
    const bool hasRolling =
        mentions.has("rolling_friction") || anySolid([](const Body& body) { return body.rollingFriction.has_value(); });
    const bool mayDiffer = hasStatic || mentions.has("friction") || anySolid([](const Body& body) {
                               return body.friction.value_or(defaultFriction) != defaultFriction;
                           });
    const std::set<std::string> onLines = bodiesOnLines(scene);

    for (Item item{Part::Body, 0}; item.index < scene.bodies.size(); ++item.index) {
        Body& body = scene.bodies[item.index];
        const bool isSolidOne = solid[item.index];
        const bool isNamed = mentions.has("friction", body.name);
        if (!body.friction && (isNamed || (isSolidOne && (mayDiffer || !onLines.contains(body.name))))) {
            body.friction = defaultFriction;
        }
        if (!body.rollingFriction && ((isSolidOne && hasRolling) || mentions.has("rolling_friction", body.name))) {
            body.rollingFriction = 0;
        }
        if (!body.staticFriction && isSolidOne && hasStatic) {
            body.staticFriction = body.friction;
            // As a formula it follows any change to the kinetic one. A huge scene has no room for one on each body.
            if (scene.bodies.size() <= limits::keyFormulas / 2 || isNamed || mentions.has("friction", "*") ||
                std::ranges::count(body.formulas, "friction", &KeyFormula::key) > 0) {
                setFormula(scene, {item, findParameter(scene, item, "static_friction")}, ownFrictionFormula(body.name));
            }
        }
    }
    for (Lane& lane : scene.lanes) {
        for (Setting& setting : lane.settings) {
            replaceUnset(scene, setting.path, setting.value);
        }
    }
    for (Input& input : scene.inputs) {
        if (auto* change = std::get_if<KeyChange>(&input.action)) {
            replaceUnset(scene, change->path, change->value);
        }
    }
}

} // namespace

void migrateFromFormat1(Scene& scene, const Json& file) {
    std::vector<bool> solid;
    solid.reserve(scene.bodies.size());
    for (const Body& body : scene.bodies) {
        solid.push_back(isEverSolid(scene, body));
    }
    writeOutFrictions(scene, FrictionMentions(file), solid);
    if (std::ranges::count(solid, true) > 0) {
        keepPointsApart(scene);
    }
    keepRopesClear(scene);
}

} // namespace impetus::scene
