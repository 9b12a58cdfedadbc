#include "core/analysis/answers/dense_output.h"
#include "core/base/formula/expression.h"
#include "core/measured/tables/stretch.h"
#include "core/physics/simulation/gauge.h"
#include "core/view/figures/axis_scale.h"
#include "core/view/figures/chart_builders.h"
#include "core/view/figures/figure_extent.h"
#include "core/view/figures/formula_chart.h"
#include "core/view/figures/lane_curves.h"

#include <algorithm>

namespace impetus::view {
namespace {

constexpr std::size_t mostResiduals = 5000;

std::vector<CountedColumn> columnsMeasuring(const DataStretch& stretch, const std::string& formula) {
    std::vector<CountedColumn> columns = stretch.columns;
    std::erase_if(columns, [wanted = parseFormula(formula)](const CountedColumn& one) {
        return parseFormula(one.match->formula) != wanted;
    });
    return columns;
}

/// The formulas that are fitted. If there are none, the figure says why.
std::vector<std::string> fittedFormulas(Figure& figure, const Measurements& data, const DataStretch& stretch) {
    std::vector<std::string> formulas;
    for (const CountedColumn& counted : stretch.fitted()) {
        if (formulas.size() < 8 && std::ranges::count(formulas, counted.match->formula) == 0) {
            formulas.push_back(counted.match->formula);
        }
    }
    if (formulas.empty()) {
        figure.message = data.runs.empty()
                             ? say("Drop a file of measurements on the window, and they appear here.")
                             : say("No measured value in the stretch of time is fitted to a quantity of the scene.");
    }
    return formulas;
}

/// Points that are told apart as the curves of their formula are.
Curve pointsOf(const Figure& figure, const Results& results, const Words& formulas, const std::string& formula) {
    Curve points{.label = results.scene.data.label, .role = CurveRole::Measured, .isScattered = true};
    auto before = (std::ranges::find(formulas, formula) - formulas.begin()) * std::ssize(results.lanes);
    for (const Curve& curve : figure.curves) {
        if (curve.role == CurveRole::Result && before-- == 0) {
            std::tie(points.series, points.body, points.owner) = std::tie(curve.series, curve.body, curve.owner);
        }
    }
    return points;
}

/// With its error bar, if its column has them. `across` is its uncertainty along x.
void addPoint(Curve& curve, Vec2 point, const CountedColumn& counted, std::size_t index, double across = 0) {
    curve.points.push_back(point);
    if (!counted.uncertainties.empty() || across > 0) {
        curve.errors.resize(curve.points.size());
        curve.errors.back() = {across, counted.uncertainties.empty() ? 0 : counted.uncertainties[index]};
    }
}

/// That of the first value that is not before the time.
double uncertaintyAt(const CountedColumn& counted, double time) {
    const std::size_t index = std::ranges::lower_bound(counted.times, time) - counted.times.begin();
    return index < counted.uncertainties.size() ? counted.uncertainties[index] : 0;
}

Curve residualsOf(const LaneResult& lane, const CountedColumn& counted, double origin) {
    Curve curve{.label = lane.label, .isScattered = true};
    const Gauge gauge(*lane.model, counted.match->formula);
    Swings swings;
    gauge.read(lane.recording->frame(0), swings);
    for (std::size_t i = 0; i < counted.times.size(); i += counted.times.size() / mostResiduals + 1) {
        const double time = std::max(0.0, counted.times[i] - origin);
        if (time <= lane.recording->endTime() * (1 + 1e-9)) {
            const double until = std::min(time, lane.recording->endTime());
            const Frame frame = lane.model->method().isAdaptive() ? denseFrameAt(*lane.recording, until)
                                                                  : lane.recording->frameAt(until);
            curve.steps.push_back(curve.points.size());
            addPoint(curve, {counted.times[i], counted.match->inScene(counted.values[i]) - gauge.read(frame, swings)},
                     counted, i);
        }
    }
    curve.runaway = runsAway(lane);
    return curve;
}

/// The stretch, with as much of the record around it as leaves it room to be seen.
Axis measuringClockAxis(const Measurements& data) {
    const DataStretch stretch = stretchOf(data);
    const DataStretch whole = wholeRunOf(data);
    const double margin =
        stretch.columns.empty() || stretch.end == stretch.from ? HUGE_VAL : 2 * (stretch.end - stretch.from);
    const Interval range{std::max(whole.from, stretch.from - margin), std::min(whole.end, stretch.end + margin)};
    const double edge = 0.015 * range.span();
    return {.name = say("Time as measured"),
            .unit = "s",
            .range = isDrawable(range) ? Interval{range.low - edge, range.high + edge} : roundedRange(range, false, 5)};
}

/// A first guess may be far off, and is not to flatten the data.
void frameTheData(Figure& figure) {
    figure.y.includesZero = false;
    Figure data{.y = figure.y};
    for (Curve& curve : figure.curves) {
        if (curve.isOfData()) {
            data.curves.push_back({.points = curve.points, .errors = curve.errors});
        }
    }
    const Interval own = extentOf(data).y;
    const Interval all = extentOf(figure).y;
    if (own.span() > 0 && all.span() > 2 * own.span()) {
        figure.y.range = roundedRange(
            {std::max(all.low, own.low - own.span() / 2), std::min(all.high, own.high + own.span() / 2)}, false, 6);
    }
}

} // namespace

void addMeasured(Figure& figure, const Results& results, const Chart& chart) {
    const DataStretch stretch = stretchOf(results.scene.data);
    const std::vector<CountedColumn> across =
        chart.x.empty() ? std::vector<CountedColumn>() : columnsMeasuring(stretch, chart.x);
    for (const std::string& formula : chart.x.empty() || !across.empty() ? chart.y : std::vector<std::string>()) {
        for (const CountedColumn& counted : columnsMeasuring(stretch, formula)) {
            Curve curve = pointsOf(figure, results, chart.y, formula);
            for (std::size_t i = 0; i < counted.times.size(); ++i) {
                const double time = counted.times[i] - stretch.origin;
                const std::optional<double> x = across.empty() ? time : valueAt(across.front(), counted.times[i]);
                if (x && time >= 0 && time <= results.until * (1 + 1e-9)) {
                    addPoint(curve,
                             {across.empty() ? *x : across.front().match->inScene(*x),
                              counted.match->inScene(counted.values[i])},
                             counted, i, across.empty() ? 0 : uncertaintyAt(across.front(), counted.times[i]));
                    curve.times.push_back(time);
                }
            }
            if (!curve.points.empty()) {
                figure.curves.push_back(std::move(curve));
            }
        }
    }
}

void drawMeasured(Figure& figure, const ChartSource& source) {
    const Measurements& data = source.results->scene.data;
    const DataStretch stretch = stretchOf(data);
    const DataStretch whole = wholeRunOf(data);
    const std::vector<std::string> formulas = fittedFormulas(figure, data, whole);
    if (formulas.empty()) {
        return;
    }
    figure = formulaChart({.y = formulas}, source);
    figure.x = measuringClockAxis(data);
    figure.xIsTime = false;
    figure.choosesStretch = true;
    figure.formulas = {};
    figure.marks.clear();
    std::erase_if(figure.curves, [](const Curve& curve) { return curve.isOfData(); });
    for (Curve& curve : figure.curves) {
        std::ranges::for_each(curve.points, [&](Vec2& point) { point.x += stretch.origin; });
        curve.times.clear();
        curve.steps.clear();
    }
    for (const CountedColumn& counted : whole.fitted()) {
        Curve inside = pointsOf(figure, *source.results, formulas, counted.match->formula);
        Curve outside{.label = say("left out"), .role = CurveRole::LeftOut, .isScattered = true};
        const auto own = std::ranges::find(stretch.columns, counted.match, &CountedColumn::match);
        for (std::size_t i = 0; i < counted.times.size(); ++i) {
            const double time = counted.times[i];
            const bool counts = own != stretch.columns.end() && time >= own->times.front() && time <= own->times.back();
            if (time >= figure.x.range->low && time <= figure.x.range->high) {
                addPoint(counts ? inside : outside, {time, counted.match->inScene(counted.values[i])}, counted, i);
            }
        }
        for (Curve* curve : {&inside, &outside}) {
            if (!curve->points.empty()) {
                figure.curves.push_back(std::move(*curve));
            }
        }
    }
    frameTheData(figure);
}

void drawResiduals(Figure& figure, const ChartSource& source) {
    const Results& results = *source.results;
    const DataStretch stretch = stretchOf(results.scene.data);
    if (fittedFormulas(figure, results.scene.data, stretch).empty()) {
        return;
    }
    const std::vector<CountedColumn> fitted = stretch.fitted();
    const auto hasUnitOfFirst = [&](const CountedColumn& one) {
        return one.column->unit == fitted.front().column->unit;
    };
    figure.title = say("Residuals: measured less computed");
    figure.x = measuringClockAxis(results.scene.data);
    figure.y = {.name = say("Residual"),
                .unit = std::ranges::all_of(fitted, hasUnitOfFirst) ? fitted.front().column->unit : std::string(),
                .includesZero = true};
    figure.choosesStretch = true;
    for (int lane = 0; lane < std::ssize(results.lanes); ++lane) {
        for (int column = 0; column < std::ssize(fitted); ++column) {
            Curve& curve = figure.curves.emplace_back(residualsOf(results.lanes[lane], fitted[column], stretch.origin));
            curve.lane = lane;
            curve.body = soleBodyOf(results.scene, fitted[column].match->formula);
            curve.series = fitted.size() > 1 ? fitted[column].column->name : std::string();
            if (const std::size_t stride = fitted[column].times.size() / mostResiduals + 1; stride > 1) {
                addToNote(figure, say("One in {stride} is shown.", stride));
            }
        }
    }
}

} // namespace impetus::view
