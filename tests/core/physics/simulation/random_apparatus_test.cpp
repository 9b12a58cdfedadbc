#include "core/base/text/number_text.h"
#include "core/scene/json/scene_reader.h"
#include "core/scene/json/scene_writer.h"
#include "core/scene/schema/parameters.h"
#include "core/scene/types/rope_course.h"
#include "tests/support/lane_run.h"
#include "tests/support/overlap.h"
#include "tests/support/readings.h"
#include "tests/support/scenes.h"
#include "tests/support/seeds.h"
#include "tests/support/suite.h"

#include <numbers>

namespace impetus::test {

class RandomApparatusTest : public QObject {
    Q_OBJECT

    static Body thrown(Chance& chance, int number, Vec2 place) {
        Body body = point(numbered(number), place,
                          {.angle = chance.between(-3, 3),
                           .velocity = chance.vector(3),
                           .spin = chance.between(-3, 3),
                           .mass = std::exp(chance.between(-1, 1)),
                           .friction = chance.between(0, 1),
                           .restitution = std::max(chance.between(-1, 0.9), 0.0),
                           .rollingFriction = chance.between(0, 0.1),
                           .sticky = chance.below(6) == 0});
        body.shape = chance.below(2) == 0
                         ? Shape{ShapeType::Disc, chance.between(0.1, 0.4)}
                         : Shape{.type = ShapeType::Box, .size = {chance.between(0.2, 0.9), chance.between(0.15, 0.5)}};
        return body;
    }

    /// Three bodies dropped into a wavy trough, with some of everything between them.
    static Scene playground(unsigned seed, const char* method) {
        Chance chance(seed);
        std::vector<Vec2> points{{-5.5, 9}, {-4.5, 3}, {4.5, 3}, {5.5, 9}};
        for (int i = -2; i <= 2; ++i) {
            points.insert(points.end() - 2, {1.5 * i, chance.between(0, 1.5)});
        }
        Scene scene = sceneOf({}, {gravity()}, 2.5, {method, 0.02});
        for (int i = 0; i < 3; ++i) {
            scene.bodies.push_back(thrown(chance, i, {2.3 * (i - 1), 3}));
        }
        scene.bodies.push_back(track({points}, {.rollingFriction = 0.1}));
        scene.bodies.push_back(plane({.position = {0, 0.4}}));
        for (int i = 0; i < 3; ++i) {
            const std::string next = numbered((i + 1) % 3);
            const int kind = chance.below(8);
            if (kind < 3) {
                scene.joints.push_back({.type = JointType::Rope,
                                        .ends = {numbered(i), kind == 0 ? next : "", chance.vector(0.1),
                                                 kind == 0 ? Vec2() : Vec2{chance.between(-3, 3), 6}},
                                        .restitution = chance.below(3) / 2.0});
            } else if (kind == 3 && i == 0) {
                scene.joints.push_back({"", JointType::Weld, {numbered(i), next}});
            } else if (kind == 4) {
                scene.forces.push_back(
                    {"", TorsionSpring{{numbered(i), next}, chance.between(0, 2), chance.between(0, 0.1)}});
            }
        }
        return scene;
    }

    /// A bob that hangs from a bead, and two weights over a pulley.
    static Scene rigging(unsigned seed) {
        Chance chance(seed);
        Scene scene =
            sceneOf({thrown(chance, 0, {-0.9, 1.2}), thrown(chance, 1, {0.9, 1.2}),
                     disc("wheel", 0.6, {0, 7}, {.mass = std::exp(chance.between(-2, 3))}), plane(),
                     point("bead", {20, 5}, {.velocity = chance.vector(5)}), point("bob", {20, 3}),
                     track({{{17, 6}, Vec2{19, 5} + chance.vector(0.5), Vec2{21, 5} + chance.vector(0.5), {23, 5}}})},
                    {gravity()}, 3, {"automatic", 0.02});
        scene.joints = {rope({numbered(0), numbered(1)}, {{{}, "wheel"}}),
                        {"", JointType::Pin, {"wheel"}},
                        {"", JointType::Bead, {"bead", "track"}},
                        {"", JointType::Rod, {"bob", "bead"}}};
        return scene;
    }

    /// Three bodies over a belt and some water, each on a bumper, a bungee or a rope that meets a nail and is cut.
    static Scene fairground(unsigned seed, const char* method) {
        Chance chance(seed);
        Scene scene = sceneOf(
            {}, {gravity(), {"water", Fluid{chance.between(0, 100), chance.between(0, 2), chance.between(0, 3)}}}, 2.5,
            {method, 0.02});
        for (int i = 0; i < 3; ++i) {
            scene.bodies.push_back(thrown(chance, i, {6.0 * i, 2.5}));
            scene.bodies.back().sticky = false;
        }
        for (int i = 0; i < 3; ++i) {
            const Vec2 hook{6.0 * i + chance.between(1, 2), 4};
            const std::string name = "tie " + std::to_string(i);
            if (const int kind = chance.below(3); kind < 2) {
                scene.forces.push_back({name, Spring{{numbered(i), "", chance.vector(0.1), hook},
                                                     chance.between(5, 80),
                                                     chance.between(1.5, 3),
                                                     chance.below(2) * 1.5,
                                                     kind == 0 ? Spring::Acts::Push : Spring::Acts::Pull}});
            } else {
                scene.joints.push_back({name, JointType::Rope, {numbered(i), "", {}, hook}});
                scene.bodies.push_back(disc("nail " + std::to_string(i), 0.05, hook - Vec2{0, 0.6}, {.fixed = true}));
                scene.inputs.push_back({1 + 0.5 * i + chance.between(0, 0.4), Switch{{}, false, name}});
            }
        }
        scene.bodies.push_back(plane({.surfaceSpeed = chance.between(-3, 3)}));
        scene.bodies.push_back(point("bead", {-20, 5}, {.velocity = {chance.between(-5, 5), 0}}));
        scene.bodies.push_back(track({.x = "s - 20", .y = "5 + s^2/4", .from = -4, .to = 4}));
        scene.joints.push_back(
            {.type = JointType::Bead, .ends = {"bead", "track"}, .friction = chance.between(0, 0.5)});
        return scene;
    }

