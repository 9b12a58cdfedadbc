#include "tests/app/program.h"
#include "tests/support/refusal.h"
#include "tests/support/source_files.h"
#include "tests/support/suite.h"

namespace impetus::test {

class ResultsCommandTest : public QObject {
    Q_OBJECT

    /// Heun's method on the lesson's y' = t y. Each row is t and y in some pattern.
    static QByteArray heun(int steps, const QByteArray& heading, const QString& row) {
        QByteArray text = heading;
        const double h = 2.0 / steps;
        double y = 1;
        for (int i = 0; i <= steps; ++i) {
            text += row.arg(i * h, 0, 'g', 17).arg(y, 0, 'g', 17).toUtf8();
            y += h / 2 * (i * h * y + (i * h + h) * (y + h * i * h * y));
        }
        return text;
    }

    static QByteArrayList lastRowOf(const Program::Result& result) {
        return result.output.trimmed().split('\n').back().split(',');
    }

private slots:
    void theAnswerIsWrittenAtTheFirstLanesTimes() {
        const Program::Result result = Program().run({"run", "local-error", "--answer"});
        QCOMPARE(result.output.count("1,exact,"), 11);
        VERIFY_NEAR(lastRowOf(result).back().toDouble(), std::exp(2.0), 1e-14);
    }

    void resultsHaveTheirOrderHoweverTheyWereSaved() {
        const Program program;
        QByteArray first;
        for (const auto& [heading, row] : {std::pair("t,y\n", "%1,%2\n"),
                                           {"", "%1 %2\n"},
                                           {"# t y\n", "%1 %2\n"},
                                           {"\xEF\xBB\xBFy;t\r\n", "%2;%1\r\n"},
                                           {"lane,\"Time (s)\",Y\n", "1,%1,np.float64(%2)\n"}}) {
            for (const int steps : {40, 80, 160}) {
                QVERIFY(writeFile(program.path(QString("heun-%1.csv").arg(steps)), heun(steps, heading, row)));
            }
            const Program::Result result =
                program.run({"converge", "local-error", "--results", "heun-80.csv", "heun-160.csv", "heun-40.csv"});
            QCOMPARE(result.errors, "");
            QCOMPARE(lastRowOf(result).front(), "results");
            VERIFY_NEAR(lastRowOf(result).back().toDouble(), 2, 0.05);
            first = first.isEmpty() ? result.output : first;
            QCOMPARE(result.output, first);
        }
    }

    void roundedTimesChangeNothingAndRoundedValuesGiveNoOrder() {
        const Program program;
        const auto orderWith = [&](int timeDigits, int valueDigits) {
            for (const int steps : {32, 64}) {
                QByteArray text;
                for (const QByteArray& line : heun(steps, "", "%1,%2\n").trimmed().split('\n')) {
                    text += QByteArray::number(line.split(',')[0].toDouble(), 'f', timeDigits) + ',' +
                            QByteArray::number(line.split(',')[1].toDouble(), 'f', valueDigits) + '\n';
                }
                writeFile(program.path(QString("%1.csv").arg(steps)), text);
            }
            return lastRowOf(program.run({"converge", "local-error", "--results", "32.csv", "64.csv"})).back();
        };
        VERIFY_NEAR(orderWith(2, 15).toDouble(), 2, 0.05);
        QCOMPARE(orderWith(15, 2), "");
    }

    void aRunThatEndsEarlyIsNotFlattered() {
        const Program program;
        QVERIFY(writeFile(program.path("mine.csv"), "t,y\n0,1\n0.1,1\n0.2,1.01\n0.3,nan\n"));
        const Program::Result result = program.run({"converge", "local-error", "--results", "mine.csv"});
        QVERIFY(!result.output.contains("results"));
        VERIFY_MENTIONS(result.errors, "mine.csv diverges after t = 0.2");
        QCOMPARE(lastRowOf(program.run({"compare", "local-error", "--results", "mine.csv"}))[4], "");
    }

    void columnsThatDoNotFitAreNamed() {
        const Program program;
        QVERIFY(writeFile(program.path("mine.csv"), "t,ball.x,ball.z\n0,0,0\n5,1,1\n"));
        VERIFY_MENTIONS(program.run({"compare", "drag", "--results", "mine.csv"}).errors, "mine.csv|ball.z|not used");
        const Program::Result result = program.run({"compare", "local-error", "--results", "mine.csv"});
        QCOMPARE(result.status, 2);
        VERIFY_MENTIONS(result.errors, "mine.csv|such as y");
    }
};

IMPETUS_SUITE(ResultsCommandTest)

} // namespace impetus::test

#include "results_command_test.moc"
