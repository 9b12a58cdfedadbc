#include "tests/core/lessons/lesson_scene.h"
#include "tests/support/suite.h"

namespace impetus::test {

class ContactLessonsTest : public QObject {
    Q_OBJECT

    /// In most of these lessons the ground comes first, and then the one body that moves.
    static const BodyState& mover(const Frame& frame) { return frame.bodies[1]; }
    static double travelled(const LaneRun& run) {
        return length(mover(run.last()).position - mover(run.frames[0]).position);
    }
    static double frictionIn(const Frame& frame) {
        double sum = 0;
        for (const Contact& contact : frame.contacts) {
            sum += contact.frictionForce;
        }
        return std::abs(sum);
    }

private slots:
    void dragVsFriction() {
        const LaneRun drag(lessonScene("drag-vs-friction"), 0);
        const LaneRun friction(lessonScene("drag-vs-friction"), 1);
        const double v = drag.number("block.velocity_x");
        const double braking = friction.number("*.friction") * g;
        VERIFY_NEAR(mover(drag.last()).velocity.x, v * std::exp(-drag.number("air.beta") * drag.last().time), 1e-6);
        VERIFY_NEAR(mover(friction.at(v / braking + 2 * friction.step())).velocity.x, 0, 1e-9);
        VERIFY_NEAR(travelled(friction), v * v / (2 * braking), 0.01);
        VERIFY_NEAR(travelled(friction), travelled(drag), 0.2);
    }

    void frictionOvershoot() {
        const LaneRun unclamped(lessonScene("friction-overshoot"), 0);
        const LaneRun clamped(lessonScene("friction-overshoot"), 1);
        const double before = mover(unclamped.frames.rbegin()[1]).velocity.x;
        const double after = mover(unclamped.last()).velocity.x;
        QVERIFY(before * after < 0);
        VERIFY_NEAR(std::abs(after - before), unclamped.number("*.friction") * g * unclamped.step(), 1e-6);
        QVERIFY(clamped.largest([](const Frame& frame) { return -mover(frame).velocity.x; }) < 1e-9);
        VERIFY_NEAR(mover(clamped.last()).velocity.x, 0, 1e-9);
    }

    void incline() {
        const Scene scene = lessonScene("incline");
        for (std::size_t lane = 0; lane < scene.lanes.size(); ++lane) {
            const LaneRun run(scene, lane);
            const double angle = -run.number("slope.angle");
            const bool slides = std::tan(angle) > run.number("*.static_friction");
            QCOMPARE(slides, lane % 2 == 1);
            const double acceleration = slides ? g * (std::sin(angle) - run.number("*.friction") * std::cos(angle)) : 0;
            VERIFY_NEAR(travelled(run), acceleration * scene.duration * scene.duration / 2, 1e-6);
        }
    }

    void stickSlip() {
        const LaneRun run(lessonScene("stick-slip"), 0);
        const double weight = run.number("block.mass") * g;
        const double ramp = run.number("pull.ramp_x");
        const double breakaway = run.number("*.static_friction") * weight / ramp;
        for (const double time : {0.3 * breakaway, 0.95 * breakaway}) {
            VERIFY_NEAR(frictionIn(run.at(time)), ramp * run.at(time).time, ramp * run.step());
            VERIFY_NEAR(mover(run.at(time)).position.x, 0, 1e-9);
        }
        VERIFY_NEAR(frictionIn(run.at(1.05 * breakaway)), run.number("*.friction") * weight, 1e-6);
    }

