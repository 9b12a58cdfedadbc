#include "core/view/stage/body_drawing.h"

#include "core/view/stage/picture.h"

#include <map>
#include <numbers>

namespace impetus::view {
namespace {

/// With more moving bodies than this, each is drawn plainly.
constexpr std::size_t crowd = 100;
/// In pixels. Qt is slow to draw a larger circle, of which only a sliver can be in view.
constexpr double hugeRadius = 4000;

constexpr double hatchSpacing = 10;

/// The part of a large disc that faces the view, as a polygon.
Polyline facingSector(const Canvas& canvas, Vec2 centre, double radius) {
    const Vec2 toView = canvas.camera.view.centre() - centre;
    const double reach = length(canvas.camera.view.bottomRight() - canvas.camera.view.topLeft());
    const bool whole = length(toView) < 2 * reach;
    const double span = whole ? std::numbers::pi : std::asin(reach / length(toView));
    const double middle = whole ? 0 : std::atan2(-toView.y, toView.x);
    constexpr int steps = 48;
    Polyline polygon;
    for (int i = -steps; i < steps; ++i) {
        polygon.push_back(centre + radius * onScreen(rotated({1, 0}, middle + span * i / steps)));
    }
    if (!whole) {
        polygon.push_back(centre);
    }
    return polygon;
}

/// Enough of a plane to fill the view. Its corners go in whole strokes of the hatching, so that this stays put.
Polyline planeInView(const Canvas& canvas, const BodyState& state) {
    const Vec2 along = rotated({1, 0}, state.angle);
    const Vec2 middle = canvas.camera.centre - state.position;
    const double stroke = canvas.px(hatchSpacing) / canvas.camera.pixelsPerMetre;
    const double reach = (canvas.camera.view.width() + canvas.camera.view.height()) / canvas.camera.pixelsPerMetre;
    const Vec2 right = state.position + stroke * std::round((dot(middle, along) + reach) / stroke) * along;
    const Vec2 left = right - 2 * reach * along;
    const Vec2 down = -(reach + std::abs(cross(along, middle))) * perp(along);
    return Polyline{canvas.at(right), canvas.at(left), canvas.at(left + down), canvas.at(right + down)};
}

/// Counter-clockwise as seen. Empty for what is better drawn as a circle.
Polyline screenPolygon(const Canvas& canvas, const Scenery::Outline& outline, const BodyState& state) {
    if (outline.type == ShapeType::Plane) {
        return planeInView(canvas, state);
    }

    const double radius = outline.radius * canvas.camera.pixelsPerMetre;
    if (outline.corners.empty()) {
        return radius > hugeRadius ? facingSector(canvas, canvas.at(state.position), radius) : Polyline();
    }
    const Vec2 turn = rotated({1, 0}, state.angle);
    Polyline polygon;
    polygon.reserve(outline.corners.size());
    for (const Vec2 corner : outline.corners) {
        polygon.push_back(canvas.at(state.position + corner.x * turn + corner.y * perp(turn)));
    }
    return polygon;
}

void drawShape(const Canvas& canvas, const Scenery::Outline& outline, const BodyState& state, const Pen& pen,
               const Colour& fill) {
    const Polyline polygon = screenPolygon(canvas, outline, state);
    if (polygon.empty()) {
        canvas.disc(canvas.at(state.position), drawnRadius(canvas, outline), pen, fill);
    } else {
        canvas.polygon(polygon, pen, fill);
    }
}

/// How far a ray from inside a convex polygon goes, up to a limit.
double reachInside(const Polyline& polygon, Vec2 from, Vec2 direction, double limit) {
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec2 edge = polygon[(i + 1) % polygon.size()] - polygon[i];
        const Vec2 inward{edge.y, -edge.x};
        if (const double closing = -dot(direction, inward); closing > 0) {
            limit = std::min(limit, dot(from - polygon[i], inward) / closing);
        }
    }
    return limit;
}

/// Strokes are counted from each corner, so they move with the ground when the camera does.
void drawHatching(const Canvas& canvas, const Polyline& polygon) {
    const double spacing = canvas.px(hatchSpacing);
    const Pen pen{blend(canvas.theme.mutedText, canvas.theme.surface, 0.3)};
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Line edge{polygon[i], polygon[(i + 1) % polygon.size()]};
        const auto visible = canvas.clipped(edge);
        const Vec2 along = (edge.to - edge.from) / edge.length();
        // Undersides are left plain, so that a thin slab is not hatched twice.
        if (!visible || !(along.x < 0.3)) {
            continue;
        }
        const Vec2 slant = (along + Vec2{along.y, -along.x}) / std::numbers::sqrt2;
        const double first = spacing - std::fmod(length(visible->from - edge.from), spacing);
        for (int n = 0; first + n * spacing < visible->length(); ++n) {
            const Vec2 from = visible->from + (first + n * spacing) * along;
            canvas.drawing.line({from, from + reachInside(polygon, from, slant, canvas.px(12)) * slant}, pen);
        }
    }
}

