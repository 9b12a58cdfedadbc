#include "core/view/figures/formula_chart.h"

#include "core/analysis/runs/lane_errors.h"
#include "core/physics/simulation/free_body.h"
#include "core/physics/simulation/gauge.h"
#include "core/scene/schema/paths.h"
#include "core/scene/schema/phrases.h"
#include "core/view/drawing/numbers.h"
#include "core/view/figures/chart_builders.h"
#include "core/view/figures/lane_curves.h"
#include "core/view/figures/series.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace impetus::view {
namespace {

Axis axisOf(const std::vector<Series>& series) {
    const SeriesWords words(series);
    return {.name = words.axisName,
            .unit = words.unit,
            .includesZero = std::ranges::any_of(series, [](const Series& one) {
                return one.reading.quantity != nullptr && one.reading.quantity->is(Quantity::FromZero);
            })};
}

/// The body that all the series are of, or -1.
int commonBodyOf(const std::vector<Series>& series) {
    const int body = series.front().reading.subject.body;
    return std::ranges::all_of(series, [body](const Series& one) { return one.reading.subject.body == body; }) ? body
                                                                                                               : -1;
}

/// Calls `add` for each series, and says of its curves whose they are and what they are of.
void addSeries(Figure& figure, const Scene& scene, const std::vector<Series>& series,
               const std::function<void(std::size_t)>& add) {
    const Words labels = SeriesWords(series).labels;
    std::vector<int> bodies;
    std::set<std::pair<const Quantity*, std::string>> kinds;
    for (const Series& one : series) {
        bodies.push_back(soleBodyOf(scene, one.formula));
        if (bodies.back() >= 0) {
            kinds.emplace(one.reading.quantity, one.reading.quantity != nullptr ? one.source : one.formula);
        }
    }
    const std::set distinct(bodies.begin(), bodies.end());
    const bool comparesBodies = distinct.size() - distinct.count(-1) > 1;
    const bool isOneEach = distinct.size() == bodies.size();
    for (std::size_t i = 0; i < series.size(); ++i) {
        const Series& one = series[i];
        const std::size_t first = figure.curves.size();
        add(i);
        for (Curve& curve : std::span(figure.curves).subspan(first)) {
            curve.body = bodies[i];
            if (!comparesBodies) {
                curve.series = series.size() > 1 ? labels[i] : std::string();
            } else if (isOneEach) {
                curve.owner = bodies[i] >= 0 && kinds.size() == 1 && one.ownName.empty() ? one.body : labels[i];
            } else {
                curve.owner = bodies[i] >= 0 ? shownName(scene.bodies[bodies[i]]) : say("total");
                curve.series = one.ownName.empty() ? joined({one.source, one.name}, ": ") : one.ownName;
            }
        }
    }
    const Series& first = series.front();
    if (comparesBodies && kinds.size() == 1 && !first.source.empty()) {
        figure.title = say(first.reading.quantity->title, say("{force} on {body}", first.source, say("each body")));
        figure.isTitled = true;
    }
    figure.isTitled =
        figure.isTitled || (series.size() == 1 && first.reading.subject.item != Item() && !scene.isEquation());
}

/// The automatic lane's own tiny error in what is conserved is not to be blown up into a curve.
bool isConserved(const Figure& figure, const Results& results, const Series& series) {
    const auto isAutomatic = [](const LaneResult& lane) { return lane.model->method().isAutomatic(); };
    const auto isLevel = [](const Curve& curve) {
        return std::ranges::none_of(curve.points, [&](Vec2 point) {
            return std::abs(point.y - curve.points.front().y) > 1e-4 * std::abs(point.y);
        });
    };
    return (series.reading.quantity == nullptr || series.unit != "m") &&
           std::ranges::all_of(results.lanes, isAutomatic) && std::ranges::all_of(figure.curves, isLevel);
}

void noteWhatIsMissing(Figure& figure, const Results& results, const std::vector<Series>& series) {
    for (const Curve& curve : figure.curves) {
        const auto isMissing = [](Vec2 point) { return std::isnan(point.x + point.y); };
        if (curve.role == CurveRole::Result && std::ranges::any_of(curve.points, isMissing)) {
            addToNote(figure, say("There is a gap where a formula has no finite value."));
        }
    }
    for (const Series& one : series) {
        const int body = one.reading.subject.body;
        const auto strikes = [body](const Event& event) {
            return (event.kind == EventKind::Impact || event.kind == EventKind::Snap) &&
                   (event.a == body || event.b == body);
        };
        const auto hasImpacts = [&](const LaneResult& lane) {
            return std::ranges::any_of(lane.recording->events(), strikes);
        };
        if (body >= 0 && (one.unit == "N" || one.unit == "m/s²") && std::ranges::any_of(results.lanes, hasImpacts)) {
            addToNote(figure, say("An impact takes no time, so it is in no curve of force or acceleration."));
        }
    }
}

void noteIndeterminate(Figure& figure, const Results& results, const std::string& formula) {
    for (const LaneResult& lane : results.lanes) {
        const Gauge gauge(*lane.model, formula);
        const Recording& recording = *lane.recording;
        for (std::size_t i = 0; i < recording.size(); i += recording.size() / 500 + 1) {
            if (gauge.isIndeterminateIn(recording.frame(i))) {
                addToNote(figure, say(indeterminateNote));
                return;
            }
        }
    }
}

Figure emptyFigure(const Chart& chart, const Results& results, const std::vector<Series>& series) {
    Figure figure = timeAxes(results, SeriesWords(series).title, axisOf(series));
    figure.formulas = {.y = chart.y, .x = chart.x, .when = chart.when, .sweep = chart.sweep, .names = chart.names};
    figure.unitNames = results.scene.view.figure.units;
    if (!chart.x.empty()) {
        figure.x = axisOf({Series::drawn(results.scene, chart.x)});
        figure.title = say("{y} against {x}", figure.title, figure.x.name);
        figure.xIsTime = false;
        figure.tall = true;
    }
    return figure;
}

/// Returns what a value of the swept key is multiplied by to be shown.
double nameSweep(Figure& figure, const Scene& scene, const Sweep& sweep) {
    const Target target = resolvePath(scene, sweep.path);
    const double factor = std::get<double>(inEverydayUnit(scene, target, 1.0));
    const auto slider = std::ranges::find(scene.sliders, sweep.path, &Slider::path);
    figure.x = {(slider == scene.sliders.end() || slider->label.empty() ? labelOf(scene, target) : slider->label),
                factor == 1 ? std::string(unitOf(scene, target)) : "°"};
    if (sweep.result == "period") {
        figure.title = say("Period");
        figure.y = {.name = figure.title, .unit = "s", .includesZero = true};
        return factor;
    }
    const Phrase result = sweep.result == "max"   ? Phrase("{quantity}, largest")
                          : sweep.result == "min" ? Phrase("{quantity}, least")
                                                  : Phrase("{quantity}, at the end");
    figure.y.name = say(result, figure.y.name);
    figure.title = say(result, figure.title);
    if (sweep.after > 0 && sweep.result != "final") {
        for (std::string* text : {&figure.title, &figure.y.name}) {
            *text = say("{result} after {time}", *text, figure.amount(sweep.after, "s", 4));
        }
    }
    return factor;
}

/// Takes a sweep's doubtful results out of its line, and gives them a faint curve of their own.
Curve takeDoubtful(Curve& curve, const Samples& samples) {
    Curve doubtful{.label = say("in doubt"),
                   .role = CurveRole::Ghost,
                   .lane = curve.lane,
                   .stroke = Stroke::Dotted,
                   .points = curve.points};
    const auto isDoubtful = [&](std::size_t i) { return i < samples.size() && !samples[i].isStep; };
    for (std::size_t i = 0; i < samples.size(); ++i) {
        if (isDoubtful(i)) {
            curve.points[i].y = NAN;
        } else if (!isDoubtful(i - 1) && !isDoubtful(i + 1)) {
            doubtful.points[i].y = NAN;
        }
    }
    return doubtful;
}

/// An upright line at the value that the stage shows.
void markPresentValue(Figure& figure, double value) {
    Interval x{HUGE_VAL, -HUGE_VAL};
    Interval y = figure.y.includesZero ? Interval{0, 0} : x;
    for (const Curve& curve : figure.curves) {
        for (const Vec2 point : curve.points) {
            x = {std::fmin(x.low, point.x), std::fmax(x.high, point.x)};
            y = {std::fmin(y.low, point.y), std::fmax(y.high, point.y)};
        }
    }
    if (value >= x.low && value <= x.high && y.low < y.high) {
        figure.curves.push_back({.label = say("set to {value}", figure.amount(value, figure.x.unit, 4)),
                                 .role = CurveRole::Guide,
                                 .stroke = Stroke::Dotted,
                                 .points = {{value, y.low}, {value, y.high}}});
    }
}

} // namespace

