#include "core/edit/homework.h"
#include "core/edit/items.h"
#include "core/edit/names.h"
#include "core/scene/checks/validation.h"
#include "core/scene/json/scene_writer.h"
#include "core/scene/schema/paths.h"
#include "core/scene/schema/variants.h"
#include "tests/support/chance.h"
#include "tests/support/homework.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

#include <set>

namespace impetus::test {

class VariantsTest : public QObject {
    Q_OBJECT

private slots:

    void noTwoAreAlikeWhileCombinationsLast() {
        Chance chance(1);
        for (int trial = 0; trial < 30; ++trial) {
            Scene scene;
            int combinations = 1;
            for (int i = 0; i <= trial % 4; ++i) {
                const int count = 1 + chance.below(i == 0 ? 12 : 4);
                scene.parameters.push_back(
                    {.name = "a" + std::to_string(i), .draw = Draw{-0.2, -0.2 + 0.1 * (count - 1), 0.1}});
                combinations *= count;
            }
            QCOMPARE(variantCount(scene), combinations);
            std::set<std::vector<double>> seen;
            for (int number = 1; number <= combinations; ++number) {
                const Scene variant = variantOf(scene, number);
                std::vector<double> values;
                for (const SceneParameter& parameter : variant.parameters) {
                    values.push_back(parameter.value);
                    QVERIFY(parameter.value == std::round(10 * parameter.value) / 10);
                    QVERIFY(parameter.value >= -0.2 && parameter.value <= parameter.draw->to + 1e-9);
                }
                QVERIFY(seen.insert(values).second);
            }
        }
    }

    void aSmallClassSeesEachNumberVary() {
        std::array<std::set<double>, 3> values;
        for (int number = 1; number <= 10; ++number) {
            const Scene variant = variantOf(throwScene(), number);
            values[0].insert(variant.parameters[0].value);
            values[1].insert(variant.parameters[1].value);
            values[2].insert(variant.bodies[0].mass);
            VERIFY_NEAR(length(variant.bodies[0].velocity), variant.parameters[0].value, 1e-12);
            QVERIFY(variantOf(variantOf(variant, 77), number) == variant);
        }
        QVERIFY(values[0].size() == 10 && values[1].size() > 2 && values[2].size() > 2);
    }

    /// Sheets that are printed must go on matching their pages. These were worked out apart from the program, with
    /// whole numbers of any size.
    void theNumbersNeverChange() {
        for (const auto& [number, speed, degrees, mass] :
             {std::tuple{1, 10.5, 30.0, 3.0}, {30, 24.5, 30.0, 2.5}, {1000, 13.5, 20.0, 3.0}}) {
            const Scene variant = variantOf(throwScene(), number);
            QCOMPARE(variant.parameters[0].value, speed);
            QCOMPARE(variant.parameters[1].value, degrees * std::numbers::pi / 180);
            QCOMPARE(variant.bodies[0].mass, mass);
        }
    }

    void faultsAreNamed() {
        const std::string text = contentOf(throwPath()).toStdString();
        for (const auto& [from, to, words] : std::vector<std::array<const char*, 3>>{
                 {R"("to": 30)", R"("to": 3)", "v0|10 m/s|3 m/s"},
                 {R"(30, "step": 0.5)", R"(30, "step": 0)", "step is 0"},
                 {R"(30, "step": 0.5)", R"(30, "step": 1e-9)", "million"},
                 {R"(30, "step": 0.5)", "30", "draw.step|missing"},
                 {R"("path": "ball.mass")", R"("path": "theta")", "theta is a parameter"},
                 {R"("5%")", "5", "tolerance is 5"},
                 {R"("at": "1/2")", R"("at": 1, "result": "max")", "either"},
                 {R"("answer": "ball.x")", R"("answer": "bal.x")", "tasks[0]|ball"}}) {
            const std::string faulty = replaced(text, from, to);
            VERIFY_MENTIONS(refusalOf([&] { readScene(faulty); }), words);
        }
        for (const char* typed : {"0", "1.5", "-1", "", "two", "1e7"}) {
            VERIFY_MENTIONS(refusalOf([&] { parseVariant(typed); }), "whole number from 1");
        }
    }

    void editsKeepTasksAndDrawsInStep() {
        Scene scene = throwScene();
        rename(scene, {Part::Body, 0}, "stone");
        QCOMPARE(scene.tasks[0].answer, "stone.x");
        QCOMPARE(drawnNumbersOf(scene).back().path, "stone.mass");
        // A third to either side of 45°, in whole degrees.
        setDrawn(scene, {Part::Parameter, 1}, true);
        const Draw draw = scene.parameters[1].draw.value();
        QCOMPARE(draw.from, std::numbers::pi / 6);
        QCOMPARE(countOf(draw), 31);
        removeItems(scene, {{Part::Body, 0}});
        QVERIFY(scene.tasks.empty() && !validate(scene));
    }
};

IMPETUS_SUITE(VariantsTest)

} // namespace impetus::test

#include "variants_test.moc"