bool showsOwnColour(const Canvas& canvas, const Scenery::Outline& outline) {
    return outline.colour.isVisible() && canvas.theme.kind != ThemeKind::BlackAndWhite;
}

Colour lookOf(const Canvas& canvas, const Scenery::Outline& outline, const BodyLook& look) {
    return outline.hue ? canvas.theme.lane(*outline.hue) : look.colour;
}

Colour tintOf(const Canvas& canvas, const Scenery::Outline& outline, const BodyLook& look, double paleness) {
    const Colour tint = showsOwnColour(canvas, outline)
                            ? blend(outline.colour, canvas.theme.surface, std::min(paleness, 0.45))
                            : blend(lookOf(canvas, outline, look), canvas.theme.surface, paleness);
    return withAlpha(tint, look.fillOpacity);
}

Colour edgeOf(const Canvas& canvas, const Scenery::Outline& outline, const BodyLook& look) {
    return showsOwnColour(canvas, outline) && !look.showsLane ? outline.colour : lookOf(canvas, outline, look);
}

void drawSpoke(const Canvas& canvas, const BodyState& state, double radius, const Pen& pen) {
    const Vec2 centre = canvas.at(state.position);
    canvas.line(centre, centre + radius * onScreen(rotated({0, 1}, state.angle)), pen);
}

/// More inertia than a uniform disc's shows as the hole of a ring that has as much, and less as a dense core.
void drawMassSpread(const Canvas& canvas, double factor, Vec2 centre, double radius, const Colour& colour) {
    if (factor > 0.52) {
        canvas.disc(centre, radius * std::min(0.82, std::sqrt(2 * factor - 1)), canvas.pen(colour, 1.2),
                    canvas.theme.surface);
    } else if (factor < 0.48) {
        canvas.disc(centre, radius * 1.5 * factor, {}, withAlpha(colour, 0.6));
    }
}

/// Stretched over a box or a polygon, and in its own proportions within a disc. False if it is to be drawn plainly.
bool drawPicture(const Canvas& canvas, const Scenery::Outline& outline, const BodyState& state,
                 const Picture::Inks& inks) {
    const double radius = drawnRadius(canvas, outline);
    if (outline.picture != nullptr && outline.type == ShapeType::Point && !outline.isAlone) {
        // It stands on the point, which is where it touches.
        outline.picture->draw(canvas, canvas.at(state.position) - Vec2{0, canvas.px(outline.picture->size.y / 2)},
                              {1, 0}, inks);
        return true;
    }
    if (outline.picture == nullptr || radius < canvas.px(7) || radius > hugeRadius) {
        return false;
    }
    const Vec2 size = outline.picture->size;
    Rect box = Rect::about({}, 2 * radius / std::max(size.x, size.y) * size);
    if (!outline.corners.empty()) {
        const Rect own = boundsOf(outline.corners);
        box = Rect(radius / outline.radius * own.topLeft(), radius / outline.radius * own.size());
    }
    // A picture does not fill its shape, and it is the shape that touches.
    if (!outline.isAlone && !(outline.picture->isRound && outline.corners.empty())) {
        drawShape(canvas, outline, state, canvas.pen(withAlpha(inks.edge, 0.22), 1), {});
    }
    const auto turned = [&](Vec2 own) { return onScreen(rotated(own, state.angle)); };
    outline.picture->draw(canvas, canvas.at(state.position) + turned(box.centre()),
                          turned({(outline.facesLeft ? -0.5 : 0.5) * box.width(), 0}), turned({0, box.height() / 2}),
                          inks);
    return true;
}

