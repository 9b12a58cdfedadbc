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

/// A tar file, without its checksums.
inline QByteArray tarOf(const QList<ArchiveEntry>& entries) {
    QByteArray bytes;
    for (const ArchiveEntry& entry : entries) {
        const qsizetype size = entry.claimedSize > 0 ? entry.claimedSize : entry.content.size();
        QByteArray header = entry.name.leftJustified(124, 0) + QByteArray::number(size, 8).rightJustified(11, '0');
        header = (header.leftJustified(156, 0) + '0').leftJustified(257, 0) + "ustar";
        bytes += header.leftJustified(512, 0) + entry.content + QByteArray((512 - entry.content.size() % 512) % 512, 0);
    }
    return bytes + QByteArray(1024, 0);
}

/// The sheets "notes" and "fall", stored the other way round, and a hidden copy of "fall". The shared strings are
/// "t (s)" and "x (cm)". Style 1 shows a time of day, and style 2 has the given format.
inline QByteArray workbookOf(const QByteArray& fall, const QByteArray& format = "ss.00") {
    return zipOf(
        {{"xl/workbook.xml",
          R"(<workbook xmlns:r="r"><sheets><sheet name="notes" sheetId="1" r:id="b"/><sheet name="fall" sheetId="2" r:id="a"/><sheet name="key" state="hidden" r:id="a"/></sheets></workbook>)"},
         {"xl/_rels/workbook.xml.rels",
          R"(<Relationships><Relationship Id="a" Target="/xl/worksheets/sheet1.xml"/><Relationship Id="b" Target="worksheets/sheet2.xml"/></Relationships>)"},
         {"xl/sharedStrings.xml",
          "<sst><si><t>t (s)</t></si><si><r><t>x </t></r><r><t>(cm)</t></r><rPh><t>no</t></rPh></si></sst>"},
         {"xl/styles.xml",
          R"(<styleSheet><numFmts><numFmt numFmtId="164" formatCode=')" + format +
              R"('/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="21"/><xf numFmtId="164"/></cellXfs></styleSheet>)"},
         {"xl/worksheets/sheet1.xml", fall},
         {"xl/worksheets/sheet2.xml",
          R"(<worksheet><row><c t="inlineStr"><is><t>Made up</t></is></c></row></worksheet>)"}});
}

} // namespace impetus::test
