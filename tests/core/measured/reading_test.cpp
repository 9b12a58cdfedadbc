#include "core/io/number_text.h"
#include "core/measured/data_unit.h"
#include "core/measured/series.h"
#include "core/measured/text_table.h"
#include "tests/support/chance.h"
#include "tests/support/refusal.h"
#include "tests/support/source_files.h"
#include "tests/support/suite.h"

#include <numbers>

namespace impetus::test {
namespace {

MeasuredFile readTable(const QString& text, std::optional<double> rate = {}, std::optional<double> scale = {}) {
    MeasuredTable table = understandGrid(gridOfText(text.toStdString()));
    table.rate = rate;
    table.scale = scale;
    return seriesIn(table);
}

/// "2 x Run 1: 0=0.125 0.5=1.25", a series a line.
QString listed(const MeasuredFile& file, bool withNames = true) {
    QStringList lines;
    for (const MeasuredSeries& series : file.series) {
        std::string line = withNames ? std::to_string(series.index + 1) + ' ' + series.fullName() + ':' : "";
        for (std::size_t i = 0; i < series.column.times.size(); ++i) {
            line += ' ' + numberText(series.column.times[i], 12) + '=' + numberText(series.column.values[i], 12);
        }
        lines << QString::fromStdString(line).trimmed();
    }
    return lines.join('\n');
}

QString notesOf(const MeasuredFile& file) {
    QString notes;
    for (const std::string& note : file.notes) {
        notes += QString::fromStdString(note);
    }
    return notes;
}

} // namespace

class ReadingTest : public QObject {
    Q_OBJECT

private slots:
    void everyWayOfWritingOneTable_data() {
        QTest::addColumn<QString>("text");
        const auto row = [](const char* name, const char* text) { QTest::newRow(name) << QString(text); };
        row("plain", "t,x\n0,0.125\n0.5,1.25\n1,-2.5\n");
        row("no header, old line ends", "0 0.125\r0.5   1.25\r 1\t-2.5");
        row("spaces and units", "t (ms)  x / cm\n0 12.5\n500 125\n1000 -250\n");
        row("spaces and decimal commas", "t x\n0 0,125\n0,5 1,25\n1 −2,5\n");
        row("title and units row", "Pointages\nt;x\n(s);(mm)\n0,000;1,25E2\n0,500;1,25E+3\n1,000;-2,50E3\n");
        row("quoted decimal commas", "\"Zeit [s]\",\"Höhe [m]\"\n\"0\",\"0,125\"\n\"0,5\",\"1,25\"\n\"1\",\"-2,5\"\n");
        row("logger",
            "# drop 3, 2 m\n# time_ms, height\n# units: ms, cm\n0, 12.5\n500, 125\n# reset 4 5\n1000, -250\n");
        row("facts above", "Mass,0.5\nDate,2024\n\nTIME (S),X (M)\n0,0.125\n,\n0.5,1.25\n1,-2.5\n");
        row("a title that is a number", "2024\nt,x,\n0,0.125,\n0.5,1.25,\n1,-2.5,\n");
        row("time second", "x_cm\tt_s\n12.5\t0\n125\t0.5\n-250\t1\n");
        row("clock", "Time|Distance in m\n0:00:00|0.125\n0:00:00.5|1.25\n0:00:01|-2.5\n");
        row("thousands", "t (ms);x (mm)\n0;125,0\n500;1.250,0\n1.000;-2.500,0\n");
        row("two lines in a heading", "\"t\n(s)\",\"x\n(cm)\"\n0,12.5\n0.5,125\n1,-250\n");
        row("Vernier", "\"Data Set 1:Time(s)\",\"Data Set 1:Position(m)\"\n0,0.125\n0.5,1.25\n1,-2.5\n");
        row("ticker tape", "t (1/50 s),x (10^-2 m)\n0,12.5\n25,125\n50,-250\n");
        row("units among words", "time-ms,x (cm from floor)\n0,12.5\n500,125\n1000,-250\n");
        row("Arduino", "12:01:03.050 -> millis,distMm\n12:01:03.100 -> 0,125\n12:01:03.600 -> 500,1250\n12:01:04.100 "
                       "-> 1000,-2500\n");
        row("full width", "t（s）,x（cm）\n０,１２.５\n0.5,125\n1,-250\n");
        row("out of order", "t,x\n1,-2.5\n0.5,1.25\n0,0.125\n");
    }

