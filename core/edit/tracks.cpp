#include "core/edit/tracks.h"

#include "core/edit/hit_test.h"
#include "core/edit/links.h"
#include "core/physics/collision/track_contact.h"
#include "core/scene/tracks/curve.h"
#include "core/scene/types/geometry.h"

#include <impetus/input_error.h>

#include <algorithm>
#include <numbers>
#include <tuple>

namespace impetus::edit {
namespace {

/// Turns a polygon to have an edge face a direction: of those that roughly do, the one that it lies lowest on.
void turnToFace(Body& body, const Collider& shape, Vec2 direction) {
    const Vec2 seen = rotated(direction, -body.angle);
    const auto suitability = [&](const Vec2& normal) {
        const double height = dot(normal, shape.corners[&normal - shape.normals.data()]);
        return std::tuple(dot(normal, seen) > 0.2, -std::round(1e6 * height / shape.innerRadius), dot(normal, seen));
    };
    const Vec2 base = *std::ranges::max_element(shape.normals, {}, suitability);
    body.angle += std::atan2(cross(base, seen), dot(base, seen));
}

/// One round of Newton's method on the lowest gap. In a hollow, the two lowest corners come down together.
void settleOn(Body& body, const Collider& shape, const Pose& track, Vec2 up) {
    std::vector<TrackTouch> touches = touchesOnTrack(track, {shape, {body.position, body.angle}}, {});
    std::erase_if(touches, [up](const TrackTouch& touch) { return dot(touch.geometry.normal, up) < 0.5; });
    std::ranges::sort(touches, {}, [](const TrackTouch& touch) { return touch.geometry.gap; });
    if (touches.empty()) {
        return;
    }
    const ContactGeometry& p = touches[0].geometry;
    const auto leverOf = [](const ContactGeometry& at) { return cross(at.armB, at.normal); };
    double turn = 0;
    if (touches.size() > 1 && touches[0].feature.edge < 0 && touches[1].feature.edge < 0 &&
        leverOf(p) * leverOf(touches[1].geometry) < 0) {
        const ContactGeometry& q = touches[1].geometry;
        turn = std::clamp((q.gap - p.gap) / (leverOf(p) - leverOf(q)), -0.2, 0.2);
    }
    body.angle += turn;
    body.position -= (p.gap + turn * leverOf(p)) / dot(p.normal, up) * up;
}

} // namespace

Body trackThrough(std::vector<Vec2> points) {
    return {.shape = {.type = ShapeType::Track, .track = {std::move(points)}}, .fixed = true};
}

Body loopOfRadius(const std::string& radius) {
    // A drop, a quarter circle and a level run on each side of the circle.
    const std::string x =
        "if(s < -1.5 - pi, -3.5, if(s < -1.5, 2*sin((s + 1.5)/2) - 1.5, if(s < 0, s, if(s < 2*pi, sin(s), "
        "if(s < 2*pi + 1.5, s - 2*pi, if(s < 3*pi + 1.5, 1.5 - 2*sin((s - 1.5)/2), 3.5))))))";
    const std::string y =
        "if(s < -1.5 - pi, 0.5 - pi - s, if(s < -1.5, 2 - 2*cos((s + 1.5)/2), if(s < 0, 0, if(s < 2*pi, 1 - cos(s), "
        "if(s < 2*pi + 1.5, 0, if(s < 3*pi + 1.5, 2 + 2*cos((s - 1.5)/2), s - 3*pi + 0.5))))))";
    return {.shape = {.type = ShapeType::Track,
                      .track = {.x = radius + '*' + x, .y = radius + '*' + y, .from = -6.1, .to = 12.4}},
            .fixed = true};
}

std::vector<Vec2> valleyPoints() {
    return {{-3, 2.25}, {-1.5, 0.6}, {0, 0}, {1.5, 0.6}, {3, 2.25}};
}

std::vector<Vec2> arcPoints() {
    std::vector<Vec2> points;
    for (int i = -4; i <= 4; ++i) {
        points.push_back(Vec2{0, 2} + rotated({0, -2}, i * std::numbers::pi / 8));
    }
    return points;
}

std::vector<Vec2> lineOfTrack(const Body& body) {
    std::vector<Vec2> line;
    try {
        if (body.shape.type == ShapeType::Track) {
            const TrackCurve curve(body);
            std::ranges::transform(curve.knots(), std::back_inserter(line), &CurvePoint::place);
        }
    } catch (const InputError&) {
        // A sketch has not been validated.
        return {};
    }
    return line;
}

Vec2 nearestOnTrack(const Body& track, Vec2 point) {
    return TrackCurve(track).nearestTo(point).place;
}

void toggleTrackPoint(Body& track, Vec2 place, double reach) {
    std::vector<Vec2>& points = track.shape.track.points;
    const Vec2 local = anchorAt(&track, place);
    if (const auto near = std::ranges::find_if(points, [&](Vec2 point) { return length(point - local) <= reach; });
        near != points.end()) {
        points.erase(near);
        return;
    }
    const CurvePoint foot = TrackCurve(track).nearestTo(place);
    auto next = points.begin() + 1;
    for (double s = length(next[0] - next[-1]); s < foot.s && next + 1 != points.end();
         s += length(next[0] - next[-1])) {
        ++next;
    }
    points.insert(next, anchorAt(&track, foot.place));
}

std::optional<Body> restingOnTrack(Body body, const Body& track, double reach) {
    const Collider rail(track);
    const Collider shape(body);
    const Pose pose(rail, {track.position, track.angle});
    const CurvePoint foot = rail.track->nearestTo(body.position);
    const Vec2 out = body.position - foot.place;
    if (shape.isPoint) {
        // Exactly on the line counts as above it, so one that is inside a steep loop stays a hair away.
        const bool isSteep = std::abs(foot.tangent.x) < 0.3;
        body.position = foot.place + (isSteep ? std::copysign(1e-4 * reach, foot.curvature) : 0) * perp(foot.tangent);
        return length(out) <= reach / 2 ? std::optional(body) : std::nullopt;
    }
    if (std::abs(dot(out, foot.tangent)) > 1e-3 * reach + 1e-6 * shape.innerRadius ||
        separation(pose, {shape, {body.position, body.angle}}) > std::min(reach, shape.outerRadius)) {
        return std::nullopt;
    }
    // Whoever clicks on the line itself means its upper side, or within a loop its inner one.
    const Vec2 left = perp(foot.tangent);
    const double side = length(out) > std::min(reach, shape.innerRadius / 2) ? dot(out, left)
                        : std::abs(left.y) > 0.3                             ? left.y
                                                                             : foot.curvature;
    const Vec2 up = std::copysign(1, side) * left;
    if (!shape.isDisc()) {
        turnToFace(body, shape, -up);
    }
    body.position = foot.place + (dot(up, body.position) - lowestAlong(body, up)) * up;
    for (int round = 0; round < 12; ++round) {
        settleOn(body, shape, pose, up);
    }
    return body;
}

void threadBeads(Scene& scene) {
    for (const Joint& joint : scene.joints) {
        if (traitsOf(joint.type).followsTrack && !lineOfTrack(*bodyNamed(scene, joint.ends.b)).empty()) {
            Body& bead = *std::ranges::find(scene.bodies, joint.ends.a, &Body::name);
            const Vec2 foot = nearestOnTrack(*bodyNamed(scene, joint.ends.b), bead.position);
            const bool isOff = length(foot - bead.position) > 1e-12 * (1 + length(foot));
            bead.position =
                isOff && std::ranges::count(bead.formulas, "position", &KeyFormula::key) == 0 ? foot : bead.position;
        }
    }
}

} // namespace impetus::edit
