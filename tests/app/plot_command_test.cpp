#include "tests/app/program.h"
#include "tests/support/refusal.h"
#include "tests/support/source_files.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QImageReader>

namespace impetus::test {

class PlotCommandTest : public QObject {
    Q_OBJECT

    static QString textOfPdf(const Program& program, const QString& name) {
        return QString::fromUtf8(program.shell("pdftotext -layout " + name + " -").output).simplified();
    }

private slots:
    void aPlotNeedsNoDisplayAndSaysNothing() {
        const Program program;
        const Program::Result result = program.run({"plot", "drag", "-o", "a b.png", "--size", "640x480"});
        QCOMPARE(result.status, 0);
        QCOMPARE(result.errors + result.output, "");
        QCOMPARE(QImageReader(program.path("a b.png")).size(), QSize(640, 480));
    }

    void theChartsAndOverridesAreThoseAskedFor() {
        const Program program;
        QCOMPARE(
            program
                .run({"plot", "drag", "-o", "a.pdf", "--chart", "Stability, x", "--integrator", "heun", "--dt", "0.25"})
                .status,
            0);
        const QString text = textOfPdf(program, "a.pdf");
        VERIFY_MENTIONS(text, "Re|Position x (m)|Heun|Step h: 0.25 s");
        QVERIFY(!text.contains("RK4"));
    }

    void thePhysicsViewIsTheScenesChoiceUnlessAskedOtherwise_data() {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<bool>("showsNumerics");
        QTest::newRow("of methods") << "handout drag" << true;
        QTest::newRow("of methods, hidden") << "handout drag --view physics" << false;
        QTest::newRow("of physics") << "handout terminal-velocity" << false;
        QTest::newRow("of physics, shown") << "handout terminal-velocity --view Numerics" << true;
        QTest::newRow("a step is asked for") << "handout terminal-velocity --dt 0.1" << true;
        QTest::newRow("an error is asked for") << "handout terminal-velocity --chart error" << true;
    }

    void thePhysicsViewIsTheScenesChoiceUnlessAskedOtherwise() {
        QFETCH(QString, arguments);
        QFETCH(bool, showsNumerics);
        const Program program;
        QCOMPARE(program.run((arguments + " -o a.pdf").split(' ')).status, 0);
        const QString text = textOfPdf(program, "a.pdf");
        VERIFY_MENTIONS(text, "Given|Drag β|Explanation");
        QCOMPARE(text.contains("Step h"), showsNumerics);
        QCOMPARE(text.contains("Final error"), showsNumerics);
    }

    void everyCommandTakesTheSameStyle() {
        const Program program;
        for (const QString& command :
             QStringList{"plot drag", "converge drag", "sweep drag --vary air.beta=1:2:3 --final ball.x"}) {
            const QStringList style{"-o",       "a.svg", "--title",      "",  "--theme", "dark",
                                    "--legend", "none",  "--line-width", "3", "--size",  "12x9cm"};
            QCOMPARE(program.run(command.split(' ') + style).errors, "");
            const QByteArray svg = contentOf(program.path("a.svg"));
            QVERIFY(!svg.contains("Coasting ball</text>") && !svg.contains("RK4"));
            VERIFY_MENTIONS(svg, "#1e242e|stroke-width=\"4\"|width=\"120");
        }
        VERIFY_MENTIONS(
            program.run({"handout", "drag", "-o", "a.pdf", "--title", "Week 3", "--typeface", "No Such"}).errors,
            "No Such|not installed");
        VERIFY_MENTIONS(textOfPdf(program, "a.pdf"), "Week 3");
    }

    void degreesWithNoSignAreDoubted() {
        const Program program;
        const QStringList swing{"plot",  "pendulum", "--view", "physics",  "--chart",
                                "swing", "-o",       "a.svg",  "--y-range"};
        VERIFY_MENTIONS(program.run(swing + QStringList("-30:30")).errors, "radians|30°");
        QCOMPARE(program.run(swing + QStringList("-30°:30°")).errors, "");
    }

    void aDivergingLaneIsAResult() {
        const Program program;
        const Program::Result result = program.run({"plot", "drag", "-o", "a.svg", "--dt", "3", "--duration", "900"});
        QCOMPARE(result.status, 0);
        VERIFY_MENTIONS(result.errors, "lane 1|diverged");
        QVERIFY(contentOf(program.path("a.svg")).contains("diverged at"));
    }

