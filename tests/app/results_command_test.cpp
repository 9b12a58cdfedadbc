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
                                           {"n,\"time (s)\",y\n", "0,%1,%2\n"}}) {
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

    void aFileOfOtherColumnsIsToldWhichItNeeds() {
        const Program program;
        QVERIFY(writeFile(program.path("mine.csv"), heun(10, "t,height\n", "%1,%2\n")));
        const Program::Result result = program.run({"compare", "local-error", "--results", "mine.csv"});
        QCOMPARE(result.status, 2);
        VERIFY_MENTIONS(result.errors, "mine.csv|such as y");
    }
};

IMPETUS_SUITE(ResultsCommandTest)

} // namespace impetus::test

#include "results_command_test.moc"
