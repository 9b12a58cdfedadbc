#include "core/view/sheets/place_facts.h"

#include "core/edit/footing.h"
#include "core/edit/hit_test.h"
#include "core/scene/types/geometry.h"
#include "core/scene/types/traits.h"

#include <algorithm>
#include <numbers>
#include <set>

namespace impetus::view {
namespace {

double extentAlong(const Body& body, Vec2 direction) {
    return -lowestAlong(body, direction) - lowestAlong(body, -direction);
}

class PlaceFinder {
public:
    explicit PlaceFinder(FactList& list) : m_list(list), m_scene(list.scene) {
        for (const Joint& joint : m_scene.joints) {
            m_jointed.insert({joint.ends.a, joint.ends.b});
        }
        for (const int body : list.encounters.turning) {
            m_outlined.insert(&m_scene.bodies[body]);
        }
    }

    void find() {
        const bool few = m_list.moving.size() <= fewBodies;
        for (const Body* body : few ? m_list.moving : std::vector<const Body*>()) {
            addFooting(*body);
        }
        for (const auto& [a, b] : m_list.gravitates ? Encounters::Pairs() : m_list.encounters.striking) {
            addApproach(m_scene.bodies[a], m_scene.bodies[b], few);
        }
        if (!few) {
            m_list.add(say("Moving bodies"), {}, std::to_string(m_list.moving.size()));
        } else if (m_list.gravitates && m_scene.bodies.size() == 2) {
            m_distances = {{&m_scene.bodies.front(), &m_scene.bodies.back()}};
        } else if (m_list.gravitates) {
            for (const Body& body : m_scene.bodies) {
                m_list.add(say("Position"), FactList::ownerOf(body), m_list.directed(body.position, "m"));
            }
        }
        addDistances();
        for (const Body* body : m_list.moving) {
            addSize(*body);
        }
    }

private:
    bool isFree(const Body& body) const { return !m_jointed.contains(body.name); }

    std::optional<Footing> footingUnder(const Body& body) const {
        return m_list.hasWeight && isFree(body) ? footingOf(m_scene, body) : std::nullopt;
    }

    void addFooting(const Body& body) {
        const auto isFluid = [](const SceneForce& force) {
            return force.enabled && std::holds_alternative<Fluid>(force.law);
        };
        if (const auto water = std::ranges::find_if(m_scene.forces, isFluid); water != m_scene.forces.end()) {
            const double height = body.position.y - std::get<Fluid>(water->law).level;
            m_list.addOf(say("Height of the centre"), body, m_list.amount(height, "m"));
            m_outlined.insert(&body);
            if (FactList::cleaned(std::remainder(body.angle, std::numbers::pi / 2), 1e4) != 0) {
                m_leaning.insert(&body);
            }
            return;
        }
        const std::optional<Footing> footing = footingUnder(body);
        if (!footing) {
            if (m_list.hasWeight && !m_list.hasSprings && isFree(body)) {
                m_list.addOf(say("Starting height"), body, m_list.amount(body.position.y, "m"), body.position.y != 0);
            }
            return;
        }
        const Body& under = *footing->body;
        const double size = isSolid(body) ? outerRadius(body.shape) : length(body.position - under.position);
        const double drop = FactList::cleaned(footing->drop, size);
        if (FactList::cleaned(footing->slope, 1) != 0 || under.fixed) {
            m_list.add(say("Slope"), FactList::ownerOf(under), m_list.degrees(footing->slope),
                       FactList::cleaned(footing->slope, 1) != 0);
        }
        const bool isDropped = body.velocity.y == 0;
        m_list.addOf(isDropped ? say("Drop height") : say("Height above the surface"), body, m_list.amount(drop, "m"),
                     drop > 0);
        if (!under.fixed) {
            noteDistance(under, body);
            m_outlined.insert({&under, &body});
        } else if (const double overhang =
                       FactList::cleaned(std::max(lowestAlong(under, {1, 0}) - lowestAlong(body, {1, 0}),
                                                  lowestAlong(under, {-1, 0}) - lowestAlong(body, {-1, 0})),
                                         size);
                   overhang > 0 && !traitsOf(under.shape.type).isSurface) {
            m_list.addOf(say("Overhang"), body, m_list.amount(overhang, "m"));
            m_outlined.insert(&body);
        }
        if (FactList::cleaned(std::remainder(std::abs(body.angle) - footing->slope, std::numbers::pi / 2), 1e4) != 0) {
            m_outlined.insert(&body);
            m_leaning.insert(&body);
        }
    }

