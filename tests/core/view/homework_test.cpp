#include "core/base/text/catalogue.h"
#include "core/scene/schema/key_formulas.h"
#include "core/scene/schema/paths.h"
#include "core/scene/schema/variants.h"
#include "core/view/homework/practice.h"
#include "core/view/homework/typed_answer.h"
#include "tests/core/lessons/lesson_scene.h"
#include "tests/support/homework.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

#include <mutex>

namespace impetus::test {

class HomeworkTest : public QObject {
    Q_OBJECT

private slots:

    void cleanup() { setLanguage({}); }

    void answersAreThoseOfThePhysicsAndNotOfTheLanesMethod() {
        for (int number = 1; number <= 5; ++number) {
            Scene scene = variantOf(throwScene(), number);
            scene.view.physics = false;
            scene.lanes[0].settings = {{"ball.mass", 7.0}};
            const std::array theory = throwTheory(scene.parameters[0].value, scene.parameters[1].value, 7);
            const std::vector<TaskAnswer> answers = answersTo(scene);
            for (std::size_t i = 0; i < theory.size(); ++i) {
                VERIFY_NEAR(answers[i].value, theory.at(i), 1e-9 * theory.at(i));
            }
            VERIFY_NEAR(answers[1].time, scene.bodies[0].velocity.y / 9.81, 1e-4);
        }
    }

    void anAnswerThatIsMissingOrUnsoundIsInDoubt() {
        const auto doubtOf = [](Scene scene, const Task& task, double duration) {
            scene.tasks = {task};
            scene.duration = duration;
            return doubtAmong(answersTo(scene));
        };
        // The flight takes 2.88 s.
        VERIFY_MENTIONS(doubtOf(throwScene(), {.answer = "ball.x"}, 2), "Task 1|before ball.y < 0");
        VERIFY_MENTIONS(doubtOf(throwScene(), {.answer = "ball.x", .at = 3}, 20), "ends at 2.883 s");
        VERIFY_MENTIONS(doubtOf(throwScene(), {.answer = "ball.x", .at = 2.5}, 2), "ends at 2 s");
        VERIFY_MENTIONS(doubtOf(throwScene(), {.answer = "ball.y", .result = "max"}, 1), "still changing");
        VERIFY_MENTIONS(doubtOf(throwScene(), {.answer = "sqrt(ball.vy)"}, 20), "no finite value");
        QCOMPARE(doubtOf(throwScene(), {.answer = "ball.y", .result = "max"}, 2), "");
        QCOMPARE(doubtOf(throwScene(), {.answer = "ball.y", .at = 0}, 2), "");
        Scene late = throwScene();
        setFormula(late, {{Part::Task, 2}, findParameter(late, {Part::Task, 2}, "at")}, "sqrt(v0 - 15)");
        setPath(late, "v0", 10.0);
        VERIFY_MENTIONS(doubtAmong(answersTo(late)), "Task 3|time");
        // Its errors grow e-fold in 1.1 time units.
        QCOMPARE(doubtOf(lessonScene("lorenz"), {.answer = "x", .at = 2}, 5), "");
        VERIFY_MENTIONS(doubtOf(lessonScene("lorenz"), {.answer = "x"}, 45), "too sensitive");
    }

    /// At its release from 40°, a bob of 1 kg pulls on its rod with g cos 40°.
    void aForceAtTheStartIncludesThoseOfJoints() {
        Scene scene = throwScene();
        scene.until.clear();
        scene.parameters[0].value = 0;
        scene.bodies[0] = {.name = "ball", .position = rotated({0, -1}, 40 * std::numbers::pi / 180)};
        scene.joints = {{.name = "rod", .ends = {"ball"}}};
        scene.tasks = {{.answer = "rod.tension", .at = 0}, {.answer = "rod.tension", .result = "min"}};
        scene.duration = 1;
        for (const TaskAnswer& answer : answersTo(scene)) {
            VERIFY_NEAR(answer.value, 9.81 * std::cos(40 * std::numbers::pi / 180), 1e-5);
        }
    }

