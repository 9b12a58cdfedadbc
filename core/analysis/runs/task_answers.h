#pragma once

#include "core/base/numerics/stop.h"
#include "core/scene/types/scene.h"

namespace impetus::analysis {

struct TaskAnswer {
    /// In SI.
    double value = 0;
    /// When it is reached.
    double time = 0;
    /// How far out a pupil's number may be, and still be right.
    double allowance = 0;
    /// A sentence on why there is no answer, or none to trust. Empty if all is well.
    std::string doubt;
};

/// What tasks are about: the first lane alone, with its own settings, run accurately, and seen from the ground.
Scene sceneOfTasks(const Scene& scene);
/// One for each task of a valid scene. Each comes from two runs with different steps, which must agree.
std::vector<TaskAnswer> answersTo(const Scene& scene, const StopToken& stop = {});
/// The first doubt, with its task's number. Empty if there is none.
std::string doubtAmong(const std::vector<TaskAnswer>& answers);

} // namespace impetus::analysis
