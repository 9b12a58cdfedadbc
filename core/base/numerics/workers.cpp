#include "core/base/numerics/workers.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

namespace impetus::base {
namespace {

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
std::atomic<bool> isThreaded = false;
#else
std::atomic<bool> isThreaded = true;
#endif

} // namespace

void setThreaded(bool isOn) {
    isThreaded = isOn;
}

void runTogether(const std::vector<std::function<void()>>& jobs, std::chrono::milliseconds interval,
                 const std::function<void()>& tick, std::size_t urgent, std::chrono::milliseconds firstInterval) {
    if (!isThreaded) {
        for (const std::function<void()>& job : jobs) {
            if (&job != jobs.data()) {
                tick();
            }
            job();
        }
        return;
    }
    using Clock = std::chrono::steady_clock;
    std::vector<std::future<void>> running;
    running.reserve(jobs.size());
    const auto startUpTo = [&](std::size_t count) {
        while (running.size() < count) {
            running.push_back(std::async(std::launch::async, jobs[running.size()]));
        }
    };
    auto due = Clock::now() + std::min(interval, firstInterval);
    const auto headStart = Clock::now() + 2 * interval;
    startUpTo(urgent);
    for (std::size_t i = 0; i < jobs.size(); ++i) {
        if (i == urgent) {
            startUpTo(jobs.size());
            due = urgent > 0 ? std::min(due, Clock::now() + interval / 5) : due;
        }
        while (running[i].wait_until(due) == std::future_status::timeout) {
            tick();
            due = Clock::now() + interval;
            startUpTo(due > headStart + interval ? jobs.size() : 0);
        }
        running[i].get();
    }
}

void shareOut(std::size_t count, const std::function<void(std::size_t)>& work, const StopToken& stop,
              const std::function<void(double)>& onProgress) {
    std::atomic<std::size_t> next = 0;
    const auto report = [&] {
        if (onProgress) {
            onProgress(static_cast<double>(std::min<std::size_t>(next, count)) / static_cast<double>(count + 1));
        }
    };
    const bool isAlone = !isThreaded;
    const auto worker = [&] {
        for (std::size_t number = next++; number < count && !stop.isRequested(); number = next++) {
            work(number);
            if (isAlone) {
                report();
            }
        }
    };
    const std::size_t workers = isAlone ? 1 : std::max(1U, std::thread::hardware_concurrency());
    runTogether(std::vector<std::function<void()>>(std::min(workers, count), worker), std::chrono::milliseconds(100),
                report);
}

} // namespace impetus::base
