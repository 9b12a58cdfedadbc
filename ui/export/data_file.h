#pragma once

#include "core/analysis/runs/results.h"
#include "core/analysis/runs/survey.h"
#include "ui/jobs/background_job.h"

#include <QLocale>

#include <optional>

namespace impetus::ui {

/// The first three are in the order of RunTexts.
enum class DataKind { Steps, Events, Attempts, Charted, Answer };

/// What the charts show. The file has the lane, the time, and a column for each formula.
struct ChartedValues {
    std::vector<std::string> formulas;
    std::string when;
    /// If there is one, the file is that of `impetus sweep`.
    std::shared_ptr<const Survey> sweep;
};

struct DataFormat {
    DataKind kind = DataKind::Steps;
    /// If set, the file has a byte order mark and that locale's decimal sign, as its spreadsheets expect.
    std::optional<QLocale> spreadsheet;
    /// Empty for any other kind.
    ChartedValues charted;
};

/// Hands the file to `write` piece by piece.
void writeData(const Results& results, const DataFormat& format, const std::function<void(std::string_view)>& write,
               const StopToken& stop, const BackgroundJob::Progress& progress);

/// Writes the CSV of `impetus run`. A long recording is thinned, so the lanes are stepped afresh and every row is
/// there. If it is stopped or throws WriteError, the old file is left whole.
void saveData(const QString& path, const Results& results, const DataFormat& format, const StopToken& stop,
              const BackgroundJob::Progress& progress);

} // namespace impetus::ui
