#include "tests/support/window_driver.h"

namespace impetus::test {

class SweepViewTest : public QObject {
    Q_OBJECT

private slots:
    void oneClickMakesALaneForEachValue() {
        WindowDriver user("drag");
        const Scene before = user.scene();
        user.menu({"Analyse", "Sweep"});
        QCOMPARE(user.find<QLineEdit>("Values").text(), "0.5, 1, 2, 4");
        user.click("Make the lanes");
        user.settle();
        QCOMPARE(user.results().lanes.size(), 4U);
        QCOMPARE(std::get<LinearDrag>(user.results().lanes[3].model->scene().forces[0].law).beta, 4.0);
        QVERIFY(user.parts().charts->isVisible());
        user.window.document().undoStack()->undo();
        QVERIFY(user.scene() == before);
    }

    void theStepIsSweptWithTypedFractions() {
        WindowDriver user("drag");
        user.menu({"Analyse", "Sweep"});
        user.click(user.find<QComboBox>("Parameter to sweep"));
        user.choose("Step");
        user.type("Values", "1/2; 0,25");
        QVERIFY(user.scene().lanes.size() == 2 && user.scene().lanes[1].dt == 0.25);
    }

    void badValuesAreRefusedInPlace() {
        WindowDriver user("drag");
        const Scene before = user.scene();
        user.menu({"Analyse", "Sweep"});
        for (const char* text : {"1 2 x", "1 -2", "3"}) {
            user.type("Values", text);
            QVERIFY(user.scene() == before);
            QCOMPARE(user.find<QLineEdit>("Values").text(), text);
        }
        QVERIFY(user.lookFor<QLabel>("Give from 2 to 8 values"));
    }
};

IMPETUS_SUITE(SweepViewTest)

} // namespace impetus::test

#include "sweep_view_test.moc"
