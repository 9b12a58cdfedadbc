#include "ui/playback/clock.h"

#include <algorithm>
#include <chrono>
#include <utility>

namespace impetus::ui {
namespace {

constexpr int frameMilliseconds = 16;
/// After a stall, the motion goes on from where it was instead of leaping ahead.
constexpr double longestTick = 0.25;
/// In real seconds: endless play asks this early for more to be computed.
constexpr double lookAhead = 0.5;

double steadySeconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

} // namespace

Clock::Clock(QObject* parent) : QObject(parent), m_realTime(steadySeconds) {
    m_timer.setTimerType(Qt::PreciseTimer);
    m_timer.setInterval(frameMilliseconds);
    connect(&m_timer, &QTimer::timeout, this, &Clock::tick);
}

void Clock::play() {
    if (isPlaying()) {
        return;
    }
    if (m_time >= m_duration && !m_endless) {
        seek(0);
    }
    m_lastTick = realTime();
    m_timer.start();
    emit playingChanged(true);
}

void Clock::pause() {
    if (isPlaying()) {
        m_timer.stop();
        emit playingChanged(false);
    }
}

void Clock::toggle() {
    isPlaying() ? pause() : play();
}

void Clock::seek(double time) {
    time = std::clamp(time, 0.0, m_duration);
    if (time != m_time) {
        m_time = time;
        emit timeChanged(time);
    }
}

void Clock::setSpeed(double speed) {
    m_speed = speed;
    emit settingsChanged();
}

void Clock::setPace(double pace) {
    if (std::exchange(m_pace, pace) != pace) {
        emit settingsChanged();
    }
}

void Clock::setEndless(bool endless) {
    m_endless = endless;
    emit settingsChanged();
}

void Clock::setDuration(double duration) {
    if (duration != m_duration) {
        m_duration = duration;
        seek(m_time);
        emit settingsChanged();
    }
}

void Clock::tick() {
    if (!isPlaying()) {
        return;
    }
    const double now = realTime();
    const double elapsed = std::min(now - std::exchange(m_lastTick, now), longestTick);
    if (m_endless && m_time + std::min(lookAhead * speed(), m_duration / 4) >= m_duration) {
        emit moreNeeded();
    }
    seek(std::min(m_time + elapsed * speed(), std::max(m_time, m_available)));
    if (m_time >= m_duration && isPlaying()) {
        pause();
        emit finished();
    }
}

} // namespace impetus::ui