    static double energyAtPlay(const LaneRun& run) {
        return run.largest([&](const Frame& frame) {
            return run.model->energy(frame).kinetic + frame.ledger.frictionLoss + frame.ledger.impactLoss;
        });
    }

private slots:
    void theAutomaticLaneClosesItsLedger() {
        for (unsigned seed = 0; seed < seedsOf(120); ++seed) {
            const Scene scene = seed % 3 == 0 ? rigging(seed) : playground(seed, "automatic");
            QVERIFY(readScene(writeScene(scene)) == scene);
            const LaneRun run(scene);
            // Nothing keeps these ropes clear of the bodies, and any other warning would come before that one.
            QVERIFY2(!run.warning || run.warning->brief.find("passes through") != std::string::npos,
                     warningText("seed " + std::to_string(seed), run.warning.value_or(Warning())).c_str());
            QVERIFY2(run.worstEnergyError() <= 1e-3 * energyAtPlay(run), std::to_string(seed).c_str());
        }
    }

    void schoolApparatusClosesItsLedgerAndEachBodyItsBooks() {
        for (unsigned seed = 0; seed < seedsOf(40); ++seed) {
            Scene scene = fairground(seed, "automatic");
            std::string impulse = "0";
            std::string work = "0";
            for (const char* source : {"gravity", "water", "'tie 0'", "ground", "'body 1'", "'body 2'", "'nail 0'"}) {
                if (source != std::string_view("'nail 0'") || findItem(scene, "nail 0")) {
                    impulse += std::string(" + 'body 0'.") + source + ".impulse_y";
                    work += std::string(" + 'body 0'.") + source + ".work";
                }
            }
            scene.readouts = {{impulse + " - 'body 0'.py"}, {work + " - 'body 0'.kinetic"}};
            QVERIFY(readScene(writeScene(scene)) == scene);
            const LaneRun run(scene);
            QVERIFY2(!run.warning || run.warning->brief.find("passes through") != std::string::npos,
                     warningText("seed " + std::to_string(seed), run.warning.value_or(Warning())).c_str());
            QVERIFY2(run.worstEnergyError() <= 1e-3 * energyAtPlay(run), std::to_string(seed).c_str());
            const Readings readings(scene);
            for (const Readout& balance : scene.readouts) {
                const double off = readings.last(balance.formula) - readings.first(balance.formula);
                QVERIFY2(std::abs(off) <= 1e-3 * energyAtPlay(run),
                         (std::to_string(seed) + ": " + balance.formula + " = " + numberText(off)).c_str());
            }
        }
    }

    void schoolApparatusRunsUnderEveryMethod() {
        for (unsigned seed = 0; seed < seedsOf(39); ++seed) {
            const Scene scene = fairground(seed, methodFor(seed));
            const LaneRun run(scene);
            QVERIFY2(run.finished() || run.warning, std::to_string(seed).c_str());
            VERIFY_NEAR(deepestOverlap(scene, run.last().bodies), 0, 1e-5);
        }
    }

    void noRopePushesOrStretchesAndNothingGoesThrough() {
        for (unsigned seed = 0; seed < seedsOf(130); ++seed) {
            const Scene scene = playground(seed, methodFor(seed));
            const LaneRun run(scene);
            QVERIFY2(run.finished() || run.warning, std::to_string(seed).c_str());
            for (const Frame& frame : run.frames) {
                for (std::size_t i = 0; i < scene.joints.size(); ++i) {
                    if (scene.joints[i].type == JointType::Rope) {
                        QVERIFY(frame.joints[i].multipliers[0] >= 0);
                        QVERIFY(RopeCourse(scene.joints[i], scene).slackAt([&](int body) {
                            return frame.bodies[body];
                        }) > -1e-6);
                    }
                }
            }
            VERIFY_NEAR(deepestOverlap(scene, run.last().bodies), 0, 1e-5);
        }
    }

    void aRunResumesFromAnyStateBitForBit() {
        for (unsigned seed = 0; seed < 18; ++seed) {
            const auto model = std::make_shared<Model>(seed >= 12      ? fairground(seed, "rk4")
                                                       : seed % 3 == 0 ? rigging(seed)
                                                                       : playground(seed, "rk4"),
                                                       0);
            Stepper stepper(model);
            for (State state = stepper.start(); state.step < 80;) {
                State copy = state;
                QCOMPARE(stepper.step(state), Outcome::Stepped);
                Stepper(model).step(copy);
                QVERIFY(copy == state);
            }
        }
    }
};

IMPETUS_SUITE(RandomApparatusTest)

} // namespace impetus::test

#include "random_apparatus_test.moc"
