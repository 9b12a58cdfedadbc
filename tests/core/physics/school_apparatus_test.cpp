#include "tests/support/lane_run.h"
#include "tests/support/readings.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <numbers>

namespace impetus::test {

class SchoolApparatusTest : public QObject {
    Q_OBJECT

    /// Under the method of the test's row.
    static Scene under(std::vector<Body> bodies, std::vector<SceneForce> forces, double duration) {
        QFETCH_GLOBAL(const QString, method);
        return sceneOf(std::move(bodies), std::move(forces), duration, {method.toStdString(), 0.002});
    }

    /// What a step of 2 ms leaves of a motion of order 1: an error of the method's order, or of the lane's tolerance.
    static double allowed() {
        QFETCH_GLOBAL(const int, order);
        return order == 1 ? 0.1 : order == 2 ? 1e-3 : 1e-5;
    }

private slots:

    void initTestCase_data() {
        QTest::addColumn<QString>("method");
        QTest::addColumn<int>("order");
        for (const auto& [id, order] : {std::pair("automatic", 5),
                                        {"rk4", 4},
                                        {"radau5", 5},
                                        {"verlet", 2},
                                        {"bdf2", 2},
                                        {"symplectic-euler", 1},
                                        {"backward-euler", 1}}) {
            QTest::newRow(id) << QString(id) << order;
        }
    }

    void aBeltRollsADiscUpToAThirdOfItsSpeed() {
        const Readings run(
            under({disc("disc", 0.5, {0, 0.5}), plane({.friction = 0.3, .surfaceSpeed = 3})}, {gravity()}, 1));
        VERIFY_NEAR(run.last("disc.vx"), 1, allowed());
        VERIFY_NEAR(run.last("disc.spin"), 4, allowed());
        VERIFY_NEAR(run.last("work_in"), 3, allowed());
        VERIFY_NEAR(run.last("friction_loss"), 1.5, allowed());
    }

    void aBeltKicksWhatLandsOnIt() {
        Scene scene = under(
            {point("p", {0, 1}, {.velocity = {0, -2}, .restitution = 1}), plane({.friction = 0.1, .surfaceSpeed = -3})},
            {}, 1);
        scene.readouts = {{"p.ground.work"}};
        const Readings run(scene);
        VERIFY_NEAR(run.last("p.vx"), -0.4, 1e-9);
        VERIFY_NEAR(run.last("p.ground.impulse_y"), 4, 1e-9);
        VERIFY_NEAR(run.last("p.ground.work"), 0.08, 1e-9);
        VERIFY_NEAR(run.last("work_in"), 1.2, 1e-9);
    }

    void aBeltCarriesABoxUpASlope() {
        const Readings run(under({box("box", {1, 0.2}, rotated({0, 0.1}, 0.2), {.angle = 0.2}),
                                  plane({.angle = 0.2, .friction = 0.5, .surfaceSpeed = 1})},
                                 {gravity()}, 1));
        VERIFY_NEAR(run.at(0.1, "box.acceleration"), g * (0.5 * std::cos(0.2) - std::sin(0.2)), 1e-6);
        VERIFY_NEAR(run.last("box.ground.power"), g * std::sin(0.2), 1e-6);
        VERIFY_NEAR(run.worst("energy_error"), 0, allowed());
    }

    void aDampedBumperNeverPulls() {
        const Readings run(under({point("p", {1.5, 0}, {.velocity = {-1, 0}})},
                                 {{"bumper", Spring{{"p"}, 25, 1, 6, Spring::Acts::Push}}}, 2));
        VERIFY_NEAR(run.most("-p.bumper.fx"), 0, 1e-6);
        // With γ = 3 and ω = 4, the force is spent when tan ωt = 2γω/(γ² − ω²).
        const double time = (std::numbers::pi - std::atan(24.0 / 7)) / 4;
        VERIFY_NEAR(run.last("p.vx"), std::exp(-3 * time), allowed());
        VERIFY_NEAR(run.worst("energy_error"), 0, allowed());
    }

    void aRaftBobsAboutItsDraught() {
        const Readings run(under({box("raft", {2, 0.4}, {0, 0.05}, {.mass = 40})}, {gravity(), {"water", Fluid()}}, 1));
        VERIFY_NEAR(run.worst("raft.y - 0.05*cos(sqrt(9.81/0.2)*t)"), 0, 0.1 * allowed());
    }

