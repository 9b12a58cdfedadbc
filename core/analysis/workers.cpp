#include "core/analysis/workers.h"

#include <future>

namespace impetus {

void runTogether(const std::vector<std::function<void()>>& jobs, std::chrono::milliseconds interval,
                 const std::function<void()>& tick) {
    std::vector<std::future<void>> running;
    running.reserve(jobs.size());
    for (const std::function<void()>& job : jobs) {
        running.push_back(std::async(std::launch::async, job));
    }
    auto due = std::chrono::steady_clock::now() + interval;
    for (std::future<void>& job : running) {
        while (job.wait_until(due) == std::future_status::timeout) {
            tick();
            due = std::chrono::steady_clock::now() + interval;
        }
        job.get();
    }
}

} // namespace impetus
