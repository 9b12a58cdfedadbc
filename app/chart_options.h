#pragma once

#include "app/command.h"
#include "ui/charts/chart_catalogue.h"

// What the commands that draw charts have in common.
namespace impetus {

/// Adds --chart, --body and --view.
void addChartOptions(QCommandLineParser& parser);
/// The scene as it is to be shown, with those in its view. Throws InputError.
Scene chartedSceneFrom(const QCommandLineParser& parser);

struct ChartedRun {
    std::shared_ptr<const Results> results;
    std::vector<Figure> figures;
};
/// Runs the lanes, with progress, says which diverged, and builds the charts of the scene's view.
ChartedRun runForCharts(const Scene& scene, double time = 0);

} // namespace impetus