    void skidToRoll() {
        const Scene scene = lessonScene("skid-to-roll");
        const double v = scene.bodies[1].velocity.x;
        for (std::size_t lane = 0; lane < scene.lanes.size(); ++lane) {
            const LaneRun run(scene, lane);
            const bool canSkid = scene.lanes[lane].friction == FrictionModel::Coulomb;
            const Frame& rolling = run.at((canSkid ? v / (3 * run.number("*.friction") * g) : 0) + 2 * run.step());
            VERIFY_NEAR(mover(rolling).velocity.x, 2 * v / 3, 1e-7);
            VERIFY_NEAR(-mover(rolling).spin * run.number("disc.radius"), 2 * v / 3, 1e-7);
            VERIFY_NEAR(run.model->energy(run.last()).kinetic / run.model->energy(run.model->firstFrame()).kinetic,
                        2.0 / 3, 1e-7);
            VERIFY_NEAR(frictionIn(run.last()), 0, 1e-7);
        }
    }

    void rollingRace() {
        const Scene scene = lessonScene("rolling-race");
        const std::array shapeFactors{0.4, 0.5, 1.0, 0.5};
        for (std::size_t lane = 0; lane < shapeFactors.size(); ++lane) {
            const double acceleration = g * std::sin(-scene.bodies[0].angle) / (1 + shapeFactors.at(lane));
            VERIFY_NEAR(LaneRun(scene, lane).last().time, std::sqrt(2 * 10 / acceleration), 1e-7);
        }
    }

    void bounce() {
        const LaneRun plain(lessonScene("bounce"), 0);
        const double e = plain.number("ball.restitution");
        const double radius = plain.number("ball.radius");
        const double drop = plain.number("ball.position_y") - radius;
        const double fall = std::sqrt(2 * drop / g);
        const auto height = [&](const Frame& frame) { return mover(frame).position.y - radius; };
        VERIFY_NEAR(plain.largest(height, fall), e * e * drop, 1e-3);
        VERIFY_NEAR(plain.timesOf(EventKind::Impact).at(2), fall * (1 + 2 * e + 2 * e * e), 1e-7);
        VERIFY_NEAR(plain.largest(height, fall * (1 + e) / (1 - e)), 0, 1e-7);

        // Angular momentum about the floor is kept.
        const LaneRun spun(lessonScene("bounce"), 1);
        const double rolling = (2 * spun.number("ball.velocity_x") - spun.number("ball.spin") * radius) / 3;
        QVERIFY(rolling < 0);
        VERIFY_NEAR(mover(spun.last()).velocity.x, rolling, 1e-7);
    }

    void cradle() {
        const Scene scene = lessonScene("cradle");
        for (std::size_t lane = 0; lane < 2; ++lane) {
            const LaneRun run(scene, lane);
            const double raised = scene.bodies[0].position.y;
            const double hanging = scene.bodies[4].position.y;
            const double impact = run.timesOf(EventKind::Impact).at(0);
            for (std::size_t ball = 0; ball < 5; ++ball) {
                const auto height = [&](const Frame& frame) { return frame.bodies[ball].position.y; };
                VERIFY_NEAR(run.largest(height, impact, 2.5 * impact), ball >= 3 + lane ? raised : hanging, 1e-3);
            }
            VERIFY_NEAR(run.energy(run.last()), run.energy(run.frames[0]), 0.01);
        }
    }

    void gas() {
        const LaneRun run(lessonScene("gas"));
        const double first = length(run.frames[0].bodies[0].velocity);
        QCOMPARE(run.model->bodies().moving.size(), 100U);
        VERIFY_NEAR(run.largest([&](const Frame& frame) {
            return std::abs(run.energy(frame) / run.energy(run.frames[0]) - 1);
        }),
                    0, 1e-12);
        // In two dimensions a disc's energy is spread exponentially, so a share 1 - 1/e of them have less than the
        // mean. Among 100 that count has a standard deviation under 5, and one disc with 12 times the mean is a 1e-3
        // chance.
        const std::span discs = std::span(run.last().bodies).first(100);
        const auto energyOf = [&](const BodyState& disc) {
            return 100 * dot(disc.velocity, disc.velocity) / (first * first);
        };
        VERIFY_NEAR(static_cast<double>(
                        std::ranges::count_if(discs, [&](const BodyState& disc) { return energyOf(disc) < 1; })),
                    63.2, 15);
        QVERIFY(energyOf(std::ranges::max(discs, {}, energyOf)) < 12);
    }

