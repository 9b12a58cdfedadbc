#pragma once

#include "core/analysis/results.h"
#include "ui/jobs/background_job.h"

#include <QLocale>

#include <optional>

namespace impetus {

enum class DataKind { Steps, Events };

struct DataFormat {
    DataKind kind = DataKind::Steps;
    /// If set, the file has a byte order mark and that locale's decimal sign, as its spreadsheets expect.
    std::optional<QLocale> spreadsheet;
};

/// Writes the CSV of `impetus run`. A long recording is thinned, so the lanes are stepped afresh and every row is
/// there. If it is stopped or throws WriteError, the old file is left whole.
void saveData(const QString& path, const Results& results, const DataFormat& format, const std::stop_token& stop,
              const BackgroundJob::Progress& progress);

} // namespace impetus
