#include "tests/support/text_spy.h"
#include "tests/support/window_driver.h"
#include "tests/ui/charts/chart_fixtures.h"
#include "ui/charts/chart_view.h"
#include "ui/files/lessons.h"
#include "ui/files/scene_file.h"
#include "ui/window/lesson_list.h"

namespace impetus::test {

class PresentingTest : public QObject {
    Q_OBJECT

    static int rowsOf(WindowDriver& user) { return user.find<QListView>("Lessons").model()->rowCount(); }

    static void clickRow(WindowDriver& user, const QString& list, int row) {
        auto& view = user.find<QListView>(list);
        user.click(*view.viewport(), view.visualRect(view.model()->index(row, 0)).center());
    }

    static void writeCourse(const QTemporaryDir& folder) {
        Scene scene = loadScene("drag");
        for (const char* name : {"week 1", "week 3"}) {
            scene.title = name;
            saveScene(scene, folder.filePath(QString(name) + ".json"));
        }
        safeWrite(folder.filePath("week 2.json"), "{");
    }

private slots:
    void presentingShowsOnlyWhatTheClassNeeds() {
        WindowDriver user("drag");
        const QString question = QString::fromStdString(user.scene().question);
        const int usual = user.find<QLabel>(question).fontMetrics().height();
        user.press(Qt::Key_F5);
        QVERIFY(user.window.isFullScreen());
        QVERIFY(user.find<QLabel>(question).fontMetrics().height() > usual);
        QVERIFY(user.parts().stage->isVisible() && user.parts().charts->isVisible());
        QVERIFY(user.lookFor<MarkedSlider>("Step h") != nullptr);
        for (const char* name : {"Add a lane", "Export", "Edit", "Rewind", "Force: air"}) {
            QVERIFY2(user.lookFor<QAbstractButton>(name) == nullptr, name);
        }
        QVERIFY(!user.window.menuBar()->isVisible());

        user.press(Qt::Key_F3);
        QVERIFY(user.parts().stage->options().freeBody);
        user.press(Qt::Key_Escape);
        QVERIFY(!user.window.isFullScreen());
        QCOMPARE(user.find<QLabel>(question).fontMetrics().height(), usual);
    }

    void aClickerStepsThroughALessonAndOn() {
        WindowDriver user("drag");
        user.press(Qt::Key_F5);
        user.press(Qt::Key_PageDown);
        QVERIFY(user.clock().isPlaying());
        user.dragSlider(user.find<MarkedSlider>("Step h"), 0.5);
        user.press(Qt::Key_PageDown);
        QVERIFY(user.lookFor("Explanation") != nullptr);
        user.press(Qt::Key_PageDown);
        QCOMPARE(user.window.document().lessonId(), "drag-big-steps");
        QVERIFY(user.lookFor("Explanation") == nullptr && !user.clock().isPlaying() && user.clock().time() == 0);

        user.press(Qt::Key_PageDown);
        user.press(Qt::Key_PageUp);
        QVERIFY(!user.clock().isPlaying() && user.clock().time() == 0);
        user.press(Qt::Key_PageUp);
        QCOMPARE(user.window.document().lessonId(), "drag");
    }

    void aLessonIsPresentedByTouchAlone() {
        WindowDriver user("lift");
        user.click("Present");
        user.click("Playback speed");
        user.choose("0.25×");
        user.activate();
        user.click("Next");
        user.pass(2);
        VERIFY_NEAR(user.clock().time(), 0.5, 1e-9);
        user.click("Explain");
        QVERIFY(user.lookFor("Explanation") != nullptr);
        user.click("Next");
        QCOMPARE(user.window.document().lessonId(), "hanging-sign");
        user.click("Back");
        QCOMPARE(user.window.document().lessonId(), "lift");
    }

    void noQuestionsSlideShowsAForceAnEnergyOrAReading() {
        // The scale bar and the distances that go by are in metres, and a lane's label may give a mass or a speed.
        const QRegularExpression answer(R"(\d (k?N|J|m/s²|N m|N s|cm|rad/s)$|\d ?%|sticks|slips|centre of mass)");
        WindowDriver user("motion-graphs");
        user.press(Qt::Key_F5);
        for (const Course physics = shippedCourses().front(); const QString& id : physics.ids) {
            user.window.open(id);
            user.settle();
            TextSpy spy(user.parts().stage->size());
            {
                QPainter painter(&spy);
                user.parts().stage->render(&painter);
            }
            QVERIFY(!spy.texts().empty());
            for (const TextSpy::Text& text : spy.texts()) {
                QVERIFY2(!text.words.contains(answer), qPrintable(id + ": " + text.words));
            }
        }
    }

