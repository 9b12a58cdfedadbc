#include "core/view/stage/scenery.h"

#include "core/edit/tracks.h"
#include "core/scene/schema/unit_names.h"
#include "core/view/drawing/numbers.h"
#include "core/view/drawing/theme.h"
#include "core/view/stage/arrow_drawing.h"
#include "core/view/stage/picture.h"

#include <algorithm>
#include <limits>
#include <unordered_map>

namespace impetus::view {
namespace {

Scenery::LinkKind linkKindOf(JointType type) {
    switch (type) {
    case JointType::Rod:
        return Scenery::LinkKind::Rod;
    case JointType::Pin:
        return Scenery::LinkKind::Pin;
    case JointType::Rope:
        return Scenery::LinkKind::Rope;
    case JointType::Weld:
        return Scenery::LinkKind::Weld;
    case JointType::Bead:
        return Scenery::LinkKind::Bead;
    case JointType::Slot:
        break;
    }
    return Scenery::LinkKind::Slot;
}

using BodyIndices = std::unordered_map<std::string_view, int>;

std::optional<Scenery::Link> linkBetween(const Ends& ends, const BodyIndices& indices) {
    const auto a = indices.find(ends.a);
    const auto b = indices.find(ends.b);
    if (a == indices.end() || (b == indices.end() && !ends.b.empty())) {
        return {};
    }
    return Scenery::Link{.a = {a->second, ends.anchorA}, .b = {ends.b.empty() ? -1 : b->second, ends.anchorB}};
}

void shareAnchor(Scenery::Link& link, const Scenery& scenery) {
    const BodyState holder = link.b.body < 0 ? BodyState{} : scenery.start.bodies[link.b.body];
    link.b.point = rotated(link.a.in(scenery.start.bodies) - holder.position, -holder.angle);
}

void addSprings(Scenery& scenery, const Scene& scene, const BodyIndices& indices) {
    for (std::size_t i = 0; i < scene.forces.size(); ++i) {
        scenery.start.controls.enabled.push_back(scene.forces[i].enabled);
        if (const auto* fluid = std::get_if<Fluid>(&scene.forces[i].law)) {
            scenery.waters.emplace_back(i, fluid->level);
        }
        const Ends* ends = endsOf(scene.forces[i].law);
        auto link = ends != nullptr ? linkBetween(*ends, indices) : std::nullopt;
        if (!link) {
            continue;
        }
        link->index = i;
        if (const auto* spring = std::get_if<Spring>(&scene.forces[i].law)) {
            const double apart = length(link->a.in(scenery.start.bodies) - link->b.in(scenery.start.bodies));
            link->acts = spring->acts;
            link->length = std::max(spring->length.value_or(apart), spring->acts == Spring::Acts::Both ? apart : 0);
        } else {
            // It is drawn round the hinge that it works on.
            const auto hinge = std::ranges::find_if(scene.joints, [ends](const Joint& joint) {
                return traitsOf(joint.type).takesMotor && joint.ends.a == ends->a;
            });
            link->kind = Scenery::LinkKind::TorsionSpring;
            link->a.point = hinge != scene.joints.end() ? hinge->ends.anchorA : Vec2();
            shareAnchor(*link, scenery);
        }
        scenery.links.push_back(*link);
    }
}

void addJoints(Scenery& scenery, const Scene& scene, const BodyIndices& indices) {
    for (std::size_t i = 0; i < scene.joints.size(); ++i) {
        const Joint& joint = scene.joints[i];
        scenery.start.controls.motors.push_back(joint.motor.value_or(Motor{}));
        auto link = linkBetween(joint.ends, indices);
        if (!link || joint.isCut) {
            continue;
        }
        link->index = i;
        link->kind = linkKindOf(joint.type);
        if (!traitsOf(joint.type).hasTwoAnchors) {
            shareAnchor(*link, scenery);
            link->axis = joint.axis / length(joint.axis);
        }
        const auto isKnown = [&](const Guide& guide) { return guide.disc.empty() || indices.contains(guide.disc); };
        if (traitsOf(joint.type).isFlexible && std::ranges::all_of(joint.over, isKnown)) {
            link->course.emplace(joint, scene.bodies, [&](const std::string& name) { return indices.at(name); });
        }
        scenery.links.push_back(*link);
    }
}

/// Negative inside. Near a corner it is a little short, which does no harm to picking.
double distanceToOutline(const Scenery::Outline& outline, const BodyState& state, Vec2 point) {
    if (outline.type == ShapeType::Plane) {
        return dot(rotated({0, 1}, state.angle), point - state.position);
    }
    if (!outline.line.empty()) {
        return length(point - std::ranges::min(outline.line, {}, [point](Vec2 on) { return length(on - point); }));
    }

    if (outline.corners.empty()) {
        return length(point - state.position) - outline.radius;
    }
    const Vec2 local = rotated(point - state.position, -state.angle);
    double distance = length(local) - outline.radius;
    for (std::size_t i = 0; i < outline.corners.size(); ++i) {
        const Vec2 edge = outline.corners[(i + 1) % outline.corners.size()] - outline.corners[i];
        distance = std::max(distance, cross(local - outline.corners[i], edge) / length(edge));
    }
    return distance;
}

} // namespace

std::string Scenery::amount(double value, std::string_view unit) const {
    return withUnit(unitNames, sizeText(value), unit);
}

Scenery::Scenery(const Scene& scene) : unitNames(scene.view.figure.units) {
    BodyIndices indices;
    const bool hasCompany = std::ranges::count(scene.bodies, true, &Body::collides) > 1;
    for (const Body& body : scene.bodies) {
        const int index = static_cast<int>(outlines.size());
        indices.emplace(body.name, index);
        outlines.push_back({body.shape.type, outerRadius(body.shape), cornersOf(body.shape), body.fixed, body.collides,
                            bodyColour(body.colour), onOneLine(body.label, 60)});
        outlines.back().line = lineOfTrack(body);
        outlines.back().picture = traitsOf(body.shape.type).isSurface ? nullptr : Picture::named(body.picture);
        outlines.back().isAlone = !body.collides || !hasCompany;
        outlines.back().facesLeft = body.velocity.x < 0;
        outlines.back().surfaceSpeed = body.fixed ? body.surfaceSpeed : 0;
        if (body.shape.type == ShapeType::Disc && body.inertia) {
            outlines.back().inertiaFactor = *body.inertia / (body.mass * body.shape.radius * body.shape.radius);
        }
        start.bodies.push_back({body.position, body.angle, body.velocity, body.spin});
        if (!body.fixed) {
            moving.push_back(index);
        }
    }
    addSprings(*this, scene, indices);
    addJoints(*this, scene, indices);
}

Vec2 Scenery::Anchor::in(std::span<const BodyState> bodies) const {
    if (body < 0) {
        return point;
    }
    return point == Vec2{} ? bodies[body].position : bodies[body].position + rotated(point, bodies[body].angle);
}

int Scenery::bodyAt(std::span<const BodyState> bodies, Vec2 point, double tolerance) const {
    int found = -1;
    double nearest = tolerance;
    for (int i = 0; i < std::ssize(outlines); ++i) {
        // Moving bodies are drawn over fixed ones, and a point is drawn as wide as the tolerance.
        double distance = distanceToOutline(outlines[i], bodies[i], point);
        distance -= outlines[i].type == ShapeType::Point ? tolerance : 0;
        distance = std::max(distance, outlines[i].fixed ? tolerance / 2 : 0);
        if (distance <= nearest) {
            nearest = distance;
            found = i;
        }
    }
    return found;
}

bool Scenery::isNearFixedBody(Vec2 point, double reach) const {
    for (std::size_t i = 0; i < outlines.size(); ++i) {
        if (outlines[i].fixed && distanceToOutline(outlines[i], start.bodies[i], point) < reach) {
            return true;
        }
    }
    return false;
}

std::vector<bool> Scenery::tethered() const {
    std::vector<bool> tied(outlines.size());
    for (const Link& link : links) {
        const bool holds = link.b.body < 0 || outlines[link.a.body].fixed || outlines[link.b.body].fixed;
        if ((holds || (link.course && link.course->way.nodes.size() > 2)) && !tied[link.a.body]) {
            for (const int body : assemblyOf(link.a.body)) {
                tied[body] = true;
            }
        }
    }
    return tied;
}

std::vector<int> Scenery::markedBodies(std::size_t most, int chosen) const {
    if (moving.size() <= most) {
        return moving;
    }
    return chosen < 0 ? std::vector<int>() : std::vector{chosen};
}

std::vector<int> Scenery::assemblyOf(int body) const {
    std::vector<std::vector<int>> neighbours(outlines.size());
    for (const Link& link : links) {
        if (link.b.body >= 0) {
            neighbours[link.a.body].push_back(link.b.body);
            neighbours[link.b.body].push_back(link.a.body);
        }
    }
    std::vector<int> assembly{body};
    std::vector<bool> seen(outlines.size());
    seen[body] = true;
    for (std::size_t next = 0; next < assembly.size(); ++next) {
        for (const int other : neighbours[assembly[next]]) {
            if (!seen[other] && !outlines[other].fixed) {
                seen[other] = true;
                assembly.push_back(other);
            }
        }
    }
    return assembly;
}

} // namespace impetus::view
