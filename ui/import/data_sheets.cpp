#include "ui/import/data_sheets.h"

#include "core/measured/table.h"
#include "core/measured/text_table.h"
#include "core/schema/validation.h"
#include "ui/import/archive.h"

#include <QFileInfo>
#include <QTextStream>
#include <impetus/input_error.h>

namespace impetus {
namespace {

QStringList textEndings() {
    return {"csv", "tsv", "txt", "tab", "dat", "log"};
}

QStringList dataEndings() {
    return textEndings() + QStringList{"xlsx", "xlsm", "xls", "ods", "zip", "cmbl", "xmbl"};
}

void checkDataSize(std::size_t bytes) {
    if (bytes > limits::dataBytes) {
        throw InputError("It is larger than the limit of " + std::to_string(limits::dataBytes >> 20) + " MB.");
    }
}

Grid gridOfBytes(const QByteArray& bytes) {
    checkDataSize(bytes.size());
    const QByteArray text = QTextStream(bytes).readAll().toUtf8();
    if (text.contains('\0')) {
        throw InputError("It is not text, and no workbook or archive either. Export the data as CSV.");
    }
    return gridOfText({text.constData(), static_cast<std::size_t>(text.size())});
}

void readArchive(Archive& archive, DataSheets& sheets) {
    const QStringList names = archive.names();
    if (names.contains("xl/workbook.xml")) {
        readWorkbook(archive, sheets);
        return;
    }
    for (const QString& name : names) {
        // phyphox describes the phone in meta, and macOS adds a shadow of each file.
        if (textEndings().contains(QFileInfo(name).suffix().toLower()) && !name.startsWith("meta/") &&
            !name.contains("/meta/") && !name.startsWith("__MACOSX/")) {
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
    checkDataLimit(sheets.size(), limits::sheets, "sheets");
    checkDataLimit(cells, limits::dataCells, "cells");
}

DataSheets sheetsIn(const QByteArray& bytes) {
    checkDataSize(bytes.size());
    DataSheets sheets;
    if (bytes.startsWith("\xD0\xCF\x11\xE0")) {
        throw InputError("It is an old Excel file, or one with a password. Export it as CSV, or save it as .xlsx.");
    }
    if (bytes.startsWith("PK\3\4") || bytes.startsWith("PK\5\6")) {
        Archive archive(bytes);
        readArchive(archive, sheets);
    } else {
        addSheet(sheets, {{}, bytes.left(200).contains("<Document") ? gridOfLoggerPro(bytes) : gridOfBytes(bytes)});
    }
    if (sheets.empty()) {
        throw InputError("It holds no text table and no Excel sheet. Export the data as CSV.");
    }
    return sheets;
}

DataSheets loadSheets(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        throw InputError((QFileInfo(path).isDir() ? "This is a folder." : file.errorString() + '.').toStdString());
    }
    checkDataSize(file.size());
    return sheetsIn(file.read(limits::dataBytes + 1));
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
    return dataEndings().contains(QFileInfo(path).suffix().toLower());
}

QString dataFilePatterns() {
    return "*." + dataEndings().join(" *.");
}

} // namespace impetus
