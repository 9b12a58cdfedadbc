#include "core/edit/data_guesses.h"
#include "core/edit/measurements.h"
#include "core/edit/result_lanes.h"
#include "core/edit/typed_equations.h"
#include "core/scene/checks/validation.h"
#include "core/scene/json/scene_reader.h"
#include "core/scene/json/scene_writer.h"
#include "fuzz/promise.h"
#include "tests/support/archives.h"
#include "tests/support/scenes.h"
#include "ui/import/data_sheets.h"

#include <cstdint>

namespace impetus::app {
namespace {

void tryAsResults(const Grid& grid) {
    Scene scene = newEquation();
    try {
        Words notes;
        addResultLanes(scene, {resultsIn(scene, grid, "fuzz.csv", notes)});
    } catch (const InputError&) {
        return;
    }
    require(validate(scene) || readScene(writeScene(scene)) == scene, "a scene reads back with its results");
}

void tryGrid(const Grid& grid) {
    tryAsResults(grid);
    MeasuredTable table = understandGrid(grid);
    table.rate = 30;
    const MeasuredFile file = seriesIn(table);
    for (const MeasuredSeries& series : file.series) {
        const DataColumn& column = series.column;
        require(column.times.size() == column.values.size() && std::ranges::is_sorted(column.times.all()),
                "each value has a time, in order");
        const std::span<const double> sizes = column.uncertainties.all();
        require(sizes.empty() || (sizes.size() == column.values.size() && std::ranges::min(sizes) > 0),
                "each value has an uncertainty above 0, or none has");
    }
    Scene scene = test::sceneOf({test::point("ball", {})}, {test::gravity()}, 1, {"rk4", 1});
    attachData(scene, measurementsOf(file, guessMatches(scene, table), "fuzz"));
    require(validate(scene) || readScene(writeScene(scene)) == scene, "a scene reads back with its data");
}

} // namespace
} // namespace impetus::app

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace impetus;
    using namespace app;
    const QByteArray bytes(reinterpret_cast<const char*>(data), static_cast<qsizetype>(size));
    try {
        // A change to an archive's bytes would only break its checksum, so a sheet is packed here.
        for (const DataSheet& sheet : sheetsIn(bytes.startsWith("<worksheet") ? test::workbookOf(bytes) : bytes)) {
            try {
                tryGrid(sheet.grid);
            } catch (const InputError&) {
                continue;
            }
        }
    } catch (const InputError&) {
        return 0;
    }
    return 0;
}
