#include "tests/support/readings.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"
#include "tests/ui/charts/chart_driving.h"

#include <numbers>

namespace impetus::test {

class DemonstrationsTest : public QObject {
    Q_OBJECT

    /// Plays what was built, as its last action.
    static Readings played(EditorDriver& user) {
        user.parts().stage->setFocus();
        user.press(Qt::Key_Space);
        user.settle();
        qInfo("It took %d actions.", user.actions);
        [&] { QVERIFY(user.clock().isPlaying() && user.actions <= 12); }();
        return Readings(user.results().scene);
    }

private slots:

    void aSkydiverWithAParachute() {
        EditorDriver user;
        user.draw("Point", {0, 0});
        user.enter("Mass", "80");
        user.tool("Force");
        user.choose("Parachute");
        user.activate();
        const Readings run = played(user);
        const double area = user.scene().bodies[0].dragArea;
        const double density = std::get<QuadraticDrag>(user.scene().forces.back().law).density;
        const double terminal = std::sqrt(2 * 80 * g / (density * area));
        VERIFY_NEAR(run.at(14, "point.speed"), terminal * std::tanh(14 * g / terminal), 1e-5);
        VERIFY_NEAR(run.last("point.speed"), 6, 0.1);
    }

    void aProjectilesParachuteOpensAtTheTop() {
        EditorDriver user;
        user.draw("Projectile", {0, 0}, {2, 2});
        user.tool("Force");
        user.choose("Parachute");
        user.activate();
        VERIFY_NEAR(user.scene().inputs.back().time, user.body("ball").velocity.y / g, 0.01);
        QVERIFY(played(user).last("t") > user.scene().inputs.back().time);
    }

    void coupledPendulums() {
        EditorDriver user;
        user.draw("Pendulum", {-2, 3}, {-2, 0});
        user.draw("Pendulum", {1, 3}, {1, 0});
        user.draw("Spring", user.body("bob").position, user.body("bob 2").position);
        user.enter("Stiffness k", "0.5");
        user.clickAt(user.body("bob").position - Vec2{10 * user.pixel(), 0});
        user.enter("Velocity x", "0.01");
        // The two normal modes, with half of the speed each.
        const std::string slow = "sqrt(9.81/3)";
        const std::string fast = "sqrt(9.81/3 + 1)";
        VERIFY_NEAR(played(user).worst("'bob 2'.vx - 0.005*(cos(" + slow + "*t) - cos(" + fast + "*t))"), 0, 1e-6);
    }

    void rangeAgainstAngle() {
        EditorDriver user;
        user.draw("Projectile", {0, 0}, {2, 2});
        showChart(user, "Position x");
        addToChart(user, {"Sweep Launch angle"});
        played(user);
        const double speed = user.scene().parameters[0].value;
        const Polyline curve = resultCurves(user).front();
        QVERIFY(curve.size() > 10 && curve.front().x < 10 && curve.back().x > 80);
        for (const Vec2 point : curve) {
            VERIFY_NEAR(point.y, speed * speed / g * std::sin(point.x * std::numbers::pi / 90), 1e-6);
        }
    }

    void aLoopFromTwoAndAHalfRadii() {
        EditorDriver user;
        user.draw("Loop", {0, 0});
        user.enter("Radius R", "1");
        user.draw("Point", {-3.49, 3});
        user.enter("Friction μ", "0");
        user.enter("Position y", "2.5");
        const Readings run = played(user);
        // It is weightless at the top, and presses with six weights at the bottom.
        VERIFY_NEAR(run.most("if(abs(point.x) < 1.01, point.y, 0)"), 2, 1e-3);
        VERIFY_NEAR(run.worst("if((abs(point.x) < 1.01)*(point.y > 0.01), point.normal_force/9.81 - 6 + 3*point.y, 0)"),
                    0, 1e-3);
    }

    void anExplosion() {
        EditorDriver user;
        user.draw("Cart", {-1, 0});
        user.draw("Cart", {1, 0});
        user.enter("Mass", "3");
        user.draw("Bumper", user.body("cart").position, user.body("cart 2").position);
        user.enter("Rest length", "2.5");
        const Readings run = played(user);
        VERIFY_NEAR(run.last("cart.vx"), -3 * run.last("'cart 2'.vx"), 1e-8);
        VERIFY_NEAR(run.last("cart.kinetic/bumper.stiffness"), 0.75 * 0.5 * 0.25, 1e-6);
    }

    void aFloatingBlock() {
        EditorDriver user;
        user.draw("Water", {0, 0});
        user.draw("Box", {-1, 0}, {1, 0.5});
        user.enter("Density", "600");
        VERIFY_NEAR(played(user).last("0.5 - box.y/0.5"), 0.6, 0.002);
    }

