#pragma once

#include "core/base/numerics/stop.h"
#include "core/physics/simulation/model.h"

namespace impetus::analysis {

/// What a sweep or a task takes from one run.
struct RunResult {
    /// By formula. NaN where there is none.
    std::vector<double> values;
    /// A sentence on why there is none, or why it is not to be trusted. Empty if all is well.
    std::string doubt;
    /// It ends with a force that statics leaves open among them.
    bool isIndeterminate = false;
    /// By formula, unless the result is a period: when it is reached, and the formula's largest size in the run.
    std::vector<double> times;
    std::vector<double> sizes;
};

/// Runs a lane to its end. A largest or least value is located between the steps. Given a time `at`
/// which a step ends, it stops there, and need not have met its condition.
RunResult resultOfRun(const std::shared_ptr<const Model>& lane, const std::vector<std::string>& formulas,
                      const Sweep& sweep, const StopToken& stop = {}, std::optional<double> at = {});

} // namespace impetus::analysis
