#include "core/analysis/answers/answer.h"
#include "core/analysis/runs/convergence.h"
#include "core/analysis/runs/lane_errors.h"
#include "core/analysis/runs/local_error.h"
#include "core/base/limits.h"
#include "core/base/text/number_text.h"
#include "core/scene/checks/validation.h"
#include "core/scene/methods/catalogue.h"
#include "tests/support/chance.h"
#include "tests/support/equations.h"
#include "tests/support/lane_run.h"
#include "tests/support/readings.h"
#include "tests/support/refusal.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <numbers>

namespace impetus::test {

class EquationTest : public QObject {
    Q_OBJECT

    static std::shared_ptr<const Answer> answerOf(const Scene& scene) {
        return findAnswer(physicalScene(Model(scene, 0)), 0);
    }
    static std::string reasonOf(const Scene& scene) { return validate(scene).value_or(Problem()).reason; }

private slots:
    void eachStepMultipliesByTheStabilityFunction() {
        for (unsigned seed = 0; seed < 20; ++seed) {
            const double z = Chance(seed).between(-3, 0.5);
            for (const auto& [id, factor] : {std::pair("explicit-euler", 1 + z),
                                             {"heun", 1 + z + z * z / 2},
                                             {"rk4", 1 + z + z * z / 2 + z * z * z / 6 + z * z * z * z / 24},
                                             {"backward-euler", 1 / (1 - z)},
                                             {"linearised-euler", 1 / (1 - z)},
                                             {"trapezoidal", (2 + z) / (2 - z)},
                                             {"gauss4", (12 + 6 * z + z * z) / (12 - 6 * z + z * z)}}) {
                const LaneRun run(equationScene("y' = k*y; k = " + numberText(2 * z), 2, {id, 0.5}));
                VERIFY_NEAR(run.last().unknowns[0], std::pow(factor, 4), 1e-10);
            }
        }
    }

    /// There is no second copy of any method, so a pendulum typed as an equation is stepped as one typed as a force.
    void anEquationIsSteppedAsABodyIs() {
        for (const Method& method : methods()) {
            if (!method.isOwn && !method.isAdaptive()) {
                const Lane lane{std::string(method.id), 0.05};
                const Scene body =
                    sceneOf({point("bob", {1, 0})}, {{"", FormulaLaw{.body = "bob", .fx = "-sin(x)"}}}, 2, lane);
                VERIFY_NEAR(LaneRun(equationScene("x'' = -sin(x)", 2, lane)).last().unknowns[0],
                            LaneRun(body).last().bodies[0].position.x, 1e-8);
            }
        }
    }

    void everyMethodHasItsOrder() {
        Scene scene = equationScene("u' = u*(v - 2); v' = v*(1 - u); u(0) = 2; v(0) = 2", 1);
        scene.lanes.clear();
        for (const char* id : {"explicit-euler", "symplectic-euler", "verlet", "yoshida4", "ab4", "bdf2", "radau5"}) {
            scene.lanes.push_back({id, 0.1});
        }
        const ConvergenceStudy study = studyConvergence(scene).value();
        for (const ConvergenceCurve& curve : study.curves) {
            VERIFY_NEAR(curve.slope.value_or(0), findMethod(curve.integrator)->order, 0.2);
        }
    }

    void aLinearSystemHasItsExactAnswer() {
        // Resonance, a repeated root, and a chain of decays.
        for (const auto& [text, last] : {std::pair("x'' = -x + cos(t); x(0) = 0", 1.5 * std::sin(3.0)),
                                         {"x'' = -2*x' - x", 4 * std::exp(-3.0)},
                                         {"b' = a - 2*b; a' = -a; b(0) = 0", std::exp(-3.0) - std::exp(-6.0)}}) {
            const auto answer = answerOf(equationScene(text, 3));
            QCOMPARE(answer->kind, AnswerKind::Exact);
            VERIFY_NEAR(answer->frameAt(3).unknowns[0], last, 1e-13);
        }
    }

    void aTypedSolutionCountsOnlyIfItSolvesTheEquation() {
        Scene scene = equationScene("y' = -y^2", 3);
        scene.unknowns[0].exact = "1/(1 + t)";
        QCOMPARE(answerOf(scene)->kind, AnswerKind::Exact);
        scene.unknowns[0].exact = "exp(-t)";
        QCOMPARE(answerOf(scene)->kind, AnswerKind::Reference);
        VERIFY_NEAR(answerOf(scene)->frameAt(2.345).unknowns[0], 1 / 3.345, 1e-10);
    }

    void eulersLocalErrorIsTheRestOfTheSeries() {
        const auto results = computeResults(equationScene("y' = y", 1, {"explicit-euler", 0.25}));
        const Samples errors = localErrorSamples(results->lanes[0], everyBody);
        QCOMPARE(errors.size(), 4U);
        for (const Sample& error : errors) {
            VERIFY_NEAR(error.y, std::exp(error.x - 0.25) * (std::exp(0.25) - 1.25), 1e-13);
        }
    }

