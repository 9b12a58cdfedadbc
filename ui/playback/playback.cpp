#include "ui/playback/playback.h"

#include "core/base/limits.h"
#include "core/view/controls/control_words.h"

#include <algorithm>

namespace impetus::ui {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

/// The latest time that keeps every lane within the limit on steps.
double latestTime(const Scene& scene) {
    return limits::steps * std::ranges::min(scene.lanes, {}, &Lane::dt).dt;
}

} // namespace

Playback::Playback(QObject* parent) : QObject(parent) {
    connect(&m_runner, &Runner::resultsChanged, this, &Playback::takeResults);
    connect(&m_clock, &Clock::moreNeeded, this, &Playback::extend);
    connect(&m_clock, &Clock::playingChanged, this, [this](bool playing) {
        if (playing) {
            resume();
        }
    });
}

void Playback::restart() {
    m_until = 0;
    m_clock.pause();
    m_runner.reset();
    m_clock.seek(0);
}

void Playback::setScene(std::shared_ptr<const Scene> scene) {
    if (m_scene && m_scene->duration != scene->duration) {
        m_until = 0;
    }
    m_scene = std::move(scene);
    m_clock.setPace(paceOf(*m_scene));
    m_until = std::min(m_until, latestTime(*m_scene));
    // How long a scene with a condition lasts is known only from its results.
    if (m_scene->until.empty() || !m_results) {
        m_clock.setDuration(std::max(m_scene->duration, m_until));
    }
    m_runner.run(m_scene, m_until);
}

void Playback::resume() {
    const bool current =
        m_results && m_results->complete && m_results->until == m_clock.duration() && m_results->scene == *m_scene;
    if (m_scene && !m_runner.isBusy() && !current) {
        m_runner.run(m_scene, m_until);
    }
}

void Playback::cancel() {
    m_clock.pause();
    m_runner.cancel();
    takeResults();
}

void Playback::rewind() {
    m_clock.pause();
    m_clock.seek(0);
    if (m_until > 0 && !m_clock.isEndless()) {
        m_until = 0;
        setScene(m_scene);
    }
}

void Playback::step(int direction) {
    m_clock.pause();
    if (const std::optional<double> time = m_results ? m_results->stepFrom(m_clock.time(), direction) : std::nullopt) {
        m_clock.seek(*time);
    }
}

void Playback::jumpToEvent(int direction) {
    m_clock.pause();
    // Lanes find one impact at slightly different times, and a bounce dies away in ever shorter hops.
    const double from = m_clock.time() + direction * 1e-4 * m_clock.duration();
    double nearest = never;
    for (const LaneResult& lane : m_results ? std::span(m_results->lanes) : std::span<const LaneResult>()) {
        const auto& events = lane.recording->events();
        const auto after = std::ranges::upper_bound(events, from, {}, &Event::time);
        if (after != (direction > 0 ? events.end() : events.begin())) {
            nearest = std::min(nearest, direction * (direction > 0 ? after : after - 1)->time);
        }
    }
    if (nearest != never) {
        m_clock.seek(direction * nearest);
    }
}

void Playback::takeResults() {
    const auto& newest = m_runner.results();
    const bool behindCursor = newest && !newest->complete && newest->readyTime() < m_clock.time();
    if (newest == m_results || (behindCursor && m_results && m_runner.isBusy())) {
        return;
    }
    m_results = newest;
    if (m_results && m_scene && !m_scene->until.empty()) {
        m_clock.setDuration(m_results->until);
    }
    m_clock.setAvailable(m_results ? m_results->readyTime() : 0);
    emit resultsChanged();
}

void Playback::extend() {
    const double until =
        std::min(m_clock.duration() + std::max(m_scene->duration, m_clock.duration() / 2), latestTime(*m_scene));
    const bool hasEnded = m_clock.duration() < std::max(m_scene->duration, m_until);
    if (until > m_clock.duration() && !hasEnded) {
        m_until = until;
        setScene(m_scene);
    }
}

} // namespace impetus::ui
