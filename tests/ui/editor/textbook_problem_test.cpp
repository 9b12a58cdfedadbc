#include "tests/support/refusal.h"
#include "tests/support/source_files.h"
#include "tests/ui/editor/editor_driver.h"

#include <cmath>
#include <numbers>

namespace impetus::test {

class TextbookProblemTest : public QObject {
    Q_OBJECT

    static QString textsIn(EditorDriver& user) {
        QStringList texts;
        for (const QLabel* label : user.parts().editor.inspector()->findChildren<QLabel*>()) {
            texts << (label->isVisible() ? label->text() : QString());
        }
        return texts.join(u'\n');
    }

private slots:
    void aBlockSlidesDownARampWithTheMuThatWasTyped() {
        const double slope = std::numbers::pi / 6;
        EditorDriver user;
        user.draw("Ramp", {3, -2}, {-3, 1.48});
        // Its foot has become y = 0.
        user.draw("Box", {-2, 5 * std::tan(slope) + 0.2});
        VERIFY_NEAR(std::remainder(user.body("box").angle + slope, std::numbers::pi / 2), 0, 1e-12);
        QCOMPARE(user.field<QLineEdit>("Friction μ")->placeholderText(), "its partner’s");
        user.enter("Friction μ", "0.2");
        user.settle();
        VERIFY_MENTIONS(textsIn(user), "With ramp: μ = 0.2");

        user.parts().stage->setFocus();
        user.playUntil(1);
        user.press(Qt::Key_Space);
        user.settle();
        const Frame now = user.results().lanes[0].recording->frameAt(user.clock().time());
        const double acceleration = length(now.bodies[1].velocity) / now.time;
        VERIFY_NEAR(acceleration, 9.81 * (std::sin(slope) - 0.2 * std::cos(slope)), 1e-6);
        VERIFY_NEAR(acceleration, 3.21, 0.005);
        QVERIFY(user.parts().charts->isVisible());
        QVERIFY(user.parts().charts->charts() == (std::vector<Chart>{{"speed"}, {"energy"}}));
        QVERIFY(user.parts().charts->source().results->scene == user.results().scene);
        VERIFY_NEAR(user.parts().charts->source().time, 1, 1e-9);

        const QTemporaryDir folder;
        user.click("Export");
        user.click("Save");
        user.chooseFile(folder.filePath("ramp.png"));
        user.settle();
        QVERIFY(QImage(folder.filePath("ramp.png")).width() >= 1280);
    }

    void aValueThatDoesNotActIsMarked() {
        EditorDriver user;
        user.draw("Box", {0, 0});
        user.enter("Velocity x", "2");
        QVERIFY(!textsIn(user).contains("does not act"));
        user.click(*user.field<QCheckBox>("Fixed"), {8, 8});
        VERIFY_MENTIONS(textsIn(user), "box.velocity does not act");
        user.enter("Velocity x", "0");
        QVERIFY(!textsIn(user).contains("does not act"));
    }

    void aPointRestsOnTheGroundButMayBeInsideABody() {
        EditorDriver user;
        user.draw("Ground", {0, -1});
        user.draw("Point", {-2, 2 * user.pixel()});
        QVERIFY(user.scene().bodies.back().collides);
        VERIFY_NEAR(user.scene().bodies.back().position.y, 0, 1e-12);
        user.draw("Disc", {1, 2}, {2, 2});
        user.draw("Point", {1.5, 2});
        QVERIFY(!user.scene().bodies.back().collides);
    }

    void savingKeepsTheComments() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("mine.json");
        QVERIFY(writeFile(path, "// for Monday\n" + contentOf(sourcePath("resources/lessons/drag.json"))));
        EditorDriver user(path);
        user.dragSlider(user.find<MarkedSlider>("Step h"), 0.9);
        user.press(Qt::Key_S, Qt::ControlModifier);
        user.waitFor("the save", [&] { return !user.window.document().isModified(); });
        QVERIFY(contentOf(path).startsWith("// for Monday\n{"));
        QVERIFY(readScene(contentOf(path).toStdString()) == user.scene());
    }
};

IMPETUS_SUITE(TextbookProblemTest)

} // namespace impetus::test

#include "textbook_problem_test.moc"
