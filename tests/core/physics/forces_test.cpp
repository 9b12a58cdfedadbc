#include "core/physics/simulation/linearisation.h"
#include "tests/support/chance.h"
#include "tests/support/lane_run.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

Q_DECLARE_METATYPE(impetus::scene::ForceLaw)

namespace impetus::test {

class ForcesTest : public QObject {
    Q_OBJECT

    static Scene randomScene(Chance& chance, const ForceLaw& law) {
        const auto pattern = [&] {
            return Body{.angle = chance.between(-3, 3),
                        .velocity = chance.vector(3),
                        .mass = chance.between(0.5, 4),
                        .collides = false,
                        .dragArea = chance.between(0.1, 1)};
        };
        Scene scene = sceneOf({box("a", {1, 2}, chance.vector(1), pattern()),
                               disc("b", 0.5, Vec2{5, 0} + chance.vector(1), pattern()),
                               point("c", Vec2{0, 5} + chance.vector(1), pattern()),
                               point("star", {-5, -5}, {.mass = 30, .fixed = true})},
                              {{"", law}}, 0.2, {"radau5", 0.005});
        if (std::holds_alternative<Fluid>(law)) {
            scene.forces.push_back(gravity());
        }
        scene.bodies[0].spin = chance.between(-3, 3);
        scene.bodies[1].spin = chance.between(-3, 3);
        scene.bodies[2].beta = 3;
        return scene;
    }

    /// The first frame with one coordinate, or its rate, changed.
    static Frame nudged(const Model& model, const Linearisation& at, int coordinate, bool rate, double change) {
        Frame frame = model.firstFrame();
        for (std::size_t body = 0; body < frame.bodies.size(); ++body) {
            BodyState& state = frame.bodies[body];
            Vec2& vector = rate ? state.velocity : state.position;
            const auto [linear, angular] = at.places[body];
            vector.x += coordinate == linear ? change : 0;
            vector.y += linear >= 0 && coordinate == linear + 1 ? change : 0;
            (rate ? state.spin : state.angle) += coordinate == angular ? change : 0;
        }
        return frame;
    }

    static void addLaws() {
        QTest::addColumn<ForceLaw>("law");
        const Ends offCentre{"a", "b", {0.3, -0.6}, {0.2, 0.1}};
        QTest::newRow("uniform") << ForceLaw(Uniform{{2, -g}});
        QTest::newRow("linear drag") << ForceLaw(LinearDrag{0.7, {1, -2}});
        QTest::newRow("quadratic drag") << ForceLaw(QuadraticDrag{1.2, {6, -2}});
        QTest::newRow("gravitation") << ForceLaw(Gravitation{2});
        QTest::newRow("plain spring") << ForceLaw(Spring{{"a", "c"}, 20, 2});
        QTest::newRow("damped spring off centre") << ForceLaw(Spring{offCentre, 20, 2, 1.5});
        QTest::newRow("spring of no length") << ForceLaw(Spring{offCentre, 5, 0, 1.5});
        QTest::newRow("spring to the world") << ForceLaw(Spring{{"a", "", {0.3, 0.4}, {4, 4}}, 20, 1, 2});
        QTest::newRow("bumper") << ForceLaw(Spring{offCentre, 20, 5, 0.5, Spring::Acts::Push});
        QTest::newRow("bungee") << ForceLaw(Spring{offCentre, 20, 5, 0, Spring::Acts::Pull});
        QTest::newRow("fluid") << ForceLaw(Fluid{10, 0.1, 2});
        QTest::newRow("push") << ForceLaw(Push{"a", {1, 2}, 3, {4, 0}});
        QTest::newRow("formula") << ForceLaw(
            FormulaLaw{"a", "(1 - x^2)*vx - x + sin(3*t)", "-speed*vy*b.x/9", "-sin(angle - b.angle) - spin"});
        QTest::newRow("dissipating formula")
            << ForceLaw(FormulaLaw{.body = "b", .fx = "-tanh(vx - a.vx)", .dissipates = true});
        QTest::newRow("potential") << ForceLaw(
            FormulaLaw{.potential = "cos(a.angle)*c.y - 3/hypot(a.x - b.x, a.y - b.y)"});
        QTest::newRow("moving potential") << ForceLaw(FormulaLaw{.body = "c", .potential = "(x - sin(t))^2"});
    }

