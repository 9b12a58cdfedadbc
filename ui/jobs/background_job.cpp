#include "ui/jobs/background_job.h"

#include "ui/theme/plain_text.h"

#include <atomic>

#ifdef Q_OS_LINUX
#include <sys/resource.h>
#else
#include <QThread>
#endif

namespace impetus::ui {

QString reasonFor(const std::exception& error) {
    return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? qSay("There is not enough memory.")
                                                                  : fromUtf8(error.what());
}

void giveWayToTheWindow() {
#ifdef Q_OS_LINUX
    // There Qt's priorities do nothing, and this call is of one thread.
    setpriority(PRIO_PROCESS, 0, 10);
#else
    QThread::currentThread()->setPriority(QThread::LowPriority);
#endif
}

BackgroundJob::BackgroundJob(QObject* parent) : QObject(parent) {
    m_thread.setMaxThreadCount(1);
}

BackgroundJob::~BackgroundJob() {
    cancelAndWait();
}

void BackgroundJob::cancelAndWait() {
    cancel();
    m_thread.waitForDone();
}

void BackgroundJob::start(Work work) {
    m_waiting = std::move(work);
    startWaiting();
}

void BackgroundJob::cancel() {
    m_waiting = nullptr;
    m_stop.request();
}

void BackgroundJob::startWaiting() {
    if (m_running || !m_waiting) {
        return;
    }
    m_running = true;
    m_stop = {};
    m_thread.start([this, work = std::exchange(m_waiting, nullptr), stop = m_stop.token()] {
        std::atomic<int> reported = -1;
        const Progress progress = [&](double fraction) {
            const int percent = static_cast<int>(100 * fraction);
            if (reported.exchange(percent) != percent && !stop.isRequested()) {
                QMetaObject::invokeMethod(this, [this, percent] { emit progressed(percent); });
            }
        };
        Delivery delivery;
        try {
            delivery = work(stop, progress);
        } catch (...) {
            delivery = [error = std::current_exception()] { std::rethrow_exception(error); };
        }
        QMetaObject::invokeMethod(this, [this, delivery, stop] { finish(delivery, stop); });
    });
}

void BackgroundJob::finish(const Delivery& delivery, const StopToken& stop) {
    m_running = false;
    startWaiting();
    try {
        if (delivery && !stop.isRequested()) {
            delivery();
        }
    } catch (const std::exception& error) {
        emit failed(reasonFor(error));
    }
}

} // namespace impetus::ui