Figure formulaChart(const Chart& chart, const ChartSource& source) {
    const Results& results = *source.results;
    const std::vector<Series> series = drawnSeriesOf(results.scene, chart);
    Figure figure = emptyFigure(chart, results, series);
    addSeries(figure, results.scene, series, [&](std::size_t i) {
        addLanes(
            figure, source, [&](const LaneResult& lane) { return laneSamples(lane, chart.y[i], chart.x); },
            [&](const Answer& answer, const std::string& frame) {
                return answerSamples(answer, chart.y[i], chart.x, frame);
            });
    });
    if (figure.xIsTime) {
        addEvents(figure, results, commonBodyOf(series));
    }
    if (std::ranges::any_of(series, [](const Series& one) {
            return one.reading.quantity == nullptr || one.reading.subject != Subject();
        })) {
        noteSensitivity(figure, results);
    }
    noteWhatIsMissing(figure, results, series);
    for (const std::string& formula : chart.y) {
        noteIndeterminate(figure, results, formula);
    }
    figure.y.includesZero = figure.y.includesZero || isConserved(figure, results, series.front());
    // What a contact or a joint holds still moves by round-off alone, and that is not to look like motion.
    const Model& model = *results.lanes.front().model;
    if (figure.y.includesZero && !series.front().whose.empty() && (model.canCollide() || !model.joints().empty()) &&
        peakOf(figure) < 1e-10) {
        figure.y.leastSpan = 1;
    }
    addMeasured(figure, results, chart);
    return figure;
}

