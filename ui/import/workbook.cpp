#include "core/io/number_text.h"
#include "core/schema/validation.h"
#include "ui/import/archive.h"
#include "ui/import/data_sheets.h"
#include "ui/import/xml.h"

#include <QHash>
#include <QSet>

namespace impetus {
namespace {

/// The text of a string's runs, without the phonetic guides.
std::string stringOf(QXmlStreamReader& reader) {
    QString text;
    for (int depth = 1; depth > 0 && !reader.atEnd();) {
        reader.readNext();
        if (reader.isStartElement() && (reader.name() == u"t" || reader.name() == u"rPh")) {
            const bool isText = reader.name() == u"t";
            const QString part = reader.readElementText(QXmlStreamReader::SkipChildElements);
            text += isText ? part : QString();
        } else {
            depth += reader.isStartElement() ? 1 : reader.isEndElement() ? -1 : 0;
        }
    }
    return text.left(1000).toStdString();
}

/// "AB12" is in column 27, counting from 0.
std::size_t columnOfReference(QStringView reference) {
    std::size_t column = 0;
    for (qsizetype i = 0; i < std::min<qsizetype>(reference.size(), 4) && reference[i] >= u'A' && reference[i] <= u'Z';
         ++i) {
        column = 26 * column + reference[i].unicode() - u'A' + 1;
    }
    return column == 0 ? 0 : column - 1;
}

class Workbook {
public:
    explicit Workbook(Archive& archive) : m_archive(archive) {
        forEachElement(archive.unpack("xl/sharedStrings.xml"), [&](QXmlStreamReader& reader) {
            if (reader.name() == u"si") {
                checkDataLimit(m_strings.size() + 1, limits::dataRows, "texts");
                m_strings.push_back(stringOf(reader));
            }
        });
        readStyles();
    }

    Grid gridOf(const QString& entry) {
        Grid grid;
        std::size_t row = 0;
        grid.beginRow(row);
        forEachElement(m_archive.unpack(entry), [&](QXmlStreamReader& reader) {
            if (reader.name() == u"row") {
                row = std::max<std::size_t>(row + 1, reader.attributes().value(QLatin1String("r")).toUInt());
                grid.beginRow(row);
            } else if (reader.name() == u"c") {
                const QXmlStreamAttributes attributes = reader.attributes();
                if (const std::string text = cellText(reader, attributes);
                    !text.empty() || !attributes.hasAttribute(QLatin1String("r"))) {
                    grid.put(columnOfReference(attributes.value(QLatin1String("r"))), text);
                }
            }
        });
        return grid;
    }

private:
    /// A cell that shows a time of day holds it in days, and only its style says so.
    void readStyles() {
        QSet<int> clockFormats{19, 21, 22, 45, 46, 47};
        bool isAmongCellStyles = false;
        int style = 0;
        forEachElement(m_archive.unpack("xl/styles.xml"), [&](QXmlStreamReader& reader) {
            const QXmlStreamAttributes attributes = reader.attributes();
            const int format = attributes.value(QLatin1String("numFmtId")).toInt();
            if (reader.name() == u"numFmt" &&
                attributes.value(QLatin1String("formatCode")).contains(u":ss", Qt::CaseInsensitive)) {
                clockFormats << format;
            } else if (reader.name() == u"cellXfs" || reader.name() == u"cellStyleXfs") {
                isAmongCellStyles = reader.name() == u"cellXfs";
            } else if (reader.name() == u"xf" && isAmongCellStyles) {
                m_clockStyles << (clockFormats.contains(format) ? style : -1);
                ++style;
            }
        });
    }

    std::string cellText(QXmlStreamReader& reader, const QXmlStreamAttributes& attributes) const {
        std::string text;
        while (reader.readNextStartElement()) {
            if (reader.name() == u"v") {
                text = reader.readElementText().toStdString();
            } else if (reader.name() == u"is") {
                text = stringOf(reader);
            } else {
                reader.skipCurrentElement();
            }
        }
        const QStringView type = attributes.value(QLatin1String("t"));
        if (type == u"s") {
            const double index = decimalIn(text).value_or(-1);
            return index >= 0 && index < static_cast<double>(m_strings.size())
                       ? m_strings[static_cast<std::size_t>(index)]
                       : "#REF!";
        }
        if (type == u"b") {
            return text == "1" ? "TRUE" : "FALSE";
        }
        const std::optional<double> days =
            m_clockStyles.contains(attributes.value(QLatin1String("s")).toInt()) ? decimalIn(text) : std::nullopt;
        return days ? numberText(*days * 86400, 14) : text;
    }

    Archive& m_archive;
    std::vector<std::string> m_strings;
    QSet<int> m_clockStyles;
};

} // namespace

void readWorkbook(Archive& archive, DataSheets& sheets) {
    QHash<QString, QString> entries;
    forEachElement(archive.unpack("xl/_rels/workbook.xml.rels"), [&](QXmlStreamReader& reader) {
        const QString target = reader.attributes().value(QLatin1String("Target")).toString();
        entries[reader.attributes().value(QLatin1String("Id")).toString()] =
            target.startsWith('/') ? target.mid(1) : "xl/" + target;
    });
    Workbook workbook(archive);
    forEachElement(archive.unpack("xl/workbook.xml"), [&](QXmlStreamReader& reader) {
        const QXmlStreamAttributes attributes = reader.attributes();
        const auto id = std::ranges::find(attributes, QStringView(u"id"), &QXmlStreamAttribute::name);
        if (reader.name() == u"sheet" && id != attributes.end()) {
            addSheet(sheets, {attributes.value(QLatin1String("name")).left(100).toString().toStdString(),
                              workbook.gridOf(entries.value(id->value().toString()))});
        }
    });
}

} // namespace impetus
