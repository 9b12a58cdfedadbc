#include "core/analysis/workers.h"

#include <future>

namespace impetus {

void runTogether(const std::vector<std::function<void()>>& jobs, std::chrono::milliseconds interval,
                 const std::function<void()>& tick, std::size_t urgent) {
    using Clock = std::chrono::steady_clock;
    std::vector<std::future<void>> running;
    running.reserve(jobs.size());
    const auto startUpTo = [&](std::size_t count) {
        while (running.size() < count) {
            running.push_back(std::async(std::launch::async, jobs[running.size()]));
        }
    };
    auto due = Clock::now() + interval;
    const auto headStart = due + interval;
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

} // namespace impetus
