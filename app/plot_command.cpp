#include "app/chart_options.h"
#include "ui/export/motion_file.h"
#include "ui/stage/stage_picture.h"

namespace impetus {
namespace {

void describePlot(QCommandLineParser& parser) {
    addSceneOptions(parser);
    addOutputOption(parser, "The picture: .png, .jpg, .svg or .pdf.");
    addChartOptions(parser);
    parser.addOptions({
        {"size", "In pixels, each side from 200 to 8000.", "WxH", "1600x900"},
        {"theme", "light, dark or high-contrast.", "NAME", "light"},
        {"stage", "Draws the stage beside the charts."},
        {"time", "The instant that the stage and the stability chart show.", "SECONDS", "0"},
    });
}

ThemeKind themeFrom(const QCommandLineParser& parser) {
    const qsizetype index = QStringList{"light", "dark", "high-contrast"}.indexOf(parser.value("theme").toLower());
    if (index < 0) {
        refuse(
            QStringLiteral("--theme is \"%1\", but must be light, dark or high-contrast.").arg(parser.value("theme")));
    }
    return static_cast<ThemeKind>(index);
}

void writePlot(const QCommandLineParser& parser) {
    const Scene scene = chartedSceneFrom(parser);
    const QString path = parser.value("output");
    if (isStandardOutput(path)) {
        refuse("Say where the picture goes, as in -o plot.png.");
    }
    requirePictureFormat(path);
    const QSize size = parsePictureSize(parser.value("size"));
    const ThemeKind theme = themeFrom(parser);
    const double time = numberFrom(parser, "time");
    if (time < 0 || time > scene.duration) {
        refuse(QStringLiteral("--time is %1, but must be from 0 to the duration, %2.")
                   .arg(parser.value("time"), QString::number(scene.duration)));
    }

    ChartedRun run = runForCharts(scene, time);
    Sheet sheet =
        parser.isSet("stage") ? stageSheet({run.results, stageOptionsFor(scene)}, time) : sheetOf(*run.results, {});
    sheet.figures = std::move(run.figures);
    sheet.theme = theme;
    saveSheet(path, sheet, size);
}

} // namespace

Command plotCommand() {
    return {"plot", "Runs a scene and draws its charts as PNG, JPEG, SVG or PDF.", describePlot, writePlot};
}

} // namespace impetus
