#pragma once

#include "core/scene/schema/parameters.h"
#include "core/view/figures/chart_catalogue.h"

// What is particular to some of the catalogue's charts. Those of one body are called only when there is one.
namespace impetus::view {

// chart_formulas.cpp
/// The formulas that a kind's quantities come to in this scene.
std::vector<std::string> formulasOf(const ChartKind& kind, const ChartSource& source);
/// The forces, joints and other bodies that act on a body at some time of the run.
std::vector<Item> sourcesOn(const Results& results, int body);

// motion_charts.cpp
void finishLogSpeed(Figure& figure, const ChartSource& source);
void requirePendulum(Figure& figure, const ChartSource& source);
void drawPhasePortrait(Figure& figure, const ChartSource& source);
void drawTrajectory(Figure& figure, const ChartSource& source);

// equation_charts.cpp
void drawUnknowns(Figure& figure, const ChartSource& source);
void drawInvariantError(Figure& figure, const ChartSource& source);
/// The two unknowns of the stage, or its one against the time.
Figure figureOfPlane(const ChartSource& source);

// conservation_charts.cpp
void finishEnergy(Figure& figure, const ChartSource& source);
void drawLedger(Figure& figure, const ChartSource& source);

// contact_charts.cpp
void requireContacts(Figure& figure, const ChartSource& source);
void finishFriction(Figure& figure, const ChartSource& source);
void finishRolling(Figure& figure, const ChartSource& source);

// accuracy_charts.cpp
void drawError(Figure& figure, const ChartSource& source);
void drawLocalError(Figure& figure, const ChartSource& source);
void drawStepSize(Figure& figure, const ChartSource& source);
void drawConvergence(Figure& figure, const ChartSource& source);
void drawCost(Figure& figure, const ChartSource& source);

// stability_chart.cpp
void drawStability(Figure& figure, const ChartSource& source);
/// Sets the axes to hold each region whole, and the nearer dots.
void fitPlaneToRegions(Figure& figure);

// patch_charts.cpp
void drawPatch(Figure& figure, const ChartSource& source);
void drawArea(Figure& figure, const ChartSource& source);

// measured_charts.cpp
/// The points of the scene's data that measure any of a chart's formulas.
void addMeasured(Figure& figure, const Results& results, const Chart& chart);
void drawMeasured(Figure& figure, const ChartSource& source);
void drawResiduals(Figure& figure, const ChartSource& source);

// all_bodies.cpp
/// One figure from that of each moving body, if the view asks for it and they are few enough.
Figure figureOfAllBodies(const std::string& name, const ChartSource& source,
                         const std::function<Figure(const ChartSource&)>& ofOne);

} // namespace impetus::view
