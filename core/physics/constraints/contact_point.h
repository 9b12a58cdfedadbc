#pragma once

#include "core/physics/collision/narrow_phase.h"
#include "core/physics/constraints/bodies.h"
#include "core/physics/constraints/contact.h"

namespace impetus::physics {

/// A place where two bodies touch or soon might, as the solvers work on it.
struct ContactPoint {
    BodyRef a;
    BodyRef b;
    Feature feature;
    ContactGeometry geometry;
    Material material;
    /// Of the thinner body.
    double size = 0;
    /// A gap, and a speed, too small to be told from zero.
    double gapTolerance = 0;
    double speedTolerance = 0;
    /// The velocity of b's surface past a's: x along the normal, y along the tangent.
    Vec2 velocity;
    /// On b: x along the normal, y along the tangent.
    Vec2 force;
    bool sticking = false;
    /// Whether it takes part in the next step as a constraint.
    bool closed = false;
    /// Whether its bodies would be welded if they met.
    bool sticky = false;

    /// With rolling friction: the disc's radius, and as lengths at that radius, b's spin past a's and the torque on b.
    double rollRadius = 0;
    double roll = 0;
    double rollForce = 0;
    /// As in a Contact.
    bool isIndeterminate = false;
    bool isMean = false;
    /// What a belt adds to the velocity along the tangent, whichever of the two it is.
    double surfaceSpeed = 0;

    bool touches() const { return geometry.gap <= gapTolerance; }
    bool approaches() const { return touches() && velocity.x < -speedTolerance; }
    bool rests() const { return touches() && std::abs(velocity.x) <= speedTolerance; }
    bool slips() const { return std::abs(velocity.y) > speedTolerance; }
    bool rolls() const { return std::abs(roll) > speedTolerance; }
    Pair pair() const { return {a.id, b.id}; }
    bool isFlatWith(const ContactPoint& other) const {
        return pair() == other.pair() && dot(geometry.normal, other.geometry.normal) > tolerance::sameFlat;
    }
};

/// Whether bodies that part at some speed, and are pulled together, would meet again too soon for that to be a hop.
inline bool hopIsRest(double speed, double pull, double resolution) {
    return 2 * speed < pull * tolerance::shortestHop * resolution;
}

/// How finely contacts are told apart. See tolerances.h.
struct Fineness {
    /// In seconds: the island's resolution.
    double resolution = 0;
    double slop = 0;
};

double gapToleranceOf(const Collider& a, const Collider& b, double roundOff);

/// Replaces the points with those of some pairs: the narrow phase. As a warm start, each takes the forces of the
/// contact that was there before. All three lists are in the order of their pairs.
void findPoints(const Bodies& bodies, std::span<const Pair> pairs, std::span<const Contact> before, Fineness fineness,
                std::vector<ContactPoint>& points);

/// The points that are closed.
std::vector<Contact> contactsAt(const Bodies& bodies, std::span<const ContactPoint> points);

inline Vec2 placeOf(const Bodies& bodies, const ContactPoint& point) {
    return point.geometry.surfaceA == Surface::Face ? bodies[point.b].position + point.geometry.armB
                                                    : bodies[point.a].position + point.geometry.armA;
}

/// Brings a point's velocity and its roll up to date.
inline void measureMotion(const Bodies& bodies, ContactPoint& point) {
    const BodyState& a = bodies[point.a];
    const BodyState& b = bodies[point.b];
    const ContactGeometry& at = point.geometry;
    const Vec2 u = b.velocity - a.velocity + (b.spin * perp(at.armB) - a.spin * perp(at.armA));
    point.velocity = {dot(at.normal, u), cross(at.normal, u) + point.surfaceSpeed};
    point.roll = point.rollRadius * (b.spin - a.spin);
}

/// The rate of change of a touching point's velocity (normal, tangent) if neither body accelerates: J' v.
Vec2 biasOf(const Bodies& bodies, const ContactPoint& point);

/// How far b's surface has slid past a's, from a point at one instant to its geometry at a later one.
/// It is zero for rolling and for pivoting, however far the bodies turn.
double slipDistance(const Bodies& before, const ContactPoint& start, const Bodies& after, const ContactGeometry& end);

/// The row that only pushes, along the normal.
Row normalRowOf(const ContactPoint& point);
/// Adds that row, and then friction's along the tangent. The twists are for their masses.
void addRows(const ContactPoint& point, double friction, const Twists& twists, Rows& rows);

/// Adds the row of rolling friction, which is bounded by a normal row.
void addRollingRow(const ContactPoint& point, std::size_t normal, const Twists& twists, Rows& rows);

/// How the rows of a contact came by their impulses, for the step inspector.
ImpulseTrace traceOf(const Bodies& bodies, const ContactPoint& point, const Row& normal, const Row& tangent,
                     const Twists& twists);

} // namespace impetus::physics
