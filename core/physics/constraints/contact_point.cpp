#include "core/physics/constraints/contact_point.h"

#include "core/physics/collision/track_contact.h"

#include <algorithm>

namespace impetus::physics {
namespace {

/// The points of a pair may swap features from step to step, so each old contact goes to the nearest new point.
void warmStart(const Bodies& bodies, const Contact& old, double resolution, std::span<ContactPoint> points) {
    if (points.empty()) {
        return;
    }
    const auto distanceTo = [&](const ContactPoint& point) {
        const Vec2 d = placeOf(bodies, point) - old.point;
        return dot(d, d);
    };
    ContactPoint& point = points.size() == 1 ? points[0] : *std::ranges::min_element(points, {}, distanceTo);
    if (dot(point.geometry.normal, old.normal) > tolerance::sameContact) {
        point.force += {old.normalForce, old.frictionForce};
        point.sticking = old.sticking;
        point.isIndeterminate = old.isIndeterminate;
        point.isMean = old.isMean;
        point.rollForce += point.rollRadius > 0 ? old.torque / point.rollRadius : 0;
        // A light body under a heavy load carries the round-off of that load.
        point.speedTolerance +=
            tolerance::roundingOfSolve * old.normalForce * bodies.world().yieldOf(old.pair()) * resolution;
    }
}

/// Of two discs that can both roll, the smaller. Zero if neither is one.
double rollRadiusOf(const Collider& a, const Collider& b) {
    const auto radiusOf = [](const Collider& shape) {
        return shape.isDisc() && !shape.isPoint && !shape.fixed ? shape.radius : INFINITY;
    };
    const double radius = std::min(radiusOf(a), radiusOf(b));
    return std::isinf(radius) ? 0 : radius;
}

void addTrackPoints(const Bodies& bodies, ContactPoint point, std::span<const Contact> before,
                    std::vector<ContactPoint>& points) {
    std::vector<double> ridden;
    for (const Contact& contact : before) {
        if (contact.normalForce > 0) {
            ridden.push_back(contact.along);
        }
    }
    const bool trackIsA = bodies.pose(point.a).shape->track != nullptr;
    const Pose& track = bodies.pose(trackIsA ? point.a : point.b);
    const Pose& body = bodies.pose(trackIsA ? point.b : point.a);
    std::vector<TrackTouch> touches = touchesOnTrack(track, body, ridden);
    if (body.shape->isPoint) {
        std::vector<TrackSide> sides;
        for (const Contact& contact : before) {
            sides.push_back({contact.along, trackIsA ? contact.normal : -contact.normal});
        }
        completeTouches(track, body, sides, touches);
    }
    for (const auto& [feature, geometry] : touches) {
        point.feature = feature;
        point.geometry = trackIsA ? geometry : seenFromOtherSide(geometry);
        measureMotion(bodies, points.emplace_back(point));
    }
}

void addPoints(const Bodies& bodies, Pair pair, std::span<const Contact> before, Fineness fineness,
               std::vector<ContactPoint>& points) {
    ContactPoint point{bodies.ref(pair.a), bodies.ref(pair.b)};
    const Pose& a = bodies.pose(point.a);
    const Pose& b = bodies.pose(point.b);
    const double roundOff = bodies.roundOff(point.a) + bodies.roundOff(point.b);
    point.material = materialBetween(a.shape->material, b.shape->material);
    point.surfaceSpeed = a.shape->surfaceSpeed + b.shape->surfaceSpeed;
    point.size = std::min(a.shape->innerRadius, b.shape->innerRadius);
    point.gapTolerance = gapToleranceOf(*a.shape, *b.shape, roundOff);
    point.speedTolerance =
        (tolerance::speed * point.size + tolerance::roundOffsOfSpeed * roundOff) / fineness.resolution;

    point.rollRadius = point.material.rollingFriction > 0 ? rollRadiusOf(*a.shape, *b.shape) : 0;
    if (a.shape->track || b.shape->track) {
        addTrackPoints(bodies, point, before, points);
        return;
    }

    const Manifold manifold = manifoldOf(a, b);
    for (int i = 0; i < manifold.count; ++i) {
        point.feature = manifold.features[i];
        point.geometry = geometryAt(a, b, point.feature);
        measureMotion(bodies, point);
        const Vec2 n = point.geometry.normal;
        const double widening =
            dot(manifold.widening, point.velocity.x * n + (point.velocity.y - point.surfaceSpeed) * perp(n)) *
            fineness.resolution;
        if (!point.geometry.pastSeam && manifold.overhang <= fineness.slop * point.size &&
            manifold.width + std::max(0.0, widening) > fineness.slop * point.size) {
            points.push_back(point);
        }
    }
}

} // namespace

double gapToleranceOf(const Collider& a, const Collider& b, double roundOff) {
    return tolerance::gap * std::min(a.innerRadius, b.innerRadius) + tolerance::manyRoundOffs * roundOff;
}

void findPoints(const Bodies& bodies, std::span<const Pair> pairs, std::span<const Contact> before, Fineness fineness,
                std::vector<ContactPoint>& points) {
    points.clear();
    points.reserve(2 * pairs.size());
    auto old = before.begin();
    for (const Pair pair : pairs) {
        const auto own = std::find_if(old, before.end(), [pair](const Contact& one) { return one.pair() >= pair; });
        old = std::find_if(own, before.end(), [pair](const Contact& one) { return one.pair() != pair; });
        const std::size_t first = points.size();
        addPoints(bodies, pair, {own, old}, fineness, points);
        for (auto contact = own; contact != old; ++contact) {
            warmStart(bodies, *contact, fineness.resolution, std::span(points).subspan(first));
        }
    }
}

std::vector<Contact> contactsAt(const Bodies& bodies, std::span<const ContactPoint> points) {
    std::vector<Contact> contacts;
    contacts.reserve(points.size());
    for (const ContactPoint& point : points) {
        // Only its contact tells which side a point is on, once it has sunk into a track.
        if (point.closed || (point.feature.keepsToFace && point.geometry.gap < -point.gapTolerance)) {
            const bool follows = !contacts.empty() && contacts.back().pair() == point.pair();
            contacts.push_back({point.a.id, point.b.id, follows ? contacts.back().feature + 1 : 0,
                                placeOf(bodies, point), point.geometry.normal, point.force.x, point.force.y,
                                point.sticking ? 0 : point.velocity.y, point.sticking, point.material.kineticFriction,
                                point.material.staticFriction, point.rollForce * point.rollRadius, point.geometry.along,
                                point.isIndeterminate, point.isMean});
        }
    }
    return contacts;
}

Row normalRowOf(const ContactPoint& point) {
    const auto& [n, gap, armA, armB, surfaceA, surfaceB, pastSeam, along, bendRadius] = point.geometry;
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
                                       .target = -point.surfaceSpeed,
                                       .lower = 0,
                                       .upper = 0,
                                       .normal = normal,
                                       .friction = friction}));
}

