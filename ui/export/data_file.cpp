#include "ui/export/data_file.h"

#include "core/io/csv.h"
#include "ui/files/safe_write.h"

namespace impetus {

void saveData(const QString& path, const Results& results, const DataFormat& format, const std::stop_token& stop,
              const BackgroundJob::Progress& progress) {
    constexpr std::size_t bufferBytes = 1 << 16;
    const RunTable table(results.scene);
    const DataKind kind = format.kind;
    const bool usesCommas = format.spreadsheet && format.spreadsheet->decimalPoint() == u',';
    safeWrite(path, [&](QIODevice& file) {
        std::string csv = format.spreadsheet ? "\xEF\xBB\xBF" : "";
        csv += kind == DataKind::Steps ? table.header() : eventsHeader();
        const auto flush = [&] {
            const std::string text = usesCommas ? withDecimalCommas(std::exchange(csv, {})) : std::exchange(csv, {});
            return file.write(text.data(), std::ssize(text)) == std::ssize(text);
        };
        for (std::size_t lane = 0; lane < results.lanes.size(); ++lane) {
            const std::shared_ptr<const Model>& model = results.lanes[lane].model;
            Stepper stepper(model, stop);
            State state = stepper.start();
            StepLog log{InnerFrames::None};
            do {
                if (kind == DataKind::Steps) {
                    table.appendRow(csv, lane, *model, state);
                }
                for (const Event& event : log.events) {
                    appendEvent(csv, lane, *model, event);
                }
                if (stop.stop_requested() || (csv.size() > bufferBytes && !flush())) {
                    return false;
                }
                progress((static_cast<double>(lane) + state.time / results.until) /
                         static_cast<double>(results.lanes.size()));
            } while (state.time < results.until &&
                     stepper.step(state, kind == DataKind::Events ? &log : nullptr) == Outcome::Stepped);
        }
        return !stop.stop_requested() && flush();
    });
}

} // namespace impetus
