#include "core/physics/simulation/free_body.h"
#include "core/scene/checks/validation.h"
#include "tests/support/lane_run.h"
#include "tests/support/refusal.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <numbers>

namespace impetus::test {

class RopeTest : public QObject {
    Q_OBJECT

    static Scene atwood(double wheelMass, double duration, Lane lane = {}) {
        Scene scene = sceneOf({point("a", {-0.5, -3}, {.mass = 3}), point("b", {0.5, -3}, {.mass = 2}),
                               disc("wheel", 0.5, {0, 0}, {.mass = wheelMass})},
                              {gravity()}, duration, std::move(lane));
        scene.joints = {rope({"a", "b"}, {{{}, "wheel"}}), {"", JointType::Pin, {"wheel"}}};
        return scene;
    }

    static Scene hanging(Body bob, Joint joint, double duration, Lane lane = {"rk4", 0.01}) {
        Scene scene = sceneOf({std::move(bob)}, {gravity()}, duration, std::move(lane));
        scene.joints = {std::move(joint)};
        return scene;
    }

    static double pullOn(const LaneRun& run, int body) {
        double sum = 0;
        for (const AppliedForce& applied : forcesOn(*run.model, run.last(), body)) {
            sum += applied.source == Item{Part::Joint, 0} ? applied.force.y : 0;
        }
        return sum;
    }

private slots:
    void aHeavyPulleyHasTwoTensionsUnderEveryMethod() {
        for (const Method& method : methods()) {
            if (method.isOwn) {
                continue;
            }
            const LaneRun run(atwood(4, 1, {std::string(method.id), 0.01}));
            const double a = g / 7;
            VERIFY_NEAR(run.last().bodies[1].velocity.y, a, 1e-9);
            VERIFY_NEAR(pullOn(run, 0), 3 * (g - a), 1e-8);
            VERIFY_NEAR(pullOn(run, 1), 2 * (g + a), 1e-8);
            VERIFY_NEAR(pullOn(run, 2), -3 * (g - a) - 2 * (g + a), 1e-8);
        }
    }

    void aSlackRopeLeavesItsPulleyAlone() {
        Scene scene = atwood(4, 0.5);
        scene.joints[0].length = 6 + std::numbers::pi / 2 + 1;
        const LaneRun run(scene);
        const double snap = std::sqrt(1 / g);
        VERIFY_NEAR(run.timesOf(EventKind::Snap).at(0), snap, 1e-8);
        QCOMPARE(run.at(0.3).bodies[2].spin, 0);
        // Angular momentum about the axle survives the snap, and gravity adds to it all along.
        VERIFY_NEAR(run.last().bodies[1].velocity.y, g * 0.5 / 7, 1e-8);
        VERIFY_NEAR(run.worstEnergyError(), 0, 1e-8);
    }

    void theRisingMassFliesOnWhenTheOtherLands() {
        Scene scene = atwood(4, 1.6);
        scene.bodies[0] = disc("a", 0.1, {-0.5, -3}, {.mass = 3});
        scene.bodies.push_back(plane({.position = {0, -4.1}}));
        const LaneRun run(scene);
        const double speed = std::sqrt(2 * g / 7);
        const double landing = 2 / speed;
        VERIFY_NEAR(run.timesOf(EventKind::Slack).at(0), landing, 1e-8);
        VERIFY_NEAR(run.timesOf(EventKind::Snap).at(0), landing + 2 * speed / g, 1e-7);
    }

    void aTautRopeKeepsTheOrderOfARod() {
        const Body bob = point("bob", {0.6, -0.8});
        const Vec2 onRod = LaneRun(hanging(bob, {"", JointType::Rod, {"bob"}}, 3)).last().bodies[0].position;
        VERIFY_NEAR(length(LaneRun(hanging(bob, rope({"bob"}), 3)).last().bodies[0].position - onRod), 0, 1e-12);
    }

    void aSnapGivesBackItsShare() {
        Joint string = rope({"bob"});
        string.length = 2;
        string.restitution = 0.5;
        const LaneRun run(hanging(point("bob", {0, -1}), string, 3));
        const std::vector<double> snaps = run.timesOf(EventKind::Snap);
        const double fall = std::sqrt(2 / g);
        VERIFY_NEAR(snaps.at(1), 2 * fall, 1e-8);
        VERIFY_NEAR(run.last().ledger.impactLoss, g, 1e-6);
        VERIFY_NEAR(pullOn(run, 0), g, 1e-9);
    }

    void aSnapIsFoundInsideOneLongStep() {
        Joint string = rope({"bob"});
        string.length = 1;
        const LaneRun run(hanging(point("bob", {0, 0.5}, {.velocity = {0, 3.2}}), string, 0.7, {"rk4", 0.7}));
        VERIFY_NEAR(run.last().ledger.impactLoss, 3.2 * 3.2 / 2 - g / 2, 1e-7);
    }

    void aYoYoFallsAtTwoThirdsOfG() {
        const LaneRun run(
            hanging(disc("yo-yo", 0.1, {0, -1}), rope({"yo-yo", "", {}, {0.1, 0}}, {{{}, "yo-yo", false}}), 1));
        VERIFY_NEAR(run.last().bodies[0].velocity.y, -2 * g / 3, 1e-9);
    }

