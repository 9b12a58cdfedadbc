#include "core/analysis/runs/survey.h"
#include "tests/core/lessons/lesson_scene.h"
#include "tests/support/readings.h"
#include "tests/support/suite.h"

#include <numbers>

namespace impetus::test {

class ForceLessonsTest : public QObject {
    Q_OBJECT

    static Survey surveyIn(const QString& id, std::size_t chart) {
        const Scene scene = lessonScene(id);
        return surveyOf(scene, scene.view.charts.at(chart)).value();
    }

private slots:

    void motionGraphs() {
        const Readings run(lessonScene("motion-graphs"));
        VERIFY_NEAR(run.at(3, "car.x"), 9, 1e-9);
        VERIFY_NEAR(run.at(4, "car.vx"), 6, 1e-9);
        VERIFY_NEAR(run.at(6, "car.ax"), -3, 1e-9);
        VERIFY_NEAR(run.last("car.x"), 9 + 12 + 6, 1e-8);
        VERIFY_NEAR(run.most("-car.vx"), 0, 1e-9);
    }

    void freeFall() {
        const Readings run(lessonScene("free-fall"));
        VERIFY_NEAR(run.worst("ball.ay + g"), 0, 1e-12);
        VERIFY_NEAR(run.worst("ball.y - (v0^2 - ball.vy^2)/2/g"), 0, 1e-10);
        VERIFY_NEAR(run.last("t"), 18 / g, 1e-9);
    }

    void dropAndShoot() {
        const Readings run(lessonScene("drop-and-shoot"));
        VERIFY_NEAR(run.worst("dropped.y - shot.y"), 0, 1e-12);
        VERIFY_NEAR(run.last("shot.x"), 7 * std::sqrt(16 / g), 1e-8);
    }

    void movingFrame() {
        const Scene scene = lessonScene("moving-frame");
        VERIFY_NEAR(Readings(scene, 0).worst("ball.x - u*t"), 0, 1e-8);
        VERIFY_NEAR(Readings(scene, 1).worst("ball.x"), 0, 1e-8);
        VERIFY_NEAR(Readings(scene, 1).at(0.5, "ball.ay"), -g, 1e-9);
        VERIFY_NEAR(Readings(scene, 0).last("ball.y"), 0.51, 1e-6);
    }

    void secondLaw() {
        const Survey byForce = surveyIn("second-law", 0);
        const Survey byMass = surveyIn("second-law", 1);
        for (const auto& [cart, mass] : {std::pair(0, 2.0), std::pair(1, 4.0)}) {
            for (const Sample& point : byForce.curves[0][cart]) {
                VERIFY_NEAR(point.y, point.x / mass, 1e-9);
            }
        }
        for (const Sample& point : byMass.curves[0][0]) {
            VERIFY_NEAR(point.y, 3 / point.x, 1e-9);
        }
    }

