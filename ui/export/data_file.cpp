#include "ui/export/data_file.h"

#include "core/analysis/csv/csv.h"
#include "ui/files/safe_write.h"

namespace impetus::ui {

void writeData(const Results& results, const DataFormat& format, const std::function<void(std::string_view)>& write,
               const StopToken& stop, const BackgroundJob::Progress& progress) {
    const ChartedValues& charted = format.charted;
    const bool isCharted = format.kind == DataKind::Charted;
    const auto which = static_cast<std::size_t>(format.kind >= DataKind::Charted ? DataKind::Steps : format.kind);
    RunRequest request{isCharted ? RunTable(charted.formulas) : RunTable(results.scene),
                       {charted.formulas, charted.when}};
    request.isWanted.at(which) = true;
    const bool usesCommas = format.spreadsheet && format.spreadsheet->decimalPoint() == u',';
    // A lane that `until` ends must be free to take its last step whole.
    const double until = std::max(results.until, results.scene.duration);
    const auto take = [&](const RunTexts& texts) {
        write(usesCommas ? withDecimalCommas(texts.at(which)) : texts.at(which));
    };
    write(format.spreadsheet ? "\xEF\xBB\xBF" : "");
    take(charted.sweep ? RunTexts{sweepCsv(*charted.sweep)} : headersOf(request.table));
    if (format.kind == DataKind::Answer) {
        const Model& first = *results.lanes.front().model;
        const auto onTime = [&](double time) { progress(time / results.until); };
        if (const std::shared_ptr<const Answer> answer = findAnswer(physicalScene(first), until, stop)) {
            if (answer->kind == AnswerKind::None) {
                throw InputError(answer->note);
            }
            writeAnswerCsv(first, *answer, request, until, take, onTime, stop);
        }
        return;
    }
    for (std::size_t lane = 0; lane < results.lanes.size() && !charted.sweep; ++lane) {
        const auto onTime = [&](double time) {
            progress((static_cast<double>(lane) + time / results.until) / static_cast<double>(results.lanes.size()));
        };
        writeLaneCsv(results.lanes[lane].model, lane, request, until, take, onTime, stop);
    }
}

void saveData(const QString& path, const Results& results, const DataFormat& format, const StopToken& stop,
              const BackgroundJob::Progress& progress) {
    safeWrite(path, [&](QIODevice& file) {
        writeData(
            results, format, [&](std::string_view text) { writeText(file, text); }, stop, progress);
        return !stop.isRequested();
    });
}

} // namespace impetus::ui