    void aRopeTiedToItsOwnMovingPulleyLiftsWithThreeParts() {
        Scene scene =
            sceneOf({disc("wheel", 0.2, {0, -4}, {.mass = 6}), point("effort", {2, -2}, {.mass = 2})}, {gravity()}, 1);
        scene.joints = {rope({"wheel", "effort"}, {{{0, 0}}, {{-0.2, 0}}, {{}, "wheel", false}, {{0.2, 0}}, {{2, 0}}})};
        QVERIFY(!validate(scene));
        VERIFY_NEAR(length(LaneRun(scene).last().bodies[0].velocity), 0, 1e-9);
    }

    void moreRopesThanAreNeededShareTheLoad() {
        Scene scene = sceneOf({box("sign", {2, 0.5}, {0, 0}, {.velocity = {0.5, 0}})}, {gravity()}, 4, {"rk4", 0.01});
        for (const double x : {-1.0, -0.3, 0.3, 1.0}) {
            scene.joints.push_back({"", JointType::Rope, {"sign", "", {x, 0}, {x, 2}}});
        }
        const LaneRun run(scene);
        QVERIFY(run.finished() && !run.warning);
        VERIFY_NEAR(run.largest([](const Frame& frame) { return frame.bodies[0].position.y; }), 0.125 / g, 1e-5);
    }

    void aWeightThatRunsInStopsItsLaneWithTheReason() {
        for (const char* method : {"rk4", "verlet", "automatic"}) {
            Scene pegs = atwood(4, 5, {method, 0.1});
            pegs.joints[0].over = {{{-0.5, 0}}, {{0.5, 0}}};
            for (const auto& [scene, inertia] : {std::pair(atwood(4, 5, {method, 0.1}), 7), std::pair(pegs, 5)}) {
                const LaneRun run(scene);
                QCOMPARE(run.outcome, Outcome::RopeRunsIn);
                VERIFY_NEAR(run.last().time, std::sqrt(6 * inertia / g) - 0.06, 0.06);
                VERIFY_MENTIONS(QString::fromStdString(run.warning->statement), "\"rope\"|runs into");
            }
        }
    }

    void aSolidWeightThatIsDraggedOverItsPulleyHasRunIn() {
        Scene scene = atwood(1, 5, {"automatic", 0.02});
        scene.bodies[1] = box("b", {0.5, 0.3}, {0.5, -3});
        VERIFY_MENTIONS(QString::fromStdString(LaneRun(scene).warning.value().statement), "struck its pulley|dragged");
    }

    void aPulleyDoesNotRubOnTheTableThatItOverlaps() {
        Scene scene = atwood(4, 1);
        scene.bodies.push_back(box("table", {0.2, 1}, {0, -0.9}, {.fixed = true}));
        VERIFY_NEAR(LaneRun(scene).last().bodies[1].velocity.y, g / 7, 1e-9);
    }

    void aVeryLightPulleyKeepsItsTensionOrIsRefused() {
        for (const char* method : {"rk4", "verlet", "automatic"}) {
            const LaneRun run(atwood(1e-9, 0.1, {method, 0.01}));
            VERIFY_NEAR(
                run.largest([](const Frame& frame) { return std::abs(frame.joints[0].multipliers[0] - 2.4 * g); }), 0,
                1e-3);
        }
        VERIFY_MENTIONS(QString::fromStdString(validate(atwood(1e-12, 1)).value_or(Problem()).reason), "wheel|ideal");
    }

    void aRopeComesOffAFixedDiscUnlessItPassesThroughThem() {
        Scene scene = hanging(point("bob", {0.5, -2}, {.velocity = {-3, 0}}),
                              rope({"bob", "", {}, {0, 2}}, {{{}, "wheel", false}}), 2);
        scene.bodies.push_back(disc("wheel", 0.2, {0.1, 0}, {.fixed = true}));
        QVERIFY(LaneRun(scene).finished());
        scene.joints[0].collides = false;
        QCOMPARE(LaneRun(scene).outcome, Outcome::RopeUnwraps);
    }

    void aRopeThatCannotBeIsRefused() {
        const auto reasonFor = [](const std::function<void(Joint&)>& change) {
            Scene scene = atwood(1, 1);
            change(scene.joints[0]);
            return QString::fromStdString(validate(scene).value_or(Problem()).reason);
        };
        VERIFY_MENTIONS(reasonFor([](Joint& joint) { joint.length = 7; }), "at least|7.571");
        QCOMPARE(reasonFor([](Joint& joint) { joint.length = 7.57; }), "");
        VERIFY_MENTIONS(reasonFor([](Joint& joint) { joint.over[0].disc = "whel"; }), "a disc|wheel");
        VERIFY_MENTIONS(reasonFor([](Joint& joint) { joint.ends.anchorA = {0.3, 3}; }), "inside a disc");
    }
};

IMPETUS_SUITE(RopeTest)

} // namespace impetus::test

#include "rope_test.moc"
