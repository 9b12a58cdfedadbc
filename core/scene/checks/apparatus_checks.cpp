#include "core/scene/checks/apparatus_checks.h"

#include "core/base/text/number_text.h"
#include "core/scene/schema/wording.h"
#include "core/scene/tracks/curve.h"
#include "core/scene/types/geometry.h"
#include "core/scene/types/rope_course.h"

#include <algorithm>
#include <unordered_map>

namespace impetus::scene {
namespace {

class ApparatusCheck {
public:
    explicit ApparatusCheck(const Scene& scene) : m_scene(scene) {
        for (const Body& body : scene.bodies) {
            m_indices.emplace(body.name, static_cast<int>(&body - scene.bodies.data()));
        }
    }

    void check(Item item) {
        if (item.part == Part::Body) {
            checkBody(m_scene.bodies[item.index]);
        } else if (item.part == Part::Force) {
            checkForce(m_scene.forces[item.index]);
        } else if (const Joint* rope = ropeOf(m_scene, item)) {
            checkRope(*rope);
        } else if (traitsOf(m_scene.joints[item.index].type).followsTrack) {
            checkBead(m_scene.joints[item.index]);
        }
    }

private:
    const Body* find(const std::string& name) const {
        const auto found = m_indices.find(name);
        return found == m_indices.end() ? nullptr : &m_scene.bodies[found->second];
    }

    void checkBody(const Body& body) {
        if (!traitsOf(body.shape.type).isSurface) {
            return;
        }
        if (!body.fixed) {
            throw InputError(say("{body} is a plane or a track, and so must be fixed.", inQuotes(body.name)));
        }
        body.shape.type == ShapeType::Plane ? checkPlane(body) : checkTrack(body);
    }

    void checkForce(const SceneForce& force) const {
        const auto* spring = std::get_if<TorsionSpring>(&force.law);
        for (const Body* end :
             spring != nullptr ? std::vector{find(spring->ends.a), find(spring->ends.b)} : std::vector<const Body*>()) {
            if (end != nullptr && !end->fixed && !traitsOf(end->shape.type).hasExtent) {
                throw InputError(
                    say("A torsion spring needs a body that turns, but {body} is a point.", inQuotes(end->name)));
            }
        }
    }

    void checkPlane(const Body& plane) const {
        for (const Body& body : m_scene.bodies) {
            const double height = dot(rotated({0, 1}, plane.angle), body.position - plane.position);
            if (!canMeet(plane, body)) {
                continue;
            }
            // A point on a slope is typed to a few digits, and so may be a little way in.
            if (!isSolid(body) && height < -0.01 * length(body.position - plane.position)) {
                throw InputError(say("The point {body} starts under {plane}, which is solid all the way down. Move it "
                                     "above, or turn off its \"collides\".",
                                     inQuotes(body.name), inQuotes(plane.name)));
            }
            if (isSolid(body) && height < -outerRadius(body.shape)) {
                throw InputError(say(
                    "{body} starts under {plane}, which is solid all the way down. Move it above, or use a fixed box.",
                    inQuotes(body.name), inQuotes(plane.name)));
            }
        }
    }

    void checkTrack(const Body& track) {
        if (m_corners.size() == limits::tracks) {
            throw InputError(say("The scene passes the limit of {most} tracks.", limits::tracks));
        }
        if (const TrackShape& shape = track.shape.track; shape.points.empty() && (shape.x.empty() || shape.y.empty())) {
            throw InputError(
                say("The track {track} needs formulas for both x and y, or else points.", inQuotes(track.name)));
        }
        m_corners.emplace(track.name, TrackCurve(track).corners());
    }

    void checkBead(const Joint& bead) const {
        const auto corners = m_corners.find(bead.ends.b);
        if (corners == m_corners.end()) {
            throw InputError(say("A bead needs a track as its body b."));
        }
        if (!corners->second.empty()) {
            throw InputError(say("The track {track} has a cusp or a corner at s = {place}, which a bead cannot pass. "
                                 "End the track there, or round it off.",
                                 inQuotes(bead.ends.b), numberText(corners->second.front().s, 4)));
        }
    }

    void checkRope(const Joint& rope) const {
        requireAtMost({}, rope.over.size(), limits::guides,
                      Phrase("The number of pegs and discs is {number}, but must be at most {most}."));
        for (const Guide& guide : rope.over) {
            if (const Body* disc = find(guide.disc);
                !guide.disc.empty() && (disc == nullptr || !traitsOf(disc->shape.type).isRound)) {
                throw InputError(say("What the rope passes over is {name}, but must be a disc.", inQuotes(guide.disc)) +
                                 (disc == nullptr ? suggestion(guide.disc, namesOf(m_scene, Part::Body)) : ""));
            }
        }
        const RopeCourse course(rope, m_scene.bodies, [this](const std::string& name) { return m_indices.at(name); });
        for (std::size_t i = 0; i < course.startingLegs.size() && !(rope.over.empty() && rope.length); ++i) {
            if (const RopeLeg& leg = course.startingLegs[i]; leg.clearance <= 1e-15 + 1e-9 * length(leg.from)) {
                throw InputError(say("The rope has no room to run straight at ({x}, {y}). Its ends, pegs and discs "
                                     "must be apart, and no end may lie inside a disc that it passes over.",
                                     numberText(leg.from.x, 4), numberText(leg.from.y, 4)));
            }
        }
        double heaviest = 0;
        for (const RopeNode& node : course.way.nodes) {
            heaviest = std::max(heaviest, node.body < 0 ? 0 : m_scene.bodies[node.body].mass);
        }
        for (const RopeNode& node : course.way.nodes) {
            if (node.body >= 0 && inertiaOf(m_scene.bodies[node.body]) < 1e-10 * heaviest * node.radius * node.radius) {
                throw InputError(
                    say("The pulley {body} is so light beside its load that round-off would hide the tension. Give it "
                        "a millionth of the load's mass or more. For an ideal pulley, make it fixed.",
                        inQuotes(m_scene.bodies[node.body].name)));
            }
        }
        // A length that was rounded when it was typed only draws the ends in a hair.
        if (course.length < 0.999 * course.startingLength) {
            throw InputError(say("The rope's length is {length}, but must be at least the {least} that it needs to "
                                 "reach. Unset, it starts taut.",
                                 course.length, numberText(course.startingLength, 4)));
        }
    }

    const Scene& m_scene;
    std::unordered_map<std::string_view, int> m_indices;
    /// By track.
    std::unordered_map<std::string_view, std::vector<CurvePoint>> m_corners;
};

} // namespace

void checkApparatus(const Scene& scene) {
    ApparatusCheck apparatus(scene);
    for (const Item item : itemsOf(scene, {Part::Body, Part::Force, Part::Joint})) {
        refusingAt(locationOf(item), [&] { apparatus.check(item); });
    }
}

} // namespace impetus::scene
