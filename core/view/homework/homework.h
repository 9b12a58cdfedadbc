#pragma once

#include "core/analysis/runs/results.h"
#include "core/analysis/runs/task_answers.h"
#include "core/view/homework/task_words.h"
#include "core/view/stage/stage_options.h"

namespace impetus::view {

/// One pupil's tasks, with their answers and all that is needed to work those out.
struct Homework {
    /// As sceneOfTasks() gives it, with no instruments that would give an answer away.
    Scene scene;
    int variant = 1;
    NamedValues ownNumbers;
    /// The scene's givens, less those that only repeat the numbers above; and how they are used.
    NamedValues givens;
    std::string laws;
    std::vector<TaskAnswer> answers;
    std::shared_ptr<const Results> results;
    /// Why it must not be handed out. If there is a reason, only the scene and the variant are filled in.
    std::string doubt;
};

/// Whether it opens on its tasks: it has some, and no question for a class.
inline bool isHomework(const Scene& scene) {
    return !scene.tasks.empty() && trimmed(scene.question).empty();
}
/// The scene that a pupil sees.
Scene pupilsScene(const Scene& scene);
/// Its stage: no forces and no energies, and a name for each of a few bodies.
StageOptions pupilsStageOf(const Scene& scene);
/// For a valid scene, with the numbers that it has. It is not to be used if it was stopped.
Homework homeworkOf(const Scene& scene, int variant = 1, const StopToken& stop = {});

/// A written question about the end of the run may say "after the collision", so a variant must have each impact that
/// the scene has. This is the doubt if it lacks one, and otherwise empty.
std::string missedImpact(const Scene& scene, const Scene& variant, const StopToken& stop = {});
/// Empty if that variant is no legal scene, and then `doubt` says why.
std::optional<Scene> validVariantOf(const Scene& scene, int number, std::string& doubt);
/// For a variant that was drawn from `scene`. It is in doubt if it lacks an impact, too.
Homework homeworkOf(const Scene& scene, const Scene& drawn, int variant, const StopToken& stop = {});
/// The same, but it first draws the variant's numbers.
Homework drawnHomeworkOf(const Scene& scene, int variant, const StopToken& stop = {});

/// What a teacher is told of the variants that cannot be handed out: the variant and the reason.
using LeftOut = std::vector<std::pair<int, std::string>>;
/// A sentence for each, but of many only the first few.
Words sentencesOn(const LeftOut& leftOut);

/// Calls `take` with so many variants, from the first that is named on, in parallel and in no order. Those in doubt are
/// passed over, and returned. Throws InputError if most are.
LeftOut forEachVariant(const Scene& scene, int first, int count, const std::function<void(const Homework&)>& take,
                       const StopToken& stop = {}, const std::function<void(double)>& onProgress = {});
/// Those of the first so many that are in doubt.
LeftOut doubtfulVariants(const Scene& scene, int count, const StopToken& stop = {});

} // namespace impetus::view