/// Chevrons that ride clockwise round an outline, which runs counter-clockwise as seen.
void drawBelt(const Canvas& canvas, const Polyline& outline, double travel, double speed, double inset) {
    const double spacing = canvas.px(34);
    const double half = canvas.px(3.5);
    const Pen pen = canvas.pen(canvas.theme.text, 1.6);
    const bool isThin = boundsOf(outline).height() < 4 * inset;
    double passed = 0;
    for (std::size_t i = 0; i + 1 < outline.size(); ++i) {
        const Line edge{outline[i], outline[i + 1]};
        // On a thin belt, those of the underside would tangle with those of the top.
        const bool isLeftBare = isThin && inset > 0 && edge.to.x > edge.from.x - 1;
        if (const auto visible = canvas.clipped(edge); visible && edge.length() > 0 && !isLeftBare) {
            const Vec2 along = (edge.to - edge.from) / edge.length();
            const Vec2 forward = std::copysign(half, -speed) * along;
            const double first =
                spacing / 2 - std::remainder(passed + length(visible->from - edge.from) + travel, spacing);
            for (int n = 0; first + n * spacing < visible->length(); ++n) {
                const Vec2 tip = visible->from + (first + n * spacing) * along - inset * perp(along);
                canvas.line(tip - forward + perp(forward), tip, pen);
                canvas.line(tip - forward - perp(forward), tip, pen);
            }
        }
        passed += edge.length();
    }
}

/// An outline in pixels that ends where it began, or a track's line.
Polyline rimOf(const Canvas& canvas, const Scenery::Outline& outline, const BodyState& state) {
    Polyline rim(outline.line.size());
    std::ranges::transform(outline.line.rbegin(), outline.line.rend(), rim.begin(),
                           [&](Vec2 point) { return canvas.at(point); });
    if (outline.type == ShapeType::Plane) {
        // From a point that stays with the ground, however the camera moves.
        const Vec2 along = rotated({1, 0}, state.angle);
        const double reach = 1e6 / canvas.camera.pixelsPerMetre;
        rim = {canvas.at(state.position + reach * along), canvas.at(state.position - reach * along)};
    } else if (rim.empty()) {
        rim = outline.corners.empty() ? facingSector(canvas, canvas.at(state.position), drawnRadius(canvas, outline))
                                      : screenPolygon(canvas, outline, state);
        rim.push_back(rim.front());
    }
    return rim;
}

void drawCrowd(const Canvas& canvas, const Scenery& scenery, const Frame& frame, const BodyLook& look) {
    // With room for what follows too, as growing would move every item.
    canvas.drawing.items.reserve(canvas.drawing.items.size() + 2 * scenery.moving.size());
    for (const int body : scenery.moving) {
        const Scenery::Outline& outline = scenery.outlines[body];
        const BodyState& state = frame.bodies[body];
        const double radius = std::max(outline.radius * canvas.camera.pixelsPerMetre, 1.5);
        if (!canvas.shows(canvas.at(state.position), radius)) {
            continue;
        }
        const Pen pen{edgeOf(canvas, outline, look)};
        const Colour fill = tintOf(canvas, outline, look, 0.6);
        if (!outline.corners.empty() || radius > 60) {
            drawShape(canvas, outline, state, pen, fill);
        } else {
            // In quarters of a pixel, so that many are alike.
            canvas.disc(canvas.at(state.position), std::round(4 * radius) / 4 - 0.5, pen, fill, true);
        }
        if (outline.type == ShapeType::Disc && radius > 6) {
            drawSpoke(canvas, state, radius, pen);
        }
    }
}