    void periodAgainstLength() {
        EditorDriver user;
        user.draw("Pendulum", {0, 3});
        user.click("Charts");
        user.settle();
        addToChart(user, {"Period against", "Length"});
        played(user);
        const Polyline curve = resultCurves(user).front();
        QVERIFY(curve.size() > 10);
        for (const Vec2 point : curve) {
            // A swing of 10° takes 0.19% longer than a small one.
            VERIFY_NEAR(point.y / (2 * std::numbers::pi * std::sqrt(point.x / g)), 1.0019, 1e-4);
        }
    }

    void theDragButtonLetsTheHeavierFallFaster() {
        EditorDriver user;
        user.draw("Disc", {0, 0});
        user.tool("Gravity");
        user.tool("Drag");
        user.inspect("ball");
        user.enter("Mass", "2");
        QVERIFY(user.scene().view.physics);
        VERIFY_NEAR(played(user).at(4, "ball.speed"), -2 * g * std::expm1(-2), 1e-6);
    }

    void aPlankLeansInACornerAndStaysAtRest() {
        EditorDriver user;
        user.draw("Ground", {0, 0});
        user.draw("Ground", {2, 4}, {2, 0});
        user.draw("Box", {-3, 1}, {0, 1.25});
        user.enter("Angle in degrees", "60");
        user.dragFrom(user.body("box").position, {1.14, 1.37});
        VERIFY_NEAR(user.body("box").angle, std::numbers::pi / 3, 1e-9);
        user.settle();
        VERIFY_NEAR(Readings(user.scene()).most("box.speed"), 0, 1e-9);
    }

    void springsThroughALightPointHoldTheBoxUnderIt() {
        EditorDriver user;
        user.tool("Gravity");
        user.draw("Point", {0, 2});
        user.enter("Mass", "0.001");
        user.draw("Box", {0, 0});
        user.draw("Spring", {0, 2}, {0, 3.5});
        user.draw("Spring", user.body("box").position, {0, 2});
        QVERIFY(Readings(user.scene()).most("-box.y") < 1.5);
    }

    void enterLinksEachSelectedBodyToTheNext() {
        EditorDriver user;
        for (int i = 0; i < 4; ++i) {
            user.draw("Point", {i - 2.0, 0});
        }
        user.press(Qt::Key_A, Qt::ControlModifier);
        user.tool("Spring");
        user.press(Qt::Key_Return);
        QCOMPARE(user.scene().forces.size(), 3U);
        QVERIFY((std::get<Spring>(user.scene().forces[1].law).ends == Ends{"point 2", "point 3"}));
    }

    void theEnergyOfCartsOnTheGroundIsThatOfTheirMotion() {
        EditorDriver user;
        user.draw("Ground", {0, 0});
        user.draw("Cart", {0, 0.3});
        user.enter("Velocity x", "2");
        showChart(user, "Energy");
        VERIFY_NEAR(resultCurves(user).front().back().y, 2, 1e-6);
    }

    void aNewPendulumCatchesOnANail() {
        EditorDriver user;
        user.draw("Pendulum", {0, 3}, {-2, 1.5});
        user.draw("Nail", {0.25, 1.5});
        // It rises level with the nail, on what is left of the rope after about a quarter turn round it.
        const Body& nail = user.body("nail");
        const Vec2 way = nail.position - Vec2{0, 3};
        const double wound = nail.shape.radius * (std::numbers::pi / 2 - std::atan2(way.x, -way.y));
        VERIFY_NEAR(Readings(user.scene()).most("bob.x"), nail.position.x + 2.5 - length(way) - wound, 0.01);
    }

    void aBoxIsOfWoodWhetherItOrTheWaterIsFirst() {
        EditorDriver user;
        user.draw("Box", {-3, 0}, {-2, 0.5});
        user.draw("Water", {0, 0});
        user.draw("Box", {1, 0}, {3, 0.5});
        QVERIFY(user.body("box").mass == 30 && user.body("box 2").mass == 60);
    }

    void waterStaysWhereItIsWhenTheGroundBecomesZero() {
        EditorDriver user;
        user.draw("Water", {0, 2});
        user.draw("Ground", {0, -0.5});
        VERIFY_NEAR(std::get<Fluid>(user.scene().forces.at(0).law).level, 2.5, 1e-12);
    }

    void aBeltANailAndACutAreDrawn() {
        EditorDriver user;
        user.draw("Belt", {0, -1});
        user.draw("Disc", {-2, 2});
        user.draw("Rope", user.body("ball").position, {0, 4});
        user.draw("Nail", {0.25, 2.5});
        user.draw("Cut", {-1, 3});
        user.enter("Time", "1.5");
        user.settle();
        const Readings run(user.scene());
        QVERIFY(run.most("rope.tension") > g && run.at(1.6, "rope.tension") == 0);
        VERIFY_NEAR(run.last("ball.vx + ball.spin*ball.radius"), 1, 1e-6);
    }
};

IMPETUS_SUITE(DemonstrationsTest)

} // namespace impetus::test

#include "demonstrations_test.moc"
