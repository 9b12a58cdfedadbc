#include "core/scene/schema/paths.h"
#include "core/scene/schema/variants.h"
#include "tests/support/homework.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/charts/chart_view.h"
#include "ui/panels/parameter_slider.h"
#include "ui/panels/transport.h"
#include "ui/window/export_dialog.h"

namespace impetus::test {

class HomeworkWindowTest : public QObject {
    Q_OBJECT

    static QString wordsOf(WindowDriver& user) {
        QStringList words;
        for (const QLabel* label : user.parts().homework->findChildren<QLabel*>()) {
            words << (label->isVisible() ? label->text() : QString());
        }
        return words.join(u' ');
    }

    static void closePopup() {
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Escape);
        QVERIFY(QApplication::activePopupWidget() == nullptr);
    }

private slots:

    void nothingMovesUntilAnAnswerIsGiven() {
        WindowDriver user(throwPath());
        QVERIFY(user.parts().homeworkAction.isChecked() && user.lookFor<ChartView>({}) == nullptr);
        user.press(Qt::Key_Space);
        user.pass(0.2);
        user.press(Qt::Key_End);
        QCOMPARE(user.clock().time(), 0.0);
        user.type("Answer to task 1", "40 kg");
        VERIFY_MENTIONS(wordsOf(user), "not a unit");
        QVERIFY(!user.clock().isPlaying());

        user.type("Answer to task 1", "973 cm");
        // 10.5² sin 60° / 9.81.
        VERIFY_MENTIONS(wordsOf(user), "Right. The answer is 9.733 m.|Launch speed: 10.5 m/s|30°|9.81");
        user.pass(0.5);
        VERIFY_NEAR(user.clock().time(), 0.5, 0.03);
        QCOMPARE(user.find<ChartView>("Chart").figure().curves.back().endValue, "yours: 9.73 m");
        const QPoint ball =
            user.onStage(user.results().lanes[0].recording->frameAt(user.clock().time()).bodies[0].position);
        user.drag(*user.parts().stage->viewport(), ball, ball + QPoint(60, 0));
        QVERIFY(!user.window.document().isModified());

        user.click("Homework");
        user.settle();
        QVERIFY(user.parts().charts->isVisible() && user.parts().transport->isVisible() &&
                !user.results().scene.readouts.empty());
    }

    void anotherVariantHidesItAllAgain() {
        WindowDriver user(throwPath());
        user.type("Answer to task 1", "1");
        user.type(*user.find<QSpinBox>("Variant").findChild<QLineEdit*>(), "2");
        user.settle();
        QVERIFY(user.scene() == throwScene() && user.results().scene.bodies == variantOf(throwScene(), 2).bodies);
        QVERIFY(!user.clock().isPlaying() && user.lookFor<ChartView>({}) == nullptr);
        VERIFY_MENTIONS(wordsOf(user), "23 m/s|50°");

        user.window.document().edit("Shorten", [](Scene& scene) { scene.duration = 1; });
        user.settle();
        VERIFY_MENTIONS(wordsOf(user), "Variant 2 is left out|Task 1");
        QVERIFY(user.lookFor<QLineEdit>("Answer") == nullptr);
    }

    void aTeacherSetsHomeworkAndPrintsIt() {
        WindowDriver user("drag");
        QVERIFY(user.lookFor<QAbstractButton>("Homework") == nullptr);
        user.find<ChartView>("Chart: Speed").setFocus();
        user.click("Add to the chart");
        user.choose("Set a task on");
        user.choose("Speed of ball");
        user.type("Or at the time", "2");
        closePopup();
        user.click("Set up");
        user.choose("Draw at random");
        user.choose("Drag β");
        user.type("Drawn from", "50");
        QCOMPARE(drawnNumbersOf(user.scene()).at(0).draw.to, 50.0);
        user.type("Drawn up to", "0,5");
        closePopup();
        user.settle();
        QCOMPARE(drawnNumbersOf(user.scene()).at(0).draw.from, 0.5);
        user.activate();
        user.type("Answer to task 1", QString::number(length(user.scene().bodies[0].velocity) * std::exp(-0.5 * 2)));
        VERIFY_MENTIONS(wordsOf(user), "Speed of ball: what is it after 2 s?|Right.");

        const QTemporaryDir folder;
        user.click("Set up");
        user.choose("Print a class set");
        user.dialog<QDialog>();
        user.type(*user.find<QSpinBox>("Worksheets").findChild<QLineEdit*>(), "3");
        user.click("Save");
        user.chooseFile(folder.filePath("set.pdf"));
        user.settle();
        QCOMPARE(contentOf(folder.filePath("set.pdf")).count("/Type /Page\n"), 4);
    }

    /// The questions say that it rolls, and that the block slides.
    void aDemonstrationDoesNotChangeALessonsAnswers() {
        for (const char* id : {"rolling-race", "table-and-pulley"}) {
            WindowDriver user(id);
            const Scene lesson = user.scene();
            for (MarkedSlider* slider : user.window.findChildren<MarkedSlider*>()) {
                if (qobject_cast<ParameterSlider*>(slider->parent()) != nullptr) {
                    user.dragSlider(*slider, 0.05);
                }
            }
            user.window.document().edit("Switch", [](Scene& scene) { scene.forces[0].enabled = false; });
            user.press(Qt::Key_F8);
            user.settle();
            QVERIFY(user.scene().bodies != lesson.bodies);
            QCOMPARE(user.parts().homework->practice().homework().answers.at(0).value,
                     answersTo(variantOf(lesson, 1)).at(0).value);
        }
    }

    void aPageKeepsItsHomeworkOnlyWhileTheQuestionsAreTrue() {
        const QTemporaryDir folder;
        QFile player(folder.filePath("made-up.js"));
        QVERIFY(player.open(QIODevice::WriteOnly) && player.write("play();") > 0 && player.flush());
        qputenv("IMPETUS_PLAYER", player.fileName().toLocal8Bit());
        const auto restore = qScopeGuard([] { qunsetenv("IMPETUS_PLAYER"); });
        WindowDriver user("incline");
        const auto savedPage = [&](const QString& name) {
            user.click("Export");
            auto& list = user.find<QListWidget>("What to export");
            list.setCurrentItem(list.findItems("Web page", Qt::MatchExactly).at(0));
            user.click("Save");
            user.chooseFile(folder.filePath(name));
            user.settle();
            return contentOf(folder.filePath(name));
        };
        user.window.document().edit("Slide", [](Scene& scene) { setPath(scene, "block.static_friction", 1.0); });
        QVERIFY(savedPage("held.html").contains("How large is the normal force"));
        user.window.document().edit("Switch", [](Scene& scene) { scene.forces[0].enabled = false; });
        QVERIFY(!savedPage("weightless.html").contains("How large is the normal force"));
        VERIFY_MENTIONS(user.message(), "no homework");
    }

    void aReadoutBecomesATask() {
        WindowDriver user(throwPath());
        user.click("Set up");
        user.choose("Set a task on");
        user.choose("Horizontal velocity of ball");
        QCOMPARE(user.scene().tasks.back().answer, "ball.vx");
        closePopup();
        user.click("Set up");
        user.choose("Task 1");
        user.choose("Remove");
        QCOMPARE(user.scene().tasks.front().answer, "ball.y");
    }
};

IMPETUS_SUITE(HomeworkWindowTest)

} // namespace impetus::test

#include "homework_window_test.moc"
