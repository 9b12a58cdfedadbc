#include "core/analysis/runs/lane_errors.h"
#include "core/analysis/runs/local_error.h"
#include "tests/core/lessons/lesson_scene.h"
#include "tests/support/lane_run.h"
#include "tests/support/readings.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

namespace impetus::test {

/// The lessons on equations and on game engines.
class ComparisonLessonsTest : public QObject {
    Q_OBJECT

private slots:
    void testEquation() {
        const Scene scene = lessonScene("test-equation");
        const double z = -1.8;
        const std::array factors{1 + z, 1 / (1 - z), (2 + z) / (2 - z)};
        for (std::size_t lane = 0; lane < factors.size(); ++lane) {
            VERIFY_NEAR(LaneRun(scene, lane).at(1.8).unknowns[0], std::pow(factors.at(lane), 3), 1e-12);
        }
        VERIFY_NEAR(LaneRun(lessonScene("test-equation", {{"dt", 1.0}})).last().unknowns[0], 64, 1e-12);
    }

    void localError() {
        const auto coarse = computeResults(lessonScene("local-error", {{"dt", 0.025}}));
        const auto fine = computeResults(lessonScene("local-error", {{"dt", 0.0125}}));
        QCOMPARE(fine->lanes[0].answer->kind, AnswerKind::Exact);
        for (const int order : {1, 2}) {
            for (const auto& [samplesOf, power] : {std::pair(&localErrorSamples, order + 1), {&errorSamples, order}}) {
                const double gain = samplesOf(coarse->lanes[order - 1], everyBody).back().y /
                                    samplesOf(fine->lanes[order - 1], everyBody).back().y;
                VERIFY_NEAR(std::log2(gain), power, 0.1);
            }
        }
    }

    /// The invariant is greatest at the centre, so it falls on the way out.
    void predatorPrey() {
        const Scene scene = lessonScene("predator-prey");
        QVERIFY(Readings(scene, 0).last("invariant_error") < -1);
        const double atCentre = -1 - (std::log(2.0) - 2);
        VERIFY_NEAR(Readings(scene, 1).last("invariant_error"), atCentre, 0.2 * atCentre);
        // Symplectic Euler keeps a quantity that differs from it by about h u' v' / (2 u v).
        QVERIFY(Readings(lessonScene("predator-prey", {{"duration", 500.0}}), 2).worst("invariant_error") < 0.06);
    }

    void lorenz() {
        const auto results = computeResults(lessonScene("lorenz"));
        double before = -HUGE_VAL;
        for (const LaneResult& lane : results->lanes) {
            const Samples errors = errorSamples(lane, everyBody);
            const auto parting = std::ranges::find_if(errors, [](const Sample& error) { return error.y > 10; });
            QVERIFY(parting != errors.end() && parting->x > before + 2);
            before = parting->x;
        }
    }

    /// The values at 1e11 s are those of the test set for initial value problems of Mazzia and Magherini.
    void robertson() {
        const LaneRun run(lessonScene("robertson"));
        VERIFY_NEAR(run.last().unknowns[0] / 0.2083340149701255e-7, 1, 0.01);
        VERIFY_NEAR(run.last().unknowns[1] / 0.8333360770334713e-13, 1, 0.01);
        QVERIFY(Readings(lessonScene("robertson")).lane().recording->substeps().size() < 1000);
    }

    void arenstorf() {
        const Scene scene = lessonScene("arenstorf");
        const std::string miss = "hypot(x - 0.994, y)";
        // The craft passes 0.0063 from the Moon's centre.
        QVERIFY(Readings(scene, 0).last(miss) > 0.063);
        const Readings adaptive(scene, 1);
        QVERIFY(adaptive.last(miss) < 0.000063 && adaptive.lane().recording->substeps().size() < 1000);
    }

    void oneImpulse() {
        const Vec2 arm{0.14, -0.48};
        const BodyState smooth = LaneRun(lessonScene("one-impulse", {{"box.friction", 0.0}})).at(0.52).bodies[1];
        const double impulse = 1.6 * 2 / (1 + 12 * arm.x * arm.x);
        VERIFY_NEAR(smooth.velocity.y, impulse - 2, 1e-6);
        VERIFY_NEAR(smooth.spin, 12 * arm.x * impulse, 1e-6);

        const BodyState rough =
            LaneRun(lessonScene("one-impulse", {{"box.friction", 1.0}, {"box.restitution", 0.0}})).at(0.52).bodies[1];
        // The corner stops dead, and the angular momentum about it is kept. Then the box leaves it.
        VERIFY_NEAR(rough.spin, cross(-arm, Vec2{1, -2}) / (1.0 / 12 + 0.25), 1e-6);
    }

    void iterations() {
        const auto sagOf = [](std::size_t lane, double count) {
            return 1.65 - Readings(lessonScene("iterations", {{"iterations", count}}), lane).last("top.y");
        };
        // Each of the six contacts may keep its slop.
        constexpr double slops = 6 * 0.005;
        QVERIFY(sagOf(0, 5) > 3 * slops);
        QVERIFY(sagOf(0, 100) < slops);
        QVERIFY(sagOf(1, 5) < slops);
        VERIFY_NEAR(Readings(lessonScene("iterations"), 1).last("crate1.ground.fy"), 6 * g, 0.02 * 6 * g);
    }

    void drift() {
        const Scene scene = lessonScene("drift");
        const std::string stretch = scene.view.charts[0].y[0] + " - 2";
        const double uncorrected = Readings(scene, 0).last(stretch);
        QVERIFY(uncorrected > 0.2);
        for (const std::size_t lane : {1, 2, 3}) {
            const Readings mended(scene, lane);
            QVERIFY(mended.worst(stretch) < uncorrected / 4 && mended.last("total_energy") < 0);
        }
    }

    void penalty() {
        QVERIFY(Readings(lessonScene("penalty"), 0).most("ball.y") > 2 * 1.15);
        QVERIFY(Readings(lessonScene("penalty"), 1).most("ball.y") < 1.15 + 0.05);
        // A soft floor gives way until k d² / 2 = m g (1 + d).
        const double k = 500;
        const Readings soft(lessonScene("penalty", {{"k", k}, {"dt", 0.001}}), 0);
        VERIFY_NEAR(soft.most("0.15 - ball.y"), (g + std::sqrt(g * g + 2 * k * g)) / k, 1e-3);
    }
};

IMPETUS_SUITE(ComparisonLessonsTest)

} // namespace impetus::test

#include "comparison_lessons_test.moc"