Figure surveyChart(const Chart& chart, const ChartSource& source) {
    const Results& results = *source.results;
    const std::vector<Series> series = drawnSeriesOf(results.scene, chart);
    Figure figure = emptyFigure(chart, results, series);
    figure.xIsTime = false;
    figure.tall = true;
    const bool isSweep = !chart.sweep.path.empty();
    const double factor = isSweep ? nameSweep(figure, results.scene, chart.sweep) : 1;
    const Surveyed& survey = source.survey;
    if (!survey.points || survey.points->curves.size() != results.lanes.size()) {
        figure.message = survey.failure.empty() ? say("Computing…") : survey.failure;
        return figure;
    }
    addSeries(figure, results.scene, series, [&](std::size_t i) {
        for (int lane = 0; lane < std::ssize(results.lanes); ++lane) {
            Curve& curve = figure.curves.emplace_back(curveOf(survey.points->curves[lane][i]));
            curve.label = results.lanes[lane].label;
            curve.lane = lane;
            curve.times.clear();
            // A line through only some of the values could miss a peak.
            curve.isScattered = !isSweep || survey.points->isPartial;
            curve.runaway = !isSweep && runsAway(results.lanes[lane]);
            std::ranges::for_each(curve.points, [factor](Vec2& point) { point.x *= factor; });
            const Samples& runs = survey.points->curves[lane][i];
            if (std::ranges::any_of(runs, [](const Sample& run) { return !run.isStep && std::isfinite(run.y); })) {
                figure.curves.push_back(takeDoubtful(curve, runs));
            }
        }
    });
    if (!isSweep && !survey.points->isPartial &&
        std::ranges::all_of(figure.curves, [](const Curve& curve) { return curve.points.empty(); })) {
        figure.message = say("{formula} never rises through zero.", chart.when);
    }
    figure.note = joined(survey.points->warnings);
    if (!isSweep) {
        addToNote(figure, say("A dot each time that {formula} rises through zero.", mathsOf(chart.when)));
    }
    if (survey.points->isPartial) {
        addToNote(figure, say("More points are on their way."));
    }
    if (survey.isStale) {
        for (Curve& curve : figure.curves) {
            curve.role = CurveRole::Ghost;
            curve.label = say("before the change; computing…");
        }
    } else if (const std::optional<double> value = isSweep ? numberAt(results.scene, chart.sweep.path) : std::nullopt) {
        markPresentValue(figure, *value * factor);
    }
    return figure;
}

} // namespace impetus::view