void addRollingRow(const ContactPoint& point, std::size_t normal, const Twists& twists, Rows& rows) {
    twists.weigh(rows.emplace_back(Row{.a = {point.a.slot, {}, -point.rollRadius},
                                       .b = {point.b.slot, {}, point.rollRadius},
                                       .lower = 0,
                                       .upper = 0,
                                       .normal = static_cast<int>(normal),
                                       .friction = point.material.rollingFriction}));
}

ImpulseTrace traceOf(const Bodies& bodies, const ContactPoint& point, const Row& normal, const Row& tangent,
                     const Twists& twists) {
    const double nn = twists.coupling(normal, normal);
    const double nt = twists.coupling(normal, tangent);
    const double tt = twists.coupling(tangent, tangent);
    const Vec2 p{normal.impulse, tangent.impulse};
    const Vec2 u{twists.rate(normal) - nn * p.x - nt * p.y,
                 twists.rate(tangent) + point.surfaceSpeed - nt * p.x - tt * p.y};
    const Vec2 noSlip = Vec2{nt * u.y - tt * u.x, nt * u.x - nn * u.y} / (nn * tt - nt * nt);
    return {.a = point.a.id,
            .b = point.b.id,
            .point = placeOf(bodies, point),
            .normal = point.geometry.normal,
            .arms = {point.geometry.armA, point.geometry.armB},
            .k = {{{nn, nt}, {nt, tt}}},
            .velocity = u,
            .noSlip = noSlip,
            .friction = tangent.friction,
            .clamped = p,
            .applied = p};
}

Vec2 biasOf(const Bodies& bodies, const ContactPoint& point) {
    const auto& [n, gap, armA, armB, surfaceA, surfaceB, pastSeam, along, bendRadius] = point.geometry;
    const BodyState& a = bodies[point.a];
    const BodyState& b = bodies[point.b];
    const double radiusA = surfaceA == Surface::Rim ? dot(armA, n) : surfaceA == Surface::Curve ? bendRadius : 0;
    const double radiusB = surfaceB == Surface::Rim ? -dot(armB, n) : surfaceB == Surface::Curve ? bendRadius : 0;

    // The normal turns with a face if there is one, or else with the line between the centres of curvature.
    Vec2 armRateA = surfaceA == Surface::Corner ? a.spin * perp(armA) : Vec2{};
    Vec2 armRateB = surfaceB == Surface::Corner ? b.spin * perp(armB) : Vec2{};
    const double turning = surfaceA == Surface::Face ? a.spin
                           : surfaceB == Surface::Face
                               ? b.spin
                               : cross(n, b.velocity + armRateB - a.velocity - armRateA) / (radiusA + radiusB);
    armRateA += radiusA * turning * perp(n);
    armRateB -= radiusB * turning * perp(n);
    if (surfaceA == Surface::Face) {
        armRateA = b.velocity + armRateB - a.velocity;
    } else if (surfaceB == Surface::Face) {
        armRateB = a.velocity + armRateA - b.velocity;
    }
    const Vec2 change = b.spin * perp(armRateB) - a.spin * perp(armRateA);
    return Vec2{dot(n, change), cross(n, change)} - turning * perp(point.velocity - Vec2{0, point.surfaceSpeed});
}

double slipDistance(const Bodies& before, const ContactPoint& start, const Bodies& after, const ContactGeometry& end) {
    const Vec2 n = start.geometry.normal;
    // How far the contact has travelled over one body's outline, along the tangent.
    const auto travelOn = [&](BodyRef body, Vec2 armBefore, Vec2 armAfter) {
        const double turn = after[body].angle - before[body].angle;
        if (after.pose(body).shape->isDisc()) {
            return dot(armBefore, n) * (std::atan2(cross(n, end.normal), dot(n, end.normal)) - turn);
        }
        if (after.pose(body).shape->track) {
            const Vec2 chord = armAfter - armBefore;
            return std::copysign(arcOver(chord, perp(n), perp(end.normal)), cross(n + end.normal, chord));
        }
        return cross(n, (turn == 0 ? armAfter : rotated(armAfter, -turn)) - armBefore);
    };
    return travelOn(start.a, start.geometry.armA, end.armA) - travelOn(start.b, start.geometry.armB, end.armB);
}

void sortContacts(std::vector<Contact>& contacts) {
    if (!std::ranges::is_sorted(contacts, {}, &Contact::pair)) {
        std::ranges::stable_sort(contacts, {}, &Contact::pair);
    }
}

} // namespace impetus::physics
