#include "tests/ui/editor/editor_driver.h"
#include "ui/files/scene_file.h"

namespace impetus::test {

class LiveInputTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    /// A puck at rest under two methods, and a wheel on a motor.
    QString table() {
        QString path = m_folder.filePath("table.json");
        safeWrite(path, R"({"format": 1, "duration": 60,
            "lanes": [{"integrator": "rk4", "dt": 0.02}, {"integrator": "verlet", "dt": 0.04}],
            "bodies": [{"name": "puck", "shape": {"type": "disc", "radius": 0.5}, "mass": 2},
                       {"name": "wheel", "shape": {"type": "disc", "radius": 0.5}, "position": [4, 0], "collides": false}],
            "forces": [{"type": "uniform", "acceleration": [0, -1], "enabled": false}],
            "joints": [{"type": "pin", "a": "wheel", "motor": {"speed": 3, "max_torque": 50}}]})");
        return path;
    }

    template <class Kind>
    static std::vector<Input> inputsOf(EditorDriver& user) {
        std::vector<Input> found = user.scene().inputs;
        std::erase_if(found, [](const Input& input) { return !std::holds_alternative<Kind>(input.action); });
        return found;
    }

private slots:
    void aGrabPullsTheBodyInEveryLaneAndIsOneStep() {
        EditorDriver user(table());
        user.playUntil(0.05);
        const double start = user.clock().time();

        user.mouse(QEvent::MouseButtonPress, {0, 0});
        for (int i = 1; i <= 200; ++i) {
            user.mouse(QEvent::MouseMove, {0.01 * i, 0});
            user.pass(0.002);
        }
        user.playUntil(user.clock().time() + 1.5);
        user.mouse(QEvent::MouseButtonRelease, {2, 0});
        // At most one every 0.05 s while the hand moves, and one where it stops.
        QVERIFY(inputsOf<Grab>(user).size() <= 9);
        user.press(Qt::Key_Space);
        user.settle();

        QVERIFY(user.scene().inputs.front().time >= start);
        QVERIFY(std::holds_alternative<Release>(user.scene().inputs.back().action));
        for (const LaneResult& lane : user.results().lanes) {
            VERIFY_NEAR(lane.recording->frameAt(user.scene().inputs.back().time).bodies[0].position.x, 2,
                        4 * user.pixel());
        }
        QCOMPARE(user.history().count(), 1);
        user.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(user.scene().inputs.empty());
    }

    void aFlickThrowsTheBodyAndItsWorkIsInTheLedger() {
        EditorDriver user(table());
        user.playUntil(0.1);
        user.mouse(QEvent::MouseButtonPress, {0, 0});
        user.mouse(QEvent::MouseMove, {-0.3, 0});
        user.mouse(QEvent::MouseButtonRelease, {-2, 0});
        user.press(Qt::Key_Space);
        user.settle();
        const Input input = inputsOf<Flick>(user).at(0);
        const Vec2 velocity = std::get<Flick>(input.action).velocity;
        QVERIFY(velocity.x < 0 && velocity.y == 0);
        for (const LaneResult& lane : user.results().lanes) {
            const State& end = lane.recording->last();
            VERIFY_NEAR(end.bodies[0].position.x, velocity.x * (60 - input.time), 1e-7);
            // The puck's energy, and the wheel's: ½ (½ m r²) ω².
            VERIFY_NEAR(end.ledger.workIn, dot(velocity, velocity) + 0.5625, 0.6);
        }
    }

    void nothingIsRecordedWhilePausedOrByAClick() {
        EditorDriver user(table());
        user.press(Qt::Key_Right);
        QCOMPARE(user.clock().time(), 0.02);
        user.dragFrom({0, 0}, {1, 0});
        user.playUntil(0.1);
        user.clickAt({4, 0});
        QVERIFY(user.scene().inputs.empty());
        QCOMPARE(user.parts().stage->options().body, 1);
    }

    void aSwitchIsTimedWhilePlayingAndPlainWhilePaused() {
        EditorDriver user(table());
        user.playUntil(0.2);
        user.click(user.find<QCheckBox>("Force: uniform"), {8, 8});
        user.press(Qt::Key_Space);
        user.settle();
        const double time = inputsOf<Switch>(user).at(0).time;
        VERIFY_NEAR(time, 0.2, 1e-12);
        for (const LaneResult& lane : user.results().lanes) {
            VERIFY_NEAR(lane.recording->last().bodies[0].velocity.y, time - 60, 1e-9);
        }
        user.click(user.find<QCheckBox>("Force: uniform"), {8, 8});
        QVERIFY(user.scene().inputs.empty());
        QVERIFY(!user.scene().forces[0].enabled);
    }

    void drivingAgainAfterARewindReplacesTheLaterDrive() {
        EditorDriver user(table());
        user.playUntil(1);
        user.hold(Qt::Key_Right, 0.2);
        QVERIFY(std::get<Drive>(user.scene().inputs.at(0).action).motor == (Motor{-3, 50}));
        user.press(Qt::Key_Home);
        user.press(Qt::Key_Space);
        user.hold(Qt::Key_Left, 0.2);
        QCOMPARE(user.scene().inputs.size(), 2U);
        QVERIFY(std::get<Drive>(user.scene().inputs[0].action).motor == (Motor{3, 50}));
        QVERIFY(std::get<Drive>(user.scene().inputs[1].action).motor == Motor());
        QCOMPARE(user.history().count(), 2);

        user.menu({"Edit", "Clear live inputs"});
        QVERIFY(user.scene().inputs.empty());
    }

    void aRewindLetsGoOfWhatIsHeld() {
        EditorDriver user(table());
        user.playUntil(0.1);
        QTest::keyPress(user.window.windowHandle(), Qt::Key_Right);
        user.playUntil(user.clock().time() + 0.2);
        user.press(Qt::Key_Home);
        QTest::keyRelease(user.window.windowHandle(), Qt::Key_Right);
        QCOMPARE(user.scene().inputs.size(), 2U);
        VERIFY_NEAR(user.scene().inputs[1].time - user.scene().inputs[0].time, 0.2, 1e-12);
    }
};

IMPETUS_SUITE(LiveInputTest)

} // namespace impetus::test

#include "live_input_test.moc"