    void thirdLaw() {
        const Readings run(lessonScene("third-law"));
        VERIFY_NEAR(run.worst("lorry.bumper.fx + car.bumper.fx"), 0, 1e-9);
        VERIFY_NEAR(run.worst("car.ax + 4*lorry.ax"), 0, 1e-9);
        // The closing speed times the root of the stiffness and the reduced mass.
        VERIFY_NEAR(run.most("car.bumper.fx") / (6 * std::sqrt(40'000 * 800)), 1, 2e-4);
    }

    void lift() {
        const Readings run(lessonScene("lift"));
        for (const auto& [time, a] : {std::pair(0.5, 0), {2, 2}, {4.5, 0}, {7, -2}, {8.5, 0}}) {
            VERIFY_NEAR(run.at(time, "person.normal_force"), 60 * (g + a), 1e-6);
        }
        VERIFY_NEAR(run.last("lift.y"), 20, 1e-8);
    }

    void hangingSign() {
        const Survey survey = surveyIn("hanging-sign", 0);
        for (const Sample& point : survey.curves[0][0]) {
            VERIFY_NEAR(point.y, 10 * g / (2 * std::sin(point.x)), 1e-6);
        }
    }

    void hooke() {
        const Survey survey = surveyIn("hooke", 0);
        for (const auto& [curve, stiffness] : {std::pair(0, 50), {1, 25}, {2, 100}}) {
            // The 2 g link between the springs in series stretches the upper one too.
            const double link = curve == 1 ? 0.002 * g / 50 : 0;
            for (const Sample& point : survey.curves[0][curve]) {
                VERIFY_NEAR(point.y, point.x * g / stiffness + link, 2e-5);
            }
        }
    }

    void conveyor() {
        for (const double mu : {0.15, 0.6}) {
            const Readings run(lessonScene("conveyor", {{"mu", mu}}));
            VERIFY_NEAR(run.at(0.1, "crate.ax"), mu * g, 1e-9);
            VERIFY_NEAR(run.last("work_in"), 40, 1e-7);
            VERIFY_NEAR(run.last("friction_loss"), 20, 1e-7);
        }
    }

    void floating() {
        for (const double density : {400.0, 600.0, 900.0}) {
            Scene scene = lessonScene("floating", {{"rho", density}});
            scene.duration = 15;
            const Readings run(scene);
            VERIFY_NEAR(run.last("(0.15 - block.y)/0.3"), density / 1000, 1e-5);
            VERIFY_NEAR(run.last("sin(plank.angle)"), 0, 1e-5);
        }
    }

    void seesaw() {
        const Scene scene = lessonScene("seesaw");
        QVERIFY(Readings(scene, 0).last("plank.angle") < -0.15);
        const Readings balanced(scene, 1);
        VERIFY_NEAR(balanced.worst("plank.angle"), 0, 1e-9);
        VERIFY_NEAR(balanced.last("plank.child.torque"), 25 * g * 2.1, 1e-6);
    }

    void ladder() {
        // Its thickness puts its weight a little nearer its foot.
        const double least = std::atan(1 / (2 * 0.4 + 0.06 / 4));
        for (const double margin : {-0.002, 0.002}) {
            const Readings run(lessonScene("ladder", {{"theta", least + margin}}));
            QCOMPARE(run.worst("ladder.angle - theta") < 1e-9, margin > 0);
        }
        QVERIFY(Readings(lessonScene("ladder"), 0).last("t") == 3 && Readings(lessonScene("ladder"), 1).last("t") < 3);
    }

    void circularMotion() {
        const Readings run(lessonScene("circular-motion"));
        VERIFY_NEAR(run.at(2, "string.tension"), 0.5 * 9 / 1.5, 1e-6);
        VERIFY_NEAR(run.last("ball.x"), 1.5 * std::sin(7) + 3 * std::cos(7), 1e-6);
        VERIFY_NEAR(run.last("ball.y"), -1.5 * std::cos(7) + 3 * std::sin(7), 1e-6);
    }

    void massOnSpring() {
        for (const std::size_t lane : {0, 1}) {
            VERIFY_NEAR(Readings(lessonScene("mass-on-spring"), lane).worst("cart.x - n*A*cos(sqrt(6)*t)"), 0, 1e-6);
        }
    }

    void pendulumPeriod() {
        const auto period = [](double length, double amplitude) {
            double arithmetic = 1;
            for (double geometric = std::cos(amplitude / 2); arithmetic - geometric > 1e-14;) {
                geometric = std::sqrt(geometric * std::exchange(arithmetic, (arithmetic + geometric) / 2));
            }
            return 2 * std::numbers::pi * std::sqrt(length / g) / arithmetic;
        };
        for (const std::size_t chart : {0, 1, 2}) {
            const Survey survey = surveyIn("pendulum-period", chart);
            for (const Sample& point : survey.curves[0][0]) {
                VERIFY_NEAR(point.y, period(chart == 0 ? point.x : 1, chart == 2 ? point.x : std::numbers::pi / 9),
                            1e-5);
            }
        }
    }
};

IMPETUS_SUITE(ForceLessonsTest)

} // namespace impetus::test

#include "force_lessons_test.moc"
