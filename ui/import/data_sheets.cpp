#include "ui/import/data_sheets.h"

#include "core/base/text/words.h"
#include "core/measured/tables/table.h"
#include "core/measured/tables/text_table.h"
#include "core/scene/schema/wording.h"
#include "ui/import/archive.h"
#include "ui/import/xml.h"

#include <QFileInfo>
#include <QTextStream>
#include <impetus/input_error.h>

namespace impetus::ui {
namespace {

const QStringList textEndings{"csv", "tsv", "txt", "tab", "dat", "log"};
const QStringList dataEndings =
    textEndings + QStringList{"xlsx", "xlsm", "xls", "ods", "zip", "cmbl", "xmbl", "gambl", "labx"};

void checkDataSize(std::size_t bytes) {
    if (bytes > limits::dataBytes) {
        throw InputError(say("It is larger than the limit of {most} MB.", limits::dataBytes >> 20));
    }
}

/// A program's own file has numbers and commas too, and is not to pass for a table.
[[noreturn]] void refuseOwnFormat(const QString& root) {
    const QString name = root.toLower();
    throw InputError(joined(
        {name == "cassylab"   ? say("It is CASSY Lab's own file, and no table.")
         : name == "object"   ? say("It is Tracker's own file, and no table.")
         : name == "html"     ? say("It is a web page, and no table.")
         : name == "workbook" ? say("It is a spreadsheet in XML, and no table.")
                              : say("It is another program's XML, {root}, and no table.", inQuotes(root.toStdString())),
         say("From its program, export the data as CSV or text, or copy the table and paste it.")}));
}

Grid gridOfBytes(const QByteArray& bytes) {
    checkDataSize(bytes.size());
    const QByteArray text = QTextStream(bytes).readAll().toUtf8();
    if (text.contains('\0')) {
        throw InputError(say("It is not text, and no workbook or archive either. Export the data as CSV."));
    }
    const std::string_view all(text.constData(), static_cast<std::size_t>(text.size()));
    const std::string_view ends = trimmedCell(all);
    // A heading may be <x>, but no table closes a tag.
    if (ends.starts_with('<') && (ends.ends_with('>') || ends.starts_with("<?xml") || text.contains("</"))) {
        const QString root = rootOfXml(bytes);
        if (root == "Document") {
            return gridOfLoggerPro(bytes);
        }
        refuseOwnFormat(root);
    }
    if (ends.starts_with("%PDF") || (ends.starts_with('{') && ends.ends_with('}'))) {
        throw InputError(joined({ends[0] == '%'               ? say("It is a PDF, and no table.")
                                 : ends.starts_with("{\\rtf") ? say("It is rich text, and no table.")
                                                              : say("It is JSON, and no table."),
                                 say("Export the data as CSV or plain text.")}));
    }
    return gridOfText(all);
}

/// phyphox describes the phone in meta, and macOS adds a shadow of each file. Vernier's tables end in .udm.
bool mayHoldTable(const QString& entry) {
    const QString ending = QFileInfo(entry).suffix().toLower();
    return (textEndings.contains(ending) || ending == "udm") && !entry.startsWith("meta/") &&
           !entry.contains("/meta/") && !entry.startsWith("__MACOSX/") && !QFileInfo(entry).fileName().startsWith("._");
}

void readArchive(Archive& archive, DataSheets& sheets) {
    const QStringList names = archive.names();
    if (names.contains("xl/workbook.xml")) {
        readWorkbook(archive, sheets);
        return;
    }
    for (const QString& name : names) {
        if (mayHoldTable(name)) {
            addSheet(sheets, {name.section('.', 0, -2).toStdString(), gridOfBytes(archive.unpack(name))});
        }
    }
}

} // namespace

void addSheet(DataSheets& sheets, DataSheet sheet) {
    sheets.push_back(std::move(sheet));
    std::size_t cells = 0;
    for (const DataSheet& each : sheets) {
        cells += each.grid.cellCount();
    }
    sheetLimit.check(sheets.size());
    cellLimit.check(cells);
}

DataSheets sheetsIn(const QByteArray& bytes) {
    checkDataSize(bytes.size());
    DataSheets sheets;
    if (bytes.startsWith("\xD0\xCF\x11\xE0")) {
        throw InputError(
            say("It is an old Excel file, or one with a password. Export it as CSV, or save it as .xlsx."));
    }
    if (bytes.startsWith("PK\3\4") || bytes.startsWith("PK\5\6")) {
        Archive archive(bytes);
        readArchive(archive, sheets);
    } else if (isTar(bytes)) {
        for (const TarEntry& entry : entriesOfTar(bytes)) {
            if (mayHoldTable(entry.name)) {
                addSheet(sheets,
                         {entry.name.section('.', 0, -2).toStdString(), gridOfBytes(entry.content.toByteArray())});
            }
        }
    } else {
        addSheet(sheets, {{}, gridOfBytes(bytes)});
    }
    if (sheets.empty()) {
        throw InputError(say("It holds no text table and no Excel sheet. Export the data as CSV."));
    }
    return sheets;
}

DataSheets loadSheets(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        throw InputError(QFileInfo(path).isDir() ? say("This is a folder.") : file.errorString().toStdString() + '.');
    }
    checkDataSize(file.size());
    return sheetsIn(file.read(limits::dataBytes + 1));
}

std::vector<DataRun> loadResults(const Scene& scene, const QStringList& paths, Words& notes) {
    requireAtMost({}, static_cast<std::size_t>(paths.size()), limits::resultFiles,
                  Phrase("The lane has {number} files of results, but the limit is {most}."));
    std::vector<DataRun> runs;
    for (const QString& path : paths) {
        DataSheets sheets;
        try {
            sheets = loadSheets(path);
        } catch (const InputError& error) {
            throw InputError(say("{place}: {reason}", path, error.what()));
        }
        runs.push_back(resultsIn(scene, sheets.front().grid, QFileInfo(path).fileName().toStdString(), notes));
    }
    return runs;
}

std::vector<std::size_t> sheetsWithData(const DataSheets& sheets) {
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < sheets.size(); ++i) {
        try {
            const MeasuredTable table = understandGrid(sheets[i].grid);
            if (table.hasFrames() || std::ranges::count(table.columns, ColumnRole::Time, &TableColumn::role) > 0) {
                places.push_back(i);
            }
        } catch (const InputError&) {
            continue;
        }
    }
    return places;
}

bool isDataFile(const QString& path) {
    return dataEndings.contains(QFileInfo(path).suffix().toLower());
}

QString dataFilePatterns() {
    return "*." + dataEndings.join(" *.");
}

} // namespace impetus::ui
