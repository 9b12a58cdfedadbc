#include "tests/support/window_driver.h"
#include "ui/files/lessons.h"

#include <QAbstractEventDispatcher>
#include <QSettings>

namespace impetus::test {

class TeacherPathTest : public QObject {
    Q_OBJECT

private slots:
    void playBreakEulerAndExport() {
        WindowDriver user("drag");
        QVERIFY(!user.clock().isPlaying());
        QCOMPARE(user.results().lanes.size(), 3U);
        QCOMPARE(user.results().lanes[0].answer->kind, AnswerKind::Exact);
        QCOMPARE(user.parts().charts->charts(), (std::vector<Chart>{{"speed"}, {"energy"}, {"x"}}));

        user.press(Qt::Key_Space);
        user.pass(0.1);
        VERIFY_NEAR(user.clock().time(), 0.1, 1e-12);
        user.dragSlider(user.find<MarkedSlider>("Step h"), 0.9);
        user.settle();
        const double step = user.scene().lanes[0].dt;
        QVERIFY(step > 2);
        VERIFY_NEAR(user.results().lanes[0].recording->frameAt(step).bodies[0].velocity.x, 5 * (1 - step), 1e-12);
        QVERIFY(user.parts().charts->source().results->scene == user.scene());

        const QTemporaryDir folder;
        user.actions = 0;
        user.click("Export");
        user.click("Save");
        user.chooseFile(folder.filePath("for the slide.png"));
        QCOMPARE(user.actions, 3);
        user.settle();
        QVERIFY(QImage(folder.filePath("for the slide.png")).width() >= 1280);
        QVERIFY(user.message().contains("for the slide.png"));
    }

    void everyLessonOfACourseFollowsTheLastAndFitsAProjector() {
        for (const Course& course : shippedCourses()) {
            WindowDriver user(course.ids.first());
            for (const QString& id : course.ids) {
                QCOMPARE(user.window.document().lessonId(), id);
                QCoreApplication::processEvents();
                QVERIFY2(user.window.minimumSizeHint().width() <= 1024 && user.window.minimumSizeHint().height() <= 600,
                         qPrintable(id));
                QVERIFY(user.parts().stage->height() > 420);
                QVERIFY(user.lookFor<QLabel>(fromUtf8(user.scene().question)) != nullptr);
                user.press(Qt::Key_PageDown);
            }
            QCOMPARE(user.message(), "This is the last lesson.");
        }
    }

    void aLaterStartOpensWhereTheTeacherLeftOff() {
        QSettings().clear();
        QCOMPARE(lastOpenedPath(), shippedPath("drag"));
        WindowDriver user("lift");
        user.press(Qt::Key_PageDown);
        QCOMPARE(lastOpenedPath(), shippedPath("hanging-sign"));
        setLastOpenedPath("a file that has gone.json");
        QCOMPARE(lastOpenedPath(), shippedPath("drag"));
    }

    void anOrbitOfAYearPlaysInSeconds() {
        WindowDriver user("kepler");
        user.press(Qt::Key_Space);
        user.pass(3);
        VERIFY_NEAR(user.clock().time(), 1.5e7, 1);
        QVERIFY(user.lookFor<QLabel>("1.50 / 3.16 ×10⁷ s") != nullptr);
    }

    void theExplanationAndTheAnalysisAppearWhenAskedFor() {
        WindowDriver user("drag");
        QVERIFY(user.lookFor("Explanation") == nullptr);
        QVERIFY(!user.parts().insight.panel()->isVisible());
        user.click("Explain");
        QVERIFY(user.find<QTextBrowser>("Explanation").toPlainText().contains("never reaches zero"));
        user.menu({"Analyse", "Comparison"});
        QVERIFY(user.parts().insight.panel()->isVisible());
        user.menu({"Analyse", "Stability"});
        QVERIFY(user.parts().charts->isVisible());
        QCOMPARE(user.scene().view.charts.back().id, "stability");
        user.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user.parts().charts->charts(), (std::vector<Chart>{{"speed"}, {"energy"}, {"x"}}));
    }

    void keysPredictAndPin() {
        WindowDriver user("drag");
        user.press(Qt::Key_End);
        user.press(Qt::Key_G, Qt::ControlModifier);
        QVERIFY(user.parts().charts->predictAction()->isChecked());
        QCOMPARE(user.clock().time(), 0.0);
        user.press(Qt::Key_K, Qt::ControlModifier);
        QVERIFY(user.parts().charts->pinAction()->isChecked());
    }

    void aClickChoosesTheChartedBody() {
        WindowDriver user("cradle");
        const int last = user.results().lanes[0].model->bodies().moving.back();
        const int other = last == user.parts().charts->body() ? last - 1 : last;
        user.click(*user.parts().stage->viewport(),
                   user.onStage(user.results().lanes[0].model->firstFrame().bodies[other].position));
        QCOMPARE(user.parts().charts->body(), other);
        QCOMPARE(user.scene().view.body, user.scene().bodies[other].name);
    }

    void aPausedWindowDoesNothing() {
        WindowDriver user("drag");
        user.press(Qt::Key_Space);
        user.pass(0.1);
        VERIFY_NEAR(user.clock().time(), 0.1, 1e-12);
        user.press(Qt::Key_Space);
        user.settle();
        // Work comes only from events, and with no input only a timer makes any.
        for (QObject* part : user.window.findChildren<QObject*>() + QObjectList{&user.clock()}) {
            QVERIFY2(QAbstractEventDispatcher::instance()->registeredTimers(part).isEmpty(),
                     part->metaObject()->className());
        }
        QVERIFY(!user.clock().isPlaying());
        user.pass(1);
        VERIFY_NEAR(user.clock().time(), 0.1, 1e-12);
    }
};

IMPETUS_SUITE(TeacherPathTest)

} // namespace impetus::test

#include "teacher_path_test.moc"