void drawBody(const Canvas& canvas, const Scenery::Outline& outline, const BodyState& state, const BodyLook& look,
              double paleness) {
    const double radius = drawnRadius(canvas, outline);
    if (drawPicture(canvas, outline, state,
                    {edgeOf(canvas, outline, look), tintOf(canvas, outline, look, std::min(paleness, 0.58))}) ||
        !canvas.shows(canvas.at(state.position), radius)) {
        return;
    }
    const bool small = radius < canvas.px(7);
    drawShape(canvas, outline, state, canvas.pen(edgeOf(canvas, outline, look), small ? 1 : 2),
              tintOf(canvas, outline, look, small ? 0 : paleness));
    if (outline.type == ShapeType::Disc) {
        drawMassSpread(canvas, outline.inertiaFactor, canvas.at(state.position), radius, edgeOf(canvas, outline, look));
        drawSpoke(canvas, state, radius,
                  canvas.pen(small ? canvas.theme.surface : edgeOf(canvas, outline, look), small ? 1.2 : 2));
    }
}

} // namespace

double drawnRadius(const Canvas& canvas, const Scenery::Outline& outline) {
    const Vec2 picture = outline.picture != nullptr && outline.isAlone ? outline.picture->size / 2 : Vec2();
    const double least = canvas.px(std::max({outline.type == ShapeType::Point ? 6.5 : 4, picture.x, picture.y}));
    return std::max(outline.radius * canvas.camera.pixelsPerMetre, least);
}

double reachOfBody(const Canvas& canvas, const Scenery::Outline& outline, const BodyState& state, Vec2 direction) {
    double reach = outline.corners.empty() ? drawnRadius(canvas, outline) : 0;
    for (const Vec2 corner : outline.corners) {
        reach = std::max(reach, dot(direction, rotated(corner, state.angle)) * canvas.camera.pixelsPerMetre);
    }
    return reach;
}

void drawFixedBodies(const Canvas& canvas, const Scenery& scenery, double time) {
    const Pen pen = canvas.pen(canvas.theme.mutedText, 1.5);
    const Colour fill = blend(canvas.theme.surface, canvas.theme.text, 0.07);
    for (std::size_t i = 0; i < scenery.outlines.size(); ++i) {
        const Scenery::Outline& outline = scenery.outlines[i];
        const BodyState& state = scenery.start.bodies[i];
        const double radius = drawnRadius(canvas, outline);
        const bool isPlane = outline.type == ShapeType::Plane;
        if (!outline.line.empty()) {
            canvas.curve(outline.line,
                         canvas.pen(showsOwnColour(canvas, outline) ? outline.colour : canvas.theme.mutedText, 2.5));
        }
        const BodyLook grey{canvas.theme.mutedText};
        const bool isPlain = outline.fixed && outline.type != ShapeType::Track &&
                             !drawPicture(canvas, outline, state,
                                          {edgeOf(canvas, outline, grey), tintOf(canvas, outline, grey, 0.75)}) &&
                             (isPlane || canvas.shows(canvas.at(state.position), radius));
        const bool small = radius < canvas.px(10) && !isPlane;
        if (isPlain) {
            const Colour plain = small ? canvas.theme.mutedText : fill;
            drawShape(canvas, outline, state, pen,
                      showsOwnColour(canvas, outline) ? tintOf(canvas, outline, {}, small ? 0 : 1) : plain);
        }
        if (outline.surfaceSpeed != 0) {
            drawBelt(canvas, rimOf(canvas, outline, state), outline.surfaceSpeed * time * canvas.camera.pixelsPerMetre,
                     outline.surfaceSpeed, outline.line.empty() ? canvas.px(6) : 0);
        } else if (isPlain && !small) {
            drawHatching(canvas, outline.corners.empty() && !isPlane
                                     ? facingSector(canvas, canvas.at(state.position), radius)
                                     : screenPolygon(canvas, outline, state));
        }
    }
}

