#include "core/analysis/runs/step_working.h"
#include "core/scene/checks/validation.h"
#include "tests/support/chance.h"
#include "tests/support/lane_run.h"
#include "tests/support/readings.h"
#include "tests/support/refusal.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

namespace impetus::test {

class GameEngineTest : public QObject {
    Q_OBJECT

    static constexpr double h = 0.02;
    static constexpr std::array engines{"sequential-impulses", "xpbd"};

    static Lane laneOf(const char* id, EngineSettings settings = {}) {
        return {.integrator = id, .dt = h, .engine = settings};
    }

    /// A point on a rod of 1 m from the origin, at 2 m/s round it.
    static Scene whirling(const Lane& lane) {
        Scene scene = sceneOf({point("bob", {1, 0}, {.velocity = {0, 2}})}, {}, 1, lane);
        scene.joints.push_back({"rod", JointType::Rod, {"bob"}});
        return scene;
    }

private slots:
    void freeFlightIsSymplecticEuler() {
        for (const char* id : engines) {
            VERIFY_NEAR(LaneRun(sceneOf({point("ball", {})}, {gravity()}, 1, laneOf(id))).last().bodies[0].position.y,
                        -g * (1 + h) / 2, 1e-12);
        }
    }

    void aRodDriftsAsItsCorrectionAllows() {
        using enum EngineSettings::Correction;
        const auto stretchOf = [](const Lane& lane, double time) {
            return length(LaneRun(whirling(lane)).at(time).bodies[0].position) - 1;
        };
        VERIFY_NEAR(stretchOf(laneOf(engines[0], {.correction = None}), h), std::hypot(1, 2 * h) - 1, 1e-15);
        // What a step adds, (v h)² / 2 L, balances the share β that it mends.
        VERIFY_NEAR(stretchOf(laneOf(engines[0]), 1), 2 * h * h / 0.2, 1e-4);
        VERIFY_NEAR(stretchOf(laneOf(engines[0], {.correction = Projection}), 1), 0, 1e-15);
        VERIFY_NEAR(stretchOf(laneOf(engines[1]), 1), 0, 1e-15);
    }

    void complianceIsOneOverAStiffness() {
        Scene scene = sceneOf({point("bob", {0, -1}, {.mass = 3})}, {gravity()}, 10,
                              laneOf("xpbd", {.iterations = 5, .compliance = 1e-3}));
        scene.joints.push_back({"rod", JointType::Rod, {"bob"}});
        VERIFY_NEAR(LaneRun(scene).last().bodies[0].position.y, -1 - 3 * g * 1e-3, 1e-9);
    }

    void staticFrictionHoldsAndKineticFrictionSlows() {
        for (const double slope : {0.48, 0.6}) {
            const double angle = -std::atan(slope);
            const Body pattern{.angle = angle, .friction = 0.3, .staticFriction = 0.5};
            const LaneRun run(sceneOf({ground(pattern), box("block", {1, 0.2}, rotated({0, 0.1}, angle), pattern)},
                                      {gravity()}, 2, laneOf(engines[0])));
            const double gain = length(run.last().bodies[1].velocity) - length(run.at(1).bodies[1].velocity);
            VERIFY_NEAR(gain, slope < 0.5 ? 0 : g * std::cos(angle) * (slope - 0.3), 1e-6);
        }
    }

    void aPlainStackStands() {
        for (const Lane& lane : {laneOf(engines[0]), laneOf(engines[1], {.iterations = 4, .substeps = 8})}) {
            Scene scene = sceneOf({ground()}, {gravity()}, 10, lane);
            for (int i = 0; i < 5; ++i) {
                scene.bodies.push_back(box(numbered(i), {1, 1}, {0, i + 0.5}));
            }
            const LaneRun run(scene);
            // Each contact may keep its slop.
            VERIFY_NEAR(length(run.last().bodies.back().position - Vec2{0, 4.5}), 0, 5 * 0.005);
            QVERIFY(!run.warning);
        }
    }

    void aSkiddingBounceHasFrictionInProportion() {
        for (const char* id : engines) {
            const Body ball{.velocity = {6, -4}, .friction = 0.1, .restitution = 0.5};
            const Vec2 after = LaneRun(sceneOf({ground(), disc("ball", 0.5, {0, 1.51}, ball)}, {}, 0.5,
                                               laneOf(id, {.baumgarte = 0.1})))
                                   .last()
                                   .bodies[1]
                                   .velocity;
            VERIFY_NEAR(after.y, 2, 1e-9);
            VERIFY_NEAR(after.x, 6 - 0.1 * (4 + 2), 1e-9);
        }
    }

    void impulsesKeepMomentumHoweverFewTheIterations() {
        for (unsigned seed = 0; seed < 30; ++seed) {
            Chance chance(seed);
            Scene scene = sceneOf({}, {}, 1, laneOf(engines.at(seed % 2), {.iterations = 1 + chance.below(4)}));
            Vec2 momentum;
            for (int i = 0; i < 6; ++i) {
                const Vec2 place = rotated({1.5, 0}, i);
                const Body pattern{.velocity = chance.vector(0.5) - 2 * place,
                                   .mass = chance.between(0.1, 10),
                                   .restitution = chance.between(0, 1)};
                scene.bodies.push_back(i % 2 == 0 ? disc(numbered(i), 0.3, place, pattern)
                                                  : box(numbered(i), {0.6, 0.4}, place, pattern));
                momentum += pattern.mass * pattern.velocity;
            }
            scene.joints.push_back({"", JointType::Rod, {numbered(0), numbered(1)}});
            const LaneRun run(scene);
            QVERIFY(run.finished());
            for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
                momentum -= scene.bodies[i].mass * run.last().bodies[i].velocity;
            }
            VERIFY_NEAR(length(momentum), 0, 1e-9);
        }
    }

    /// With equal masses, each sweep halves what the ground has yet to give.
    void theInspectorSeesEachSweepOfGaussSeidel() {
        const Readings run(sceneOf({ground(), disc("low", 0.5, {0, 0.5}), disc("high", 0.5, {0, 1.5})}, {gravity()}, 1,
                                   laneOf(engines[0])));
        const StepWorking working = workStep(*run.lane().recording, 0, 2).value();
        QCOMPARE(working.trace.iterations.size(), 9U);
        for (const IterationTrace& iteration : working.trace.iterations) {
            VERIFY_NEAR(iteration.body.velocity.y, -g * h / std::pow(2, iteration.number), 1e-15);
        }
    }

    void theLedgerHasWhatFrictionTook() {
        const LaneRun run(
            sceneOf({ground(), disc("ball", 0.5, {0, 0.5}, {.velocity = {3, 0}})}, {gravity()}, 2, laneOf(engines[0])));
        // A skidding disc ends up rolling, with two thirds of its energy.
        VERIFY_NEAR(run.last().ledger.frictionLoss, 4.5 / 3, 1e-9);
    }

    void whatTheyCannotRunIsRefusedWithTheReason() {
        for (const char* id : engines) {
            const auto reasonOf = [&](std::vector<Body> bodies) {
                return validate(sceneOf(std::move(bodies), {}, 1, laneOf(id))).value_or(Problem()).reason;
            };
            VERIFY_MENTIONS(reasonOf({ground(), disc("clay", 0.5, {0, 2}, {.sticky = true})}), "clay|sticky");
            VERIFY_MENTIONS(reasonOf({track({{}, "s", "s^2", -1, 1}), point("skater", {0, 2})}), "skater|fall through");
        }
    }
};

IMPETUS_SUITE(GameEngineTest)

} // namespace impetus::test

#include "game_engine_test.moc"
