#include "core/edit/hit_test.h"
#include "core/scene/types/geometry.h"
#include "tests/ui/editor/editor_driver.h"

#include <numbers>

namespace impetus::test {

class BuildingTest : public QObject {
    Q_OBJECT

    /// Where the velocity handle of a disc at rest waits.
    static Vec2 arrowOf(EditorDriver& user, const Body& disc) {
        return disc.position + Vec2{disc.shape.radius + 30 * user.pixel(), 0};
    }

    static void buildCarOnRamp(EditorDriver& user) {
        // The floor becomes y = 0.
        user.draw("Ground", {0, -1});
        user.draw("Ramp", {-1, 0}, {4, 1});
        user.draw("Box", {-4.4, 0.5}, {-2.4, 1});
        for (const double x : {-4.1, -2.7}) {
            user.draw("Disc", {x, 0.35}, {x + 0.3, 0.35});
            user.draw("Suspension", {x, 0.3});
            user.draw("Motor", {x, 0.3});
        }
    }

private slots:
    void ballWithDragUnderTwoIntegratorsTakesAtMostEightActions() {
        EditorDriver user;
        user.draw("Disc", {-3, 0});
        user.dragFrom(arrowOf(user, user.body("ball")), {-1, 0});
        user.tool("Drag");
        user.click("Add a lane");
        user.choose("Explicit Euler");
        user.settle();
        QCOMPARE(user.actions, 6);

        QVERIFY(user.parts().charts->isVisible());
        QVERIFY(user.parts().charts->charts() == (std::vector<Chart>{{"speed"}, {"energy"}}));
        QVERIFY(user.body("ball").velocity == (Vec2{6, 0}));
        QCOMPARE(user.results().lanes.size(), 2U);
        VERIFY_NEAR(user.results().lanes[0].recording->last().bodies[0].velocity.x, 6 * std::exp(-5), 1e-8);
        VERIFY_NEAR(user.results().lanes[1].recording->last().bodies[0].velocity.x, 6 * std::pow(0.98, 250), 1e-12);
    }

    void carIsBuiltDrivenSavedReopenedAndUndone() {
        const QTemporaryDir folder;
        EditorDriver user;
        const Scene blank = user.scene();
        buildCarOnRamp(user);
        QCOMPARE(user.scene().joints.size(), 2U);
        VERIFY_NEAR(user.body("ball").position.y - user.body("ball").shape.radius, 0, 1e-15);

        user.playUntil(0.1);
        user.hold(Qt::Key_Down, 0.2);
        const double setOff = user.clock().time();
        user.hold(Qt::Key_Right, 2);
        user.press(Qt::Key_Space);
        user.settle();
        // Each motor brakes, drives and coasts.
        QCOMPARE(user.scene().inputs.size(), 6U);
        const auto driven = user.results().lanes[0].recording;
        const Frame onRamp = driven->frameAt(setOff + 2);
        const BodyState& chassis = onRamp.bodies[findItem(user.scene(), "box")->index];
        QVERIFY(chassis.position.x > 0);
        VERIFY_NEAR(chassis.angle, std::atan(0.2), 0.08);
        QVERIFY(onRamp.ledger.workIn > 0);

        user.press(Qt::Key_S, Qt::ControlModifier);
        user.chooseFile(folder.filePath("car.json"));
        user.waitFor("the save", [&] { return !user.window.document().isModified(); });
        {
            EditorDriver next(folder.filePath("car.json"));
            QVERIFY(next.scene() == user.scene());
            const auto replayed = next.results().lanes[0].recording;
            QCOMPARE(replayed->size(), driven->size());
            for (std::size_t i = 0; i < driven->size(); ++i) {
                QVERIFY(replayed->frame(i) == driven->frame(i));
            }
        }
        user.activate();
        for (int steps = user.history().index(); steps > 0; --steps) {
            user.press(Qt::Key_Z, Qt::ControlModifier);
        }
        QVERIFY(user.scene() == blank);
    }

