#include "core/view/drawing/numbers.h"
#include "core/view/plots/plot_content.h"
#include "tests/support/refusal.h"
#include "tests/ui/charts/chart_fixtures.h"
#include "ui/export/picture_file.h"
#include "ui/files/lessons.h"
#include "ui/files/scene_file.h"
#include "ui/theme/plain_text.h"

#include <set>

namespace impetus::test {
namespace {

Plot plotOf(const Figure& figure) {
    return layOut(figure, {640, 300}, Theme());
}

bool staysInsideItsPanes(const Plot& plot) {
    const Rect area = plot.area().adjusted(-0.1, -0.1, 0.1, 0.1);
    const auto inside = [&](const Polyline& line) {
        return std::ranges::all_of(line, [&](Vec2 point) { return isFinite(point) && area.contains(point); });
    };
    const auto bandInside = [&](const Band& band) { return inside(band.upper) && inside(band.lower); };
    return std::ranges::all_of(plot.layers,
                               [&](const auto& layer) {
                                   return bandInside({layer.second.points, layer.second.lower});
                               }) &&
           std::ranges::all_of(plot.traces, [&](const Trace& trace) {
               return std::ranges::all_of(trace.shape.lines, inside) &&
                      std::ranges::all_of(trace.shape.bands, bandInside) && inside(trace.markers);
           });
}

Scene blockOnFloor(ShapeType shape, double speed) {
    Scene scene{.duration = 2, .lanes = {{"rk4", 0.02}}};
    scene.bodies = {
        {.name = "block", .shape = {shape}, .position = {0, 0.5}, .velocity = {speed, 0}, .mass = 2},
        {.name = "floor", .shape = {.type = ShapeType::Box, .size = {40, 1}}, .position = {0, -0.5}, .fixed = true}};
    scene.bodies[0].staticFriction = scene.bodies[1].staticFriction = 0.7;
    scene.forces = {{"gravity", Uniform{{0, -10}}}};
    return scene;
}

double valueAt(const Figure& figure, const std::string& label, double time) {
    const auto curve = std::ranges::find(figure.curves, label, &Curve::label);
    return curve == figure.curves.end() ? NAN : pointAt(*curve, time, plotOf(figure)).value().y;
}

} // namespace

class ChartCatalogueTest : public QObject {
    Q_OBJECT

private slots:
    void idsAreUniqueAndFound() {
        std::set<std::string_view> ids;
        for (const ChartKind& kind : charts()) {
            QVERIFY(ids.insert(kind.id).second && findChart(kind.id) == &kind && !kind.description.empty());
        }
        QCOMPARE(findChart("Energy-Error"), findChart("energy-error"));
        VERIFY_MENTIONS(refusalOf([] { chartNamed("sped"); }), "Did you mean \"speed\"");
    }

    void lessonsNameOnlyKnownCharts() {
        for (const Lesson& lesson : shippedLessons()) {
            QVERIFY2(std::ranges::all_of(
                         loadScene(lesson.path).view.charts,
                         [](const Chart& chart) { return !chart.y.empty() || findChart(chart.id) != nullptr; }),
                     qPrintable(lesson.id));
        }
    }

    void everyChartOfEverySceneStaysInsideItsAxes() {
        Scene blank = coastingBall();
        blank.bodies.clear();
        Scene resting = coastingBall();
        resting.bodies[0].velocity = {};
        for (const Scene& scene :
             {coastingBall(), coastingBall(1, 30, 40), coastingBall(0.5, 1, 1100), blank, resting,
              massOnSpring({{"verlet", 1.1}, {"dormand-prince", 0.5}}, 200), blockOnFloor(ShapeType::Disc, 3)}) {
            const ChartSource source{computeResults(scene), scene.bodies.empty() ? -1 : 0};
            for (const ChartKind& kind : charts()) {
                const Figure figure = buildFigure({std::string(kind.id)}, source);
                const Plot plot = plotOf(figure);
                QVERIFY2(staysInsideItsPanes(plot), say(kind.name).c_str());
                QVERIFY2(!figure.message.empty() || (!plot.x.ticks.empty() && plot.y.ticks.size() > 1),
                         say(kind.name).c_str());
            }
        }
    }

