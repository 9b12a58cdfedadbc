#include "core/schema/validation.h"
#include "ui/import/data_sheets.h"
#include "ui/import/xml.h"

#include <algorithm>

namespace impetus {

/// Each column has its name, its unit, and its cells on a line each. One that is worked out from others has no cells.
Grid gridOfLoggerPro(const QByteArray& xml) {
    struct Listed {
        QString heading;
        std::string cells;
        std::size_t next = 0;
    };
    std::vector<Listed> columns;
    QString dataSet;
    forEachElement(xml, [&](QXmlStreamReader& reader) {
        if (reader.name() == u"DataSetName") {
            dataSet = reader.readElementText().left(100).remove(':') + ": ";
        } else if (reader.name() == u"DataColumn") {
            checkDataLimit(columns.size() + 1, limits::dataColumns, "columns");
            Listed& column = columns.emplace_back();
            QString unit;
            while (reader.readNextStartElement()) {
                const QString name = reader.name().toString();
                const QString text = reader.readElementText(QXmlStreamReader::SkipChildElements);
                column.heading = name == "DataObjectName" ? dataSet + text : column.heading;
                unit = name == "ColumnUnits" && !text.trimmed().isEmpty() ? " (" + text + ')' : unit;
                if (name == "ColumnCells") {
                    column.cells = text.mid(text.startsWith('\n') ? 1 : 0).toStdString();
                }
            }
            column.heading += unit;
        }
    });
    Grid grid;
    grid.beginRow(0);
    for (const Listed& column : columns) {
        grid.add(column.heading.toStdString());
    }
    for (std::size_t row = 1;
         std::ranges::any_of(columns, [](const Listed& one) { return one.next < one.cells.size(); }); ++row) {
        checkDataLimit(row, limits::dataRows, "rows");
        grid.beginRow(row);
        for (Listed& column : columns) {
            const std::size_t start = std::min(column.next, column.cells.size());
            column.next = std::min(column.cells.find('\n', start), column.cells.size()) + 1;
            grid.add(std::string_view(column.cells).substr(start, column.next - 1 - start));
        }
    }
    return grid;
}

} // namespace impetus
