#include "core/analysis/runs/physics_view.h"
#include "core/analysis/runs/results.h"
#include "core/scene/schema/paths.h"
#include "core/view/sheets/givens.h"
#include "core/view/sheets/parameter_line.h"
#include "tests/support/made_up_data.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"
#include "tests/ui/charts/chart_fixtures.h"
#include "ui/files/lessons.h"
#include "ui/files/scene_file.h"

#include <QRegularExpression>

namespace impetus::test {

class GivensTest : public QObject {
    Q_OBJECT

    static QStringList linesOf(const Scene& scene) {
        QStringList lines;
        for (const Given& given : givensOf(shownScene(scene), encountersOf(*computeResults(shownScene(scene))))) {
            lines << QString::fromStdString(given.name + ": " + given.summary());
        }
        return lines;
    }

private slots:
    void aProblemHasWhatItNeedsAndNoMore() {
        QCOMPARE(linesOf(loadScene("projectile")),
                 (QStringList{"Gravity g: 9.81 m/s²", "Density ρ: 1.2 kg/m³", "Drag area A: 0.05 m²", "Drag β: 0.6 s⁻¹",
                              "Starting velocity: 20 m/s right, 45° above level", "Mass: 1 kg"}));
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

    void leversLaddersAndWedgesHaveTheirGeometry() {
        const auto gives = [](const Scene& scene, const QStringList& wanted) {
            const QStringList lines = linesOf(scene);
            for (const QString& line : wanted) {
                QVERIFY2(lines.contains(line), qPrintable(line + " is not among\n" + lines.join(u'\n')));
            }
        };
        Scene seesaw = sceneOf({box("plank", {3, 0.1}, {0, 1}), box("Ann", {0.2, 0.2}, {-1.2, 1.15}),
                                box("Bo", {0.2, 0.2}, {0.6, 1.15}, {.mass = 2})},
                               {gravity()}, 1);
        seesaw.joints = {{"", JointType::Pin, {"plank"}}};
        gives(seesaw, {"From plank to Ann, centre to centre: 1.2 m left, 0.15 m up",
                       "From plank to Bo, centre to centre: 0.6 m right, 0.15 m up", "Size of plank: 3 m by 0.1 m",
                       "Pivot of plank: at its centre", "Moment of inertia of plank: 0.7508 kg m²"});

        const double lean = qDegreesToRadians(60.0);
        const Vec2 middle{2 * std::cos(lean) + 0.01 * std::sin(lean), 2 * std::sin(lean) + 0.01 * std::cos(lean)};
        gives(sceneOf({box("ladder", {4, 0.02}, middle, {.angle = -lean}), ground(),
                       box("wall", {1, 6}, {-0.5, 3}, {.fixed = true})},
                      {gravity()}, 1),
              {"Size: 4 m by 0.02 m", "Angle from level: 60°"});

        const Body wedge{.name = "wedge",
                         .shape = {.type = ShapeType::Polygon, .vertices = {{0, 0}, {3, 0}, {0, 3}}},
                         .position = {1, 1}};
        gives(sceneOf({wedge, disc("ball", 0.1, Vec2{1, 2} + 0.1 * std::sqrt(0.5) * Vec2{1, 1}), ground()}, {gravity()},
                      0.5),
              {"Slope of wedge: 45°", "Size of wedge: 3 m by 3 m"});

        Scene dominoes = sceneOf({ground()}, {gravity()}, 3);
        for (int i = 0; i < 5; ++i) {
            dominoes.bodies.push_back(box(numbered(i), {0.1, 1}, {0.6 * i, 0.5},
                                          {.velocity = i == 0 ? Vec2{3, 0.3} : Vec2(), .spin = i == 0 ? -6.0 : 0}));
        }
        gives(dominoes, {"From each to the next, centre to centre: 0.6 m right", "Size, each: 0.1 m by 1 m"});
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
            lines.replaceInStrings(QRegularExpression(R"(\$[^$]+\$)"), "maths");
            QVERIFY2(lines.filter(QRegularExpression(R"(\*|rad\b(?!/)|^[^*]*[^/*]\(|by lane)")).isEmpty(),
                     qPrintable(lines.join(u'\n')));
        }
    }

    void aTrackAndAPulleyAreInATextbooksWords() {
        // The track is 1.1 R from the loop's centre, and comes in along the tangent at 1 rad.
        QVERIFY(
            linesOf(loadScene("loop"))
                .contains(
                    "Track: a straight slope of 57.3°, then a circular loop of radius 1.1 m, then a level stretch"));
        QVERIFY(linesOf(loadScene("atwood")).contains("Mass of pulley: massless or 6 kg"));
    }

    void aFigureGivesItsSlidersAndWhatDiffers() {
        QCOMPARE(parameterLineOf(shownScene(loadScene("incline"))),
                 (Words{"Angle θ: 26°", "Static μₛ: 0.5", "Kinetic μₖ: 0.35", "Steeper by: 0° or 1°",
                        "Mass of block: 1 or 5 kg"}));
        Scene carts = shownScene(loadScene("collision"));
        carts.sliders.clear();
        std::ranges::rotate(carts.bodies, std::ranges::find(carts.bodies, true, &Body::fixed));
        setPath(carts, "e", 0.9);
        carts.lanes[0].settings = {{"*.restitution", 0.3}};
        QCOMPARE(parameterLineOf(carts), Words{"Restitution e: 0.3 or 0.9"});
        for (const QString& id : shippedIds()) {
            const QString line = QString::fromStdString(joined(parameterLineOf(shownScene(loadScene(id)))));
            QVERIFY2(!line.isEmpty() && !line.contains(QRegularExpression("[*^(]")), qPrintable(line));
        }
    }

    void aRodsAngleIsTheSameFromEitherEnd() {
        Scene scene = loadScene("double-pendulum");
        const QStringList angles = linesOf(scene).filter("Angle");
        std::swap(scene.joints.back().ends.a, scene.joints.back().ends.b);
        QCOMPARE(linesOf(scene).filter("Angle"), angles);
        QVERIFY(!angles.isEmpty());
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

    void inputsAHairApartAreBothGiven() {
        Scene scene = coastingBall();
        scene.inputs = {{1.00001, Switch{"air", false}}, {1.00002, Switch{"air", true}}};
        QCOMPARE(linesOf(scene).filter("At 1 s").size(), 2);
    }

    void aPushThatStartsLaterStillHasItsSize() {
        Scene scene = coastingBall();
        scene.forces.push_back({"motor", Push{"ball", {500, 0}}, false});
        scene.inputs = {{1, Switch{"motor", true}}};
        QVERIFY(linesOf(scene).contains("Motor: 500 N right") && linesOf(scene).contains("Motor, at the start: off"));
    }

    void aLaunchIsGivenAsItWasMeant() {
        Scene scene = coastingBall();
        scene.bodies[0].velocity = rotated({20, 0}, qDegreesToRadians(30.0));
        QVERIFY(linesOf(scene).contains("Starting velocity: 20 m/s right, 30° above level"));
    }

    void whatIsFittedIsNotGiven() {
        const Scene scene = withData(shownScene(loadScene("terminal-velocity")),
                                     madeUpRun([](double t) { return -t; }, 1, 5), "ball.y", {"b", "ball.velocity_y"});
        QStringList names;
        for (const Given& given : givensNotFitted(scene, encountersOf(*computeResults(scene)))) {
            names << QString::fromStdString(given.name);
        }
        names.sort();
        QCOMPARE(names.join(", "), "Gravity g, Mass");
    }
};

IMPETUS_SUITE(GivensTest)

} // namespace impetus::test

#include "givens_test.moc"
