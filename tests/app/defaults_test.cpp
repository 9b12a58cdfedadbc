#include "tests/app/program.h"
#include "tests/support/refusal.h"
#include "tests/support/small_stack.h"
#include "tests/support/source_files.h"
#include "tests/support/suite.h"

namespace impetus::test {

class DefaultsTest : public QObject {
    Q_OBJECT

    static double lastNumber(const Program::Result& result) {
        return result.output.trimmed().split(',').back().toDouble();
    }

private slots:
    void everyCommandRunsThePhysicsView() {
        const Program program;
        QVERIFY(writeFile(program.path("fall.json"), R"({"format": 2, "duration": 6, "view": {"physics": true},
            "lanes": [{"integrator": "rk4", "dt": 0.05}], "bodies": [{"name": "p", "shape": {"type": "point"}}],
            "forces": [{"type": "uniform", "acceleration": [0, -9.81]}, {"name": "air", "type": "linear-drag", "beta": 60}]})"));
        // RK4 is unstable at this step.
        const QStringList run{"run", "fall.json", "--column", "v=p.speed"};
        const QStringList sweep{"sweep", "fall.json", "--vary", "air.beta=59:60:2", "--final", "p.speed"};
        for (const QStringList& command : {run, sweep}) {
            VERIFY_NEAR(lastNumber(program.run(command)), 9.81 / 60, 1e-7);
            for (const QStringList& own :
                 {QStringList{"--view", "numerics"}, {"--integrator", "rk4"}, {"--dt", "0.05"}}) {
                QVERIFY(lastNumber(program.run(command + own)) > 1);
            }
            QCOMPARE(program.run(command + QStringList{"--view", "physics", "--dt", "0.1"}).status, 2);
        }
        QCOMPARE(program.run({"compare", "fall.json", "--view", "physics"}).status, 2);
    }

    void aValueThatDoesNotActGetsALine() {
        const Program::Result result = Program().run({"run", "bounce", "--set", "ground.velocity=1,0"});
        QCOMPARE(result.status, 0);
        QCOMPARE(result.errors, "impetus: ground.velocity does not act, because a fixed body never moves.\n");
    }

    /// Each formula is as long or as deep as one may be, and as many wait for each other as may.
    void theLimitsFitASmallStack() {
        QByteArray parameters = R"("a199": 0)";
        for (int i = 0; i < 199; ++i) {
            parameters +=
                QStringLiteral(R"(, "a%1": "a%2%3")").arg(i).arg(i + 1).arg(QString("+1").repeated(998)).toUtf8();
        }
        const QByteArray deep =
            QByteArray("sin(").repeated(49) + "t" + QByteArray("/2").repeated(850) + QByteArray(49, ')');
        const QByteArray linear = "-x" + QByteArray("+0").repeated(998);
        const Program program;
        QVERIFY(writeFile(program.path("long.json"), R"({"format": 2, "duration": 0.1, "parameters": {)" + parameters +
                                                         R"(}, "lanes": [{"integrator": "radau5", "dt": 0.05}],
            "bodies": [{"name": "p", "shape": {"type": "point"}, "position": ["a0", 0]}],
            "forces": [{"type": "formula", "body": "p", "fx": ")" +
                                                         linear + R"(", "fy": ")" + deep +
                                                         R"("}], "view": {"charts": [{"y": ")" + deep + R"("}]}})"));
        const QString small = QStringLiteral(R"(ulimit -s %1 && "$IMPETUS_PROGRAM" )").arg(smallStack);
        const Program::Result run = program.shell(small + "run long.json --column start=a0");
        QCOMPARE(run.status, 0);
        QCOMPARE(lastNumber(run), 199 * 998.0);
        QCOMPARE(program.shell(small + "handout long.json -o long.pdf").status, 0);
    }
};

IMPETUS_SUITE(DefaultsTest)

} // namespace impetus::test

#include "defaults_test.moc"
