#include "ui/playback/runner.h"

#include "ui/jobs/background_job.h"

#include <QElapsedTimer>

#include <mutex>
#include <utility>

namespace impetus::ui {
namespace {

/// How long a run may go on once a newer scene is waiting: until its first results are in.
constexpr int graceMilliseconds = 20;

} // namespace

/// What a run's thread shares with the runner. The runner may let go of it first.
struct Runner::Job {
    void work(const Scene& scene, RunOptions options) {
        giveWayToTheWindow();
        options.stop = stop.token();
        options.onPartial = [this](std::shared_ptr<const Results> partial) { post(std::move(partial), false); };
        try {
            post(computeResults(scene, options), true);
        } catch (const std::exception& error) {
            post(nullptr, true, reasonFor(error));
        }
    }

    void post(std::shared_ptr<const Results> results, bool last, const QString& reason = {}) {
        const std::scoped_lock lock(mutex);
        newest = std::move(results);
        done = last;
        failure = reason;
        if (owner != nullptr) {
            QMetaObject::invokeMethod(owner, &Runner::collect, Qt::QueuedConnection);
        }
    }

    StopSource stop;
    QElapsedTimer age;
    std::mutex mutex;
    Runner* owner = nullptr;
    std::shared_ptr<const Results> newest;
    bool done = false;
    QString failure;
};

Runner::Runner(QObject* parent) : QObject(parent) {
    // Stopped runs may still be winding down when the next one starts.
    m_threads.setMaxThreadCount(4);
    m_grace.setSingleShot(true);
    connect(&m_grace, &QTimer::timeout, this, &Runner::startNext);
}

Runner::~Runner() {
    abandon();
}

void Runner::run(std::shared_ptr<const Scene> scene, double until) {
    m_nextScene = std::move(scene);
    m_nextUntil = until;
    if (m_job && m_job->age.elapsed() < graceMilliseconds) {
        m_grace.start(graceMilliseconds - static_cast<int>(m_job->age.elapsed()));
    } else {
        startNext();
    }
}

void Runner::reset() {
    cancel();
    m_results.reset();
    emit resultsChanged();
}

void Runner::cancel() {
    m_grace.stop();
    m_nextScene.reset();
    if (m_job) {
        abandon();
        emit busyChanged(false);
    }
}

void Runner::startNext() {
    const bool wasBusy = isBusy();
    m_grace.stop();
    abandon();
    m_job = std::make_shared<Job>();
    m_job->owner = this;
    m_job->age.start();
    RunOptions options;
    options.until = m_nextUntil;
    options.previous = m_results;
    m_threads.start(
        [job = m_job, scene = std::exchange(m_nextScene, nullptr), options] { job->work(*scene, options); });
    if (!wasBusy) {
        emit busyChanged(true);
    }
}

void Runner::abandon() {
    if (const auto job = std::exchange(m_job, nullptr)) {
        job->stop.request();
        const std::scoped_lock lock(job->mutex);
        job->owner = nullptr;
    }
}

void Runner::collect() {
    const std::shared_ptr<Job> job = m_job;
    if (!job) {
        return;
    }
    std::unique_lock lock(job->mutex);
    auto results = std::exchange(job->newest, nullptr);
    const bool done = job->done;
    const QString failure = job->failure;
    lock.unlock();

    const bool changed = results != nullptr;
    if (changed) {
        m_results = std::move(results);
    }
    if (done && m_nextScene) {
        startNext();
    } else if (done) {
        abandon();
    }
    if (changed) {
        emit resultsChanged();
    }
    if (done && !isBusy()) {
        emit busyChanged(false);
    }
    if (!failure.isEmpty()) {
        emit failed(failure);
    }
}

} // namespace impetus::ui