    void speedShowsEachMethodBesideTheExactCurve() {
        const Figure figure = chartOf(coastingBall(), "speed");
        VERIFY_NEAR(valueAt(figure, "Explicit Euler", 2), 5 * std::pow(0.6, 5), 1e-12);
        VERIFY_NEAR(valueAt(figure, "Backward Euler", 2), 5 / std::pow(1.4, 5), 1e-12);
        VERIFY_NEAR(valueAt(figure, "exact", 2), 5 * std::exp(-2), 1e-3);
        // Each step is marked, where lanes agree by one of them.
        const Plot plot = plotOf(figure);
        for (const Vec2 point : figure.curves[0].points) {
            QVERIFY(std::ranges::any_of(plot.traces, [&](const Trace& trace) {
                return std::ranges::any_of(trace.markers, [&](Vec2 marker) {
                    return length(marker - plot.pixelOf(0, point)) < trace.markerSize / 2;
                });
            }));
        }
    }

    void dragIsAStraightLineOnTheLogScale() {
        const Plot plot = plotOf(chartOf(coastingBall(0.5, 1, 700), "log-speed"));
        QVERIFY(plot.y.range.low < -300);
        const Polyline& exact = plot.traces.back().shape.lines.at(0);
        QVERIFY(exact.size() <= 4);
        VERIFY_NEAR(exact.back().y, plot.pixelOf(0, {700, 5 * std::exp(-700)}).y, 0.1);
    }

    void aDivergingLaneIsLabelledAndFlattensNothing() {
        const Plot plot = plotOf(chartOf(coastingBall(0.5, 5, 100), "vx"));
        QVERIFY(plot.y.range.span() < 20);
        QVERIFY(plot.keys.at(0).findings.at(0).starts_with("diverged at"));
    }

    void aLaneThatIsMerelyFasterKeepsItsWholeCurve() {
        Scene scene = coastingBall();
        scene.lanes[2].settings = {{"ball.velocity", Vec2{500, 0}}};
        QVERIFY(plotOf(chartOf(scene, "speed")).y.range.high >= 500);
    }

    void roundOffGetsItsFactorAndConservedEnergyLooksConstant() {
        const Scene scene = massOnSpring({{"implicit-midpoint", 0.05}});
        VERIFY_MENTIONS(plotOf(chartOf(scene, "energy-error")).y.title, "×10⁻¹");
        QVERIFY(boundsOf(plotOf(chartOf(scene, "energy")).traces[0].shape.lines.at(0)).height() < 0.01);
    }

    void lanesThatCoincideAllShow() {
        const Scene scene = massOnSpring({{"rk4", 0.01}, {"gauss4", 0.01}, {"radau5", 0.01}});
        const QImage picture = sheetImage({.figures = {chartOf(scene, "x")}, .style = {.size = "900x500"}});
        for (const std::size_t lane : {0, 1, 2}) {
            // The three share one line, which swings 7.6 times over 400 pixels, under the answer's dashes.
            QVERIFY(pixelsLike(picture, Theme().lane(lane), {0, 100, 900, 400}) > 1000 / 3);
        }
    }

    void theLedgerTellsFakeDampingFromDrag() {
        const Figure figure = chartOf(massOnSpring({{"backward-euler", 0.1}}), "ledger");
        QCOMPARE(figure.layers.size(), 3U);
        const Layer& lost = figure.layers.back();
        QCOMPARE(lost.label, "lost by the method");
        // Each step divides the energy, 2 J at first, by 1 + (ωh)².
        VERIFY_NEAR(lost.lower.back().y, 2 / std::pow(1.04, 60), 1e-9);
        VERIFY_NEAR(lost.upper.back().y, 2, 1e-9);
    }

    void aTrajectoryHasEqualScales() {
        Scene scene = coastingBall();
        scene.forces.push_back({"gravity", Uniform()});
        const Plot plot = plotOf(chartOf(scene, "trajectory"));
        const Vec2 unit = plot.pixelOf(0, {1, -1}) - plot.pixelOf(0, {0, 0});
        VERIFY_NEAR(unit.x, unit.y, 1e-9);
    }

