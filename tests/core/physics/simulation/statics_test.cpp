#include "core/physics/simulation/free_body.h"
#include "core/physics/simulation/gauge.h"
#include "tests/support/lane_run.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

namespace impetus::test {

class StaticsTest : public QObject {
    Q_OBJECT

    static Scene automatic(std::vector<Body> bodies, std::vector<Joint> joints = {}, double duration = 0.2) {
        Scene scene = sceneOf(std::move(bodies), {gravity()}, duration, {"automatic", 0.05});
        scene.joints = std::move(joints);
        return scene;
    }

    static double read(const LaneRun& run, const std::string& formula) {
        return Gauge(*run.model, formula).read(run.last());
    }

    static bool isOpen(const LaneRun& run, const std::string& formula) {
        return Gauge(*run.model, formula).isIndeterminateIn(run.last());
    }

    static Scene signOn(JointType type, const std::vector<double>& places) {
        Scene scene = automatic({box("sign", {2, 0.5}, {}, {.mass = 30})});
        for (const double x : places) {
            scene.joints.push_back({"r" + std::to_string(scene.joints.size()), type, {"sign", "", {x, 0.25}, {x, 2}}});
        }
        return scene;
    }

private slots:
    /// Equal springs under a rigid beam carry loads that are linear in their places.
    void equalRodsShareALoadAsEqualSpringsWould() {
        const std::vector<double> places{-1, -0.2, 0.5, 0.9};
        const double mean = 0.05;
        double spread = 0;
        for (const double x : places) {
            spread += (x - mean) * (x - mean);
        }
        for (const char* method : {"automatic", "verlet"}) {
            for (const JointType type : {JointType::Rod, JointType::Rope}) {
                Scene scene = signOn(type, places);
                scene.lanes[0].integrator = method;
                const LaneRun run(scene);
                for (std::size_t i = 0; i < places.size(); ++i) {
                    VERIFY_NEAR(read(run, "r" + std::to_string(i) + ".tension"),
                                30 * g * (0.25 - mean * (places[i] - mean) / spread), 1e-7);
                }
                QVERIFY(isOpen(run, "2*r0.tension") && !isOpen(run, "sign.fy"));
            }
        }
    }

    void aRopeThatWouldPushGoesSlack() {
        // Here equal springs would leave the far one pushing.
        const LaneRun lopsided(signOn(JointType::Rope, {-0.02, 0.4, 1}));
        VERIFY_NEAR(read(lopsided, "r2.tension"), 0, 1e-7);
        VERIFY_NEAR(read(lopsided, "r1.tension"), 30 * g * 0.02 / 0.42, 1e-7);
    }

    void forcesThatStaticsSettlesAreNotMarked() {
        QVERIFY(!isOpen(LaneRun(signOn(JointType::Rod, {-1, 1})), "r0.tension"));
        const LaneRun block(
            automatic({plane({.angle = 0.2}), box("b", {1, 1}, rotated({0, 0.5}, 0.2), {.angle = 0.2})}));
        QVERIFY(!isOpen(block, "b.normal_force + b.friction_force"));
    }

    void aBallInAGrooveNeedsNoFriction() {
        Body other = plane({.angle = -0.6});
        other.name = "other";
        const LaneRun run(automatic({plane({.angle = 0.6}), other, disc("ball", 0.1, {0, 0.1 / std::cos(0.6)})}));
        VERIFY_NEAR(read(run, "ball.normal_force"), g / std::cos(0.6), 1e-9);
        VERIFY_NEAR(read(run, "ball.friction_force"), 0, 1e-9);
        QVERIFY(isOpen(run, "ball.normal_force"));
        QVERIFY(std::ranges::any_of(forcesOn(*run.model, run.last(), 2), &AppliedForce::isIndeterminate));
    }

    void aBlockThatPushesAnotherDoesNotLiftIt() {
        for (const double mu : {0.5, 0.1}) {
            Scene scene = automatic({plane(), box("a", {0.2, 0.2}, {0, 0.1}, {.mass = 2, .friction = 0.5}),
                                     box("b", {0.2, 0.2}, {0.2, 0.1}, {.friction = mu})});
            scene.forces.push_back({"", Push{"a", {20, 0}}});
            const LaneRun run(scene);
            const double a = (20 - (1 + mu) * g) / 3;
            VERIFY_NEAR(run.last().bodies[2].velocity.x, 0.2 * a, 1e-7);
            VERIFY_NEAR(read(run, "b.a.fx"), a + mu * g, 1e-7);
            VERIFY_NEAR(read(run, "b.a.fy"), 0, 1e-7);
        }
    }

    void aRowOfAnyLengthHoldsToItsStaticLimit() {
        for (const int count : {3, 21}) {
            Scene scene = automatic({plane({.friction = 0.3, .staticFriction = 0.5})}, {}, 1.51);
            for (int i = 0; i < count; ++i) {
                scene.bodies.push_back(box(numbered(i), {0.1, 0.1}, {0.1 * i, 0.05}));
            }
            scene.forces.push_back({"", Push{.body = numbered(0), .ramp = {0.5 * count * g / 1.01, 0}}});
            const LaneRun run(scene);
            VERIFY_NEAR(run.at(1).bodies[1].position.x, 0, 1e-12);
            VERIFY_NEAR(run.last().bodies[1].position.x, 0.2 * g / 8 + 0.5 * g / 1.01 / 48, 1e-4);
            QCOMPARE(std::ssize(run.timesOf(EventKind::Slip)), count);
        }
    }

