#include "core/measured/series.h"
#include "tests/support/archives.h"
#include "tests/support/refusal.h"
#include "tests/support/source_files.h"
#include "tests/support/suite.h"
#include "ui/import/data_sheets.h"

#include <QStringEncoder>

namespace impetus::test {

class DataSheetsTest : public QObject {
    Q_OBJECT

    static QByteArray fixture(const QString& name) { return contentOf(sourcePath("tests/fixtures/measured/" + name)); }

private slots:
    void everyKindOfFileGivesTheSameValues_data() {
        const QString text = "t (s)\tx (cm)\n0\t12,5\n0,5\t125\n1\t−250\n";
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("workbook") << workbookOf(fixture("sheet.xml"));
        QTest::newRow("Logger Pro") << fixture("logger.cmbl");
        QTest::newRow("archive") << zipOf({{"meta/time.csv", "t,x\n0,0\n1,1\n"}, {"Raw Data.csv", text.toUtf8()}});
        QTest::newRow("UTF-8 with a mark") << "\xEF\xBB\xBF" + text.toUtf8();
        QTest::newRow("UTF-16") << QByteArray(
            QStringEncoder(QStringEncoder::Utf16BE, QStringEncoder::Flag::WriteBom)(text));
    }

    void everyKindOfFileGivesTheSameValues() {
        QFETCH(const QByteArray, bytes);
        const DataSheets sheets = sheetsIn(bytes);
        QCOMPARE(sheetsWithData(sheets).size(), 1U);
        const DataColumn column = seriesIn(understandGrid(sheets[sheetsWithData(sheets)[0]].grid)).series.at(0).column;
        QVERIFY(column.times == SharedNumbers({0, 0.5, 1}) && column.values == SharedNumbers({0.125, 1.25, -2.5}));
    }

    void whatCannotBeReadSaysWhy() {
        const auto refusal = [](const QByteArray& bytes) { return refusalOf([&] { sheetsIn(bytes); }); };
        VERIFY_MENTIONS(refusal("\xD0\xCF\x11\xE0"), "CSV");
        VERIFY_MENTIONS(refusal(QByteArray(9, 0)), "not text");
        VERIFY_MENTIONS(refusal(workbookOf("").left(300)), "damaged");
        VERIFY_MENTIONS(refusal(workbookOf("<worksheet><row>")), "damaged");
        VERIFY_MENTIONS(refusal(zipOf({{"a.csv", "t,x", 300'000'000}})), "200 MB");
        VERIFY_MENTIONS(refusal(zipOf({{"a.csv", "t,x\n0,1\n1,2\n", 5}})), "damaged");
        VERIFY_MENTIONS(refusal(zipOf({{"content.xml", ""}})), "CSV");
        VERIFY_MENTIONS(refusal("<!DOCTYPE a [<!ENTITY b 'c'>]><Document/>"), "document type");
        VERIFY_MENTIONS(refusal(workbookOf(R"(<worksheet><row><c r="XFD1"><v>1</v></c></row></worksheet>)")),
                        "256 columns");
    }
};

IMPETUS_SUITE(DataSheetsTest)

} // namespace impetus::test

#include "data_sheets_test.moc"
