#include "core/constraints/contact_motion.h"

namespace impetus {

Vec2 biasOf(const World& world, const ContactPoint& point) {
    const auto& [n, gap, armA, armB, surfaceA, surfaceB, pastSeam] = point.touch;
    const BodyState& a = world.bodies[point.a];
    const BodyState& b = world.bodies[point.b];
    const double radiusA = surfaceA == Surface::Rim ? dot(armA, n) : 0;
    const double radiusB = surfaceB == Surface::Rim ? -dot(armB, n) : 0;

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
    return Vec2{dot(n, change), cross(n, change)} - turning * perp(point.velocity);
}

double slipDistance(const World& world, const ContactPoint& start, const BodyState& startA, const BodyState& startB,
                    const Touch& end) {
    const Vec2 n = start.touch.normal;
    // How far the contact has travelled over one body's outline, along the tangent.
    const auto travelOn = [&](int body, const BodyState& from, Vec2 armBefore, Vec2 armAfter) {
        const double turn = world.bodies[body].angle - from.angle;
        if (world.colliders[body].isDisc()) {
            return dot(armBefore, n) * (std::atan2(cross(n, end.normal), dot(n, end.normal)) - turn);
        }
        return cross(n, (turn == 0 ? armAfter : rotated(armAfter, -turn)) - armBefore);
    };
    return travelOn(start.a, startA, start.touch.armA, end.armA) -
           travelOn(start.b, startB, start.touch.armB, end.armB);
}

} // namespace impetus