    void aStickyClusterOfAnySizeKeepsItsAngularMomentum() {
        for (const int count : {6, 20, 24}) {
            Chance chance(count);
            Scene scene = sceneOf({}, {{"", Gravitation{1}}}, 4, {"automatic", 0.05});
            for (int i = 0; i < count; ++i) {
                const Vec2 place = rotated({chance.between(3, 4), 0}, 2 * std::numbers::pi * i / count);
                Body& body =
                    scene.bodies.emplace_back(disc(numbered(i), 0.25, place, {.velocity = chance.vector(0.1)}));
                body.mass = chance.between(1, 2);
                body.sticky = true;
            }
            const LaneRun run(scene);
            const Gauge momentum(*run.model, "total_angular_momentum");
            // A hundredth of what one disc starts with.
            VERIFY_NEAR(momentum.read(run.last()), momentum.read(run.frames.front()), 0.004);
        }
    }

    void aStackOfAnyRestitutionThrowsABallBack() {
        for (const double e : {0.0, 0.4, 0.8}) {
            Scene scene = automatic({disc("ball", 0.05, {0, 1.35}, {.restitution = 0.8}), plane()}, {}, 0.5);
            for (int i = 0; i < 3; ++i) {
                scene.bodies.push_back(box(numbered(i), {0.3, 0.1}, {0, 0.05 + 0.1 * i}, {.restitution = e}));
            }
            const BodyState ball = LaneRun(scene).last().bodies[0];
            VERIFY_NEAR(ball.position.y + ball.velocity.y * ball.velocity.y / 2 / g, 0.35 + 0.64, 1e-7);
        }
    }

    void aCradleThatLeansTogetherStillPassesABlowAlong() {
        Scene scene = automatic(
            {disc("striker", 0.05, {-0.15, 0}, {.velocity = {1, 0}, .friction = 0, .restitution = 1})}, {}, 0.06);
        for (int i = 0; i < 4; ++i) {
            scene.bodies.push_back(disc(numbered(i), 0.05, {0.1 * i, 0}, {.friction = 0, .restitution = 1}));
            scene.joints.push_back({"", JointType::Rod, {numbered(i), "", {}, {0.0005 + 0.0997 * i, 1}}});
        }
        scene.joints.push_back({"", JointType::Rod, {"striker", "", {}, {-0.15, 100}}});
        VERIFY_NEAR(LaneRun(scene).last().bodies[4].velocity.x, 1, 0.01);
    }

    void aWedgedBodyIsNamedAndEndsItsLaneIfItIsDeep() {
        for (const double width : {1.1, 3.0}) {
            const LaneRun run(
                automatic({box("left", {4, 40}, {-2.5, 0}, {.fixed = true}),
                           box("right", {4, 40}, {2.5, 0}, {.fixed = true}), box("crate", {width, width}, {})}));
            QCOMPARE(run.outcome, width > 2 ? Outcome::Wedged : Outcome::Stepped);
            QVERIFY(run.warning && run.warning->brief.find("crate") != std::string::npos);
        }
    }

    void aRopeThatSweepsThroughANailSaysSo() {
        Scene scene = automatic({disc("bob", 0.03, {-0.8, -0.6}), disc("nail", 0.001, {0, -0.6}, {.fixed = true})},
                                {rope({"bob"})}, 1);
        QVERIFY(!LaneRun(scene).warning);
        scene.joints[0].collides = false;
        const LaneRun run(scene);
        QVERIFY(run.finished() && run.warning && run.warning->brief.find("nail") != std::string::npos);
        scene.joints[0].collides = true;
        scene.bodies[1].shape = {};
        QVERIFY(LaneRun(scene).warning);
        // A beam that it is tied in is not in its way.
        scene.bodies[1] = box("beam", {2, 0.2}, {}, {.fixed = true});
        QVERIFY(!LaneRun(scene).warning);
    }

    void aNarrowBumpOnALongTrackTurnsADiscBack() {
        const LaneRun run(
            automatic({disc("p", 0.002, {37, 0.002}, {.velocity = {0.3, 0}, .friction = 0}),
                       track({.x = "s", .y = "0.01*exp(-((s - 37.2345)/0.007)^2)", .from = 0, .to = 100})},
                      {}, 1.5));
        VERIFY_NEAR(run.last().bodies[0].velocity.x, -0.3, 1e-3);
    }

    void aCrateSlidesOnADiscOfTheEarthsSize() {
        const double radius = 6.371e6;
        const LaneRun run(automatic({box("crate", {1, 1}, {0, 0.5}, {.velocity = {3, 0}}),
                                     disc("Earth", radius, {0, -radius}, {.fixed = true})},
                                    {}, 1));
        QVERIFY(!run.warning);
        VERIFY_NEAR(run.last().bodies[0].position.x, 9 / g, 1e-4);
    }
};

IMPETUS_SUITE(StaticsTest)

} // namespace impetus::test

#include "statics_test.moc"
