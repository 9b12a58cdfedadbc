#pragma once

#include "app/command.h"
#include "core/analysis/runs/survey.h"
#include "core/view/figures/chart_catalogue.h"
#include "core/view/sheets/sheet.h"

// What the commands that draw charts have in common.
namespace impetus::app {

/// Adds --chart, --y, --name, --x, --when and --body.
void addChartOptions(QCommandLineParser& parser);
/// The scene as it is to be shown, with those in its view. Throws InputError.
Scene chartedSceneFrom(const QCommandLineParser& parser);

/// Adds the options of a scene's figure style but its size, and those of a chart's settings.
void addStyleOptions(QCommandLineParser& parser);
/// Those, and --size.
void addPictureOptions(QCommandLineParser& parser);
/// Puts those in the scene's view, for each of its charts. Throws InputError.
void applyPictureOptions(const QCommandLineParser& parser, Scene& scene);

/// Each shows its progress. The survey also tells its warnings.
std::shared_ptr<const Results> runLanes(const Scene& scene);
std::shared_ptr<const ConvergenceStudy> runStudy(const Scene& scene);
Survey runSurvey(const Scene& scene, const Chart& chart);

struct ChartedRun {
    std::shared_ptr<const Results> results;
    std::vector<Figure> figures;
};
/// Runs the lanes, with progress, says which diverged, and builds the charts of the scene's view.
ChartedRun runForCharts(const Scene& scene, double time = 0);

} // namespace impetus::app
