#pragma once

#include "core/edit/result_lanes.h"
#include "core/measured/tables/grid.h"

#include <QByteArray>
#include <QString>

namespace impetus::ui {

class Archive;

/// A sheet of a workbook, a file of an archive, or the whole of a text.
struct DataSheet {
    std::string name;
    Grid grid;
};

using DataSheets = std::vector<DataSheet>;

/// The kind of file is told by its content. There is at least one sheet. Throws InputError.
DataSheets sheetsIn(const QByteArray& bytes);

/// The same from a file. The error does not name it.
DataSheets loadSheets(const QString& path);

/// A student's runs, from the first sheet of each file, as resultsIn() reads them. The error names the file.
std::vector<DataRun> loadResults(const Scene& scene, const QStringList& paths, Words& notes);

/// The places of the sheets that hold times and values.
std::vector<std::size_t> sheetsWithData(const DataSheets& sheets);

/// Whether a file's name has an ending of measured data.
bool isDataFile(const QString& path);
/// Those endings, for a file dialog: "*.csv *.txt …".
QString dataFilePatterns();

// One file each.
void readWorkbook(Archive& archive, DataSheets& sheets);
Grid gridOfLoggerPro(const QByteArray& xml);

/// Throws InputError if the sheets together are then past the limits.
void addSheet(DataSheets& sheets, DataSheet sheet);

} // namespace impetus::ui