    void aClassGetsAsManySoundVariantsAsItAskedFor() {
        Scene scene = throwScene();
        scene.duration = 4;
        const auto lands = [&](int number) { return variantOf(scene, number).bodies[0].velocity.y < 9.81 * 2; };
        std::mutex mutex;
        std::vector<int> taken;
        const LeftOut leftOut = forEachVariant(scene, 1, 10, [&](const Homework& homework) {
            const std::scoped_lock lock(mutex);
            taken.push_back(homework.variant);
        });
        QVERIFY(taken.size() == 10 && std::ranges::all_of(taken, lands));
        QVERIFY(!leftOut.empty() && std::ranges::none_of(leftOut, lands, &LeftOut::value_type::first));
        QVERIFY(doubtfulVariants(scene, 10 + static_cast<int>(leftOut.size())) == leftOut);
        VERIFY_MENTIONS(sentencesOn(leftOut).front(), "is left out|Task 1|duration");

        scene.sliders[1].draw = {-2, -1, 1};
        VERIFY_MENTIONS(refusalOf([&] { forEachVariant(scene, 1, 3, [](const Homework&) {}); }),
                        "cannot be handed out|mass");
    }

    void anAnswerIsReadAsPupilsTypeIt() {
        const auto read = [](const char* typed, const char* unit) {
            return parseAnswer(typed, {{}, {.answer = "2*t", .unit = unit}});
        };
        for (const char* typed :
             {"12.5", "12,5", " 12.5 m/s", "12.5m/s", "45 km/h", "1250 cm/s", "v = 12.5 m s⁻¹", "25/2", "+12.5",
              "1.25e1", "1,25 × 10¹ m/s", "125x10^-1 m/s", "1.25*10^1m/s", "１２.５", "12.5 m/s."}) {
            VERIFY_NEAR(read(typed, "m/s"), 12.5, 1e-12);
        }
        QCOMPARE(read("−12 500 J", "J"), -12500);
        QCOMPARE(read("1.5 kJ", "J"), 1500);
        QCOMPARE(read("1.5 MJ", "J"), 1.5e6);
        QCOMPARE(read("2 kW", "W"), 2000);
        QCOMPARE(read("3 Ns", "N s"), 3);
        QCOMPARE(read("3 kg·m/s", "N s"), 3);
        QCOMPARE(read("2 1/s", "1/s"), 2);
        QCOMPARE(read("25%", ""), 0.25);
        QCOMPARE(read("3 rabbits", "rabbits"), 3);
        for (const char* typed : {"90", "90°", "90 deg", "0.25 rev", "1.5707963267949 rad"}) {
            VERIFY_NEAR(read(typed, "rad"), std::numbers::pi / 2, 1e-12);
        }
        VERIFY_MENTIONS(refusalOf([&] { read("12 kg", "m/s"); }), "kg|m/s");
        VERIFY_MENTIONS(refusalOf([&] { read("1,250", "m"); }), "1.250|1250");
        for (const char* typed : {"", "far", "12 5", "3*4", "2^3", "1e999", "1e-"}) {
            QVERIFY2(refusalOf([&] { read(typed, "m"); }) != "accepted" &&
                         refusalOf([&] { read(typed, ""); }) != "accepted",
                     typed);
        }
        setLanguage(Catalogue("msgid \"0.5\"\nmsgstr \"0,5\""));
        QCOMPARE(read("1,250", "m"), 1.25);
        QCOMPARE(read("0.125", "m"), 0.125);
        VERIFY_MENTIONS(refusalOf([&] { read("1.250", "m"); }), "1,250|1250");
    }

