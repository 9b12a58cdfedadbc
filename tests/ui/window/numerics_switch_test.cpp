#include "core/scene/schema/paths.h"
#include "tests/support/suite.h"
#include "tests/support/text_spy.h"
#include "tests/support/window_driver.h"
#include "ui/export/motion_file.h"
#include "ui/files/lessons.h"
#include "ui/player/player.h"

#include <QComboBox>
#include <QLabel>

namespace impetus::test {

class NumericsSwitchTest : public QObject {
    Q_OBJECT

    /// All that the controls, the stage and an exported picture say.
    static QString wordsOf(WindowDriver& user) {
        user.settle();
        QStringList words;
        for (QWidget* widget : user.window.findChildren<QWidget*>()) {
            words << (widget->isVisible() ? WindowDriver::nameOf(*widget) : QString());
        }
        Sheet sheet = stageSheet({user.window.playback().results(), user.parts().stage->options()}, 0);
        sheet.figures = user.parts().charts->figures();
        TextSpy spy({1600, 900});
        {
            QPainter painter(&spy);
            play(painter, drawingOf(sheet, {0, 0, 1600, 900}));
        }
        for (const TextSpy::Text& text : spy.texts()) {
            words << text.words;
        }
        return words.join(u'|');
    }

    static QString numericsIn(const QString& words) {
        return QRegularExpression("RK4|Euler|Verlet|Dormand|Automatic|Step h|Tolerance|\\bh =|exact|reference")
            .match(words)
            .captured();
    }

private slots:
    void everyLessonCanHideItsNumerics() {
        WindowDriver user;
        for (const QString& id : shippedIds()) {
            user.window.open(id);
            if (!user.scene().view.physics) {
                QVERIFY2(!numericsIn(wordsOf(user)).isEmpty(), qPrintable(id));
                user.press(Qt::Key_F6);
            }
            // A lesson's own title and question may speak of methods.
            QString words = wordsOf(user);
            words.remove(QString::fromStdString(user.scene().question))
                .remove(QString::fromStdString(user.scene().title));
            QVERIFY2(numericsIn(words).isEmpty(), qPrintable(id + ": " + numericsIn(words)));
        }
    }

    void oneClickBringsThemBack() {
        WindowDriver user("projectile");
        QVERIFY(user.scene().view.physics);
        const auto offersError = [&] {
            return std::ranges::count(chartsFor(user.results(), 0), findChart("error")) > 0;
        };
        QVERIFY(!offersError());
        user.click("Numerics");
        QVERIFY(wordsOf(user).contains("RK4"));
        QVERIFY(offersError());
        QVERIFY(!user.window.isWindowModified());
        user.click("Numerics");
        user.menu({"Analyse", "Comparison"});
        QVERIFY(!user.scene().view.physics && user.parts().insight.isOpen());
    }

    void aHiddenMethodCannotMislead() {
        WindowDriver user("drag-big-steps");
        user.press(Qt::Key_F6);
        user.settle();
        QCOMPARE(user.results().lanes.size(), 1U);
        const Recording& recording = *user.results().lanes[0].recording;
        const Frame& row = recording.frame(recording.indexAt(1));
        const double decay = std::exp(-*numberAt(user.scene(), "air.beta") * row.time);
        VERIFY_NEAR(row.bodies[0].velocity.x, user.scene().bodies[0].velocity.x * decay, 1e-7);
        QCOMPARE(user.parts().charts->charts(), (std::vector<Chart>{{"vx"}}));

        user.click("Add a lane");
        user.choose("A copy");
        user.click("Remove lane 1");
        QCOMPARE(user.scene().lanes.size(), 1U);
    }

    void chaosIsStillOwnedUpTo() {
        WindowDriver user("double-pendulum");
        Scene scene = user.scene();
        scene.duration = 40;
        user.window.document().apply(scene, "Longer");
        user.settle();
        VERIFY_MENTIONS(user.parts().charts->figures().front().note, "too sensitive");
    }
};

IMPETUS_SUITE(NumericsSwitchTest)

} // namespace impetus::test

#include "numerics_switch_test.moc"
