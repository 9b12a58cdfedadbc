#pragma once

#include "core/view/figures/chart_catalogue.h"

namespace impetus::view {

/// A chart's formulas against time or against its x, for every lane and answer. Throws FormulaError.
Figure formulaChart(const Chart& chart, const ChartSource& source);
/// A sweep, or the dots at the instants `when`, from the source's survey.
Figure surveyChart(const Chart& chart, const ChartSource& source);
} // namespace impetus::view
