#include "core/physics/simulation/readers.h"
#include "tests/core/analysis/sample_scenes.h"
#include "tests/support/suite.h"

#include <random>

namespace impetus::test::samples {

class PlaneAnswerTest : public QObject {
    Q_OBJECT

    static bool isExactThroughout(const Scene& scene) {
        const auto answer = answerOf(scene);
        return answer->kind == AnswerKind::Exact && answer->covers(scene.duration);
    }

private slots:
    void aBlockSlidesToAStop() {
        Scene scene = onFloor(block, 0.3);
        scene.bodies[0].velocity = {4, 0};
        QVERIFY(isExactThroughout(scene));
        const BodyState end = answerOf(scene)->frameAt(5).bodies[0];
        VERIFY_NEAR(end.position.x, 16 / (2 * 0.3 * gravity), 1e-12);
        QCOMPARE(length(end.velocity), 0.0);
    }

    void slidingStartsAtTheAngleOfRepose() {
        for (const double slope : {0.499, 0.501}) {
            const double angle = std::atan(slope);
            Scene scene = onFloor(block, 0.4, angle);
            scene.bodies[0].staticFriction = scene.bodies[1].staticFriction = 0.5;
            QVERIFY(isExactThroughout(scene));
            const double speed = slope < 0.5 ? 0 : 2 * gravity * (std::sin(angle) - 0.4 * std::cos(angle));
            VERIFY_NEAR(length(answerOf(scene)->frameAt(2).bodies[0].velocity), speed, 1e-12);
        }
    }

    void aGrowingPullBreaksLooseAtTheStaticLimit() {
        Scene scene = onFloor(block, 0.3);
        scene.bodies[0].staticFriction = scene.bodies[1].staticFriction = 0.6;
        scene.forces.push_back({"pull", Push{.body = "ball", .ramp = {2, 0}}});
        const auto answer = answerOf(scene);
        const auto friction = [&](double t) { return contactSumsOf(*answer->model, answer->frameAt(t), 0).friction; };
        const double loose = 0.6 * gravity / 2;
        VERIFY_NEAR(friction(loose - 0.01), 2 * (loose - 0.01), 1e-12);
        VERIFY_NEAR(friction(loose + 0.01), 0.3 * gravity, 1e-12);
        VERIFY_NEAR(answer->frameAt(5).bodies[0].velocity.x, 25 - loose * loose - 0.3 * gravity * (5 - loose), 1e-9);
    }

    void aSkiddingDiscEndsAtTwoThirds() {
        for (const FrictionModel friction : {FrictionModel::Coulomb, FrictionModel::Unclamped, FrictionModel::NoSlip}) {
            Scene scene = onFloor(disc, 0.2);
            scene.lanes[0].friction = friction;
            scene.bodies[0].velocity = {6, 0};
            QVERIFY(isExactThroughout(scene));
            const auto answer = answerOf(scene);
            VERIFY_NEAR(answer->frameAt(0.5).bodies[0].velocity.x,
                        friction == FrictionModel::NoSlip ? 4 : 6 - 0.1 * gravity, 1e-12);
            VERIFY_NEAR(answer->frameAt(5).bodies[0].velocity.x, 4, 1e-11);
            VERIFY_NEAR(answer->frameAt(5).bodies[0].spin, -8, 1e-11);
        }
    }

    void aDiscRollsDownASlopeOrSlipsIfItIsTooSmooth() {
        const auto speed = [](double friction) {
            return length(answerOf(onFloor(disc, friction, 0.5))->frameAt(2).bodies[0].velocity);
        };
        VERIFY_NEAR(speed(0.19), 2 * gravity * std::sin(0.5) * 2 / 3, 1e-12);
        VERIFY_NEAR(speed(0.18), 2 * gravity * (std::sin(0.5) - 0.18 * std::cos(0.5)), 1e-12);
    }

