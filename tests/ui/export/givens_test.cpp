#include "core/analysis/physics_view.h"
#include "core/analysis/results.h"
#include "tests/support/suite.h"
#include "tests/ui/charts/chart_fixtures.h"
#include "ui/export/givens.h"
#include "ui/files/lessons.h"
#include "ui/files/scene_file.h"

#include <QRegularExpression>

namespace impetus::test {

class GivensTest : public QObject {
    Q_OBJECT

    static QStringList linesOf(const Scene& scene) {
        QStringList lines;
        for (const Given& given : givensOf(shownScene(scene), encountersOf(*computeResults(shownScene(scene))))) {
            lines << given.name + ": " + given.summary();
        }
        return lines;
    }

private slots:
    void aProblemHasWhatItNeedsAndNoMore() {
        QCOMPARE(linesOf(loadScene("projectile")),
                 (QStringList{"Gravity g: 9.81 m/s²", "Density ρ: 1.2 kg/m³", "Drag area A: 0.0505 m²",
                              "Drag β: 0.6 s⁻¹", "Starting velocity: 14 m/s right, 14 m/s up", "Mass: 1 kg"}));
        QCOMPARE(linesOf(loadScene("incline")),
                 (QStringList{"Gravity g: 9.81 m/s²", "Slope: 26° or 27°", "Friction μ: 0.35",
                              "Static friction μₛ: 0.5", "Starting velocity: at rest", "Mass: 1 kg or 5 kg"}));
        QVERIFY(linesOf(loadScene("rolling-race")).contains("Slope: 10°"));
        QVERIFY(linesOf(loadScene("bounce")).contains("Drop height: 2 m"));
    }

    void whatFixesAnImpactIsGivenAndWhatNeverTouchesIsNot() {
        const Shape cart{.type = ShapeType::Box, .size = {0.6, 0.2}};
        Scene scene{.duration = 3, .lanes = {{}}};
        scene.bodies = {{.name = "a", .shape = cart, .velocity = {4, 0}},
                        {.name = "b", .shape = cart, .position = {4, 0}},
                        {.name = "wall", .shape = cart, .position = {6, 0}, .fixed = true}};
        const QStringList lines = linesOf(scene);
        for (const char* line :
             {"From a to b, centre to centre: 4 m right", "Width, each: 0.6 m", "Gap from b to wall: 1.4 m"}) {
            QVERIFY2(lines.contains(line), qPrintable(lines.join(u'\n')));
        }
        scene.bodies[0].velocity = {-4, 0};
        QCOMPARE(linesOf(scene).filter(QRegularExpression("Friction|Restitution|Width|Gap|From")), QStringList());
    }

    void aFallFromOutOfSightHasItsHeight() {
        Scene scene{.duration = 3, .lanes = {{}}};
        scene.bodies = {{.name = "diver", .position = {0, 1500}}};
        scene.forces = {{"gravity", Uniform{{0, -9.81}}}};
        QVERIFY(linesOf(scene).contains("Starting height: 1500 m"));
    }

    void noLessonGivesRadiansCoordinatesOrRepeats() {
        for (const QString& id : shippedIds()) {
            QStringList lines = linesOf(loadScene(id));
            QVERIFY2(lines.removeDuplicates() == 0 && lines.size() <= 22, qPrintable(id));
            QVERIFY2(lines.filter(QRegularExpression(R"(rad\b(?!/)|\(|by lane)")).isEmpty(),
                     qPrintable(lines.join(u'\n')));
        }
    }

    void whatManyShareIsGivenOnce() {
        QCOMPARE(linesOf(loadScene("cradle")).filter("Rod length"), QStringList("Rod length, each: 2 m"));
        QCOMPARE(linesOf(loadScene("gas")).filter("Mass"), QStringList("Mass, each: 1 kg"));
    }

    void aDifferenceBetweenLanesIsNeverRoundedAway() {
        Scene scene = coastingBall();
        scene.lanes[1].settings = {{"air.beta", 1.000001}};
        QVERIFY(linesOf(scene).contains("Drag β: 1 s⁻¹ or 1.000001 s⁻¹"));
    }

    void aLaunchIsGivenAsItWasMeant() {
        Scene scene = coastingBall();
        scene.bodies[0].velocity = rotated({20, 0}, qDegreesToRadians(30.0));
        QVERIFY(linesOf(scene).contains("Starting velocity: 20 m/s right, 30° above level"));
    }
};

IMPETUS_SUITE(GivensTest)

} // namespace impetus::test

#include "givens_test.moc"