    void theAutomaticLaneFindsPulsesJumpsAndScales() {
        for (const auto& [text, duration, last] :
             {std::tuple("y' = exp(-((t - 5.123)/0.001)^2); y(0) = 0", 10.0, 0.001 * std::sqrt(std::numbers::pi)),
              {"y' = if(t < 1.234, 1, -2); y(0) = 0", 2.0, 1.234 - 2 * 0.766},
              {"y' = -1e29*y^2; y(0) = 1e-20", 1e-9, 0.5e-20},
              {"y' = -1e6*(y - cos(t)) - sin(t)", 10.0, std::cos(10.0)}}) {
            VERIFY_NEAR(LaneRun(equationScene(text, duration, {"automatic", duration})).last().unknowns[0] / last, 1,
                        1e-6);
        }
    }

    void aSolutionSlidesAlongAJumpThatDrawsItIn() {
        const auto results = computeResults(equationScene("y' = -sign(y)", 3));
        VERIFY_NEAR(results->lanes[0].answer->frameAt(0.5).unknowns[0], 0.5, 1e-9);
        VERIFY_NEAR(results->lanes[0].answer->frameAt(2.0001).unknowns[0], 0, 1e-5);
        QVERIFY(std::ranges::max(errorSamples(results->lanes[0], everyBody), {}, &Sample::y).y < 1e-4);
    }

    void aBlowUpEndsTheLaneAndTheAnswerAtItsPole() {
        const Scene scene = equationScene("y' = y^2", 2);
        QVERIFY(LaneRun(scene).warning);
        VERIFY_NEAR(answerOf(scene)->horizon, 0.995, 0.005);
    }

    void untilAndTimedChangesAct() {
        Scene scene = equationScene("y' = k*y; k = 1", 10);
        scene.until = "y > 5";
        VERIFY_NEAR(Readings(scene).last("t"), std::log(5.0), 1e-7);
        scene.inputs.push_back({1, KeyChange{"k", 2.0}});
        VERIFY_NEAR(Readings(scene).last("t"), 1 + (std::log(5.0) - 1) / 2, 1e-7);
    }

    void aChangeOfParameterIsNoErrorInTheInvariant() {
        Scene scene = equationScene("x'' = -k*x; k = 1; invariant = v^2 + k*x^2", 2);
        scene.inputs.push_back({1, KeyChange{"k", 4.0}});
        QVERIFY(Readings(scene).worst("invariant_error") < 1e-6);
    }

    void whatCannotRunIsRefusedWithTheReason() {
        VERIFY_MENTIONS(reasonOf(equationScene("y' = -y", 1, {"verlet"})), "part");
        VERIFY_MENTIONS(reasonOf(equationScene("y' = -y", 1, {"xpbd"})), "is an equation");
        VERIFY_MENTIONS(reasonOf(equationScene("y' = ln(t)", 1)), "not a finite number at the start");
        Scene scene = equationScene("y' = -y", 1);
        while (scene.unknowns.size() <= limits::unknowns) {
            scene.unknowns.push_back({"u" + std::to_string(scene.unknowns.size())});
        }
        VERIFY_MENTIONS(reasonOf(scene), "200");
    }

    void equationsAreReadAsPeopleTypeThem() {
        const Scene plain = equationScene("x' = v\nv' = -k*x - v\nx(0) = 2\nv(0) = 0\nk = 3", 1);
        for (const char* text :
             {"dx/dt = v; dv/dt = -k*x - v; k = 3; x(0) = 2; v(0) = 0", "x″ = -k*x - v\r\n\r\nx(0)=2\r\nk=3",
              "# A spring\nx'' = -k*x - x' # damped\nx(0) = 2, x'(0) = 0,k = 3,0",
              "x’(t) = v\nv′ = -k*x - v\n x(0) = 2 \nv(0) = 0\nk = 3"}) {
            QVERIFY2(equationScene(text, 1) == plain, text);
        }
        QVERIFY(equationScene(equationsText(plain), 1) == plain);
        QCOMPARE(equationScene("u' = u*(v - 1); v' = v*(1 - u)", 1).unknowns[0].start, 0.5);
        Scene longer = plain;
        setEquations(longer, "y' = -y; T = 4; duration = 2*T");
        QCOMPARE(longer.duration, 8);
        QCOMPARE(missingNamesIn(plain, "y' = a*y + b"), (Words{"a", "b"}));
        VERIFY_MENTIONS(refusalOf([] { equationScene("y + 1", 1); }), "alone on the left");
        VERIFY_MENTIONS(refusalOf([] { equationScene("y' = 1; y' = 2", 1); }), "twice");
    }
};

IMPETUS_SUITE(EquationTest)

} // namespace impetus::test

#include "equation_test.moc"
