#include "core/scene/methods/catalogue.h"
#include "core/view/drawing/numbers.h"
#include "tests/support/refusal.h"
#include "tests/support/window_driver.h"
#include "ui/insight/step_inspector.h"

#include <QPointer>

namespace impetus::test {

class MethodsCourseTest : public QObject {
    Q_OBJECT

    static Figure lastFigure(WindowDriver& user) {
        user.settle();
        return user.parts().charts->figures().back();
    }

    static QString inspected(WindowDriver& user, const QString& awaited) {
        auto& inspector = *user.window.findChild<StepInspector*>();
        WindowDriver::waitFor("the step", [&] { return inspector.text().contains(awaited); });
        return inspector.text();
    }

private slots:
    void anyMethodIsTwoClicksAwayOnASmallScreen() {
        WindowDriver user("pendulum");
        user.click("Add a lane");
        QVERIFY(QApplication::activePopupWidget()->height() <= 720);
        user.choose("Yoshida 4");
        QCOMPARE(user.actions, 2);
        QVERIFY(user.scene().lanes.back().integrator == "yoshida4" &&
                user.scene().lanes.back().coordinates == Coordinates::Joint);
    }

    void aLaneSaysWhatItLosesOnARod() {
        WindowDriver user("pendulum");
        user.click("Add a lane");
        user.choose("Gauss 4");
        user.click("Lane 5");
        QVERIFY(!user.lookFor<QLabel>("It is put back"));
        user.click(user.find<QComboBox>("Coordinates"));
        user.choose("cartesian");
        VERIFY_MENTIONS(user.find<QLabel>("It is put back").text(), "not symplectic");
    }

    void aLanesFormMayBeClosedOnARefusedValue() {
        WindowDriver user("pendulum");
        const Scene before = user.scene();
        user.click("Lane 1");
        const QPointer<QWidget> popup = QApplication::activePopupWidget();
        user.type(*popup->findChild<QLineEdit*>(), "-1");
        popup->close();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        QVERIFY(popup.isNull() && user.scene() == before);
    }

    void aPatchMovesWithTheCursor() {
        WindowDriver user("three-eulers");
        user.menu({"Analyse", "A patch"});
        const auto ring = [&] {
            user.settle();
            const std::vector<Figure> figures = user.parts().charts->figures();
            return figures.at(figures.size() - 2).curves.back().points;
        };
        const std::vector<Vec2> first = ring();
        QCOMPARE(lastFigure(user).curves.size(), user.scene().lanes.size());
        user.press(Qt::Key_End);
        QVERIFY(first.size() > 100 && ring() != first);
    }

    void aSectionIsTakenOnceAPeriod() {
        WindowDriver user("own-method");
        user.menu({"Analyse", "Poincaré section once"});
        user.type("Period", "pi/2");
        const Figure section = lastFigure(user);
        QVERIFY(section.curves.front().isScattered);
        QCOMPARE(section.curves.front().points.size(), 3U);
    }

    void aSectionIsTakenAtACrossing() {
        WindowDriver user("orbit");
        user.menu({"Analyse", "Poincaré section at"});
        const Figure section = lastFigure(user);
        VERIFY_NEAR(static_cast<double>(section.curves.front().points.size()), 20, 1);
        VERIFY_MENTIONS(section.note, QString::fromStdString(mathsOf("planet.x")));
    }

    void everyBodyGetsItsCurve() {
        WindowDriver user("figure-eight");
        user.press(Qt::Key_B, Qt::ControlModifier | Qt::ShiftModifier);
        user.settle();
        const Figure errors = user.parts().charts->figures().front();
        QCOMPARE(std::ranges::count(errors.curves, CurveRole::Result, &Curve::role), 3 * 3);
        QCOMPARE(std::ranges::count(errors.curves, "third", &Curve::label), 3);
        QCOMPARE(errors.panes.size(), 3U);
    }

    void theInspectorShowsEachDecision() {
        WindowDriver user("rejected-steps");
        user.menu({"Analyse", "Step inspector"});
        QVERIFY(!inspected(user, "Estimate and decision").contains("**rejected**"));
        user.window.playback().clock().seek(user.results().lanes[0].recording->rejected().front().start + 1e-6);
        VERIFY_MENTIONS(inspected(user, "**rejected**"), "**accepted**|\\hat{u}");
    }

    void theInspectorShowsTheStarterAndThenTheFormula() {
        WindowDriver user("multistep");
        user.menu({"Analyse", "Step inspector"});
        VERIFY_MENTIONS(inspected(user, "Step 1,"), "RK4 takes this one|k_4\\text{:}$ $x = 1 + 0.04");
        user.window.playback().clock().seek(0.16);
        const QString fourth = inspected(user, "Step 4,");
        QVERIFY(fourth.contains("f_{n-3}\\text{:}$ $x = 1$") && !fourth.contains("RK4"));
    }
};

IMPETUS_SUITE(MethodsCourseTest)

} // namespace impetus::test

#include "methods_course_test.moc"