    static Eigen::VectorXd forceOn(const Body& body, const ForceLaw& law) {
        const Model model(sceneOf({body}, {{"", law}}, 1), 0);
        return linearise(model, model.firstFrame()).force;
    }

private slots:
    void jacobiansMatchCentralDifferences_data() { addLaws(); }
    void jacobiansMatchCentralDifferences() {
        QFETCH(const ForceLaw, law);
        Chance chance(1);
        constexpr double step = 1e-5;
        for (int trial = 0; trial < 20; ++trial) {
            const Model model(randomScene(chance, law), 0);
            const Linearisation at = linearise(model, model.firstFrame());
            for (int i = 0; i < at.force.size(); ++i) {
                for (const bool rate : {false, true}) {
                    const Eigen::VectorXd above = linearise(model, nudged(model, at, i, rate, step)).force;
                    const Eigen::VectorXd below = linearise(model, nudged(model, at, i, rate, -step)).force;
                    const Eigen::MatrixXd& jacobian = rate ? at.forceByVelocity : at.forceByPosition;
                    VERIFY_NEAR(((above - below) / (2 * step) - jacobian.col(i)).norm(), 0, 1e-7);
                }
            }
        }
    }

    /// So each potential is the integral of its force, and each power is that of its own physics.
    void theLedgerCloses_data() { addLaws(); }
    void theLedgerCloses() {
        QFETCH(const ForceLaw, law);
        Chance chance(2);
        for (int trial = 0; trial < 10; ++trial) {
            VERIFY_NEAR(LaneRun(randomScene(chance, law)).worstEnergyError(), 0, 1e-6);
        }
    }

    /// Many bodies have their springs and drag summed another way.
    void aCrowdFeelsTheSameForcesAsAFew() {
        Chance chance(5);
        Scene scene = springChain(150, {"rk4", 0.001});
        scene.duration = 0.1;
        for (Body& body : scene.bodies) {
            body = disc(body.name, 0.1, body.position + chance.vector(0.2),
                        {.velocity = chance.vector(2), .spin = 1, .mass = chance.between(1, 2), .collides = false});
        }
        VERIFY_NEAR(LaneRun(scene).worstEnergyError(), 0, 1e-3);

        scene.bodies[70].position = scene.bodies[69].position;
        const Model whole(scene, 0);
        const Eigen::VectorXd forces = linearise(whole, whole.firstFrame()).force;
        for (int i = 1; i + 1 < 150; ++i) {
            const Model few(sceneOf({scene.bodies.begin() + i - 1, scene.bodies.begin() + i + 2},
                                    {scene.forces[i], scene.forces[i + 1], scene.forces.back()}, 1),
                            0);
            const Eigen::Vector3d expected = linearise(few, few.firstFrame()).force.segment(3, 3);
            VERIFY_NEAR((forces.segment(Eigen::Index{3} * i, 3) - expected).norm(), 0, 1e-10);
        }
    }

    void dragFollowsTheWind() {
        const Body ball = point("ball", {}, {.velocity = {4, 4}, .mass = 2, .dragArea = 0.5});
        QCOMPARE(forceOn(ball, LinearDrag{0.5, {1, 0}}), Eigen::Vector2d(-3, -4));
        VERIFY_NEAR((forceOn(ball, QuadraticDrag{1.2, {1, 0}}) - 0.3 * 5 * Eigen::Vector2d(-3, -4)).norm(), 0, 1e-14);
    }

    void aFixedBodyAttracts() {
        const Model model(sceneOf({point("moon", {3, 4}, {.mass = 2}), point("earth", {}, {.mass = 50, .fixed = true})},
                                  {{"", Gravitation{3}}}, 1),
                          0);
        const Eigen::VectorXd force = linearise(model, model.firstFrame()).force;
        VERIFY_NEAR((force - 12 * Eigen::Vector2d(-0.6, -0.8)).norm(), 0, 1e-14);
        VERIFY_NEAR(model.energy(model.firstFrame()).potential, -60, 1e-13);
    }

    void aForceThatIsOffDoesNothing() {
        const LaneRun run(
            sceneOf({point("ball", {}, {.velocity = {1, 0}})}, {{"", Uniform{}, false}}, 2, {"rk4", 0.5}));
        VERIFY_NEAR(length(run.last().bodies[0].position - Vec2{2, 0}), 0, 1e-14);
    }
};

IMPETUS_SUITE(ForcesTest)

} // namespace impetus::test

#include "forces_test.moc"