    void theQuestionStandsOverEmptyAxes() {
        WindowDriver user("order");
        const auto showsCurves = [&] {
            user.settle();
            return std::ranges::any_of(user.window.findChildren<ChartView*>(), [](ChartView* chart) {
                const QImage axes =
                    chart->isVisible() ? chart->grab().toImage().copy(toQt(chart->plot()->area()).toRect()) : QImage();
                return pixelsLike(axes, Theme().lane(0), axes.rect()) > 0;
            });
        };
        QVERIFY(showsCurves());
        user.press(Qt::Key_End);
        user.press(Qt::Key_F5);
        for (int lesson = 0; lesson < 2; ++lesson) {
            QVERIFY(!showsCurves());
            QVERIFY(user.lookFor<MarkedSlider>("Time") != nullptr && user.lookFor<QLabel>("0.00 / ") != nullptr);
            user.press(Qt::Key_Right);
            user.pass(1);
            QVERIFY(showsCurves());
            user.press(Qt::Key_Right);
            QVERIFY(user.lookFor("Explanation") != nullptr);
            user.press(Qt::Key_Right);
        }
        user.press(Qt::Key_Escape);
        QVERIFY(showsCurves());
    }

    void predictingStaysOnFromLessonToLesson() {
        WindowDriver user("drag");
        user.press(Qt::Key_G, Qt::ControlModifier);
        user.press(Qt::Key_PageDown);
        QVERIFY(user.parts().charts->predictAction()->isChecked());
    }

    void aClickerGoesThroughATeachersFolderPastABadFile() {
        const QTemporaryDir folder;
        writeCourse(folder);
        WindowDriver user(folder.filePath("week 1.json"));
        user.press(Qt::Key_PageDown);
        QCOMPARE(user.scene().title, "week 3");
        QVERIFY(user.message().contains("week 2.json"));
    }

    void aClickerNeverLeavesASceneThatIsInNoCourse() {
        WindowDriver user("drag");
        user.press(Qt::Key_N, Qt::ControlModifier);
        const std::string title = user.scene().title;
        user.press(Qt::Key_F5);
        for (int click = 0; click < 3; ++click) {
            user.press(Qt::Key_PageDown);
        }
        QCOMPARE(user.scene().title, title);
        QVERIFY(user.message().contains("not in a course"));
    }

    void theBrowserFindsALessonBySearch() {
        WindowDriver user("drag");
        user.click("Lesson");
        QCOMPARE(rowsOf(user), 81);
        QTest::keyClicks(QApplication::focusWidget(), "no such thing");
        QCOMPARE(rowsOf(user), 0);
        user.press(Qt::Key_Return);
        QVERIFY(!user.clock().isPlaying());
        user.type("Search", "PENDULUM double");
        QCOMPARE(user.window.document().lessonId(), "double-pendulum");
        QVERIFY(user.parts().stage->isVisible());

        user.press(Qt::Key_L, Qt::ControlModifier);
        user.press(Qt::Key_Escape);
        QVERIFY(user.parts().stage->hasFocus());

        user.click("Lesson");
        user.type("Search", "Archimedes");
        QCOMPARE(user.window.document().lessonId(), "floating");

        user.click("Lesson");
        user.type("Search", "order");
        QCOMPARE(user.window.document().lessonId(), "order");
    }

    void theBrowserListsTopicsWithThumbnails() {
        WindowDriver user("orbit");
        user.click("Lesson");
        clickRow(user, "Topics", 1);
        QCOMPARE(rowsOf(user), 52);
        clickRow(user, "Topics", 2);
        QCOMPARE(rowsOf(user), 6);
        auto* lessons = user.window.findChild<LessonList*>();
        QTRY_VERIFY_WITH_TIMEOUT(!lessons->thumbnailOf(shippedLessons()[0]).isNull(), 60'000);
        QVERIFY(!lessons->thumbnailOf(shippedLessons()[0]).allGray());
        clickRow(user, "Lessons", 2);
        QCOMPARE(user.window.document().lessonId(), shippedLessons()[2].id);
    }

    void theBrowserListsATeachersOwnFolder() {
        const QTemporaryDir folder;
        writeCourse(folder);
        WindowDriver user("drag");
        user.click("Lesson");
        user.click("Choose my folder");
        user.chooseFile(folder.path());
        QTRY_COMPARE_WITH_TIMEOUT(rowsOf(user), 3, 60'000);
        clickRow(user, "Lessons", 2);
        QCOMPARE(user.window.document().filePath(), folder.filePath("week 3.json"));
    }

    void theThemeIsRemembered() {
        const auto surfaceOf = [](WindowDriver& user) { return user.parts().stage->grab().toImage().pixelColor(2, 2); };
        {
            WindowDriver user("drag");
            user.menu({"View", "Theme", "Dark"});
            QCOMPARE(surfaceOf(user), toQt(Theme(ThemeKind::Dark).surface));
        }
        WindowDriver user("drag");
        QCOMPARE(user.window.grab().toImage().pixelColor(2, 300), toQt(Theme(ThemeKind::Dark).window));
        user.menu({"View", "Theme", "Light"});
        QCOMPARE(surfaceOf(user), QColor(Qt::white));
    }
};

IMPETUS_SUITE(PresentingTest)

} // namespace impetus::test

#include "presenting_test.moc"
