#include "web/engine/stage_pane.h"

#include "core/base/text/number_text.h"
#include "core/edit/typed_equations.h"

namespace impetus::web {

namespace {

/// In pixels: a finger is blunt, and a body may be on the move.
constexpr double reachOfFinger = 20;

} // namespace

void StagePane::setFrame(Vec2 size, const Theme& theme) {
    if (std::exchange(m_size, size) != size || theme != shot.theme()) {
        shot.setFrame({{}, size}, theme);
    }
}

void StagePane::press(const PlayedScene& played, Vec2 pixel, const Moment& moment) {
    m_view = shot.viewAt(pixel);
    const Camera camera = shot.camera(m_view);
    const Vec2 point = camera.toWorld(pixel);
    if (shot.isOnStart(m_view, pixel, reachOfFinger)) {
        m_gripOnStart = startInPlane(played.scene()) - point;
        shot.setLocked(true);
    } else if (const StageShot::Hit hit = shot.bodyAt(m_view, point, reachOfFinger / camera.pixelsPerMetre);
               hit.moves) {
        m_heldBody = hit.body;
        m_hold.emplace(played.scene().bodies[hit.body].name, hit.position, point, 1 / camera.pixelsPerMetre,
                       moment.now);
        shot.setLocked(true);
    }
}

void StagePane::move(PlayedScene& played, Vec2 pixel, const Moment& moment) {
    if (m_gripOnStart) {
        const Camera camera = shot.camera(m_view);
        for (const Setting& setting :
             startMovedTo(played.scene(), camera.toWorld(pixel) + *m_gripOnStart, camera.pixelSize())) {
            played.set(setting.path, numberText(std::get<double>(setting.value)));
        }
    } else if (m_hold) {
        m_hold->moveTo(shot.camera(m_view).toWorld(pixel), moment.now);
    }
}

void StagePane::follow(PlayedScene& played, const Moment& moment) {
    if (const auto grab = m_hold ? m_hold->dueGrab(played.scene(), moment.speed, moment.now) : std::nullopt) {
        played.edit([&](Scene& scene) { recordInput(scene, {moment.time, *grab}); });
    }
}

std::optional<int> StagePane::release(PlayedScene& played, const Moment& moment, bool mayFlick) {
    shot.setLocked(false);
    m_gripOnStart.reset();
    const std::optional<Hold> hold = std::exchange(m_hold, std::nullopt);
    if (!hold || !hold->hasGrabbed()) {
        return hold && mayFlick ? std::optional(m_heldBody) : std::nullopt;
    }
    played.edit([&](Scene& scene) { hold->letGo(scene, moment.time, moment.speed, mayFlick); });
    return std::nullopt;
}

Drawing StagePane::drawing() const {
    const Theme& theme = shot.theme();
    Drawing all;
    for (std::size_t view = 0; view < shot.arrangement().views.size(); ++view) {
        Drawing one;
        const Canvas canvas{one, shot.camera(view), theme};
        shot.draw(canvas, view, {});
        if (isGrabbing()) {
            canvas.disc(canvas.at(m_hold->target()), canvas.px(5), canvas.pen(theme.accent, 2), theme.surface);
        }
        all.add(Drawing::Group{std::move(one.items), {}, canvas.camera.view});
    }
    drawDividers(all, shot.arrangement(), theme);
    return all;
}

} // namespace impetus::web
