#include "app/chart_options.h"
#include "core/analysis/runs/convergence.h"
#include "core/analysis/runs/results.h"
#include "ui/export/picture_file.h"

#include <algorithm>

namespace impetus::app {
namespace {

void describeConverge(QCommandLineParser& parser) {
    addSceneOptions(parser);
    addOutputOption(
        parser,
        qSay("A plot if it ends in .png, .jpg, .svg or .pdf, and otherwise CSV. Without it, CSV to standard output."));
    parser.addOption({"every-method", qSay("Adds every named method to the lanes' own.")});
    addPictureOptions(parser);
}

void writeConvergence(const QCommandLineParser& parser) {
    Scene scene = sceneFrom(parser, LaneCount::Any);
    scene.view.everyMethod = scene.view.everyMethod || parser.isSet("every-method");
    needNumerics(parser, scene.view);
    const QString path = parser.value("output");
    // A study may have more methods than a scene has lanes.
    Scene pictured = scene;
    pictured.lanes.resize(std::min(scene.lanes.size(), limits::lanes));
    pictured.view.charts = {{"convergence"}, {"cost"}};
    applyPictureOptions(parser, pictured);
    scene.view.figure = pictured.view.figure;
    const std::shared_ptr<const ConvergenceStudy> study = runStudy(scene);
    if (std::ranges::all_of(study->curves, [](const ConvergenceCurve& curve) { return curve.points.empty(); })) {
        refuse(joined({say("No error can be measured: {reason}.", study->curves.front().note), study->note}));
    }

    if (isPictureFile(path)) {
        std::vector<Figure> figures;
        std::ranges::transform(pictured.view.charts, std::back_inserter(figures),
                               [&](const Chart& chart) { return buildFigure(chart, {.study = study}); });
        saveSheet(path, sheetOf(pictured, std::move(figures)));
    } else {
        writeOutput(path, convergenceCsv(*study));
    }
    if (study->cutShort) {
        tell(study->note);
    }
    for (const ConvergenceCurve& curve : study->curves) {
        if (!curve.slope) {
            tell(say("{lane} shows no order: {reason}.", curve.label, curve.note));
        }
    }
}

} // namespace

const Command convergeCommand{"converge",
                              Phrase("Runs each lane's method at ever halved steps, and measures its order."),
                              describeConverge, writeConvergence};

} // namespace impetus::app