    void bouncesShrinkAndEndInFiniteTime() {
        const Scene scene = bouncing(0.7);
        QVERIFY(isExactThroughout(scene));
        const auto answer = answerOf(scene);
        const double fall = std::sqrt(4 / gravity);
        VERIFY_NEAR(answer->frameAt(1.7 * fall).bodies[0].position.y, 0.5 + 2 * 0.49, 1e-12);
        const double rest = fall * 1.7 / 0.3;
        QVERIFY(answer->frameAt(rest - 1e-4).contacts.empty());
        QCOMPARE(answer->frameAt(rest + 1e-6).bodies[0].velocity.y, 0.0);
        QVERIFY(
            std::ranges::all_of(answer->frames, [](const Frame& f) { return f.bodies[0].position.y > 0.5 - 1e-12; }));
    }

    void theClosedFormKnowsItsLimits() {
        Scene offTheEnd = onFloor(disc, 0);
        offTheEnd.bodies[0].velocity = {30, 0};
        Scene tipping = onFloor({.type = ShapeType::Box, .size = {0.2, 2}}, 0.5);
        tipping.bodies[0].velocity = {3, 0};
        Scene colliding = onFloor(disc, 0);
        colliding.bodies[0].velocity = {1, 0};
        colliding.bodies.push_back({.name = "other", .shape = disc, .position = {4, 0.5}, .friction = 0});
        Scene tilted = onFloor(block, 0.5);
        tilted.bodies[0].position.y = 2;
        tilted.bodies[0].angle = 0.3;
        for (const Scene& scene : {offTheEnd, tipping, colliding, tilted}) {
            QVERIFY(!isExactThroughout(scene));
        }
        colliding.duration = 2.9;
        QVERIFY(isExactThroughout(colliding));
    }

    void aFastBodyDoesNotSlipThroughAThinWallUnnoticed() {
        Scene scene = coasting("rk4", 0.1, 0);
        scene.bodies[0] = {.name = "ball",
                           .shape = {.type = ShapeType::Disc, .radius = 0.001},
                           .velocity = {1000, 0},
                           .restitution = 1};
        scene.bodies.push_back({.name = "wall",
                                .shape = {.type = ShapeType::Box, .size = {0.002, 1}},
                                .position = {777.002, 0},
                                .fixed = true});
        VERIFY_NEAR(answerOf(scene)->frameAt(1).bodies[0].position.x, 554, 1e-6);
    }

    /// The closed form and the contact solver share no code, so each checks the other.
    void randomThrowsAgreeWithAFineRun() {
        std::mt19937 random(11);
        const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
        for (int trial = 0; trial < 24; ++trial) {
            const double angle = between(-0.4, 0.4);
            const bool rolls = trial % 3 != 0;
            Scene scene = onFloor(rolls ? disc : block, between(0.05, 0.8), angle);
            scene.duration = 2;
            scene.lanes[0].dt = 0.001;
            scene.forces.push_back({"air", LinearDrag{trial % 2 * between(0, 1)}});
            scene.forces.push_back(
                {"push", Push{"ball", {between(-2, 2), 0}, rolls ? between(-1, 1) : 0, {between(-1, 1), 0}}});
            Body& body = scene.bodies[0];
            body.position += rotated({0, trial % 3 == 1 ? between(0.2, 1) : 0}, angle);
            body.velocity = rotated({between(-4, 4), 0}, angle);
            body.spin = rolls ? between(-10, 10) : 0;
            body.restitution = between(0, 0.7);
            const LaneResult lane = runOf(scene);
            QCOMPARE(lane.answer->kind, AnswerKind::Exact);
            VERIFY_NEAR(distanceBetween(*lane.model, lane.recording->last(), lane.answer->frameAt(2)), 0, 2e-3);
        }
    }
};

IMPETUS_SUITE(PlaneAnswerTest)

} // namespace impetus::test::samples

#include "plane_answer_test.moc"
