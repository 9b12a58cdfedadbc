#include "core/scene/checks/validation.h"
#include "core/scene/json/scene_writer.h"
#include "core/scene/schema/paths.h"
#include "tests/support/source_files.h"
#include "tests/support/suite.h"

#include <random>

namespace impetus::test {

class SceneWriterTest : public QObject {
    Q_OBJECT

private slots:
    void writesAnItemALineWithoutDefaults() {
        const Scene scene{.lanes = {{.dt = 0.1}}, .bodies = {{.name = "ball", .velocity = {5, 0}}}};
        QCOMPARE(writeScene(scene), R"({
  "format": 2,
  "duration": 5,
  "lanes": [
    {"integrator": "rk4", "dt": 0.1}
  ],
  "bodies": [
    {"name": "ball", "shape": {"type": "point"}, "velocity": [5, 0]}
  ]
}
)");
    }

    /// So a key that is added to the schema must be added to a fixture.
    void theFixturesHaveEveryKey() {
        std::string text;
        for (const char* name : {"every_key.json", "display_keys.json", "figure_keys.json", "formula_keys.json",
                                 "apparatus_keys.json", "method_keys.json", "data_keys.json", "data_uncertainties.json",
                                 "school_keys.json", "equation_keys.json", "engine_keys.json", "homework_keys.json"}) {
            const Scene scene = readScene(contentOf(sourcePath("tests/fixtures/") + name).toStdString());
            QVERIFY(readScene(writeScene(scene)) == scene);
            text += writeScene(scene);
        }
        for (int part = 0; part <= static_cast<int>(Part::Task); ++part) {
            for (const Parameter& parameter : allParameters(static_cast<Part>(part))) {
                const std::string key = '"' + std::string(parameter.key) + "\":";
                QVERIFY2(text.find(key) != std::string::npos, key.c_str());
            }
        }
    }

    void anyNumbersReadBackExactly() {
        Scene scene = everyKeyScene();
        const std::vector<std::string> paths = numericPaths(scene);
        std::mt19937 random(3);
        int tried = 0;
        for (int i = 0; i < 400; ++i) {
            Scene next = scene;
            setPath(next, paths[random() % paths.size()], std::exp(std::normal_distribution<>(0, 4)(random)));
            if (!validate(next)) {
                scene = next;
                ++tried;
                QVERIFY(readScene(writeScene(scene)) == scene);
            }
        }
        QVERIFY(tried > 200);
    }

    void anyTextReadsBackExactly() {
        for (const std::string& text : {std::string("\n"), std::string("a\r\nb\n"), std::string("\"\\ // /* */ \t"),
                                        std::string("nul\0!", 5), std::string("🙂 <i>")}) {
            const Scene scene{.title = text, .notes = text, .lanes = {{.label = text}}, .bodies = {{.name = text}}};
            QVERIFY(readScene(writeScene(scene)) == scene);
        }
    }

    void aChangeOfTypeLeavesNothingHidden() {
        Scene scene = everyKeyScene();
        setPath(scene, "crate.type", std::string("polygon"));
        setPath(scene, "wheel.type", std::string("box"));
        setPath(scene, "string.type", std::string("slot"));
        setPath(scene, "hinge.type", std::string("rod"));
        scene.lanes.pop_back();
        QVERIFY(readScene(writeScene(scene)) == scene);
    }
};

IMPETUS_SUITE(SceneWriterTest)

} // namespace impetus::test

#include "scene_writer_test.moc"