    void refusals_data() {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("words");
        QTest::newRow("no output") << "plot drag"
                                   << "-o";
        QTest::newRow("ending") << "plot drag -o a.bmp"
                                << "a.bmp|.svg";
        QTest::newRow("chart") << "plot drag -o a.png --chart sped"
                               << "sped|speed";
        QTest::newRow("size") << "plot drag -o a.png --size 100000x100000"
                              << "100000x100000|8000";
        QTest::newRow("body") << "plot drag -o a.png --body bal"
                              << "\"bal\"|ball";
        QTest::newRow("theme") << "plot drag -o a.png --theme pink"
                               << "pink|dark";
        QTest::newRow("time") << "plot drag -o a.png --time 1e6"
                              << "--time|duration";
        QTest::newRow("view") << "plot drag -o a.png --view pupil"
                              << "pupil|physics or numerics";
        QTest::newRow("physics with a method") << "plot drag -o a.png --view physics --integrator heun"
                                               << "--view physics|--integrator";
        QTest::newRow("hand-out ending") << "handout drag -o a.png"
                                         << "a.png|.pdf";
        QTest::newRow("paper") << "handout drag -o a.pdf --paper a3"
                               << "a3|letter";
    }

    void refusals() {
        QFETCH(QString, arguments);
        QFETCH(QString, words);
        const Program program;
        const Program::Result result = program.run(arguments.split(' '));
        QCOMPARE(result.status, 2);
        VERIFY_MENTIONS(result.errors, words);
        QVERIFY(result.output.isEmpty() && QDir(program.path(".")).isEmpty());
    }

    void aWriteThatFailsHalfwayLeavesTheOldFileWhole() {
        const Program program;
        for (const QString& command :
             QStringList{"plot a.png", "plot a.jpg", "plot a.svg", "plot a.pdf", "handout a.pdf"}) {
            const QStringList words = command.split(' ');
            QVERIFY(writeFile(program.path(words[1]), "old"));
            const Program::Result result =
                program.shell(QString("ulimit -f 4; \"$IMPETUS_PROGRAM\" %1 drag -o %2").arg(words[0], words[1]));
            QCOMPARE(result.status, 1);
            VERIFY_MENTIONS(result.errors, words[1]);
            QCOMPARE(contentOf(program.path(words[1])), "old");
        }
    }

    void aHandoutHasEverythingAndAWorksheetNoAnswer() {
        const Program program;
        QVERIFY(writeFile(program.path("s.json"), R"({"format": 1, "title": "<b>Ball</b>", "question": "How far & why?",
            "notes": "It goes $\\frac{v_0}{β}$, **surprisingly**.", "duration": 4,
            "lanes": [{"integrator": "explicit-euler", "dt": 0.4, "label": "<i>mine</i>"}],
            "bodies": [{"name": "ball", "shape": {"type": "point"}, "velocity": [5, 0]}],
            "forces": [{"name": "air", "type": "linear-drag", "beta": 1.25}]})"));
        QCOMPARE(program.run({"handout", "s.json", "-o", "h.pdf"}).errors, "");
        const QString handout = textOfPdf(program, "h.pdf");
        VERIFY_MENTIONS(
            handout,
            "<b>Ball</b>|How far & why?|1.25|One picture every|Speed (m/s)|surprisingly|<i>mine</i>|Final error");
        QVERIFY(!handout.contains("frac") && !handout.contains("**"));
        VERIFY_MENTIONS(program.shell("pdfinfo h.pdf").output, "(A4)");

        QCOMPARE(program.run({"handout", "s.json", "-o", "w.pdf", "--worksheet", "--paper", "Letter"}).status, 0);
        const QString worksheet = textOfPdf(program, "w.pdf");
        VERIFY_MENTIONS(worksheet, "How far & why?|1.25|Speed (m/s)|Your answer");
        QVERIFY(!worksheet.contains("surprisingly") && !worksheet.contains("Final error"));
        VERIFY_MENTIONS(program.shell("pdfinfo w.pdf").output, "(letter)");
    }

    void longNotesRunOverPagesWithEveryLineOnce() {
        const Program program;
        QByteArray notes;
        for (int i = 0; i < 150; ++i) {
            notes += "Paragraph" + QByteArray::number(i) + "end $x^2$\\n\\n";
        }
        QVERIFY(writeFile(program.path("s.json"), R"({"format": 1, "duration": 1, "notes": ")" + notes + R"(",
            "lanes": [{"integrator": "rk4", "dt": 0.1}], "bodies": [{"name": "b", "shape": {"type": "point"}}]})"));
        QCOMPARE(program.run({"handout", "s.json", "-o", "h.pdf"}).status, 0);
        const QString text = textOfPdf(program, "h.pdf");
        for (int i = 0; i < 150; ++i) {
            QCOMPARE(text.count(QString("Paragraph%1end").arg(i)), 1);
        }
    }
};

IMPETUS_SUITE(PlotCommandTest)

} // namespace impetus::test

#include "plot_command_test.moc"