    void pendulum() {
        const Scene scene = lessonScene("pendulum");
        const Vec2 pivot = scene.joints[0].ends.anchorB;
        const Vec2 start = scene.bodies[0].position - pivot;
        const double swingEnergy = g * (length(start) + start.y);
        std::vector<double> gains;
        for (std::size_t lane = 0; lane < scene.lanes.size(); ++lane) {
            const LaneRun run(scene, lane);
            VERIFY_NEAR(length(run.last().bodies[0].position - pivot), length(start), 1e-8);
            gains.push_back(run.model->energy(run.last()).error / swingEnergy);
        }
        QVERIFY2(gains[0] > 0.3 && gains[1] < -0.3, qPrintable(QString("%1 %2").arg(gains[0]).arg(gains[1])));
        QVERIFY(std::abs(gains[2]) < 1e-2 && std::abs(gains[3]) < 1e-4);
    }

    void doublePendulum() {
        const Scene scene = lessonScene("double-pendulum");
        const LaneRun plain(scene, 0);
        const LaneRun nudged(scene, 1);
        QCOMPARE(nudged.number("lower bob.velocity_y") - plain.number("lower bob.velocity_y"), 1e-6);
        const auto gap = [&](const Frame& frame) {
            return length(mover(frame).position - mover(plain.at(frame.time)).position);
        };
        QVERIFY(nudged.largest(gap, 0, 2) < 1e-3);
        QVERIFY(nudged.largest(gap, 0, 0.8 * scene.duration) > 0.5);
    }

    void vehicle() {
        const Scene scene = lessonScene("vehicle");
        const std::size_t wheel = findItem(scene, "rear wheel")->index;
        const std::size_t chassis = findItem(scene, "chassis")->index;
        const double radius = scene.bodies[wheel].shape.radius;
        const auto slip = [&](const Frame& frame) {
            return -frame.bodies[wheel].spin * radius - frame.bodies[wheel].velocity.x;
        };
        const LaneRun grip(scene, 0);
        const LaneRun ice(scene, 1);
        const LaneRun noSlip(scene, 2);
        VERIFY_NEAR(slip(grip.at(0.8)), 0, 1e-6);
        VERIFY_NEAR(slip(noSlip.at(0.8)), 0, 1e-6);
        QVERIFY(slip(ice.at(0.8)) > 1);
        VERIFY_NEAR(ice.at(1.5).bodies[chassis].velocity.x, ice.number("*.friction") * g * 1.5, 0.1);
        QVERIFY(ice.last().bodies[chassis].position.x < grip.last().bodies[chassis].position.x - 3);
        for (const LaneRun* run : {&grip, &ice, &noSlip}) {
            QCOMPARE(run->last().time, scene.duration);
            QVERIFY(run->largest([&](const Frame& frame) { return std::abs(frame.bodies[chassis].angle); }) < 0.5);
        }
    }

    // A wheel that cannot slip could also jam in the corner where a bump begins.
    void theCarThatCannotSlipGoesAsFarUnderAnyMethod() {
        Scene scene = lessonScene("vehicle");
        const std::size_t chassis = findItem(scene, "chassis")->index;
        const double distance = LaneRun(scene, 2).last().bodies[chassis].position.x;
        for (const char* method : {"rk4", "automatic"}) {
            for (const double dt : {0.02, 0.01, 0.005}) {
                scene.lanes[2].integrator = method;
                scene.lanes[2].dt = dt;
                VERIFY_NEAR(LaneRun(scene, 2).last().bodies[chassis].position.x, distance, 1e-3 * distance);
            }
        }
    }
};

IMPETUS_SUITE(ContactLessonsTest)

} // namespace impetus::test

#include "contact_lessons_test.moc"
