#include "core/edit/hold.h"

#include "core/edit/inputs.h"
#include "core/edit/snapping.h"

#include <algorithm>

namespace impetus::edit {
namespace {

// In real seconds.
constexpr double clickTime = 0.25;
constexpr double timeBetweenGrabs = 0.05;
constexpr double flickTime = 0.1;
constexpr double handRate = 12;
/// In pixels a second.
constexpr double slowestFlick = 40;

/// The hand is a spring like any other, so it must be soft enough for the coarsest lane to step stably.
double grabRate(const Scene& scene, double playbackSpeed) {
    const double rate = std::min(handRate / playbackSpeed, 0.5 / std::ranges::max(scene.lanes, {}, &Lane::dt).dt);
    return roundTo(rate, roundStep(rate / 100));
}

} // namespace

Hold::Hold(std::string body, Vec2 bodyPosition, Vec2 pointer, double metresPerPixel, double now)
    : m_body(std::move(body)), m_pressed{now, bodyPosition}, m_pointerAtPress(pointer),
      m_metresPerPixel(metresPerPixel), m_path{m_pressed} {}

void Hold::moveTo(Vec2 pointer, double now) {
    m_path.push_back({now, m_pressed.target + pointer - m_pointerAtPress});
    while (m_path.size() > 2 && m_path.back().seconds - m_path.front().seconds > flickTime) {
        m_path.pop_front();
    }
}

std::optional<Grab> Hold::dueGrab(const Scene& scene, double playbackSpeed, double now) {
    const double pixel = m_metresPerPixel;
    const Vec2 place = roundTo(target(), roundStep(pixel / 2));
    const bool isDue =
        m_lastGrab ? now - m_lastGrab->seconds >= timeBetweenGrabs && length(place - m_lastGrab->target) > 2 * pixel
                   : now - m_pressed.seconds >= clickTime || length(place - m_pressed.target) > 4 * pixel;
    if (!isDue) {
        return std::nullopt;
    }
    m_lastGrab = {now, place};
    return Grab{m_body, place, grabRate(scene, playbackSpeed)};
}

void Hold::letGo(Scene& scene, double time, double playbackSpeed, bool mayFlick) const {
    recordInput(scene, {time, Release{}});
    const double seconds = std::max(m_path.back().seconds - m_path.front().seconds, flickTime / 4);
    const Vec2 hand = (m_path.back().target - m_path.front().target) / seconds;
    if (mayFlick && length(hand) >= slowestFlick * m_metresPerPixel) {
        const Vec2 velocity = hand / playbackSpeed;
        recordInput(scene, {time, Flick{m_body, roundTo(velocity, roundStep(length(velocity) / 200))}});
    }
}

} // namespace impetus::edit
