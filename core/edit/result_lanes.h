#pragma once

#include "core/base/text/words.h"
#include "core/measured/tables/grid.h"
#include "core/scene/types/scene.h"

// A student's own runs as lanes. Only the files of their numbers are read, and never their code.
namespace impetus::edit {

/// Whether a table has a time, and a column that is named as `impetus run` names one for this scene.
bool holdsResults(const Scene& scene, const Grid& grid);

/// One file's run. It adds a sentence to the notes on whatever it leaves out. Throws an InputError that names the file.
DataRun resultsIn(const Scene& scene, const Grid& grid, const std::string& file, Words& notes);

/// Files of different steps are one method, and so one lane. If two have the same step, each file is a lane.
void addResultLanes(Scene& scene, const std::vector<DataRun>& runs);

} // namespace impetus::edit
