#pragma once

#include "core/analysis/results.h"
#include "ui/charts/background_job.h"

namespace impetus {

enum class DataKind { Steps, Events };

/// Writes the CSV of `impetus run`. A long recording is thinned, so the lanes are stepped afresh and every row is
/// there. If it is stopped or throws WriteError, the old file is left whole.
void saveData(const QString& path, const Results& results, DataKind kind, const std::stop_token& stop,
              const BackgroundJob::Progress& progress);

} // namespace impetus
