#include "app/chart_options.h"

#include "core/analysis/physics_view.h"
#include "core/recording/watched_body.h"
#include "core/schema/wording.h"

namespace impetus {
namespace {

std::vector<std::string> chartIdsFrom(const QCommandLineParser& parser) {
    std::vector<std::string> ids;
    for (const QString& typed : parser.values("chart").join(',').split(',')) {
        const std::string_view id = chartNamed(typed.trimmed().toStdString()).id;
        if (std::ranges::find(ids, id) == ids.end()) {
            ids.emplace_back(id);
        }
    }
    return ids;
}

bool isPhysicsView(const QCommandLineParser& parser, const View& view) {
    const QString name = parser.value("view").toLower();
    const bool chartsMethods =
        parser.isSet("chart") && std::ranges::any_of(chartsNamed(view.charts), &ChartKind::isNumerical);
    if (parser.isSet("view") && name != "physics" && name != "numerics") {
        refuse(QStringLiteral("--view is \"%1\", but must be physics or numerics.").arg(parser.value("view")));
    }
    if (name == "physics" && (chartsMethods || parser.isSet("integrator") || parser.isSet("dt"))) {
        refuse("--view physics has no methods, so it goes with neither --integrator, --dt nor a chart of errors or "
               "steps.");
    }
    return parser.isSet("view") ? name == "physics" : view.physics && !chartsMethods;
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
        throw InputError("--body: " + unknownWord("moving body", name, names));
    }
    return name;
}

} // namespace

void addChartOptions(QCommandLineParser& parser) {
    parser.addOptions({
        {"chart", "The charts to draw, as `impetus list charts` names them. Without it, the scene's own.", "a,b"},
        {"body", "The body to chart. Without it, the scene's choice or the first that moves.", "NAME"},
        {"view", "physics hides methods, steps and errors; numerics shows them. Without it, the scene's choice.",
         "NAME"},
    });
}

Scene chartedSceneFrom(const QCommandLineParser& parser) {
    Scene scene = sceneFrom(parser);
    if (parser.isSet("chart")) {
        scene.view.charts = chartIdsFrom(parser);
    }
    if (parser.isSet("body")) {
        scene.view.body = movingBodyFrom(parser, scene);
    }
    std::ranges::for_each(scene.view.charts, chartNamed);
    scene.view.physics = isPhysicsView(parser, scene.view);
    return shownScene(std::move(scene));
}

ChartedRun runForCharts(const Scene& scene, double time) {
    const std::vector<const ChartKind*> kinds = chartsOf(scene.view);
    ChartSource source{.body = watchedBody(scene), .time = time};
    {
        Progress progress;
        source.results =
            computeResults(scene, {.onPartial = [&](const auto& part) { progress.show(part->progress()); }});
    }
    for (std::size_t lane = 0; lane < scene.lanes.size(); ++lane) {
        tellOfLane(scene, lane, warningOf(source.results->lanes[lane]));
    }
    if (std::ranges::count(kinds, ChartNeed::Study, &ChartKind::need) > 0) {
        Progress progress;
        source.study = std::make_shared<ConvergenceStudy>(
            *studyConvergence(scene, {}, [&](double fraction) { progress.show(fraction); }));
    }
    ChartedRun run{source.results};
    for (const ChartKind* kind : kinds) {
        run.figures.push_back(buildFigure(*kind, source));
    }
    return run;
}

} // namespace impetus
