#pragma once

#include "core/collision/broad_phase.h"
#include "core/collision/touch.h"
#include "core/constraints/contact.h"
#include "core/constraints/row.h"
#include "core/constraints/world.h"

namespace impetus {

/// A place where two bodies touch or soon might, as the solvers work on it.
struct ContactPoint {
    int a = 0;
    int b = 0;
    Feature feature;
    Touch touch;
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

    bool touches() const { return touch.gap <= gapTolerance; }
    bool approaches() const { return touches() && velocity.x < -speedTolerance; }
    bool rests() const { return touches() && std::abs(velocity.x) <= speedTolerance; }
    bool slips() const { return std::abs(velocity.y) > speedTolerance; }
    Pair pair() const { return {a, b}; }
};

/// A ledge lower than this share of a body's size is ridden over. Bodies in a crowd sink in a little, so need more.
inline constexpr double exactLedge = 1e-5;
inline constexpr double crowdLedge = 2e-2;

/// Replaces the points with those of some pairs at the world's poses. Each takes the forces of the contact that was
/// there before. All three lists are in the order of their pairs.
void findPoints(const World& world, std::span<const Pair> pairs, std::span<const Contact> before, double ledge,
                std::vector<ContactPoint>& points);

/// Replaces the contacts with the points that are closed.
void listContacts(const World& world, std::span<const ContactPoint> points, std::vector<Contact>& contacts);

Vec2 placeOf(const World& world, const ContactPoint& point);
Vec2 velocityAt(const World& world, const ContactPoint& point);

/// The coefficient that bounds a point's friction now, under the lane's friction model.
double frictionOf(const World& world, const ContactPoint& point);

/// Adds the rows for the normal and the tangent.
void addRows(const ContactPoint& point, double friction, const Twists& twists, Rows& rows);

/// How the rows of a contact came by their impulses, for the step inspector.
ImpulseTrace traceOf(const World& world, const ContactPoint& point, const Row& normal, const Row& tangent,
                     const Twists& twists);

} // namespace impetus