void drawWater(const Canvas& canvas, const Scenery& scenery, const Frame& frame) {
    const Colour blue = canvas.theme.kind == ThemeKind::BlackAndWhite ? canvas.theme.mutedText : Colour(0x2F9BD8);
    const Rect& view = canvas.camera.view;
    for (const auto& [force, level] : scenery.waters) {
        if (const double y = canvas.at({0, level}).y; frame.controls.enabled[force] && y < view.bottom()) {
            canvas.drawing.fill(Rect::between({view.left(), std::max(y, view.top())}, view.bottomRight()),
                                withAlpha(blue, 0.22));
            canvas.line({view.left(), y}, {view.right(), y}, canvas.pen(blue, 1.8));
        }
    }
}

void drawMovingBodies(const Canvas& canvas, const Scenery& scenery, const Frame& frame, const BodyLook& look) {
    const bool crowded = scenery.moving.size() > crowd;
    if (crowded) {
        drawCrowd(canvas, scenery, frame, look);
    }
    for (const int body : scenery.moving) {
        const bool standsOut = body == look.chosen && scenery.moving.size() > 1;
        if (!crowded || standsOut) {
            const double paleness = crowded ? 0 : 0.5;
            drawBody(canvas, scenery.outlines[body], frame.bodies[body], look, standsOut ? paleness : 0.72);
        }
    }
}

void addBodyLabels(const Canvas& canvas, const Scenery& scenery, const Frame& frame, LabelLayout& labels) {
    for (std::size_t i = 0; i < scenery.outlines.size(); ++i) {
        const Scenery::Outline& outline = scenery.outlines[i];
        // In a crowd there is no clear place to look for.
        if (outline.label.empty() && (outline.fixed || scenery.moving.size() > 12)) {
            continue;
        }
        const Vec2 centre =
            canvas.at(outline.line.empty() ? frame.bodies[i].position : outline.line[outline.line.size() / 3]);
        const Vec2 corner = drawnRadius(canvas, outline) * Vec2{1, 1};
        const Polyline polygon = screenPolygon(canvas, outline, frame.bodies[i]);
        const Rect seen = polygon.empty() ? Rect::about(centre, 2 * corner) & canvas.camera.view
                                          : boundsOf(canvas.clippedPolygon(polygon));
        if (seen.empty()) {
            continue;
        }
        labels.avoid(outline.fixed ? Rect() : seen);
        if (outline.label.empty()) {
            continue;
        }
        // Above what moves, and under the scenery, where nothing runs into it.
        labels.add({{seen.centre().x, outline.fixed ? seen.centre().y : seen.top()},
                    {0, outline.fixed ? 1.0 : -1.0},
                    outline.label,
                    canvas.theme.text,
                    outline.fixed ? Polyline() : polygon});
    }
}

void drawGhost(const Canvas& canvas, const Scenery::Outline& outline, const BodyState& state) {
    const double radius = drawnRadius(canvas, outline);
    if (!canvas.shows(canvas.at(state.position), radius)) {
        return;
    }
    const Pen pen = canvas.pen(withAlpha(canvas.theme.exact, 0.8), 1.2);
    if (outline.corners.empty() && radius < hugeRadius) {
        // A ring just outside the body, so that both show when they agree.
        canvas.disc(canvas.at(state.position), radius + canvas.px(2.5), pen);
    } else {
        drawShape(canvas, outline, state, pen, {});
    }
}

} // namespace impetus::view
