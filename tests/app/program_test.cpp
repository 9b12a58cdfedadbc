#include "tests/app/program.h"
#include "tests/support/refusal.h"
#include "tests/support/source_files.h"
#include "tests/support/suite.h"

#include <QImage>

namespace impetus::test {

class ProgramTest : public QObject {
    Q_OBJECT

    Program m_program;

private slots:
    void printsItsVersion() {
        const auto result = m_program.run({"--version"});
        QCOMPARE(result.status, 0);
        QVERIFY(result.output.startsWith("impetus 1."));
    }

    void eachCommandHasHelpAndIsInTheManual() {
        const QString overview = m_program.run({"--help"}).output;
        const QString manual = contentOf(sourcePath("docs/command-line.md")) + contentOf(sourcePath("docs/exports.md"));
        for (const QString command : {"run", "plot", "sweep", "converge", "handout", "list"}) {
            VERIFY_MENTIONS(overview, "  " + command + " ");
            const auto result = m_program.run({command, "--help"});
            QCOMPARE(result.status, 0);
            VERIFY_MENTIONS(result.output, "Usage: impetus " + command);
            for (const QByteArray& word : result.output.simplified().split(' ')) {
                VERIFY_MENTIONS(manual, word.startsWith("--") ? word : "");
            }
        }
    }

    void listsAnIdATabAndADescription() {
        for (const auto& [list, first] :
             {std::pair("lessons", "motion-graphs\t"), {"integrators", "explicit-euler\t"}, {"charts", "speed\t"}}) {
            const auto result = m_program.run({"list", list});
            QCOMPARE(result.status, 0);
            QVERIFY(result.output.startsWith(first));
            for (const QByteArray& line : result.output.chopped(1).split('\n')) {
                QVERIFY2(line.count('\t') == 1 && !line.endsWith('\t'), line);
            }
        }
    }

    void withNoDisplayItWritesTheOpeningFigure() {
        const auto result = m_program.run({});
        QCOMPARE(result.errors, "");
        QCOMPARE(result.status, 0);
        VERIFY_MENTIONS(result.output, "/impetus-drag.png");
        QCOMPARE(QImage(m_program.path("impetus-drag.png")).size(), QSize(1600, 900));
    }

    void aDisplayThatDoesNotAnswerIsExplained() {
        for (const char* variable : {"DISPLAY", "WAYLAND_DISPLAY"}) {
            Program program;
            program.environment.insert(variable, program.path("absent"));
            const auto result = program.run({});
            QCOMPARE(result.status, 1);
            VERIFY_MENTIONS(result.errors, "cannot open|DISPLAY|impetus plot");
        }
    }

    void wrongUsageHasStatusTwo() {
        const std::vector<std::pair<QString, QString>> cases{
            {"plto drag", "mean \"plot\""},      {"dreg", "mean \"drag\""}, {"list", "lessons, integrators or charts"},
            {"list lesons", "mean \"lessons\""}, {"run", "list lessons"},   {"--dt", "dt"}};
        for (const auto& [arguments, words] : cases) {
            const auto result = m_program.run(arguments.split(' '));
            VERIFY_MENTIONS(result.errors, words);
            QCOMPARE(result.status, 2);
            QCOMPARE(result.output, "");
        }
    }

    void anUnwritableOutputHasStatusOne() {
        const auto result = m_program.run({"run", "drag", "-o", "absent/rows.csv"});
        QCOMPARE(result.status, 1);
        VERIFY_MENTIONS(result.errors, "absent/rows.csv");
    }
};

IMPETUS_SUITE(ProgramTest)

} // namespace impetus::test

#include "program_test.moc"
