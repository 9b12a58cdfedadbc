#pragma once

#include <QByteArray>
#include <QDataStream>
#include <QIODevice>
#include <QList>

// Archives and workbooks made from their parts, for the tests and the fuzzer.

namespace impetus::test {

struct ArchiveEntry {
    QByteArray name;
    QByteArray content;
    /// What it claims to unpack to, if that is not the truth.
    quint32 claimedSize = 0;
};

inline quint32 checksumOf(const QByteArray& bytes) {
    quint32 sum = ~0U;
    for (const char byte : bytes) {
        sum ^= static_cast<quint8>(byte);
        for (int bit = 0; bit < 8; ++bit) {
            sum = (sum >> 1U) ^ ((sum & 1U) * 0xEDB88320U);
        }
    }
    return ~sum;
}

/// A zip file with nothing compressed.
inline QByteArray zipOf(const QList<ArchiveEntry>& entries) {
    const auto bytesOf = [](auto... numbers) {
        QByteArray bytes;
        QDataStream stream(&bytes, QIODevice::WriteOnly);
        stream.setByteOrder(QDataStream::LittleEndian);
        (stream << ... << numbers);
        return bytes;
    };
    QByteArray files;
    QByteArray directory;
    for (const ArchiveEntry& entry : entries) {
        const auto size = quint32(entry.content.size());
        const QByteArray shared = bytesOf(quint16(20), 0U, 0U, checksumOf(entry.content), size,
                                          entry.claimedSize > 0 ? entry.claimedSize : size, quint32(entry.name.size()));
        directory +=
            "PK\1\2" + bytesOf(quint16(20)) + shared + bytesOf(quint16(0), 0U, 0U, quint32(files.size())) + entry.name;
        files += "PK\3\4" + shared + entry.name + entry.content;
    }
    const auto count = quint16(entries.size());
    return files + directory + "PK\5\6" +
           bytesOf(0U, count, count, quint32(directory.size()), quint32(files.size()), quint16(0));
}

/// The sheets "notes" and "fall", stored the other way round. The shared strings are "t (s)" and "x (cm)", and style 1
/// shows a time of day.
inline QByteArray workbookOf(const QByteArray& fall) {
    return zipOf(
        {{"xl/workbook.xml",
          R"(<workbook xmlns:r="r"><sheets><sheet name="notes" sheetId="1" r:id="b"/><sheet name="fall" sheetId="2" r:id="a"/></sheets></workbook>)"},
         {"xl/_rels/workbook.xml.rels",
          R"(<Relationships><Relationship Id="a" Target="/xl/worksheets/sheet1.xml"/><Relationship Id="b" Target="worksheets/sheet2.xml"/></Relationships>)"},
         {"xl/sharedStrings.xml",
          "<sst><si><t>t (s)</t></si><si><r><t>x </t></r><r><t>(cm)</t></r><rPh><t>no</t></rPh></si></sst>"},
         {"xl/styles.xml", R"(<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="21"/></cellXfs></styleSheet>)"},
         {"xl/worksheets/sheet1.xml", fall},
         {"xl/worksheets/sheet2.xml",
          R"(<worksheet><row><c t="inlineStr"><is><t>Made up</t></is></c></row></worksheet>)"}});
}

} // namespace impetus::test
