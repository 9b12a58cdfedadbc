#include "core/analysis/runs/task_answers.h"
#include "core/scene/checks/validation.h"
#include "core/scene/schema/key_formulas.h"
#include "core/scene/schema/variants.h"
#include "tests/core/lessons/lesson_scene.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

namespace impetus::test {

class TaskLessonsTest : public QObject {
    Q_OBJECT

private slots:

    void eachTaskAgreesWithTheory_data() {
        QTest::addColumn<QString>("id");
        for (const QByteArray& id : contentOf(sourcePath("resources/lessons/physics.txt")).simplified().split(' ')) {
            QTest::newRow(id) << QString(id);
        }
    }

    ///  IMPETUS_SEEDS sets how many variants to try.
    void eachTaskAgreesWithTheory() {
        QFETCH(QString, id);
        const Scene lesson = lessonScene(id);
        QVERIFY(lesson.tasks.size() == 2 || lesson.tasks.size() == 3);
        QVERIFY(variantCount(lesson) >= 30);
        const QStringList theory = QString(contentOf(sourcePath("tests/core/lessons/task_theory.txt"))).split(u'\n');
        for (int number = 1; number <= std::max(4, qEnvironmentVariableIntValue("IMPETUS_SEEDS")); ++number) {
            const Scene variant = variantOf(lesson, number);
            QVERIFY(!validate(variant));
            const std::vector<TaskAnswer> answers = answersTo(variant);
            QCOMPARE(QString::fromStdString(doubtAmong(answers)), "");
            for (std::size_t i = 0; i < answers.size(); ++i) {
                const QString line = theory.filter(QRegularExpression(QString("^%1 %2 ").arg(id).arg(i + 1))).value(0);
                const double right = keyFormulaValue(sceneOfTasks(variant), line.section(u' ', 2).toStdString());
                QVERIFY2(std::abs(answers[i].value - right) <= answers[i].allowance / 4,
                         qPrintable(QString("%1 is %2, not %3, in variant %4")
                                        .arg(line)
                                        .arg(right)
                                        .arg(answers[i].value)
                                        .arg(number)));
            }
        }
    }
};

IMPETUS_SUITE(TaskLessonsTest)

} // namespace impetus::test

#include "task_lessons_test.moc"