    void blockDroppedOnARampLiesOnItAndStays() {
        EditorDriver user;
        user.draw("Ramp", {-4, 0}, {4, 2});
        user.draw("Box", {-0.5, 3}, {0.5, 3.6});
        user.dragFrom({0, 3.3}, {0, 1.4});
        const Body block = user.body("box");
        VERIFY_NEAR(block.angle, std::atan(0.25), 1e-15);
        VERIFY_NEAR(lowestAlong(block, rotated({0, 1}, block.angle)), std::cos(block.angle), 1e-15);
        QCOMPARE(user.history().count(), 3);
        user.settle();
        VERIFY_NEAR(length(user.results().lanes[0].recording->last().bodies[1].position - block.position), 0, 1e-9);
    }

    void handlesTurnAndResize() {
        EditorDriver user;
        user.draw("Box", {-1, -0.5}, {1, 0.5});
        user.dragFrom({1, 0.5}, {2, 1.5});
        VERIFY_NEAR(length(user.body("box").shape.size - Vec2{3, 2}), 0, 1e-15);
        const Vec2 centre{0.5, 0.5};
        user.dragFrom(centre + Vec2{0, 1 + 26 * user.pixel()}, centre + rotated({0, 2}, 0.53));
        VERIFY_NEAR(user.body("box").angle, std::numbers::pi / 6, 1e-15);

        user.draw("Disc", {-3, 0}, {-2.5, 0});
        user.dragFrom({-3.4, 0.3}, {-4, 0});
        QCOMPARE(user.body("ball").shape.radius, 1.0);
    }

    void escapeTakesBackADrag() {
        EditorDriver user;
        user.draw("Disc", {0, 0});
        const Scene before = user.scene();
        user.mouse(QEvent::MouseButtonPress, {0, 0});
        user.mouse(QEvent::MouseMove, {2, 1});
        QVERIFY(user.body("ball").position == (Vec2{2, 1}));
        user.press(Qt::Key_Escape);
        user.mouse(QEvent::MouseButtonRelease, {2, 1});
        QVERIFY(user.scene() == before);
        QCOMPARE(user.history().count(), 1);
    }

    void polygonIsTheHullOfTheClicks() {
        EditorDriver user;
        user.tool("Polygon");
        user.clickAt({0, 0});
        user.clickAt({2, 0});
        user.press(Qt::Key_Return);
        QVERIFY(user.hint().contains("three corners"));
        for (const Vec2 point : {Vec2{1, 0.5}, {2, 2}, {0, 2}, {0, 0}}) {
            user.clickAt(point);
        }
        QCOMPARE(user.body("polygon").shape.vertices.size(), 4U);
        QVERIFY(user.body("polygon").position == (Vec2{1, 1}));
    }

    void linksJoinWhatTheyAreDrawnOn() {
        EditorDriver user;
        user.draw("Point", {0, 0});
        user.draw("Box", {2, -1}, {4, 1});
        user.draw("Rod", {-1, 2}, {0.03, 0.03});
        user.draw("Spring", {0, 0}, {2.04, 0.96});
        user.draw("Slot", {3, 0}, {3.05, 2});
        user.draw("Pin", {3.96, -0.96});
        const std::vector<Joint> joints{{"rod", JointType::Rod, {"point", "", {}, {-1, 2}}},
                                        {"slot", JointType::Slot, {"box"}, {0, 1}},
                                        {"pin", JointType::Pin, {"box", "", {1, -1}}}};
        QVERIFY(user.scene().joints == joints);
        QVERIFY(std::get<Spring>(user.scene().forces[0].law).ends == (Ends{"point", "box", {}, {-1, 1}}));

        user.clickAt({-0.5, 1});
        user.dragFrom({-1, 2}, {-2, 1});
        QVERIFY(user.scene().joints[0].ends.anchorB == (Vec2{-2, 1}));

        user.draw("Spring", {-3, -1}, {-2, -1});
        QVERIFY(user.hint().contains("a body that can move"));
        QCOMPARE(user.scene().forces.size(), 1U);
    }

