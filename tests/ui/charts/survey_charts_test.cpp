#include "tests/support/refusal.h"
#include "tests/support/suite.h"
#include "tests/ui/charts/chart_fixtures.h"
#include "ui/charts/chart_canvas.h"

#include <QPainter>

namespace impetus::test {

class SurveyChartsTest : public QObject {
    Q_OBJECT

    static QImage pictureOf(ChartCanvas& canvas, double time) {
        QImage picture(640, 300, QImage::Format_RGB32);
        QPainter painter(&picture);
        canvas.paint(painter, time, false);
        return picture;
    }

private slots:
    void aPatchMovesOverAPictureThatIsKept() {
        const Scene scene = massOnSpring({{"explicit-euler", 0.1}, {"verlet", 0.1}});
        ChartSource source{.results = computeResults(scene), .body = 0};
        source.survey.points = std::make_shared<const Survey>(surveyOf(scene, {"patch"}).value());
        const auto figureAt = [&](double time) {
            source.time = time;
            return std::make_shared<const Figure>(buildFigure({"patch"}, source));
        };
        const PlotAxes axes = axesOf(Panel(*figureAt(0.5)), {640, 300}, Theme());
        ChartCanvas kept(figureAt(0.5), axes, 1);
        ChartCanvas fresh(figureAt(2.5), axes, 1);
        QVERIFY(pictureOf(kept, 0.5) != pictureOf(fresh, 2.5));
        QVERIFY(kept.takePresentOf(figureAt(2.5)));
        QCOMPARE(pictureOf(kept, 2.5), pictureOf(fresh, 2.5));
        // At the start the other rings are drawn more strongly.
        QVERIFY(!kept.takePresentOf(figureAt(0)));
    }

    void anUnfinishedSweepHasNoLineAndSaysSo() {
        const Scene scene = massOnSpring({{"rk4", 0.1}});
        const Chart chart{.y = {"bob.x"}, .sweep = {"spring.stiffness", 1, 9, 5}};
        ChartSource source{.results = computeResults(scene), .body = 0};
        std::vector<Survey> stages;
        const auto keep = [&](double, const Survey& soFar) { stages.push_back(soFar); };
        const Survey whole = surveyOf(scene, chart, {}, keep).value();

        source.survey.points = std::make_shared<const Survey>(stages.at(1));
        const Figure partial = buildFigure(chart, source);
        const Trace trace = layOut(partial, {640, 300}, Theme()).traces.at(0);
        QVERIFY(trace.shape.lines.empty() && trace.markers.size() == 2);
        VERIFY_MENTIONS(partial.note, "More points");

        source.survey.points = std::make_shared<const Survey>(whole);
        const Figure finished = buildFigure(chart, source);
        QVERIFY(!finished.curves.at(0).isScattered && finished.note.empty());
    }
};

IMPETUS_SUITE(SurveyChartsTest)

} // namespace impetus::test

#include "survey_charts_test.moc"
