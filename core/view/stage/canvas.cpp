#include "core/view/stage/canvas.h"

#include <array>
#include <numbers>
#include <utility>

namespace impetus::view {

// Sutherland and Hodgman's method.
Polyline Canvas::clippedPolygon(Polyline convex) const {
    const Rect& box = camera.view;
    for (const auto& [axis, limit, side] : {std::tuple(&Vec2::x, box.left(), 1),
                                            {&Vec2::x, box.right(), -1},
                                            {&Vec2::y, box.top(), 1},
                                            {&Vec2::y, box.bottom(), -1}}) {
        Polyline kept;
        for (std::size_t i = 0; i < convex.size(); ++i) {
            const Vec2 next = convex[(i + 1) % convex.size()];
            if (Line edge{convex[i], next}; cutSegment(edge.from, edge.to, axis, limit, side)) {
                kept.push_back(edge.from);
                if (edge.to != next) {
                    kept.push_back(edge.to);
                }
            }
        }
        convex = std::move(kept);
    }
    return convex;
}

void Canvas::line(Vec2 from, Vec2 to, const Pen& pen) const {
    if (const auto visible = clipped({from, to}); visible && pen.colour.isVisible()) {
        drawing.line(*visible, pen);
    }
}

void Canvas::curve(std::span<const Vec2> points, const Pen& pen) const {
    Vec2 last = at(points.front());
    for (const Vec2& point : points) {
        if (const Vec2 next = at(point); length(next - last) > 2 || &point == &points.back()) {
            line(std::exchange(last, next), next, pen);
        }
    }
}

void Canvas::polygon(const Polyline& convex, const Pen& outline, const Colour& fill) const {
    if (std::ranges::all_of(convex, [this](Vec2 corner) { return shows(corner); })) {
        drawing.add(Drawing::Area{{convex}, outline, fill});
    } else if (const Polyline visible = clippedPolygon(convex); !visible.empty()) {
        drawing.add(Drawing::Area{{visible}, {}, fill});
        for (std::size_t i = 0; i < convex.size(); ++i) {
            line(convex[i], convex[(i + 1) % convex.size()], outline);
        }
    }
}

void Canvas::disc(Vec2 centre, double radius, const Pen& outline, const Colour& fill, bool rough) const {
    if (shows(centre, -radius)) {
        drawing.add(Drawing::Disc{centre, radius, outline, fill, rough});
    } else if (shows(centre, radius)) {
        Polyline rim(std::clamp(nearestWhole(6 * std::sqrt(radius)), 24, 400));
        for (int i = 0; i < std::ssize(rim); ++i) {
            rim[i] = centre + rotated({radius, 0}, 2 * std::numbers::pi * i / static_cast<double>(rim.size()));
        }
        polygon(rim, outline, fill);
    }
}

void Canvas::arrow(Vec2 from, Vec2 to, const Colour& colour, double width) const {
    const double size = length(to - from);
    if (!(size > 2)) {
        return;
    }
    const Vec2 along = (to - from) / size;
    const double head = std::min(theme.lineWidth(4 + 2.6 * width), 0.8 * size);
    const Vec2 neck = to - along * head;
    line(from, neck + along, pen(colour, std::min(width, 0.4 * head)));
    if (const Vec2 across = 0.45 * head * perp(along); shows(to, head)) {
        drawing.add(Drawing::Area{{{to, neck + across, neck - across}}, {}, colour});
    }
}

void Canvas::turningArrow(Vec2 centre, double radius, bool counterClockwise, const Colour& colour) const {
    if (!shows(centre, radius)) {
        return;
    }
    const double sign = counterClockwise ? 1 : -1;
    const Vec2 outward = rotated({0, 1}, 0.35 * std::numbers::pi * sign);
    Polyline arc;
    for (int degrees = 0; degrees <= 170; degrees += 10) {
        arc.push_back(centre + radius * onScreen(rotated(outward, -sign * degrees * std::numbers::pi / 180)));
    }
    drawing.add(Drawing::Path{arc, pen(colour, 1.5)});
    arrow(arc.front(), arc.front() + px(8) * onScreen(sign * perp(outward)), colour, 1.5);
}

void Canvas::caption(const Rect& box, const std::string& text, const Font& font, const Colour& colour) const {
    drawing.fill(box.snapped(), withAlpha(theme.surface, 0.8));
    drawing.write({text, box.translated({px(3), 0}), font, colour, Align::Start, Align::Start});
}

} // namespace impetus::view
