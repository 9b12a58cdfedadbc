#pragma once

#include "core/base/numerics/stop.h"

#include <QObject>
#include <QThreadPool>

#include <functional>

namespace impetus::ui {

/// A sentence for the user.
QString reasonFor(const std::exception& error);

/// Lowers the calling thread's priority for good, and on Linux that of the threads that it starts, so that long runs
/// never hold up a frame.
void giveWayToTheWindow();

/// Runs one piece of work at a time off the GUI thread. Of those that wait their turn, only the newest is kept.
/// Destroying it stops the work and waits for it.
class BackgroundJob : public QObject {
    Q_OBJECT

public:
    /// What to do with the outcome, on the GUI thread. May be empty.
    using Delivery = std::function<void()>;
    using Progress = std::function<void(double)>;
    using Work = std::function<Delivery(const StopToken&, const Progress&)>;

    explicit BackgroundJob(QObject* parent = nullptr);
    ~BackgroundJob() override;

    /// Work that is under way still delivers, unless it is cancelled first.
    void start(Work work);
    /// Nothing that was started so far will deliver.
    void cancel();
    /// The same, and waits for the work under way to return.
    void cancelAndWait();
    /// Whether a delivery is still to come.
    bool isBusy() const { return m_waiting || (m_running && !m_stop.isRequested()); }

signals:
    void progressed(int percent);
    /// The work or its delivery threw an exception.
    void failed(const QString& reason);

private:
    void startWaiting();
    void finish(const Delivery& delivery, const StopToken& stop);

    Work m_waiting;
    bool m_running = false;
    StopSource m_stop;
    QThreadPool m_thread;
};

} // namespace impetus::ui