    void aBodyRestsWithACornerOnTheWaterline() {
        const Readings run(under({box("log", {0.2, 0.2}, {}, {.angle = std::numbers::pi / 4, .mass = 2})},
                                 {gravity(), {"water", Fluid{.beta = 1}}}, 1));
        QVERIFY(!warningOf(run.lane()) && run.last("t") == 1);
        VERIFY_NEAR(run.worst("log.y"), 0, 1e-12);
    }

    void aStoneSinksAtItsTerminalSpeed() {
        const Readings run(under({disc("stone", 0.1, {0, -1}, {.mass = 2 * std::numbers::pi})},
                                 {gravity(), {"water", Fluid{.beta = 3}}}, 1));
        VERIFY_NEAR(run.last("stone.vy"), g / 6 * std::expm1(-3), allowed());
    }

    void aRopeWindsRoundAPostAtASteadySpeed() {
        Scene scene =
            under({point("ball", {0.05, -1}, {.velocity = {1, 0}}), disc("post", 0.05, {}, {.fixed = true})}, {}, 8);
        scene.bodies[0].position.x = -0.05;
        scene.joints = {rope({"ball", "", {}, {-0.05, 1}})};
        // The free part's square shrinks by 2 r v a second: by the end it has gone round nearly twice.
        VERIFY_NEAR(Readings(scene).last("hypot(ball.x, ball.y)"), std::sqrt(1 - 0.8 + 0.0025), allowed());
    }

    void aBeadSlowsOnARoughRing() {
        Scene scene = under({point("bead", {1, 0}, {.velocity = {0, 2}}),
                             track({.x = "cos(s)", .y = "sin(s)", .from = 0, .to = 2 * std::numbers::pi})},
                            {}, 2);
        scene.joints = {{.name = "thread", .type = JointType::Bead, .ends = {"bead", "track"}, .friction = 0.25}};
        const Readings run(scene);
        VERIFY_NEAR(run.last("bead.speed"), 2 / (1 + 0.25 * 2 * 2), allowed());
        VERIFY_NEAR(run.last("friction_loss"), 1.5, allowed());
        VERIFY_NEAR(run.last("bead.normal_force"), 1, allowed());
        VERIFY_NEAR(run.last("bead.friction_force"), 0.25, allowed());
        VERIFY_NEAR(run.last("bead.track.fx - bead.thread.fx"), 0, 1e-12);
    }

    void aBeadStaysOnARoughWireUnderItsAngleOfFriction() {
        for (const double mu : {0.49, 0.51}) {
            Scene scene =
                under({point("bead", {}), track({.x = "s", .y = "-s/2", .from = -1, .to = 9})}, {gravity()}, 1);
            scene.joints = {{.type = JointType::Bead, .ends = {"bead", "track"}, .friction = mu}};
            VERIFY_NEAR(Readings(scene).last("bead.speed"), std::max(0.0, g * (0.5 - mu) / std::hypot(1, 0.5)), 1e-6);
        }
    }

    void whatIsCutLooseFallsFreely() {
        for (const JointType type : {JointType::Rod, JointType::Rope, JointType::Weld, JointType::Pin}) {
            Scene scene = under({disc("bob", 0.1, {})}, {gravity()}, 1);
            scene.joints = {{"tie",
                             type,
                             {"bob", "", {}, type == JointType::Rod || type == JointType::Rope ? Vec2{0, 1} : Vec2()}}};
            scene.inputs = {{0.301, Switch{{}, false, "tie"}}};
            scene.readouts = {{"bob.tie.impulse_y"}};
            const Readings run(scene);
            VERIFY_NEAR(run.last("bob.vy"), -0.699 * g, 1e-7);
            VERIFY_NEAR(run.last("bob.tie.impulse_y"), 0.301 * g, 1e-7);
        }
    }

    void aFrameMovesWithTheCentreOfMass() {
        Scene scene = under({point("a", {}, {.velocity = {4, 0}}), point("b", {0, 4}, {.mass = 3})}, {gravity()}, 1);
        scene.view.frame = "centre-of-mass";
        const Readings run(scene);
        VERIFY_NEAR(run.last("a.vx"), 3, 1e-9);
        VERIFY_NEAR(run.last("a.y"), -3, 1e-9);
        VERIFY_NEAR(run.worst("hypot(total_px, total_py)"), 0, 1e-9);
        VERIFY_NEAR(run.last("kinetic"), 6, 1e-9);
    }
};

IMPETUS_SUITE(SchoolApparatusTest)

} // namespace impetus::test

#include "school_apparatus_test.moc"
