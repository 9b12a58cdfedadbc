#include "app/chart_options.h"
#include "core/analysis/runs/physics_view.h"
#include "core/scene/schema/paths.h"
#include "ui/export/picture_file.h"

namespace impetus::app {
namespace {

void describeSweep(QCommandLineParser& parser) {
    addSceneOptions(parser);
    addOutputOption(
        parser,
        qSay("A plot if it ends in .png, .jpg, .svg or .pdf, and otherwise CSV. Without it, CSV to standard output."));
    parser.addOptions({
        {"vary", qSay("The number to vary, over evenly spaced values, as in theta=10°:80°:15."), "PATH=FROM:TO:COUNT"},
        {"final", qSay("The result is this formula's value at the end of each run."), "FORMULA"},
        {"max", qSay("The result is its largest value."), "FORMULA"},
        {"min", qSay("The result is its least value."), "FORMULA"},
        {"period", qSay("The result is the mean time between its rises through zero."), "FORMULA"},
        {"after", qSay("Leaves out the motion before this time."), "SECONDS", "0"},
    });
    addPictureOptions(parser);
}

Chart sweepFrom(const QCommandLineParser& parser, const Scene& scene) {
    const QString vary = parser.value("vary");
    const QStringList range = vary.section('=', -1).split(':');
    if (!vary.contains('=') || range.size() != 3 || parser.values("vary").size() > 1) {
        refuse(say("Say once what to vary, as in --vary ball.mass=1:5:9 for 9 values from 1 to 5."));
    }
    QStringList results{"final", "max", "min", "period"};
    results.removeIf([&](const QString& result) { return !parser.isSet(result); });
    if (results.size() != 1 || parser.values(results.front()).size() > 1) {
        refuse(say("Give one of --final, --max, --min and --period, once, as in --max ball.y."));
    }
    Chart chart{.y = {checkedFormula(scene, results.front(), parser.value(results.front()))},
                .sweep = {vary.section('=', 0, -2).trimmed().toStdString(), numberIn("vary", range[0]),
                          numberIn("vary", range[1]), numberIn("vary", range[2]), results.front().toStdString(),
                          numberFrom(parser, "after")}};
    if (chart.sweep.path.empty()) {
        refuse(say("--vary needs a path before its =, such as ball.mass."));
    }
    if (const std::optional<Target> swept = findPath(scene, chart.sweep.path);
        swept && unitOf(scene, *swept) == "rad") {
        doubtRadians("vary", range[1]);
    }
    if (chart.sweep.after > scene.duration && chart.sweep.path != "duration") {
        refuse(say("--after is {value}, but must be within the duration, {duration}.", parser.value("after"),
                   numberText(scene.duration, 6)));
    }
    return chart;
}

void writeSweep(const QCommandLineParser& parser) {
    Scene scene = sceneFrom(parser);
    scene.view.charts = {sweepFrom(parser, scene)};
    if (isNumerical(scene, scene.view.charts.front().sweep.path)) {
        needNumerics(parser, scene.view);
    }
    scene = shownScene(std::move(scene));
    applyPictureOptions(parser, scene);
    checkSweptValues(scene, scene.view.charts.front().sweep);
    const QString path = parser.value("output");
    if (!isPictureFile(path)) {
        writeOutput(path, sweepCsv(runSurvey(scene, scene.view.charts.front())));
        return;
    }
    ChartedRun run = runForCharts(scene);
    saveSheet(path, sheetOf(*run.results, std::move(run.figures)));
}

} // namespace

const Command sweepCommand{
    "sweep", Phrase("Runs a scene for many values of one number, and writes or plots one result of each run."),
    describeSweep, writeSweep};

} // namespace impetus::app