    void everyWayOfWritingOneTable() {
        QFETCH(const QString, text);
        QCOMPARE(listed(readTable(text), false), "0=0.125 0.5=1.25 1=-2.5");
    }

    void anyTableReadsBackInAnyStyle() {
        for (unsigned seed = 0; seed < 300; ++seed) {
            Chance chance(seed);
            const QString separator = QStringList{"\t", ";", ",", " ", ", "}[chance.below(5)];
            const QString end = QStringList{"\n", "\r\n", "\n\n"}[chance.below(3)];
            const bool hasCommas = !separator.startsWith(',') && chance.below(2) == 0;
            QString text =
                QString(chance.below(2) == 0 ? "A drop" + end : "") + "t" + separator + "x" + separator + "y" + end;
            std::vector<double> written;
            for (int row = 0, rows = 2 + chance.below(20); row < rows; ++row) {
                written.push_back(chance.between(-1, 1) * std::pow(10, chance.below(9) - 4));
                const QString line =
                    QString::fromStdString(numberText(row / 8.0) + '|' + numberText(written.back()) + "|7");
                text += QString(line).replace('.', hasCommas ? ',' : '.').replace('|', separator) + end;
            }
            const MeasuredFile file = readTable(chance.below(2) == 0 ? text.toUpper() : text);
            QVERIFY2(std::ranges::equal(file.series.at(0).column.values.all(), written) && file.notes.empty(),
                     qPrintable(text));
        }
    }

    void runsSideBySideKeepTheirOwnTimes() {
        const MeasuredFile file = readTable(contentOf(sourcePath("tests/fixtures/measured/runs.csv")));
        QCOMPARE(listed(file),
                 "2 Position Run #1: 0=1.5 0.1=1.45 0.2=1.3\n3 Velocity Run #1: 0.1=-0.9\n"
                 "5 Position Run #2: 0=1.6 0.1=1.55 0.2=1.4 0.3=1.17\n6 Velocity Run #2: 0.1=-1 0.2=-1.9");
        VERIFY_MENTIONS(notesOf(file), "column 3|NaN|line 5");
    }

    void runsOneUnderAnotherAreToldApart() {
        QCOMPARE(listed(readTable("t,x\n0,1\n1,2\n2,3\nt,x\n0,4\n1,5\n2,6\n")),
                 "2 x Run 1: 0=1 1=2 2=3\n2 x Run 2: 0=4 1=5 2=6");
    }

    void trialsAndRepeatedTimingsAreRuns() {
        QCOMPARE(listed(readTable("t,Trial 1 (cm),Trial 2 (cm)\n0,1,2\n1,3,4\n")),
                 "2 Value Trial 1: 0=0.01 1=0.03\n3 Value Trial 2: 0=0.02 1=0.04");
        QCOMPARE(listed(readTable("x,Time 1 (s),Time 2 (s)\n1,4,5\n2,6,7\n")),
                 "1 x Time 1: 4=1 6=2\n1 x Time 2: 5=1 7=2");
        QCOMPARE(listed(readTable("x Run 1,t Run 1,x Run 2,t Run 2\n1,4,3,5\n2,6,8,7\n")),
                 "1 x Run 1: 4=1 6=2\n3 x Run 2: 5=3 7=8");
    }

    void severalMassesShareOneTime() {
        QCOMPARE(listed(readTable("#multi:\n,mass A,,mass B,,\nt,x,y,x,y,\n0,1,2,,,\n1,3,4,5,6,\n")),
                 "2 mass A x: 0=1 1=3\n3 mass A y: 0=2 1=4\n4 mass B x: 1=5\n5 mass B y: 1=6");
    }

    void framesAndPixelsNeedARateAndAScale() {
        const QString text = contentOf(sourcePath("tests/fixtures/measured/frames.txt"));
        VERIFY_MENTIONS(refusalOf([&] { readTable(text); }), "frames|--rate");
        VERIFY_MENTIONS(notesOf(readTable(text, 8)), "pixels|line 7|another table|Flag1");
        QCOMPARE(listed(readTable(text, 8, 100)),
                 "2 X1: 2=1.205 2.125=1.2025 2.25=1.2\n3 Y1: 2=0.8025 2.125=0.87 2.25=0.955");
    }

