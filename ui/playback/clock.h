#pragma once

#include <QTimer>

#include <functional>

namespace impetus::ui {

/// The time cursor. It never touches the physics, and uses no CPU while paused.
class Clock : public QObject {
    Q_OBJECT

public:
    explicit Clock(QObject* parent = nullptr);

    double time() const { return m_time; }
    double duration() const { return m_duration; }
    bool isPlaying() const { return m_timer.isActive(); }
    /// Simulated seconds in a real one.
    double speed() const { return m_pace * m_speed; }
    double pace() const { return m_pace; }
    /// Whether play goes on past the duration instead of stopping there.
    bool isEndless() const { return m_endless; }

    /// From the start, if the cursor is at the end.
    void play();
    void pause();
    void toggle();
    /// Moves the cursor, within the duration. It goes on playing if it was.
    void seek(double time);
    /// As a multiple of the pace.
    void setSpeed(double speed);
    void setPace(double pace);
    void setEndless(bool endless);
    /// The cursor stays where it is, unless that is now past the end.
    void setDuration(double duration);
    /// Play waits here for the lanes to be computed further.
    void setAvailable(double time) { m_available = time; }

    /// The world's own time in seconds, from any origin.
    double realTime() const { return m_realTime(); }
    /// Replaces the steady clock, so that a test decides how time passes.
    void setRealTime(std::function<double()> source) { m_realTime = std::move(source); }
    /// While playing, catches up with real time. A timer calls it for each frame.
    void tick();

signals:
    void timeChanged(double time);
    void playingChanged(bool playing);
    void settingsChanged();
    /// Play stopped by itself, at the end.
    void finished();
    /// Endless play is nearing the end of the duration.
    void moreNeeded();

private:
    QTimer m_timer;
    std::function<double()> m_realTime;
    double m_lastTick = 0;
    double m_time = 0;
    double m_duration = 0;
    double m_available = std::numeric_limits<double>::infinity();
    double m_pace = 1;
    double m_speed = 1;
    bool m_endless = false;
};

} // namespace impetus::ui
