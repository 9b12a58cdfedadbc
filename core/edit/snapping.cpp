#include "core/edit/snapping.h"

#include "core/edit/hit_test.h"
#include "core/edit/tracks.h"
#include "core/scene/types/geometry.h"

#include <algorithm>
#include <limits>
#include <numbers>

namespace impetus::edit {
namespace {

/// Each body is tried against every other, so a larger selection moves freely.
constexpr std::size_t mostBodiesToRest = 50;

struct Clearance {
    /// Negative for an overlap.
    double gap = -std::numeric_limits<double>::infinity();
    /// Out of the surface, towards the body.
    Vec2 normal;
    /// Whether the surface is flat there. It is not at a corner or on a disc.
    bool flat = false;
};

Vec2 outwardNormal(const std::vector<Vec2>& corners, std::size_t edge) {
    const Vec2 along = corners[(edge + 1) % corners.size()] - corners[edge];
    return -perp(along) / length(along);
}

/// Two convex shapes are farthest apart along an edge's normal, or along a line between corners or centres.
Clearance clearanceOf(const Body& body, const Body& surface) {
    if (surface.shape.type == ShapeType::Plane) {
        const Vec2 up = rotated({0, 1}, surface.angle);
        return {lowestAlong(body, up) - dot(up, surface.position), up, true};
    }

    Clearance best;
    const double tie = 1e-12 * (outerRadius(body.shape) + outerRadius(surface.shape));
    const auto consider = [&](Vec2 normal, bool flat) {
        const double gap = lowestAlong(body, normal) + lowestAlong(surface, -normal);
        if (gap > best.gap + tie) {
            best = {gap, normal, flat};
        }
    };
    std::vector<Vec2> theirs = startingCorners(surface);
    std::vector<Vec2> ours = startingCorners(body);
    for (std::size_t i = 0; i < theirs.size(); ++i) {
        consider(outwardNormal(theirs, i), true);
    }
    for (std::size_t i = 0; i < ours.size(); ++i) {
        consider(-outwardNormal(ours, i), false);
    }
    ours = ours.empty() ? std::vector{body.position} : ours;
    Vec2 shortest{std::numeric_limits<double>::infinity(), 0};
    for (const Vec2 from : theirs.empty() ? std::vector{surface.position} : theirs) {
        for (const Vec2 to : ours) {
            shortest = length(to - from) < length(shortest) ? to - from : shortest;
        }
    }
    if (length(shortest) > 0) {
        consider(shortest / length(shortest), false);
    }
    return best;
}

bool areJoined(const Scene& scene, const Body& one, const Body& other) {
    return std::ranges::any_of(scene.joints, [&](const Joint& joint) {
        return !traitsOf(joint.type).isFlexible &&
               std::minmax(joint.ends.a, joint.ends.b) == std::minmax(one.name, other.name);
    });
}

struct Support {
    std::size_t body = 0;
    std::size_t surface = 0;
    Clearance clearance;
};

bool canRestOn(const Body& body, const Body& surface, double gap, double reach) {
    if (!isSolid(body) && (body.fixed || !surface.fixed)) {
        // A point on a moving body is more likely a load or an anchor than something that rests on it.
        return false;
    }
    // Moving bodies may be overlapped on purpose, as a wheel is before it is pinned to its car.
    const bool liftedOut = surface.fixed && !body.fixed &&
                           (surface.shape.type == ShapeType::Plane || distanceTo(surface, body.position) > 0);
    return gap <= reach && (gap >= -reach || liftedOut);
}

/// The surfaces that the bodies could rest on, the deepest overlap first.
std::vector<Support> supportsOf(const Scene& scene, const std::vector<std::size_t>& bodies, double reach) {
    std::vector<Support> supports;
    for (std::size_t other = 0; other < scene.bodies.size(); ++other) {
        const Body& surface = scene.bodies[other];
        if (!isSolid(surface) || surface.shape.type == ShapeType::Track || std::ranges::count(bodies, other) > 0) {
            continue;
        }
        const double range = surface.shape.type == ShapeType::Plane ? INFINITY : outerRadius(surface.shape) + reach;
        for (const std::size_t index : bodies) {
            const Body& body = scene.bodies[index];
            if (!body.collides || traitsOf(body.shape.type).isSurface ||
                length(body.position - surface.position) > range + outerRadius(body.shape)) {
                continue;
            }
            const Clearance clearance = clearanceOf(body, surface);
            if (canRestOn(body, surface, clearance.gap, reach) && !areJoined(scene, body, surface)) {
                supports.push_back({index, other, clearance});
            }
        }
    }
    std::ranges::stable_sort(supports, {}, [](const Support& support) { return support.clearance.gap; });
    return supports;
}

/// A plank that has been tilted is meant to lean, unless it nearly lies flat.
bool leans(const Body& body, Vec2 normal) {
    const auto isNearly = [&](Vec2 direction, double slack) {
        return std::abs(std::remainder(body.angle - std::atan2(direction.y, direction.x), std::numbers::pi / 2)) <
               slack;
    };
    const bool isSlender = outerRadius(body.shape) > 4 * innerRadius(body.shape);
    return body.shape.type == ShapeType::Box && isSlender && !isNearly({1, 0}, 1e-9) && !isNearly(normal, 0.15);
}

/// Turns the body by the least angle that lays an edge against the surface, and closes the gap.
void layFlat(Body& body, const Body& surface, Vec2 normal) {
    const std::vector<Vec2> corners = cornersOf(body.shape);
    const Vec2 down = rotated(-normal, -body.angle);
    Vec2 base = outwardNormal(corners, 0);
    for (std::size_t i = 1; i < corners.size(); ++i) {
        base = dot(outwardNormal(corners, i), down) > dot(base, down) ? outwardNormal(corners, i) : base;
    }
    // Found afresh, not added to the old angle, so that level ground gives exactly 0.
    body.angle = std::atan2(cross(base, -normal), dot(base, -normal)) + 0.0;
    body.position -= (lowestAlong(body, normal) + lowestAlong(surface, -normal)) * normal;
}

void shiftAll(Scene& scene, const std::vector<std::size_t>& bodies, Vec2 shift) {
    for (const std::size_t body : bodies) {
        scene.bodies[body].position += shift;
    }
}

/// Closes the gaps at two supports at once by Newton's method, since a disc or a corner curves away.
bool wedge(Scene& scene, const std::vector<std::size_t>& bodies, const Support& first, const Support& second,
           double reach) {
    std::vector<Body> moved{scene.bodies[first.body], scene.bodies[second.body]};
    Vec2 total;
    for (int iteration = 0; iteration < 8; ++iteration) {
        const Clearance p = clearanceOf(moved[0], scene.bodies[first.surface]);
        const Clearance q = clearanceOf(moved[1], scene.bodies[second.surface]);
        const double sine = cross(p.normal, q.normal);
        if (std::abs(sine) < 0.05) {
            return false;
        }
        const Vec2 shift = (p.gap * perp(q.normal) - q.gap * perp(p.normal)) / sine;
        moved[0].position += shift;
        moved[1].position += shift;
        total += shift;
    }
    if (second.clearance.gap > 0 && length(total) > 2 * reach) {
        return false;
    }
    shiftAll(scene, bodies, total);
    return true;
}

} // namespace

double roundTo(double value, double step) {
    const double multiple = std::round(value / step) + 0.0;
    return step < 1 ? multiple / std::round(1 / step) : multiple * step;
}

Vec2 roundTo(Vec2 point, double step) {
    return {roundTo(point.x, step), roundTo(point.y, step)};
}

Vec2 snappedPoint(const Scene& scene, Vec2 point, double step, double reach) {
    const Vec2 round = roundTo(point, step);
    Vec2 snapped = round;
    for (const Body& body : scene.bodies) {
        std::vector<Vec2> corners = body.fixed ? startingCorners(body) : std::vector<Vec2>();
        if (const std::vector<Vec2> line = lineOfTrack(body); !line.empty()) {
            corners = {line.front(), line.back()};
        }
        for (const Vec2 corner : corners) {
            if (length(corner - point) <= reach) {
                return corner;
            }
        }
        if ((!corners.empty() || body.shape.type == ShapeType::Plane) && std::abs(distanceTo(body, point)) <= reach) {
            snapped = nearestOnOutline(body, round);
        }
    }
    return snapped;
}

std::optional<Vec2> landmarkNear(const Body& body, Vec2 point, double reach) {
    std::vector<Vec2> landmarks = cornersOf(body.shape);
    landmarks.insert(landmarks.begin(), Vec2{});
    const Vec2 local = anchorAt(&body, point);
    const Vec2 nearest = std::ranges::min(landmarks, {}, [&](Vec2 landmark) { return length(landmark - local); });
    if (length(nearest - local) <= reach || !traitsOf(body.shape.type).hasExtent) {
        return nearest;
    }
    return std::nullopt;
}

bool restOnSurface(Scene& scene, const std::vector<std::size_t>& bodies, double reach) {
    if (bodies.size() > mostBodiesToRest) {
        return false;
    }
    if (Body* body = bodies.size() == 1 ? &scene.bodies[bodies.front()] : nullptr;
        body != nullptr && body->collides && !body->fixed) {
        for (const Body& track : scene.bodies) {
            const bool bears =
                track.shape.type == ShapeType::Track && track.collides && !areJoined(scene, *body, track);
            if (const std::optional<Body> resting = bears ? restingOnTrack(*body, track, 2 * reach) : std::nullopt) {
                *body = *resting;
                return true;
            }
        }
    }
    const std::vector<Support> supports = supportsOf(scene, bodies, reach);
    if (supports.empty()) {
        return false;
    }
    // A box in a corner lies flat on the floor, not on the wall.
    const Support first = std::ranges::max(supports, {}, [&](const Support& support) {
        return bodies.size() == 1 ? support.clearance.normal.y : -support.clearance.gap;
    });
    Body& body = scene.bodies[first.body];
    const Body& surface = scene.bodies[first.surface];
    if (bodies.size() == 1 && !body.fixed && first.clearance.flat && !cornersOf(body.shape).empty() &&
        !leans(body, first.clearance.normal)) {
        layFlat(body, surface, first.clearance.normal);
    }
    const Clearance left = clearanceOf(body, surface);
    shiftAll(scene, bodies, -left.gap * left.normal);

    for (const Support& second : supportsOf(scene, bodies, reach)) {
        if (wedge(scene, bodies, first, second, reach)) {
            break;
        }
    }
    return true;
}

} // namespace impetus::edit
