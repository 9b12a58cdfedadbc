#include "app/chart_options.h"

#include "core/analysis/recording/watched_body.h"
#include "core/analysis/runs/physics_view.h"

namespace impetus::app {
namespace {

std::vector<Chart> chartsFrom(const QCommandLineParser& parser, const Scene& scene) {
    std::vector<Chart> charts;
    for (const QString& typed : parser.isSet("chart") ? parser.values("chart").join(',').split(',') : QStringList()) {
        const Chart chart{std::string(chartNamed(typed.trimmed().toStdString()).id)};
        if (std::ranges::count(charts, chart) == 0) {
            charts.push_back(chart);
        }
    }
    Chart own;
    for (const QString& formula : parser.values("y")) {
        own.y.push_back(checkedFormula(scene, "y", formula));
    }
    for (const QString& name : parser.values("name")) {
        own.names.push_back(name.toStdString());
    }
    if (own.names.size() > own.y.size()) {
        refuse(say("Each --name is that of a --y, in the same order, but there are more of them."));
    }
    own.x = parser.isSet("x") ? checkedFormula(scene, "x", parser.value("x")) : "";
    own.when = parser.isSet("when") ? checkedFormula(scene, "when", parser.value("when")) : "";
    if (own.y.empty() && own != Chart()) {
        refuse(say("--x and --when go with --y, which says what to plot."));
    }
    if (own.y.size() > limits::series) {
        refuse(say("One chart takes at most {most} of --y.", limits::series));
    }
    charts.insert(charts.end(), own.y.empty() ? 0 : 1, own);
    return charts.empty() ? scene.view.charts : charts;
}

std::string movingBodyFrom(const QCommandLineParser& parser, const Scene& scene) {
    std::vector<std::string_view> names;
    for (const Body& body : scene.bodies) {
        if (!body.fixed) {
            names.emplace_back(body.name);
        }
    }
    std::string name = parser.value("body").toStdString();
    if (std::ranges::find(names, name) == names.end()) {
        refuse(say("--body: There is no moving body {name}.", inQuotes(name)) + choicesFor(name, names));
    }
    return name;
}

} // namespace

void addChartOptions(QCommandLineParser& parser) {
    parser.addOptions({
        {"chart", qSay("The charts to draw, as `impetus list charts` names them. Without it, the scene's own."), "a,b"},
        {"y", qSay("A formula to plot, such as ball.vx. Repeat it for more curves on that chart."), "FORMULA"},
        {"name", qSay("What a --y is called, in the same order. Mathematics goes between $ signs."), "TEXT"},
        {"x", qSay("What --y is plotted against. Without it, the time."), "FORMULA"},
        {"when", qSay("Plots --y only at the instants when this rises through zero."), "FORMULA"},
        {"body", qSay("The body to chart. Without it, the scene's choice or the first that moves."), "NAME"},
    });
}

Scene chartedSceneFrom(const QCommandLineParser& parser) {
    Scene scene = sceneFrom(parser);
    scene.view.charts = chartsFrom(parser, scene);
    if (parser.isSet("body")) {
        scene.view.body = movingBodyFrom(parser, scene);
    }
    for (const Chart& chart : scene.view.charts) {
        if (chart.y.empty()) {
            chartNamed(chart.id);
        }
    }
    const auto isOfMethods = [](const Chart& chart) { return chart.y.empty() && chartNamed(chart.id).isNumerical(); };
    if (parser.isSet("chart") && std::ranges::any_of(scene.view.charts, isOfMethods)) {
        needNumerics(parser, scene.view);
    }
    return shownScene(std::move(scene));
}

std::shared_ptr<const Results> runLanes(const Scene& scene) {
    Progress progress;
    return computeResults(scene, {.onPartial = [&](const auto& part) { progress.show(part->progress()); }});
}

std::shared_ptr<const ConvergenceStudy> runStudy(const Scene& scene) {
    Progress progress;
    return std::make_shared<ConvergenceStudy>(*studyConvergence(scene, {}, [&](double done) { progress.show(done); }));
}

Survey runSurvey(const Scene& scene, const Chart& chart) {
    Survey survey;
    {
        Progress progress;
        survey = surveyOf(scene, chart, {}, [&](double fraction, const Survey&) { progress.show(fraction); }).value();
    }
    std::ranges::for_each(survey.warnings, tell);
    return survey;
}

ChartedRun runForCharts(const Scene& scene, double time) {
    const std::vector<Chart> charts = chartsOf(scene);
    ChartSource source{.body = watchedBody(scene), .time = time};
    source.results = runLanes(scene);
    for (std::size_t lane = 0; lane < scene.lanes.size(); ++lane) {
        tellOfLane(scene, lane, warningOf(source.results->lanes[lane]));
    }
    if (std::ranges::count(charts, ChartNeed::Study, needOf) > 0) {
        source.study = runStudy(scene);
    }
    ChartedRun run{source.results};
    std::shared_ptr<const Survey> patch;
    for (const Chart& chart : charts) {
        source.survey = {isOfPatch(chart) && patch ? patch
                         : needsSurvey(chart)      ? std::make_shared<const Survey>(runSurvey(scene, chart))
                                                   : nullptr};
        patch = isOfPatch(chart) ? source.survey.points : patch;
        run.figures.push_back(buildFigure(chart, source));
    }
    return run;
}

} // namespace impetus::app
