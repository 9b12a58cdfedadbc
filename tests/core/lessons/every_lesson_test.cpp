#include "core/scene/checks/unused_values.h"
#include "core/scene/checks/validation.h"
#include "tests/core/lessons/lesson_scene.h"
#include "tests/support/suite.h"

namespace impetus::test {

class EveryLessonTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data() {
        QTest::addColumn<QString>("id");
        const QByteArray ids = contentOf(sourcePath("resources/lessons/physics.txt")) +
                               contentOf(sourcePath("resources/lessons/numerical-methods.txt"));
        for (const QByteArray& id : ids.simplified().split(' ')) {
            QTest::newRow(id) << QString(id);
        }
    }

    void hasWhatATeacherNeeds() {
        QFETCH_GLOBAL(QString, id);
        const Scene scene = lessonScene(id);
        QVERIFY(!scene.title.empty() && !scene.topic.empty() && scene.question.ends_with('?'));
        QVERIFY(scene.notes.find("$$") != std::string::npos);
        QVERIFY(scene.sliders.size() == 2 || scene.sliders.size() == 3);
        QVERIFY(!scene.view.charts.empty());
        QVERIFY(unusedValuesIn(scene, 1).empty());
        for (const Slider& slider : scene.sliders) {
            const double value = numberAt(scene, slider.path).value();
            QVERIFY2(value >= slider.min && value <= slider.max, slider.path.c_str());
        }
    }

    void noSettingOfItsSlidersIsRefused() {
        QFETCH_GLOBAL(QString, id);
        Scene scene = lessonScene(id);
        for (unsigned corner = 0; corner < 1U << scene.sliders.size(); ++corner) {
            for (std::size_t i = 0; i < scene.sliders.size(); ++i) {
                const Slider slider = scene.sliders[i];
                setPath(scene, slider.path, (corner >> i & 1U) != 0 ? slider.max : slider.min);
            }
            QCOMPARE(validate(scene).value_or(Problem()).reason, "");
            QVERIFY(unusedValuesIn(scene, 1).empty());
        }
    }
};

IMPETUS_SUITE(EveryLessonTest)

} // namespace impetus::test

#include "every_lesson_test.moc"
