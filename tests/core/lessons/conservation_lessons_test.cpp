#include "core/analysis/runs/survey.h"
#include "core/base/text/number_text.h"
#include "tests/core/lessons/lesson_scene.h"
#include "tests/support/readings.h"
#include "tests/support/suite.h"

#include <numbers>

namespace impetus::test {

class ConservationLessonsTest : public QObject {
    Q_OBJECT

    static constexpr double pi = std::numbers::pi;

private slots:

    void workAndEnergy() {
        for (const auto& [lane, squeeze] : {std::pair(0, 0.4), std::pair(1, 0.8)}) {
            const Readings run(lessonScene("work-and-energy"), lane);
            VERIFY_NEAR(run.worst("cart.spring.work - cart.kinetic"), 0, 1e-6);
            VERIFY_NEAR(run.last("cart.kinetic"), 5 * squeeze * squeeze, 1e-6);
        }
    }

    void skateRamp() {
        for (const double hump : {0.0, 1.0}) {
            const Readings smooth(lessonScene("skate-ramp", {{"b", hump}}), 0);
            VERIFY_NEAR(smooth.worst("skater.speed^2/2/9.81 + skater.y - h"), 0, 1e-4);
            VERIFY_NEAR(smooth.most("skater.x"), 4 + std::sqrt(5), 1e-4);
        }
        const Readings rough(lessonScene("skate-ramp"), 1);
        VERIFY_NEAR(rough.worst("(skater.energy + friction_loss)/50/9.81 - h"), 0, 1e-4);
        QVERIFY(rough.last("friction_loss") > 0.03 * 50 * g * 12);
    }

    void galileoPeg() {
        const Readings run(lessonScene("galileo-peg"));
        VERIFY_NEAR(run.most("if(bob.x > 0, bob.y, 0)"), 0.6, 1e-4);
        const Readings low(lessonScene("galileo-peg", {{"n", 0.25}, {"h", 0.7}}));
        QVERIFY(low.most("bob.y") > 0.45);
        // On a circle about the nail, to within the nail's own size.
        VERIFY_NEAR(run.most("bob.x"), std::sqrt(0.9 * 0.9 - 0.3 * 0.3), 0.025);
    }

    void bungee() {
        const Readings run(lessonScene("bungee"));
        const double stretch = 70 * g / 100;
        VERIFY_NEAR(run.most("-jumper.y"), 12 + stretch + std::sqrt(stretch * (stretch + 24)), 1e-3);
        VERIFY_NEAR(run.most("jumper.speed"), std::sqrt(g * (24 + stretch)), 2e-3);
    }

    void impulse() {
        for (const auto& [lane, stiffness] : {std::pair(0, 40), std::pair(1, 640)}) {
            const Readings run(lessonScene("impulse"), lane);
            VERIFY_NEAR(run.last("cart.bumper.impulse_x"), 6, 1e-5);
            VERIFY_NEAR(run.most("cart.bumper.fx") / (1.5 * std::sqrt(2 * stiffness)), 1, 1e-3);
        }
    }

    void explosion() {
        const Readings run(lessonScene("explosion"));
        VERIFY_NEAR(run.at(0.49, "kinetic"), 0, 1e-12);
        VERIFY_NEAR(run.worst("cm_x - 0.325"), 0, 1e-9);
        VERIFY_NEAR(run.last("light.kinetic"), 0.75 * 1.5, 1e-6);
        VERIFY_NEAR(run.last("heavy.kinetic"), 0.25 * 1.5, 1e-6);
    }

    void glancingCollision() {
        for (const double offset : {0.03, 0.2, 0.33}) {
            const Scene scene = lessonScene("glancing-collision", {{"b", offset}});
            VERIFY_NEAR(Readings(scene).last(scene.readouts.at(0).formula), 90, 1e-6);
            VERIFY_NEAR(Readings(scene).last("first.speed"), 1.8 * offset / 0.36, 1e-7);
        }
    }

    void centreOfMass() {
        const Readings run(lessonScene("centre-of-mass"));
        VERIFY_NEAR(run.worst("hypot(cm_x - 3*t, cm_y - 4.5*t + 9.81*t^2/2)"), 0, 1e-9);
        VERIFY_NEAR(run.worst("handle.y - cm_y - (c - 0.4)*sin(omega*t)"), 0, 1e-6);
    }

    void skater() {
        const Readings run(lessonScene("skater"));
        const double ratio = (1 + 6 * 0.8 * 0.8) / (1 + 6 * 0.35 * 0.35);
        VERIFY_NEAR(run.last("skater.spin"), 2 * ratio, 1e-4);
        VERIFY_NEAR(run.last("work_in"), (ratio - 1) * run.first("kinetic"), 1e-3);
    }

    void kepler() {
        const Scene scene = lessonScene("kepler");
        const double a = 1.496e11;
        const double year = 2 * pi * std::sqrt(a * a * a / (6.674e-11 * 1.9885e30));
        VERIFY_NEAR(Readings(scene).worst("(planet.x*planet.vy - planet.y*planet.vx)/2/(pi*a^2*0.8)*" +
                                          numberText(year) + " - 1"),
                    0, 1e-6);
        const Survey survey = surveyOf(scene, scene.view.charts[1]).value();
        QVERIFY(survey.warnings.empty());
        for (const Sample& point : survey.curves[0][0]) {
            VERIFY_NEAR(point.y / point.x, std::pow(year / 3.1558e7, 2), 1e-5);
        }
    }

    void newtonsCannon() {
        const Scene scene = lessonScene("newtons-cannon");
        const std::string height = "(hypot(ball.x, ball.y) - R)/1000";
        VERIFY_NEAR(Readings(scene, 0).last(height), 0, 1e-3);
        VERIFY_NEAR(Readings(scene, 1).last(height), 0, 1e-3);
        const double circular = std::sqrt(6.674e-11 * 5.972e24 / 7.371e6) / 1000;
        VERIFY_NEAR(circular, 7.35, 0.005);
        VERIFY_NEAR(Readings(lessonScene("newtons-cannon", {{"v", circular}}), 2).worst(height + " - h"), 0, 1e-3);
        QVERIFY(Readings(scene, 3).last("ball.speed^2/2 - gravity.G*Earth.mass/hypot(ball.x, ball.y)") > 0);
    }
};

IMPETUS_SUITE(ConservationLessonsTest)

} // namespace impetus::test

#include "conservation_lessons_test.moc"