    void severalAreSelectedMovedCopiedAndDeleted() {
        EditorDriver user;
        for (const double x : {-4, -2, 3}) {
            user.draw("Disc", {x, 0});
        }
        user.draw("Rod", {-4, 0}, {-2, 0});
        user.dragFrom({-4.8, 1}, {-1, -1});
        user.dragFrom({-2, 0}, {-2, 1});
        QVERIFY(user.body("ball").position == (Vec2{-4, 1}));
        user.press(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(user.scene().bodies.size(), 5U);
        QVERIFY(user.scene().joints.at(1).ends == (Ends{"ball 4", "ball 5"}));
        user.clickAt({3, 0}, Qt::ShiftModifier);
        user.press(Qt::Key_Delete);
        QCOMPARE(user.scene().bodies.size(), 2U);
        QCOMPARE(user.scene().joints.size(), 1U);
    }

    void aSecondClickReachesWhatIsBehind() {
        EditorDriver user;
        user.draw("Disc", {0, 0});
        user.draw("Pin", {0, 0});
        user.press(Qt::Key_Escape);
        user.clickAt({0, 0});
        QVERIFY(user.field("Radius"));
        user.clickAt({0, 0});
        QVERIFY(user.field("Motor speed"));
    }

    void aPendulumIsBuiltByKeysAlone() {
        EditorDriver user;
        for (const Qt::Key key : {Qt::Key_D, Qt::Key_Return, Qt::Key_R, Qt::Key_Return}) {
            user.press(key);
        }
        const Vec2 start = user.body("ball").position;
        user.press(Qt::Key_A, Qt::ControlModifier);
        user.press(Qt::Key_Right, Qt::ShiftModifier);
        user.press(Qt::Key_Q);
        QVERIFY(user.body("ball").position.x > start.x);
        VERIFY_NEAR(user.body("ball").angle, std::numbers::pi / 180, 1e-15);
        QCOMPARE(user.scene().joints.at(0).ends.anchorB.x, start.x);
        QCOMPARE(user.clock().time(), 0.0);
    }

    void everyForceTakesAtMostTwoClicks() {
        EditorDriver user;
        user.tool("Force");
        user.choose("Push");
        QVERIFY(user.hint().contains("needs a body"));
        user.draw("Disc", {0, 0});
        for (const char* name : {"Gravity", "Drag", "Gravity"}) {
            user.tool(name);
        }
        for (const char* name : {"Quadratic drag", "Gravitation", "Push"}) {
            user.tool("Force");
            user.choose(name);
        }
        QCOMPARE(user.scene().forces.size(), 5U);
        QVERIFY(user.body("ball").dragArea > 0);
    }

    void playingLeavesTheToolsAndAToolComesBack() {
        EditorDriver user;
        user.draw("Disc", {0, 0});
        user.playUntil(0.1);
        QVERIFY(user.hint().contains("grab"));
        user.draw("Point", user.body("ball").position + Vec2{0, 1});
        QCOMPARE(user.clock().time(), 0.0);
        QCOMPARE(user.scene().bodies.size(), 2U);
    }

    void everythingFitsAt1280By720() {
        EditorDriver user;
        buildCarOnRamp(user);
        QCOMPARE(user.window.size(), QSize(1280, 720));
        QVERIFY(user.parts().editor.toolBar()->sizeHint().width() <= user.parts().editor.toolBar()->width());
        QVERIFY(user.canvas().width() >= 500 && user.canvas().height() >= 380);
        QVERIFY(user.parts().charts->width() >= 340);
    }
};

IMPETUS_SUITE(BuildingTest)

} // namespace impetus::test

#include "building_test.moc"
