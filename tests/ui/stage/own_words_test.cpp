#include "core/view/plots/plot.h"
#include "core/view/stage/stage_drawing.h"
#include "core/view/stage/stage_picture.h"
#include "tests/support/suite.h"
#include "tests/support/text_spy.h"
#include "tests/ui/charts/chart_fixtures.h"
#include "ui/files/scene_file.h"

namespace impetus::test {

class OwnWordsTest : public QObject {
    Q_OBJECT

    static constexpr QRect frame{0, 0, 700, 500};

    /// It falls for 1 s, and then has linear drag.
    static Scene skydiver() {
        return {.duration = 3,
                .lanes = {{"automatic", 0.02}},
                .bodies =
                    {{.name = "diver", .shape = {ShapeType::Disc, 1}, .mass = 2, .label = "<Ada>", .colour = "green"}},
                .forces = {{"gravity", Uniform{{0, -10}}}, {"parachute", LinearDrag{3}, false}},
                .inputs = {{1, Switch{"parachute", true}}},
                .view = {.freeBody = true, .netForce = true}};
    }

    static void paint(QPaintDevice& device, const Scene& scene, double time) {
        QPainter painter(&device);
        play(painter, pictureOf({computeResults(scene), stageOptionsFor(scene)}, fromQt(frame), Theme(), time));
    }

    static QStringList keysOf(const Figure& figure) {
        QStringList labels;
        for (const LegendKey& key : layOut(figure, fromQt(frame.size()), Theme()).keys) {
            labels << QString::fromStdString(key.label);
        }
        return labels;
    }

private slots:
    void theStageUsesTheUsersNames() {
        TextSpy spy(frame.size());
        paint(spy, skydiver(), 1.2);
        // v = 10/3 + (20/3) exp(-0.6) = 6.99 m/s, and the drag is 6 v.
        for (const char* text : {"<Ada>", "weight 20 N", "parachute 42 N", "net force 22 N", "6.99 m/s"}) {
            QVERIFY2(spy.shows(text), text);
        }
    }

    void aBodyHasItsOwnColour() {
        QImage image(frame.size(), QImage::Format_RGB32);
        paint(image, skydiver(), 0);
        QVERIFY(pixelsLike(image, bodyColour("green"), frame) > 30);
    }

    void eventsAreNamedForWhatHappens() {
        Scene scene = skydiver();
        QCOMPARE(layOut(chartOf(scene, "speed"), fromQt(frame.size()), Theme()).captions.back().text, "parachute on");
        scene.inputs[0].label = "it opens";
        const Plot plot = layOut(chartOf(scene, "speed"), fromQt(frame.size()), Theme());
        QCOMPARE(plot.captions.back().text, "it opens");
        QVERIFY2(!plot.captions.back().box.intersects(plot.area()), "It must hide no curve");
        QVERIFY(keysOf(chartOf(loadScene("skid-to-roll"), "speed")).contains("starts rolling"));
    }

    void aBusyChartStaysQuiet() {
        Scene scene = loadScene("vehicle");
        scene.view.physics = false;
        const Figure figure = chartOf(scene, "vx");
        QVERIFY(std::ranges::all_of(figure.marks, [](const Mark& mark) { return mark.kind == MarkKind::Tick; }));
        QCOMPARE(keysOf(figure).filter("reference").size(), 1);
        QCOMPARE(keysOf(figure).size(), 5);
        for (const Trace& trace : layOut(figure, fromQt(frame.size()), Theme()).traces) {
            QVERIFY(trace.markers.size() <= 1);
        }
    }

    void theCameraLetsAFallingBodyGo() {
        Scene scene = loadScene("pendulum");
        const auto heightShown = [&] {
            return StageDrawing(computeResults(scene), stageOptionsFor(scene)).bounds().size().y;
        };
        scene.lanes = {{"automatic", 0.02}};
        const double alone = heightShown();
        scene.bodies.push_back({.name = "stone", .position = scene.bodies[0].position + Vec2{0.3, 0}});
        QVERIFY(heightShown() < alone + 1);
    }
};

IMPETUS_SUITE(OwnWordsTest)

} // namespace impetus::test

#include "own_words_test.moc"
