#include "app/chart_options.h"
#include "core/view/stage/stage_picture.h"
#include "ui/export/motion_file.h"

namespace impetus::app {
namespace {

void describePlot(QCommandLineParser& parser) {
    addSceneOptions(parser);
    addOutputOption(parser, qSay("The picture: .png, .jpg, .svg or .pdf."));
    addChartOptions(parser);
    addPictureOptions(parser);
    parser.addOptions({
        {"stage", qSay("Draws the stage beside the charts.")},
        {"time", qSay("The instant that the stage and the stability chart show."), "SECONDS", "0"},
    });
}

void writePlot(const QCommandLineParser& parser) {
    Scene scene = chartedSceneFrom(parser);
    applyPictureOptions(parser, scene);
    const QString path = parser.value("output");
    if (isStandardOutput(path)) {
        refuse(say("Say where the picture goes, as in -o plot.png."));
    }
    requirePictureFile(path);
    const double time = numberFrom(parser, "time");
    if (time < 0 || time > scene.duration) {
        refuse(say("--time is {value}, but must be from 0 to the duration, {duration}.", parser.value("time"),
                   numberText(scene.duration, 6)));
    }

    ChartedRun run = runForCharts(scene, time);
    Sheet sheet =
        parser.isSet("stage") ? stageSheet({run.results, stageOptionsFor(scene)}, time) : sheetOf(*run.results, {});
    sheet.figures = std::move(run.figures);
    saveSheet(path, sheet);
}

} // namespace

const Command plotCommand{"plot", Phrase("Runs a scene and draws its charts as PNG, JPEG, SVG or PDF."), describePlot,
                          writePlot};

} // namespace impetus::app
