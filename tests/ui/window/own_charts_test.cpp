#include "tests/core/analysis/sample_scenes.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"
#include "tests/ui/charts/chart_driving.h"
#include "tests/ui/charts/chart_fixtures.h"
#include "tests/ui/editor/editor_driver.h"
#include "ui/charts/chart_view.h"

#include <QDialog>

#include <numbers>

namespace impetus::test {

class OwnChartsTest : public QObject {
    Q_OBJECT

    static ChartView& firstChart(EditorDriver& user) {
        auto& view = user.find<ChartView>("Chart:");
        view.grab();
        return view;
    }

    static QString wordsOf(const Callout& callout) {
        QString words;
        for (const Callout::Line& line : callout.lines) {
            words += QString::fromStdString(line.label + ' ' + line.value + '\n');
        }
        return words;
    }

private slots:
    void anAccelerationChartTakesTwoActions() {
        EditorDriver user("drag");
        showChart(user, "Acceleration");
        QCOMPARE(user.actions, 2);
        VERIFY_NEAR(resultCurves(user).front().front().y, -5, 1e-12);
    }

    void aSecondBodyTakesTwoActions() {
        EditorDriver user("double-pendulum");
        showChart(user, "Speed");
        const std::size_t before = resultCurves(user).size();
        user.actions = 0;
        addToChart(user, {"Speed of upper"});
        QCOMPARE(user.actions, 2);
        QCOMPARE(resultCurves(user).size(), 2 * before);
    }

    void aThrowWithItsRangeReadOffTakesTenActions() {
        EditorDriver user;
        user.tool("Gravity");
        user.draw("Point", {0, 0});
        user.enter("Speed", "10");
        user.enter("Direction", "30");
        user.clickAt({-2, 2});
        user.enter("Stop when", "point.y < 0");
        showChart(user, "Position x");
        QCOMPARE(user.actions, 10);
        VERIFY_NEAR(resultCurves(user).front().back().y, 100 * std::sin(std::numbers::pi / 3) / 9.81, 1e-7);
        VERIFY_MENTIONS(firstChart(user).plot()->endValues.at(0).caption.text, "8.83 m");
    }

    void aDrivenOscillatorWithItsResonanceCurveTakesFifteenActions() {
        EditorDriver user;
        user.draw("Point", {0, 0});
        user.tool("Force");
        user.choose("Formula");
        user.activate();
        user.enter("Force x", "-x - 0.4*vx + sin(w*t)");
        user.click("Make parameters for Force x");
        user.clickAt({-2, 2});
        user.enter("Duration", "80");
        showChart(user, "Position x");
        addToChart(user, {"Sweep w"});
        QCOMPARE(user.actions, 12);
        const Polyline curve = resultCurves(user).front();
        for (const Vec2 point : std::span(curve).subspan(8)) {
            VERIFY_NEAR(point.y, 1 / std::hypot(1 - point.x * point.x, 0.4 * point.x), 1e-3);
        }

        ChartView& chart = firstChart(user);
        user.click(chart, toQt(chart.plot()->pixelOf(0, curve[30])).toPoint());
        QCOMPARE(user.scene().parameters[0].value, curve[30].x);
    }

    void axesAndFormulasAreSetUnderTheSettingsButton() {
        EditorDriver user("drag");
        clickTool(user, "Chart settings");
        user.type("Or a formula", "ball.kinetic/ball.mass");
        user.type("y from", "1/100");
        user.click(user.find<QComboBox>("y scale"));
        user.choose("log");
        user.type("Name 1", "$K/m$");
        user.settle();
        const Figure figure = user.parts().charts->figures().front();
        QVERIFY(figure.y.logarithmic && figure.y.name == "$K/m$");
        QCOMPARE(user.scene().view.charts.front().yAxis.min, 0.01);
        VERIFY_NEAR(resultCurves(user).front().front().y, 12.5, 1e-12);
    }

    void aDragReadsOffASlopeAndAnArea() {
        EditorDriver user("projectile");
        showChart(user, "Velocity y");
        clickTool(user, "Slope and area");
        ChartView& chart = firstChart(user);
        const auto pixelAt = [&](double t) { return chart.plot()->pixelOf(0, {t, 20 * std::sqrt(0.5) - 9.81 * t}); };
        user.drag(chart, toQt(pixelAt(0.5)), toQt(pixelAt(1)));
        // The area is the height gained, 14.142/2 - 9.81 × 3/8.
        VERIFY_MENTIONS(wordsOf(chart.callout()), "9.81 m/s²|3.392 m");
    }

    void theArrowsStillStepAfterAClickOnAChart() {
        EditorDriver user("drag");
        user.click(firstChart(user));
        const double before = user.clock().time();
        user.press(Qt::Key_Right);
        QVERIFY(user.clock().time() > before);
    }

    void aTangentIsRightAtTheEndOfACurveAndBesideAnImpact() {
        const Scene scene = samples::bouncing(0.5, 0.05);
        const Figure figure = chartOf(scene, "y");
        const Plot plot = layOut(figure, {800, 400}, Theme());
        const std::size_t curve =
            std::ranges::find(figure.curves, CurveRole::Result, &Curve::role) - figure.curves.begin();
        for (const auto& [time, slope] : {std::pair(0.0, "0 m/s"), {0.3, "−2.943 m/s"}, {0.63, "−6.18 m/s"}}) {
            QCOMPARE(calloutOf({curve, time, time}, figure, plot).lines.back().value, slope);
        }
    }

    void aLastValueStandsAtItsOwnCurve() {
        Scene scene = coastingBall();
        scene.lanes.resize(1);
        scene.until = "t > 1";
        const Figure figure =
            buildFigure({.y = {"25.8", "22.1", "23.5"}, .endValues = "y"}, {computeResults(scene), 0});
        const Plot plot = layOut(figure, {800, 400}, Theme());
        QCOMPARE(plot.endValues.size(), 3U);
        for (const Annotation& value : plot.endValues) {
            const Caption& caption = value.caption;
            const auto distance = [&](double y) {
                return std::abs(plot.pixelOf(0, {1, y}).y - caption.box.centre().y);
            };
            QCOMPARE(std::ranges::min({25.8, 22.1, 23.5}, {}, distance),
                     QString::fromStdString(caption.text).section(' ', 0, 0).toDouble());
        }
    }

    void theStyleForPrintIsSavedWithTheScene() {
        EditorDriver user("orbit");
        user.menu({"File", "Export"});
        user.click(user.find<QAbstractButton>("Black and white"), {8, 8});
        user.type("Unit names", "AU, yr, M☉");
        user.settle();
        QVERIFY((user.scene().view.figure == FigureStyle{.blackAndWhite = true, .units = "AU, yr, M☉"}));
        QCOMPARE(user.parts().charts->figures().front().amount(2, "m/s", 3), "2 AU/yr");
    }
};

IMPETUS_SUITE(OwnChartsTest)

} // namespace impetus::test

#include "own_charts_test.moc"