    void nothingIsLeftOutInSilence() {
        VERIFY_MENTIONS(notesOf(readTable("t,x,who\n0,1,me\n,7,me\n1,2,you\nMean,1.5,\n")),
                        "line 5|Mean|column 3|text|no time|line 3");
        VERIFY_MENTIONS(notesOf(readTable("t,θr,time\n0,-60,0\n1,-118,1\n")), "degrees|column 3|no values");
        VERIFY_MENTIONS(notesOf(readTable("t,x\nabout 0,1\n1,2\n2,3\n")), "line 2|about 0");
        VERIFY_MENTIONS(notesOf(readTable("t,U (mV)\n0,1\n1,2\n")), "mV|as written");
    }

    void refusals_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("parts");
        const auto row = [](const char* name, const QString& text, const char* parts) {
            QTest::newRow(name) << text << QString(parts);
        };
        row("empty", "", "no rows of numbers");
        row("a letter O", "t,x\n0,0.1\n1,O.2\n2,0.3\n", "line 3|column 2|O.2");
        row("in the first time", "t,x\nO,0.1\n1,0.2\n2,0.3\n", "line 2|column 1");
        row("in the first value", "t,x\n0,O.1\n1,0.2\n2,0.3\n", "line 2|O.1");
        row("a word", "t,x\n0,0.1\n1,lost\n2,0.3\n", "line 3|lost");
        row("units in cells", "t;x\n0 s;1 m\n1 s;2 m\n", "0 s|heading");
        row("units in the time's cells", "t;x;y\n0 s;1;2\n1 s;2;3\n", "line 2|0 s");
        row("thousands or decimals", "t;x\n1;1,250\n2;2,500\n", "1,250|--decimal");
        row("a point among commas", "t;x\n0,5;1.250\n1;2,5\n", "1.250|--decimal");
        row("decimal commas among commas", "t,x\n0,5,1,25\n1,0,2,50\n", "line 2|decimal commas");
        row("a gap among spaces", "t x y\n0 1 2\n1 3\n", "line 3|spaces");
        row("no time", "m (g),x (cm)\n10,1\n20,2\n", "--time");
        row("an odd time", "t (ticks),x\n0,1\n1,2\n", "ticks|--unit");
        row("a lost unit", "t,angle (\uFFFD)\n0,1\n1,2\n", "UTF-8");
        row("too wide", QString("1,").repeated(300), "256 columns");
        row("too large", "t,x\n0,1e40\n1,2\n", "line 2|1e30");
    }

    void refusals() {
        QFETCH(const QString, text);
        QFETCH(const QString, parts);
        VERIFY_MENTIONS(refusalOf([&] { readTable(text); }), parts);
    }

    void unitsComeToSi() {
        const std::vector<std::tuple<const char*, double, const char*>> units{{"cm/s^2", 0.01, "m/s²"},
                                                                              {"m s⁻¹", 1, "m/s"},
                                                                              {"ms-2", 1, "m/s²"},
                                                                              {"km/h", 1 / 3.6, "m/s"},
                                                                              {"m/s/s", 1, "m/s²"},
                                                                              {"ft", 0.3048, "m"},
                                                                              {"°/s", std::numbers::pi / 180, "rad/s"},
                                                                              {"g", 1e-3, "kg"},
                                                                              {"N·cm", 0.01, "J"},
                                                                              {"1/ms", 1000, "1/s"}};
        for (const auto& [text, factor, si] : units) {
            const DataUnit unit = readUnit(text).value_or(DataUnit());
            QCOMPARE(unit.si, si);
            VERIFY_NEAR(unit.times / unit.over, factor, 1e-15 * factor);
        }
        QCOMPARE(readUnit("g", true).value().times, 9.80665);
        QVERIFY(!readUnit("°C") && !readUnit("") && !readUnit("m4"));
    }
};

IMPETUS_SUITE(ReadingTest)

} // namespace impetus::test

#include "reading_test.moc"
