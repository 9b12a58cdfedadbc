#include "core/view/stage/link_drawing.h"

#include <numbers>

namespace impetus::view {
namespace {

using LinkKind = Scenery::LinkKind;

/// With more links than this, each is a thin line.
constexpr std::size_t manyLinks = 150;

/// The number of coils follows the spring's natural length, so they spread as it stretches.
void drawSpring(const Canvas& canvas, Vec2 from, Vec2 to, double naturalPixels, const Pen& pen) {
    const double size = length(to - from);
    if (!(size > 2 && size < 1e5)) {
        canvas.line(from, to, pen);
        return;
    }
    const int bends = 2 * nearestWhole(std::clamp(naturalPixels / canvas.px(16), 3.0, 10.0));
    const Vec2 along = (to - from) / size;
    const double width = std::clamp(naturalPixels / 8, canvas.px(3), canvas.px(7));
    const Vec2 across = width * Vec2{-along.y, along.x};
    const double lead = std::min(0.15 * size, canvas.px(16));
    Vec2 last = from + lead * along;
    canvas.line(from, last, pen);
    for (int i = 0; i < bends; ++i) {
        const Vec2 next = from + (lead + (size - 2 * lead) * (i + 0.5) / bends) * along + (i % 2 ? -across : across);
        canvas.line(last, next, pen);
        last = next;
    }
    canvas.line(last, to - lead * along, pen);
    canvas.line(to - lead * along, to, pen);
}

void drawSlot(const Canvas& canvas, const Scenery::Link& link, const Frame& frame, const Pen& pen) {
    const double angle = link.b.body < 0 ? 0 : frame.bodies[link.b.body].angle;
    const Vec2 along = onScreen(rotated(link.axis, angle));
    const Vec2 home = canvas.at(link.b.in(frame.bodies));
    const double travel = dot(canvas.at(link.a.in(frame.bodies)) - home, along);
    // A slot in the world runs right across the view; one in a body reaches from that body's middle.
    const double middle = link.b.body < 0 ? 0 : dot(canvas.at(frame.bodies[link.b.body].position) - home, along);
    const double margin = link.b.body < 0 ? 1e4 : canvas.px(12);
    const Vec2 across = canvas.px(3.5) * Vec2{-along.y, along.x};
    for (const Vec2 side : {across, -across}) {
        canvas.line(home + side + std::min(std::min(travel, 0.0) - margin, middle) * along,
                    home + side + std::max(std::max(travel, 0.0) + margin, middle) * along, pen);
    }
}

/// Marks a point that is fixed in the world.
void drawMount(const Canvas& canvas, Vec2 point) {
    if (!canvas.shows(point)) {
        return;
    }
    canvas.drawing.fill(Rect::about(point, canvas.px(9) * Vec2{1, 1}), canvas.theme.mutedText);
}

void drawMotor(const Canvas& canvas, Vec2 pivot, const Motor& motor, const Colour& colour) {
    if (motor.maxTorque > 0 && motor.speed != 0) {
        canvas.turningArrow(pivot, canvas.px(8), motor.speed > 0, colour);
    } else if (motor.maxTorque > 0) {
        canvas.disc(pivot, canvas.px(6.5), canvas.pen(colour, 2.5)); // A brake.
    }
}

/// A spiral from the body to its holder, which winds up as the two turn.
void drawTorsionSpring(const Canvas& canvas, const Scenery& scenery, const Scenery::Link& link, const Frame& frame,
                       const Pen& pen) {
    const auto turnOf = [&](int body) {
        return body < 0 ? 0 : frame.bodies[body].angle - scenery.start.bodies[body].angle;
    };
    const Vec2 centre = canvas.at(link.a.in(frame.bodies));
    const double outer = turnOf(link.b.body) + 4.5 * std::numbers::pi;
    const double inner = std::clamp(turnOf(link.a.body), outer - 40, outer + 40);
    const auto pointAt = [&](double s) {
        return centre + canvas.px(4 + 13 * s) * onScreen(rotated({1, 0}, std::lerp(inner, outer, s)));
    };
    constexpr int parts = 64;
    for (int i = 0; i < parts; ++i) {
        canvas.line(pointAt(double(i) / parts), pointAt(double(i + 1) / parts), pen);
    }
}

void drawWeld(const Canvas& canvas, Vec2 point, const Colour& colour) {
    for (const Vec2 arm : {Vec2{4, 4}, Vec2{4, -4}}) {
        canvas.line(point - canvas.px(1) * arm, point + canvas.px(1) * arm, canvas.pen(colour, 2));
    }
}

void drawPegs(const Canvas& canvas, const RopeCourse& course, const Colour& colour) {
    for (const RopeNode& node : std::span(course.way.nodes).subspan(1, course.way.nodes.size() - 2)) {
        if (node.radius == 0) {
            canvas.disc(canvas.at(node.anchor), canvas.px(4), canvas.pen(colour, 1.6), canvas.theme.surface);
        }
    }
}

void drawSpringOf(const Canvas& canvas, const Scenery::Link& link, const Frame& frame, const Colour& colour) {
    const Pen pen = canvas.pen(frame.controls.enabled[link.index] ? colour : withAlpha(colour, 0.25), 1.6);
    const RopeLeg leg(link.b.in(frame.bodies), 0, link.a.in(frame.bodies), 0);
    const double natural = link.length > 0 ? link.length * canvas.camera.pixelsPerMetre : canvas.px(90);
    if (link.acts == Spring::Acts::Pull && leg.length < link.length) {
        canvas.curve(hanging(leg, link.length - leg.length), pen);
    } else if (link.acts == Spring::Acts::Push) {
        // A bumper stays on end b, and has a plate where the other meets it.
        const Vec2 tip = canvas.at(leg.from + std::min(leg.length, link.length) * leg.direction);
        const Vec2 half = canvas.px(10) * onScreen(perp(leg.direction));
        drawSpring(canvas, canvas.at(leg.from), tip, natural, pen);
        canvas.line(tip - half, tip + half, canvas.pen(pen.colour, 3));
    } else {
        drawSpring(canvas, canvas.at(leg.from), canvas.at(leg.to), natural, pen);
    }
}

/// A spring beside a slot. Its two bodies would hide it, so it is drawn over them.
bool isSuspension(const Scenery& scenery, const Scenery::Link& link) {
    return link.kind == LinkKind::Spring && link.b.body >= 0 &&
           std::ranges::any_of(scenery.links, [&](const auto& slot) {
               return slot.kind == LinkKind::Slot &&
                      std::minmax(slot.a.body, slot.b.body) == std::minmax(link.a.body, link.b.body);
           });
}

} // namespace

void drawLinks(const Canvas& canvas, const Scenery& scenery, const Frame& frame, const Colour& colour) {
    const bool plain = scenery.links.size() > manyLinks;
    const std::map<int, RopeWay> ways = ropeWaysIn(frame.joints);
    for (const Scenery::Link& link : scenery.links) {
        const Vec2 a = canvas.at(link.a.in(frame.bodies));
        const Vec2 b = canvas.at(link.b.in(frame.bodies));
        if (plain && !link.course) {
            canvas.line(a, b, {colour});
        } else if (link.kind == LinkKind::Spring && !isSuspension(scenery, link)) {
            drawSpringOf(canvas, link, frame, colour);
        } else if (link.course) {
            RopeCourse course = *link.course;
            if (const auto way = ways.find(static_cast<int>(link.index)); way != ways.end()) {
                course.way = way->second;
            }
            canvas.curve(course.lineAt([&](int body) { return frame.bodies[body]; }), canvas.pen(colour, 1.8));
        } else if (link.kind == LinkKind::Rod) {
            canvas.line(a, b, canvas.pen(colour, 2.5));
        } else if (link.kind == LinkKind::Slot) {
            drawSlot(canvas, link, frame, canvas.pen(colour, 1));
        }
    }
}

void drawPivots(const Canvas& canvas, const Scenery& scenery, const Frame& frame, const Colour& colour) {
    const bool plain = scenery.links.size() > manyLinks;
    for (const Scenery::Link& link : scenery.links) {
        if (link.b.body < 0 && link.kind != LinkKind::Slot && link.kind != LinkKind::TorsionSpring) {
            drawMount(canvas, canvas.at(link.b.point));
        }
        if (plain) {
            continue;
        }
        if (isSuspension(scenery, link)) {
            drawSpringOf(canvas, link, frame, colour);
        }
        const Vec2 pivot = canvas.at(link.a.in(frame.bodies));
        if (link.kind == LinkKind::Pin || link.kind == LinkKind::Slot) {
            canvas.disc(pivot, canvas.px(2.8), canvas.pen(colour, 1.4), canvas.theme.surface);
            drawMotor(canvas, pivot, frame.controls.motors[link.index], colour);
            continue;
        }
        if (link.kind == LinkKind::TorsionSpring) {
            drawTorsionSpring(canvas, scenery, link, frame,
                              canvas.pen(withAlpha(colour, frame.controls.enabled[link.index] ? 0.8 : 0.25), 1.3));
        } else if (link.kind == LinkKind::Weld) {
            drawWeld(canvas, pivot, colour);
        } else if (link.course) {
            drawPegs(canvas, *link.course, colour);
        }
        const bool hasTwoEnds = (link.kind == LinkKind::Spring && link.acts != Spring::Acts::Push) ||
                                link.kind == LinkKind::Rod || link.kind == LinkKind::Rope;
        for (const Scenery::Anchor& end : {link.a, link.b}) {
            if (hasTwoEnds && end.body >= 0 && end.point != Vec2{}) {
                canvas.disc(canvas.at(end.in(frame.bodies)), canvas.px(2.5), {}, colour);
            }
        }
    }
}

} // namespace impetus::view