    void aDotLeavesItsRegionAsTheLaneStartsToGrow() {
        for (const double step : {1.99, 2.01}) {
            const Figure figure = chartOf(coastingBall(step), "stability");
            const auto dot =
                std::ranges::min_element(figure.dots, {}, [](const Dot& d) { return std::pair(d.lane, d.place.x); });
            VERIFY_NEAR(dot->place.x, -step, 1e-9);
            QCOMPARE(dot->warning.empty(), step < 2);
        }
        const Plot plot = plotOf(chartOf(coastingBall(), "stability"));
        QPolygonF euler;
        for (const Vec2 point : plot.regions.front().outline.at(0)) {
            euler << toQt(point);
        }
        QVERIFY(euler.containsPoint(toQt(plot.pixelOf(0, {-1.95, 0})), Qt::OddEvenFill));
        QVERIFY(!euler.containsPoint(toQt(plot.pixelOf(0, {-2.05, 0})), Qt::OddEvenFill));
        // Backward Euler is stable all round its disc, and no other region hides any of that.
        const QImage picture =
            sheetImage({.figures = {chartOf(coastingBall(), "stability")}, .style = {.size = "900x400"}});
        const Colour shade = blend(Theme().surface, Theme().lane(1), 0.2);
        QVERIFY(pixelsLike(picture, shade, {330, 0, 120, 400}) > 20'000);
    }

    void verletIsJudgedOnAPlaneOfItsOwn() {
        const Figure figure = chartOf(massOnSpring({{"rk4", 0.5}, {"verlet", 0.5}}), "stability");
        QCOMPARE(figure.panes.size(), 2U);
        for (const Dot& dot : figure.dots) {
            QCOMPARE(dot.pane, dot.lane);
            // ωh = 1, and Verlet's map keeps areas: both lie at distance 1, on different planes.
            VERIFY_NEAR(std::hypot(dot.place.x, dot.place.y), 1, 1e-6);
            VERIFY_NEAR(dot.place.x, dot.lane == 0 ? 0 : 0.5, 1e-6);
        }
    }

    void stabilitySaysWhereItDoesNotApply() {
        const Figure figure = chartOf(blockOnFloor(ShapeType::Box, 3), "stability");
        QVERIFY(figure.dots.empty() && lowerCase(figure.note).find("contact") != std::string::npos);
    }

    void convergenceGivesTheSlopes() {
        const auto study = std::make_shared<ConvergenceStudy>(studyConvergence(coastingBall()).value());
        const Plot plot = plotOf(buildFigure({"convergence"}, {.study = study}));
        QVERIFY(plot.x.logarithmic && plot.y.logarithmic);
        VERIFY_NEAR(fromUtf8(plot.keys[0].findings.at(0)).section(' ', -1).toDouble(), 1, 0.15);
        VERIFY_NEAR(fromUtf8(plot.keys[2].findings.at(0)).section(' ', -1).toDouble(), 4, 0.15);
        QCOMPARE(plot.annotations.size(), 2U);
        for (const Annotation& triangle : plot.annotations) {
            const Rect legs = boundsOf(triangle.lines.at(0).points);
            const Rect pane = plot.panes.front();
            const double slope = (legs.height() / pane.height() * plot.y.range.span()) /
                                 (legs.width() / pane.width() * plot.x.range.span());
            VERIFY_NEAR(slope, &triangle == plot.annotations.data() ? 1 : 4, 1e-9);
            QCOMPARE(triangle.caption.text, readableNumber(slope));
        }
    }

    void frictionLiesOnItsKineticLimitUntilTheBlockSticks() {
        const Figure figure = chartOf(blockOnFloor(ShapeType::Box, 5), "friction");
        VERIFY_NEAR(valueAt(figure, "RK4", 0.5), 10, 1e-6);
        VERIFY_NEAR(valueAt(figure, "kinetic limit", 0.5), 10, 1e-6);
        VERIFY_NEAR(valueAt(figure, "static limit", 0.5), 14, 1e-6);
        VERIFY_NEAR(valueAt(figure, "RK4", 1.5), 0, 1e-6);
        const auto stick = std::ranges::find(figure.marks, MarkKind::Stick, &Mark::kind);
        QVERIFY(stick != figure.marks.end());
        VERIFY_NEAR(stick->time, 1, 0.021);
    }

    void speedMeetsSpinTimesRadiusAtTwoThirds() {
        const Figure figure = chartOf(blockOnFloor(ShapeType::Disc, 3), "rolling");
        VERIFY_NEAR(valueAt(figure, "RK4", 1.5), 2, 1e-6);
        VERIFY_NEAR(valueAt(figure, "spin × radius", 1.5), 2, 1e-6);
    }
};

IMPETUS_SUITE(ChartCatalogueTest)

} // namespace impetus::test

#include "chart_catalogue_test.moc"
