#include "core/scene/json/scene_writer.h"
#include "core/view/sheets/sheet.h"
#include "tests/support/scenes.h"
#include "tests/support/source_files.h"
#include "tests/support/text_spy.h"
#include "tests/ui/editor/editor_driver.h"
#include "ui/player/player.h"

namespace impetus::test {

class LaneWarningTest : public QObject {
    Q_OBJECT

    QString saved(const Scene& scene) const {
        QString path = m_folder.filePath("scene.json");
        writeFile(path, QByteArray::fromStdString(writeScene(scene)));
        return path;
    }

    QTemporaryDir m_folder;

private slots:
    void aNewSceneIsAutomaticAndTakesANamedMethodInTwoClicks() {
        EditorDriver user;
        user.draw("Disc", {-3, 0});
        QCOMPARE(user.scene().lanes.at(0).integrator, "automatic");
        QVERIFY(user.lookFor<MarkedSlider>("Step h") == nullptr);
        user.actions = 0;
        user.click("Add a lane");
        user.choose("Verlet");
        user.settle();
        QCOMPARE(user.actions, 2);
        QCOMPARE(user.results().lanes.at(0).label, "Automatic");
        QCOMPARE(user.results().lanes.at(1).label, "Verlet");
        QVERIFY(user.lookFor<MarkedSlider>("Step h") != nullptr);
        QVERIFY(user.lookFor<QAbstractButton>("Try a smaller step") == nullptr);
    }

    void oneClickTriesEachRemedy() {
        WindowDriver user(saved(chain(1, 1, 5, {"explicit-euler", 0.002})));
        const Words warnings = sheetOf(user.results(), {}).warnings;
        QCOMPARE(warnings.size(), 1);
        QVERIFY(warnings[0].starts_with("Explicit Euler: energy off by "));

        user.click("Try automatic");
        user.settle();
        QCOMPARE(user.scene().lanes.at(1).integrator, "automatic");
        QVERIFY(user.lookFor<QAbstractButton>("Try automatic") == nullptr);

        user.click("Try a smaller step");
        user.settle();
        QCOMPARE(user.scene().lanes[0].dt, 0.0005);
        QCOMPARE(user.scene().lanes[1].dt, 0.002);
        QVERIFY(user.lookFor<QAbstractButton>("Try a smaller step") == nullptr);
        QVERIFY(sheetOf(user.results(), {}).warnings.empty());
    }

    void aPictureNamesEveryLaneThatWentWrong() {
        Scene scene = chain(3, 0.3, 2, {});
        scene.lanes.clear();
        for (int i = 0; i < 8; ++i) {
            scene.lanes.push_back({.integrator = "explicit-euler", .dt = 0.01 + 0.001 * i, .label = numbered(i)});
        }
        TextSpy spy({960, 540});
        QPainter painter(&spy);
        play(painter, drawingOf(sheetOf(*computeResults(scene, {.answers = false}), {}), {0, 0, 960, 540}));
        for (const Lane& lane : scene.lanes) {
            QVERIFY2(spy.shows(QString::fromStdString(lane.label + ": ")), lane.label.c_str());
        }
    }

    void aStraightBridgeIsToldWhatToChange() {
        WindowDriver user(saved(bridge(6, 0, {"automatic", 0.02})));
        QVERIFY(user.message().contains("Give a straight chain some sag"));
        QVERIFY(user.lookFor<QAbstractButton>("Try a smaller step") == nullptr);
    }
};

IMPETUS_SUITE(LaneWarningTest)

} // namespace impetus::test

#include "lane_warning_test.moc"
