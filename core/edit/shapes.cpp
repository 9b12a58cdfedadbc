#include "core/edit/shapes.h"

#include "core/edit/hit_test.h"
#include "core/edit/snapping.h"
#include "core/scene/types/geometry.h"

#include <algorithm>
#include <map>

namespace impetus::edit {
namespace {

Body polygonWithCorners(std::vector<Vec2> corners) {
    // The vertices stay as they were drawn, which keeps them round numbers.
    // One that was snapped to the floor would read 5e-17.
    for (Vec2& corner : corners) {
        corner.y = std::abs(corner.y) < 1e-15 * length(corners[1] - corners[0]) ? 0 : corner.y;
    }
    const Vec2 centre = centroid(corners);
    return {.shape = {.type = ShapeType::Polygon, .vertices = std::move(corners)}, .position = centre};
}

bool resizeBox(Body& body, std::size_t corner, Vec2 target) {
    const Vec2 kept = cornersOf(body.shape)[(corner + 2) % 4];
    const Vec2 diagonal = anchorAt(&body, target) - kept;
    body.position = startingPoint(body, kept + diagonal / 2);
    body.shape.size = {std::abs(diagonal.x), std::abs(diagonal.y)};
    return std::min(body.shape.size.x, body.shape.size.y) > 1e-6 * length(diagonal);
}

bool resizePolygon(Body& body, std::size_t corner, Vec2 target) {
    std::vector<Vec2> corners = cornersOf(body.shape);
    corners[corner] = anchorAt(&body, target);
    const std::optional<Body> around = polygonAround(corners);
    if (!around || around->shape.vertices.size() != corners.size()) {
        return false;
    }
    body.position = startingPoint(body, around->position);
    body.shape = around->shape;
    return true;
}

void keepAnchors(Scene& scene, const Body& before, const Body& after) {
    const auto keep = [&](const std::string& name, Vec2& anchor) {
        if (name == before.name && anchor != Vec2{}) {
            anchor += anchorAt(&after, before.position);
        }
    };
    for (const Item link : linksOf(scene)) {
        Ends& ends = *endsOf(scene, link);
        keep(ends.a, ends.anchorA);
        keep(ends.b, ends.anchorB);
    }
}

} // namespace

Body pointAt(Vec2 position) {
    return {.position = position};
}

Body discAt(Vec2 centre, double radius) {
    return {.shape = {.type = ShapeType::Disc, .radius = radius}, .position = centre};
}

Body boxBetween(Vec2 corner, Vec2 opposite) {
    const Vec2 size{std::abs(opposite.x - corner.x), std::abs(opposite.y - corner.y)};
    return {.shape = {.type = ShapeType::Box, .size = size}, .position = (corner + opposite) / 2};
}

Body groundBetween(Vec2 from, Vec2 to, double thickness) {
    const Vec2 along = to.x >= from.x ? to - from : from - to;
    return {.shape = {.type = ShapeType::Box, .size = {length(along), thickness}},
            .position = (from + to) / 2 - thickness / 2 * (perp(along) / length(along)),
            .angle = std::atan2(along.y, along.x),
            .fixed = true};
}

Body planeAt(Vec2 position) {
    return {.shape = {.type = ShapeType::Plane}, .position = position, .fixed = true};
}

Body rampBetween(Vec2 from, Vec2 to) {
    const auto [foot, top] = from.y < to.y ? std::pair(from, to) : std::pair(to, from);
    Body ramp = polygonWithCorners({foot, {top.x, foot.y}, top});
    ramp.fixed = true;
    return ramp;
}

std::vector<Vec2> convexHull(std::vector<Vec2> points) {
    // Andrew's monotone chain: the lower side from the left, then the upper side from the right.
    std::ranges::sort(points, {}, [](Vec2 point) { return std::pair(point.x, point.y); });
    const auto turnsLeft = [](Vec2 a, Vec2 b, Vec2 c) {
        return cross(b - a, c - b) > 1e-9 * length(b - a) * length(c - b);
    };
    std::vector<Vec2> hull;
    for (int side = 0; side < 2 && !points.empty(); ++side) {
        const std::size_t start = hull.size();
        for (const Vec2 point : points) {
            while (hull.size() >= start + 2 && !turnsLeft(hull[hull.size() - 2], hull.back(), point)) {
                hull.pop_back();
            }
            hull.push_back(point);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

std::optional<Body> polygonAround(std::vector<Vec2> points) {
    std::vector<Vec2> hull = convexHull(std::move(points));
    if (hull.size() < 3) {
        return std::nullopt;
    }
    return polygonWithCorners(std::move(hull));
}

std::vector<Item> withCarriedBodies(const Scene& scene, std::vector<Item> items) {
    std::multimap<std::string_view, std::string_view> carried;
    for (const Joint& joint : scene.joints) {
        if (!traitsOf(joint.type).hasTwoAnchors && !joint.ends.b.empty()) {
            carried.emplace(joint.ends.b, joint.ends.a);
        }
    }
    std::map<std::string_view, std::size_t> left;
    for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
        left.emplace(scene.bodies[i].name, i);
    }
    for (const Item item : items) {
        left.erase(nameOf(scene, item));
    }
    for (std::size_t i = 0; i < items.size(); ++i) {
        for (auto [link, end] = carried.equal_range(nameOf(scene, items[i])); link != end; ++link) {
            if (const auto body = left.extract(link->second)) {
                items.push_back({Part::Body, body.mapped()});
            }
        }
    }
    return items;
}

void moveItems(Scene& scene, const std::vector<Item>& items, Vec2 shift) {
    for (const Item item : items) {
        Ends* ends = endsOf(scene, item);
        if (item.part == Part::Body) {
            scene.bodies[item.index].position += shift;
        } else if (ends && ends->b.empty() && hasTwoAnchors(scene, item)) {
            ends->anchorB += shift;
        }
        if (item.part == Part::Joint) {
            for (Guide& guide : scene.joints[item.index].over) {
                guide.peg += guide.disc.empty() ? shift : Vec2();
            }
        }
    }
}

Vec2 putFloorAtZero(Scene& scene, std::size_t body) {
    const std::vector<Vec2> corners = startingCorners(scene.bodies[body]);
    const bool isSurface = traitsOf(scene.bodies[body].shape.type).isSurface;
    const std::vector<Vec2>& points = scene.bodies[body].shape.track.points;
    double floor =
        !isSurface ? INFINITY
                   : scene.bodies[body].position.y + (points.empty() ? 0 : std::ranges::min(points, {}, &Vec2::y).y);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 next = corners[(i + 1) % corners.size()];
        const Vec2 edge = next - corners[i];
        // Counter-clockwise, an upper face runs to the left. The longest is the one to stand on.
        if (-edge.x > 0.2 * length(edge) && length(edge) > outerRadius(scene.bodies[body].shape)) {
            floor = std::min({floor, corners[i].y, next.y});
        }
    }
    const bool isFirst = std::ranges::count(scene.bodies, true, &Body::fixed) == 1;
    const bool isFree = scene.sliders.empty() && scene.inputs.empty() &&
                        std::ranges::all_of(scene.lanes, [](const Lane& lane) { return lane.settings.empty(); });
    if (!scene.bodies[body].fixed || !std::isfinite(floor) || !isFree || !(isFirst || floor < 0)) {
        return {};
    }
    std::vector<Item> everything = linksOf(scene);
    for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
        everything.push_back({Part::Body, i});
    }
    const Vec2 shift{0, -roundTo(floor, 1e-12)};
    moveItems(scene, everything, shift);
    for (SceneForce& force : scene.forces) {
        if (auto* fluid = std::get_if<Fluid>(&force.law)) {
            fluid->level += shift.y;
        }
    }
    return shift;
}

void turnBodies(Scene& scene, const std::vector<std::size_t>& bodies, Vec2 pivot, double angle) {
    for (const std::size_t index : bodies) {
        Body& body = scene.bodies[index];
        body.position = pivot + rotated(body.position - pivot, angle);
        body.angle += angle;
    }
}

bool moveCorner(Scene& scene, std::size_t body, std::size_t corner, Vec2 target) {
    const Body before = scene.bodies[body];
    Body after = before;
    const bool sound = (before.shape.type == ShapeType::Box ? resizeBox : resizePolygon)(after, corner, target);
    if (sound) {
        keepAnchors(scene, before, after);
        scene.bodies[body] = after;
    }
    return sound;
}

} // namespace impetus::edit
