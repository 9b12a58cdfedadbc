#include "tests/app/program.h"
#include "tests/support/refusal.h"
#include "tests/support/source_files.h"
#include "tests/support/suite.h"

#include <QtMath>

namespace impetus::test {

class FormulaCommandsTest : public QObject {
    Q_OBJECT

    Program m_program;

    static double lastNumberOf(const QByteArray& line) { return line.split(',').back().toDouble(); }

private slots:
    void aColumnIsReadAtTheLocatedInstants() {
        const auto result =
            m_program.run({"run", "range", "--set", "theta=90°", "--when", "-ball.vy", "--column", "top=ball.y"});
        const QList<QByteArray> lines = result.output.trimmed().split('\n');
        QCOMPARE(lines.size(), 3);
        QVERIFY(lines[0].trimmed().endsWith(",top"));
        VERIFY_NEAR(lastNumberOf(lines[1]), 30 * 30 / (2 * 9.81), 1e-9);
    }

    void aSweepWritesARowForEachValue() {
        const auto result = m_program.run({"sweep", "range", "--vary", "theta=15°:45°:3", "--final", "ball.x"});
        const QList<QByteArray> lines = result.output.trimmed().split('\n');
        QCOMPARE(lines[0].trimmed(), "lane,value,result");
        QCOMPARE(lines.size(), 7);
        VERIFY_NEAR(lastNumberOf(lines[1]), 900 * 0.5 / 9.81, 1e-8);
    }

    void aFigureForPrintHasItsOwnWords() {
        const auto result = m_program.run({"plot", "orbit", "--y", "planet.vx", "--x", "planet.x", "--title",
                                           "Figure <1>", "--x-label", "Reach & more", "--units", "AU,yr,M☉", "--theme",
                                           "black-and-white", "--no-parameters", "-o", "figure.svg"});
        QCOMPARE(result.status, 0);
        VERIFY_MENTIONS(QString::fromUtf8(contentOf(m_program.path("figure.svg"))),
                        "Figure &lt;1&gt;|Reach &amp; more|AU/yr");
    }

    void aBadFormulaIsRefusedBeforeAnyOutput() {
        const auto result = m_program.run({"run", "range", "--column", "v=ball.sped"});
        QVERIFY(result.status != 0 && result.output.isEmpty());
        VERIFY_MENTIONS(result.errors, "ball.sped|speed");
    }
};

IMPETUS_SUITE(FormulaCommandsTest)

} // namespace impetus::test

#include "formula_commands_test.moc"