    /// The range is 400/9.81 = 40.77 m, so 2% is 0.815 m.
    void aPupilIsJudgedAndThenShown() {
        Practice practice(homeworkOf(throwScene()));
        QVERIFY(!practice.answer(0, "40 kg") && !practice.isRevealed() && practice.figure().curves.empty());
        for (const auto& [typed, isRight] : {std::pair{"41.5", true}, {"41.6", false}, {"40", true}, {"39.9", false}}) {
            QVERIFY(practice.answer(0, typed));
            QCOMPARE(practice.isRight(0), isRight);
        }
        VERIFY_MENTIONS(practice.verdictOn(0), "Not right|40.77 m");
        const std::vector<Curve> curves = practice.figure().curves;
        QCOMPARE(curves.at(1).endValue + curves.at(2).endValue, "true: 40.77 myours: 39.9 m");
        QCOMPARE(curves[2].points.front().y, 39.9);
        practice.answer(1, "-10.2");
        VERIFY_MENTIONS(practice.verdictOn(1), "sign");
        QVERIFY(practice.homework().scene.readouts.empty());
    }

    void zeroIsAnAnswer() {
        Scene scene = throwScene();
        scene.tasks = {{.answer = "ball.y"}};
        Practice practice(homeworkOf(scene));
        practice.answer(0, "0");
        QCOMPARE(practice.verdictOn(0), "Right. The answer is 0 m.");
        practice.answer(0, "0.1");
        QVERIFY(!practice.isRight(0));
    }

    /// The gap is 2 m, and closes at u − 1. B then leaves at 1 + (u − 1) m/s, as the masses are equal.
    void aVariantMustHaveTheCollisionThatItsQuestionSpeaksOf() {
        const Scene scene = readScene(R"({"format": 2, "duration": 3, "lanes": [{"integrator": "rk4", "dt": 0.02}],
  "parameters": {"u": {"value": 3, "draw": {"from": 1, "to": 4, "step": 0.5}}},
  "bodies": [{"name": "A", "shape": {"type": "disc", "radius": 0.2}, "velocity": ["u", 0], "restitution": 1},
             {"name": "B", "shape": {"type": "disc", "radius": 0.2}, "position": [2.4, 0], "velocity": [1, 0],
              "restitution": 1}],
  "tasks": [{"ask": "How fast is B after the collision?", "answer": "B.vx"}]})");
        QCOMPARE(doubtfulVariants(scene, 7).size(), 2U);
        for (int number = 1; number <= 7; ++number) {
            const double speed = variantOf(scene, number).bodies[0].velocity.x;
            const Homework homework = drawnHomeworkOf(scene, number);
            if (3 * (speed - 1) < 2) {
                VERIFY_MENTIONS(homework.doubt, "before they meet");
            } else {
                VERIFY_NEAR(homework.answers.at(0).value, speed, 1e-9);
            }
        }
    }

    void aWordedQuestionComesWithAllThatItNames() {
        const Homework homework = homeworkOf(readScene(R"({"format": 2, "duration": 3, "until": "ball.x > L",
  "parameters": {"L": 4, "M": {"value": 2, "draw": {"from": 1, "to": 3, "step": 1}}},
  "lanes": [{"integrator": "rk4", "dt": 0.02}, {"integrator": "rk4", "dt": 0.02, "set": {"ball.mass": "M"}}],
  "bodies": [{"name": "ball", "shape": {"type": "point"}, "position": [1.5, 0], "velocity": [2, 0]}],
  "readouts": [{"formula": "3.6*ball.speed", "label": "Speedometer"}], "tasks": [{"answer": "3.6*ball.speed"}]})"));
        QVERIFY(questionOf(homework.scene, homework.scene.tasks[0]).starts_with("Speedometer: "));
        std::string givens;
        for (const auto& [name, value] : homework.givens) {
            givens.append(name).append(": ").append(value).append("\n");
        }
        VERIFY_MENTIONS(givens, "L: 4|of ball, at the start: 1.5 m");
        // Only the second lane has M.
        QVERIFY(homework.ownNumbers.empty());
    }
};

IMPETUS_SUITE(HomeworkTest)

} // namespace impetus::test

#include "homework_test.moc"
