#pragma once

#include "ui/charts/chart_catalogue.h"

// One function a chart, for the catalogue. Those of one body are called only when there is one.
namespace impetus {

// motion_charts.cpp
Figure speedChart(const ChartSource& source);
Figure logSpeedChart(const ChartSource& source);
Figure velocityXChart(const ChartSource& source);
Figure velocityYChart(const ChartSource& source);
Figure positionXChart(const ChartSource& source);
Figure positionYChart(const ChartSource& source);
Figure angleChart(const ChartSource& source);
Figure spinChart(const ChartSource& source);
Figure phaseChart(const ChartSource& source);
Figure trajectoryChart(const ChartSource& source);

// conservation_charts.cpp
Figure energyChart(const ChartSource& source);
Figure ledgerChart(const ChartSource& source);
Figure energyErrorChart(const ChartSource& source);
Figure momentumChart(const ChartSource& source);
Figure angularMomentumChart(const ChartSource& source);

// contact_charts.cpp
Figure frictionChart(const ChartSource& source);
Figure slipChart(const ChartSource& source);
Figure rollingChart(const ChartSource& source);

// accuracy_charts.cpp
Figure errorChart(const ChartSource& source);
Figure stepSizeChart(const ChartSource& source);
Figure convergenceChart(const ChartSource& source);
Figure costChart(const ChartSource& source);

// stability_chart.cpp
Figure stabilityChart(const ChartSource& source);

} // namespace impetus