    /// What fixes when two bodies meet.
    void addApproach(const Body& a, const Body& b, bool few) {
        if (!a.fixed && !b.fixed) {
            if (isFree(a) || isFree(b)) {
                m_striking.insert({&a, &b});
                if (few) {
                    noteDistance(a, b);
                }
            }
            return;
        }
        const auto [body, wall] = a.fixed ? std::pair(&b, &a) : std::pair(&a, &b);
        const std::optional<Footing> footing = few ? footingUnder(*body) : std::nullopt;
        if (few && (!footing || (footing->body != wall && footing->body->fixed))) {
            const double gap = FactList::cleaned(gapBetween(*body, *wall), outerRadius(body->shape));
            m_list.add(say("Gap from {body} to {wall}", FactList::ownerOf(*body), FactList::ownerOf(*wall)), {},
                       m_list.amount(gap, "m"), gap > 0);
        }
    }

    /// Only as many as fix where each body is: one that closes a loop follows from the rest.
    void noteDistance(const Body& a, const Body& b) {
        std::set<const Body*> reached{&a};
        for (std::size_t round = 0; round < m_distances.size(); ++round) {
            for (const auto& [from, to] : m_distances) {
                if (reached.contains(from) || reached.contains(to)) {
                    reached.insert({from, to});
                }
            }
        }
        if (!reached.contains(&b)) {
            m_distances.emplace_back(&a, &b);
        }
    }

    void addDistances() {
        const auto apart = [](const auto& pair) {
            const Vec2 d = pair.second->position - pair.first->position;
            return Vec2{FactList::cleaned(d.x, length(d)), FactList::cleaned(d.y, length(d))};
        };
        const auto isAsFirst = [&](const auto& pair) {
            return FactList::cleaned(length(apart(pair) - apart(m_distances.front())), length(apart(pair))) == 0;
        };
        if (m_distances.size() > 2 && std::ranges::all_of(m_distances, isAsFirst)) {
            m_list.add(say("From each to the next, centre to centre"), {},
                       m_list.directed(apart(m_distances.front()), "m"));
            return;
        }
        for (const auto& pair : m_distances) {
            m_list.add(say("From {first} to {second}, centre to centre", FactList::ownerOf(*pair.first),
                           FactList::ownerOf(*pair.second)),
                       {}, m_list.directed(apart(pair), "m"));
        }
    }

    void addSize(const Body& body) {
        const auto metres = [&](double value) { return m_list.amount(value, "m"); };
        const auto [hasExtent, isRound, isSurface] = traitsOf(body.shape.type);
        if (hasExtent && !isRound && m_outlined.contains(&body)) {
            const Vec2 along = rotated({1, 0}, body.angle);
            const Vec2 size{extentAlong(body, along), extentAlong(body, perp(along))};
            m_list.addOf(say("Size"), body, say("{width} by {height}", metres(size.x), metres(size.y)));
            const Vec2 longSide = size.x >= size.y ? along : perp(along);
            if (m_leaning.contains(&body)) {
                m_list.addOf(say("Angle from level"), body,
                             m_list.degrees(std::atan2(std::abs(longSide.y), std::abs(longSide.x))));
            }
        } else if (m_striking.contains(&body)) {
            m_list.addOf(isRound ? say("Radius") : say("Width"), body,
                         metres(isRound ? body.shape.radius : extentAlong(body, {1, 0})));
        }
    }

    FactList& m_list;
    const Scene& m_scene;
    std::set<std::string> m_jointed;
    /// The bodies whose whole outline plays a part: they turn, lean, overhang, carry or are carried.
    std::set<const Body*> m_outlined;
    std::set<const Body*> m_leaning;
    /// Those that strike another that moves.
    std::set<const Body*> m_striking;
    std::vector<std::pair<const Body*, const Body*>> m_distances;
};

} // namespace

void addPlaces(FactList& list) {
    PlaceFinder(list).find();
}

} // namespace impetus::view
