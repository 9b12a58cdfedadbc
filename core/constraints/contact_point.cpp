#include "core/constraints/contact_point.h"

#include "core/numerics/tolerances.h"

namespace impetus {
namespace {

/// The points of a pair may swap features from step to step, so each old contact goes to the nearest new point.
void warmStart(const Bodies& bodies, const Contact& old, double resolution, std::span<ContactPoint> points) {
    const auto distanceTo = [&](const ContactPoint& point) {
        const Vec2 d = placeOf(bodies, point) - old.point;
        return dot(d, d);
    };
    ContactPoint& point = points.size() == 2 && distanceTo(points[1]) < distanceTo(points[0]) ? points[1] : points[0];
    if (dot(point.geometry.normal, old.normal) > 0.7) {
        point.force += {old.normalForce, old.frictionForce};
        point.sticking = old.sticking;
        // A light body under a heavy load carries the round-off of that load.
        const std::vector<double>& inverseMasses = bodies.world().table.inverseMasses;
        point.speedTolerance += 1e-12 * old.normalForce * (inverseMasses[old.a] + inverseMasses[old.b]) * resolution;
    }
}

void addPoints(const Bodies& bodies, Pair pair, Fineness fineness, std::vector<ContactPoint>& points) {
    ContactPoint point{bodies.ref(pair.a), bodies.ref(pair.b)};
    const Pose& a = bodies.pose(point.a);
    const Pose& b = bodies.pose(point.b);
    const double roundOff = bodies.roundOff(point.a) + bodies.roundOff(point.b);
    point.material = materialBetween(a.shape->material, b.shape->material);
    point.size = std::min(a.shape->innerRadius, b.shape->innerRadius);
    point.gapTolerance = gapToleranceOf(*a.shape, *b.shape, roundOff);
    point.speedTolerance = (tolerance::speed * point.size + 10 * roundOff) / fineness.resolution;

    const Manifold manifold = manifoldOf(a, b);
    for (int i = 0; i < manifold.count; ++i) {
        point.feature = manifold.features[i];
        point.geometry = geometryAt(a, b, point.feature);
        point.velocity = velocityAt(bodies, point);
        const Vec2 n = point.geometry.normal;
        const double widening =
            dot(manifold.widening, point.velocity.x * n + point.velocity.y * perp(n)) * fineness.resolution;
        if (!point.geometry.pastSeam && manifold.width + std::max(0.0, widening) > fineness.slop * point.size) {
            points.push_back(point);
        }
    }
}

} // namespace

double gapToleranceOf(const Collider& a, const Collider& b, double roundOff) {
    return tolerance::gap * std::min(a.innerRadius, b.innerRadius) + 1e3 * roundOff;
}

void findPoints(const Bodies& bodies, std::span<const Pair> pairs, std::span<const Contact> before, Fineness fineness,
                std::vector<ContactPoint>& points) {
    points.clear();
    points.reserve(2 * pairs.size());
    auto old = before.begin();
    for (const Pair pair : pairs) {
        const std::size_t first = points.size();
        addPoints(bodies, pair, fineness, points);
        for (; old != before.end() && Pair{old->a, old->b} <= pair; ++old) {
            if (Pair{old->a, old->b} == pair && points.size() > first) {
                warmStart(bodies, *old, fineness.resolution, std::span(points).subspan(first));
            }
        }
    }
}

void listContacts(const Bodies& bodies, std::span<const ContactPoint> points, std::vector<Contact>& contacts) {
    contacts.clear();
    contacts.reserve(points.size());
    for (const ContactPoint& point : points) {
        if (point.closed) {
            const bool second = !contacts.empty() && Pair{contacts.back().a, contacts.back().b} == point.pair();
            contacts.push_back({point.a.id, point.b.id, second ? 1 : 0, placeOf(bodies, point), point.geometry.normal,
                                point.force.x, point.force.y, point.sticking ? 0 : point.velocity.y, point.sticking,
                                point.material.kineticFriction, point.material.staticFriction});
        }
    }
}

Row normalRowOf(const ContactPoint& point) {
    const auto& [n, gap, armA, armB, surfaceA, surfaceB, pastSeam] = point.geometry;
    // A rim's normal passes through its centre: no rounding may give it a lever.
    return {.a = {point.a.slot, -n, surfaceA == Surface::Rim ? 0 : -cross(armA, n)},
            .b = {point.b.slot, n, surfaceB == Surface::Rim ? 0 : cross(armB, n)},
            .lower = 0};
}

void addRows(const ContactPoint& point, double friction, const Twists& twists, Rows& rows) {
    const ContactGeometry& at = point.geometry;
    const int normal = static_cast<int>(rows.size());
    twists.weigh(rows.emplace_back(normalRowOf(point)));
    // Across a gap, friction acts on both bodies at one point, or it would change their angular momentum.
    const Vec2 halfGap =
        twists[point.a.slot].inverseMass > 0 && twists[point.b.slot].inverseMass > 0 ? at.gap / 2 * at.normal : Vec2{};
    twists.weigh(rows.emplace_back(Row{.a = blockAt(point.a.slot, at.armA + halfGap, -perp(at.normal)),
                                       .b = blockAt(point.b.slot, at.armB - halfGap, perp(at.normal)),
                                       .lower = 0,
                                       .upper = 0,
                                       .normal = normal,
                                       .friction = friction}));
}

ImpulseTrace traceOf(const Bodies& bodies, const ContactPoint& point, const Row& normal, const Row& tangent,
                     const Twists& twists) {
    const double nn = twists.coupling(normal, normal);
    const double nt = twists.coupling(normal, tangent);
    const double tt = twists.coupling(tangent, tangent);
    const Vec2 p{normal.impulse, tangent.impulse};
    const Vec2 u{twists.rate(normal) - nn * p.x - nt * p.y, twists.rate(tangent) - nt * p.x - tt * p.y};
    const Vec2 noSlip = Vec2{nt * u.y - tt * u.x, nt * u.x - nn * u.y} / (nn * tt - nt * nt);
    return {point.a.id, point.b.id, placeOf(bodies, point), false, {{{nn, nt}, {nt, tt}}}, u, noSlip, p};
}

} // namespace impetus
