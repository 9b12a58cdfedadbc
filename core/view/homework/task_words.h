#pragma once

#include "core/base/text/words.h"
#include "core/scene/types/scene.h"

namespace impetus::view {

/// The unit in which a pupil gives a task's answer.
struct AnswerUnit {
    AnswerUnit(const Scene& scene, const Task& task);

    /// A value in SI as the pupil reads it: "12.35 m", "30°".
    std::string amount(double value) const;

    std::string si;
    /// Under the scene's own names, and for an angle in degrees.
    std::string shown;
    /// What is shown for one of the scene's own units.
    double factor = 1;
};

/// The teacher's words, or else words for the answer's formula. It may hold mathematics.
std::string questionOf(const Scene& scene, const Task& task);

/// A name, and a value with its unit.
using NamedValues = std::vector<std::pair<std::string, std::string>>;
/// The drawn numbers that vary, and act on the tasks.
NamedValues ownNumbersOf(const Scene& scene);
/// The other parameters that the tasks or the run's end use, which no given may show.
NamedValues parametersOfTasks(const Scene& scene);
/// The coordinates that the worded questions speak of, as they are at the start.
NamedValues startingPlacesOf(const Scene& scene);

bool hasOwnWords(const Task& task);
/// The label of a readout or a curve with that formula. Empty if there is none, or it is a quantity with a name.
std::string teachersNameFor(const Scene& scene, const std::string& formula);
/// False for a parameter that only the other lanes use.
bool actsOnTasks(const Scene& scene, const std::string& path);

} // namespace impetus::view
