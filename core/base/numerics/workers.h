#pragma once

#include "core/base/numerics/stop.h"

#include <chrono>
#include <functional>
#include <vector>

namespace impetus::base {

/// Without threads, the two functions below do their jobs in turn on the calling thread, and tick or report between
/// them. So no job may wait for another. It is on by default, except in a browser that has none.
void setThreaded(bool isOn);

/// Runs each job on a thread of its own, so that all advance together, and waits for them. Meanwhile it calls `tick`
/// at an interval, of which the first may be shorter. An exception from a job is thrown here, once all have ended.
/// The first `urgent` jobs have the processors to themselves for two intervals, and a tick soon after they end.
void runTogether(const std::vector<std::function<void()>>& jobs, std::chrono::milliseconds interval,
                 const std::function<void()>& tick, std::size_t urgent = 0,
                 std::chrono::milliseconds firstInterval = std::chrono::hours(1));

/// Calls `work` with each number below a count, on every processor. Progress is from 0 to 1.
void shareOut(std::size_t count, const std::function<void(std::size_t)>& work, const StopToken& stop = {},
              const std::function<void(double)>& onProgress = {});

} // namespace impetus::base
