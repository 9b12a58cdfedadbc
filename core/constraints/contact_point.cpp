#include "core/constraints/contact_point.h"

#include <algorithm>

namespace impetus {
namespace {

/// The points of a pair may swap features from step to step, so each old contact goes to the nearest new point.
void recall(const World& world, const Contact& old, std::span<ContactPoint> points) {
    const auto distanceTo = [&](const ContactPoint& point) {
        const Vec2 d = placeOf(world, point) - old.point;
        return dot(d, d);
    };
    ContactPoint& point = points.size() == 2 && distanceTo(points[1]) < distanceTo(points[0]) ? points[1] : points[0];
    if (dot(point.touch.normal, old.normal) > 0.7) {
        point.force += {old.normalForce, old.frictionForce};
        point.sticking = old.sticking;
        // A light body under a heavy load carries the round-off of that load.
        const double yield = world.table.inverseMasses[old.a] + world.table.inverseMasses[old.b];
        point.speedTolerance += 1e-12 * old.normalForce * yield * world.dt;
    }
}

void addPoints(const World& world, Pair pair, double ledge, std::vector<ContactPoint>& points) {
    const Pose& a = world.poses[pair.a];
    const Pose& b = world.poses[pair.b];
    const Manifold manifold = manifoldOf(a, b);
    const double size = std::min(a.shape->innerRadius, b.shape->innerRadius);
    const double roundOff = world.roundOff(pair.a) + world.roundOff(pair.b);
    const Material material = materialBetween(a.shape->material, b.shape->material);
    const double gapTolerance = 1e-9 * size + 1e3 * roundOff;
    const double speedTolerance = (1e-11 * size + 10 * roundOff) / world.dt;
    for (int i = 0; i < manifold.count; ++i) {
        const Feature& feature = manifold.features[i];
        ContactPoint point{pair.a,   pair.b, feature,      touchAt(a, b, feature),
                           material, size,   gapTolerance, speedTolerance};
        point.velocity = velocityAt(world, point);

        const Vec2 n = point.touch.normal;
        const double widening = dot(manifold.widening, point.velocity.x * n + point.velocity.y * perp(n)) * world.dt;
        if (!point.touch.pastSeam && manifold.width + std::max(0.0, widening) > ledge * size) {
            points.push_back(point);
        }
    }
}

} // namespace

void findPoints(const World& world, std::span<const Pair> pairs, std::span<const Contact> before, double ledge,
                std::vector<ContactPoint>& points) {
    points.clear();
    auto old = before.begin();
    for (const Pair pair : pairs) {
        const std::size_t first = points.size();
        addPoints(world, pair, ledge, points);
        for (; old != before.end() && Pair{old->a, old->b} <= pair; ++old) {
            if (Pair{old->a, old->b} == pair && points.size() > first) {
                recall(world, *old, std::span(points).subspan(first));
            }
        }
    }
}

void listContacts(const World& world, std::span<const ContactPoint> points, std::vector<Contact>& contacts) {
    contacts.clear();
    for (const ContactPoint& point : points) {
        if (point.closed) {
            const bool second = !contacts.empty() && Pair{contacts.back().a, contacts.back().b} == point.pair();
            contacts.push_back({point.a, point.b, second ? 1 : 0, placeOf(world, point), point.touch.normal,
                                point.force.x, point.force.y, point.sticking ? 0 : point.velocity.y, point.sticking,
                                point.material.kineticFriction, point.material.staticFriction});
        }
    }
}

Vec2 placeOf(const World& world, const ContactPoint& point) {
    return point.touch.surfaceA == Surface::Face ? world.bodies[point.b].position + point.touch.armB
                                                 : world.bodies[point.a].position + point.touch.armA;
}

Vec2 velocityAt(const World& world, const ContactPoint& point) {
    const BodyState& a = world.bodies[point.a];
    const BodyState& b = world.bodies[point.b];
    const Vec2 u = b.velocity - a.velocity + (b.spin * perp(point.touch.armB) - a.spin * perp(point.touch.armA));
    return {dot(point.touch.normal, u), cross(point.touch.normal, u)};
}

double frictionOf(const World& world, const ContactPoint& point) {
    // A cone so wide that nothing pressed shut can slip, yet a contact that lets go holds nothing back.
    constexpr double noSlipFriction = 1e3;
    if (world.friction == FrictionModel::NoSlip) {
        return noSlipFriction;
    }
    return point.sticking ? point.material.staticFriction : point.material.kineticFriction;
}

void addRows(const ContactPoint& point, double friction, const Twists& twists, Rows& rows) {
    const auto& [normal, gap, armA, armB, surfaceA, surfaceB, pastSeam] = point.touch;
    const Twist& a = twists[point.a];
    const Twist& b = twists[point.b];
    const auto add = [&](Vec2 direction, double leverA, double leverB, double limit, double grip) {
        const double k =
            a.inverseMass + b.inverseMass + a.inverseInertia * leverA * leverA + b.inverseInertia * leverB * leverB;
        rows.emplace_back() = {point.a, point.b, direction, leverA, leverB, 0, 0, limit, grip, k > 0 ? 1 / k : 0};
    };
    // A rim's normal passes through its centre: no rounding may give it a lever.
    add(normal, surfaceA == Surface::Rim ? 0 : cross(armA, normal), surfaceB == Surface::Rim ? 0 : cross(armB, normal),
        INFINITY, 0);
    add(perp(normal), dot(armA, normal), dot(armB, normal), 0, friction);
}

ImpulseTrace traceOf(const World& world, const ContactPoint& point, const Row& normal, const Row& tangent,
                     const Twists& twists) {
    const double nn = twists.coupling(normal, normal);
    const double nt = twists.coupling(normal, tangent);
    const double tt = twists.coupling(tangent, tangent);
    const Vec2 p{normal.impulse, tangent.impulse};
    const Vec2 u{twists.rate(normal) - nn * p.x - nt * p.y, twists.rate(tangent) - nt * p.x - tt * p.y};
    const Vec2 noSlip = Vec2{nt * u.y - tt * u.x, nt * u.x - nn * u.y} / (nn * tt - nt * nt);
    return {point.a, point.b, placeOf(world, point), false, {{{nn, nt}, {nt, tt}}}, u, noSlip, p};
}

} // namespace impetus
