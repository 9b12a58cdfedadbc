#include "core/analysis/runs/survey.h"

#include "core/analysis/csv/csv.h"
#include "core/analysis/runs/patch.h"
#include "core/analysis/runs/run_result.h"
#include "core/base/numerics/workers.h"
#include "core/base/text/number_text.h"
#include "core/base/text/words.h"
#include "core/physics/simulation/free_body.h"
#include "core/physics/simulation/lane_rows.h"
#include "core/scene/checks/validation.h"
#include "core/scene/schema/phrases.h"

#include <bit>
#include <mutex>
#include <numeric>

namespace impetus::analysis {
namespace {

/// More dots would only blacken the chart.
constexpr std::size_t mostDots = 100'000;

double sweptValue(const Sweep& sweep, std::size_t index) {
    const double value =
        sweep.count < 2 ? sweep.from : std::lerp(sweep.from, sweep.to, static_cast<double>(index) / (sweep.count - 1));
    // 0.6, and not 0.6000000000000001.
    const double round = roundedTo(value, 15);
    return index > 0 && static_cast<double>(index + 1) < sweep.count ? round : value;
}

/// The sweep overrules a lane's own value.
Scene sceneAt(Scene scene, const std::string& path, double value) {
    scene.view.charts.clear();
    setPath(scene, path, value);
    const Part part = resolvePath(scene, path).item.part;
    for (Lane& lane : scene.lanes) {
        std::erase_if(lane.settings, [&](const Setting& setting) { return setting.path == path; });
        if (!lane.settings.empty() && part != Part::Lane && part != Part::Scene) {
            lane.settings.push_back({path, value});
        }
    }
    if (const std::optional<Problem> problem = validate(scene)) {
        throw InputError(problem->reason);
    }
    return scene;
}

/// Empty if the scene is allowed at that value.
std::string refusalAt(const Scene& scene, const std::string& path, double value) {
    try {
        sceneAt(scene, path, value);
        return {};
    } catch (const InputError& error) {
        return error.what();
    }
}

/// One warning a lane: its first doubt, and how many more runs have one.
void addWarning(Survey& survey, const Scene& scene, const Sweep& sweep, std::size_t lane,
                std::span<const std::string> doubts) {
    const auto isDoubt = [](const std::string& doubt) { return !doubt.empty(); };
    const auto first = std::ranges::find_if(doubts, isDoubt);
    if (first == doubts.end()) {
        return;
    }
    const Target target = resolvePath(scene, sweep.path);
    const Value value = inEverydayUnit(scene, target, sweptValue(sweep, first - doubts.begin()));
    const auto others = std::ranges::count_if(doubts, isDoubt) - 1;
    const std::string amount = plainValueText(value, 6) + everydayUnit(scene, target);
    const std::string doubt = scene.lanes.size() == 1 ? say("At {path} = {value}: {reason}", sweep.path, amount, *first)
                                                      : say("At {path} = {value}, in lane {lane}: {reason}", sweep.path,
                                                            amount, lane + 1, *first);
    survey.warnings.push_back(joined({doubt, others == 0 ? "" : say("Other values in doubt: {number}.", others)}));
}

/// Every 2^k-th value comes before those between, so that the whole curve takes shape at once.
std::vector<std::size_t> coarseToFine(std::size_t count) {
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [](std::size_t index) { return std::countr_zero(index); });
    return order;
}

Survey sweepOf(const Scene& scene, const Chart& chart, const StopToken& stop, const SurveyWatcher& watch) {
    const Sweep& sweep = chart.sweep;
    const auto count = static_cast<std::size_t>(sweep.count);
    Samples awaited;
    for (std::size_t index = 0; index < count; ++index) {
        awaited.push_back({0, sweptValue(sweep, index), NAN, true});
    }
    Survey survey{.curves{scene.lanes.size(), std::vector(chart.y.size(), awaited)}, .isPartial = true};
    std::vector<std::string> doubts(count * scene.lanes.size());
    const std::vector<std::size_t> order = coarseToFine(count);
    std::mutex mutex;
    double done = 0;
    bool isIndeterminate = false;
    const auto run = [&](std::size_t number) {
        const std::size_t lane = number % scene.lanes.size();
        const std::size_t index = order[number / scene.lanes.size()];
        const double value = awaited[index].x;
        RunResult result{std::vector<double>(chart.y.size(), NAN), refusalAt(scene, sweep.path, value)};
        if (!scene.lanes[lane].runs.empty()) {
            result.doubt = say("A student's results are for one value only.");
        }
        if (result.doubt.empty()) {
            result = resultOfRun(std::make_shared<const Model>(sceneAt(scene, sweep.path, value), lane), chart.y, sweep,
                                 stop);
        } else {
            result.doubt = say("The run is left out: {reason}", result.doubt);
        }
        const std::scoped_lock lock(mutex);
        for (std::size_t i = 0; i < chart.y.size(); ++i) {
            survey.curves[lane][i][index] = {0, value, result.values[i], result.doubt.empty()};
        }
        doubts[lane * count + index] = result.doubt;
        isIndeterminate = isIndeterminate || result.isIndeterminate;
        watch(++done / static_cast<double>(doubts.size() + 1), survey);
    };
    shareOut(doubts.size(), run, stop);
    for (std::size_t lane = 0; lane < scene.lanes.size(); ++lane) {
        addWarning(survey, scene, sweep, lane, std::span(doubts).subspan(lane * count, count));
    }
    if (isIndeterminate) {
        survey.warnings.emplace_back(indeterminateNote);
    }
    return survey;
}

Survey sectionOf(const Scene& scene, const Chart& chart, const StopToken& stop, const SurveyWatcher& watch) {
    Survey survey{.curves{scene.lanes.size(), std::vector<Samples>(chart.y.size())}, .isPartial = true};
    std::mutex mutex;
    double done = 0;
    RowChoice choice{chart.y, chart.when};
    choice.formulas.push_back(chart.x.empty() ? "t" : chart.x);
    const auto run = [&](std::size_t lane) {
        std::vector<Samples>& curves = survey.curves[lane];
        const auto add = [&](const Frame& frame, std::span<const double> values) {
            const std::scoped_lock lock(mutex);
            done += frame.time - (curves.front().empty() ? 0 : curves.front().back().time);
            for (std::size_t i = 0; i < curves.size(); ++i) {
                curves[i].push_back({frame.time, values.back(), std::isfinite(values[i]) ? values[i] : NAN, true});
            }
            watch(std::min(0.99, done / scene.duration / static_cast<double>(scene.lanes.size())), survey);
        };
        LaneRows rows(std::make_shared<const Model>(scene, lane), choice, add, stop);
        while (curves.front().size() < mostDots && rows.step(scene.duration)) {
        }
    };
    shareOut(scene.lanes.size(), run, stop);
    if (std::ranges::any_of(survey.curves, [](const auto& curves) { return curves.front().size() >= mostDots; })) {
        survey.warnings.push_back(say("Only the first {most} instants are shown.", mostDots));
    }
    return survey;
}

} // namespace

void checkSweptValues(const Scene& scene, const Sweep& sweep) {
    for (std::size_t index = 0; index < static_cast<std::size_t>(sweep.count); ++index) {
        const double value = sweptValue(sweep, index);
        if (const std::string refusal = refusalAt(scene, sweep.path, value); !refusal.empty()) {
            throw InputError(say("At {path} = {value}: {reason}", sweep.path, value, refusal));
        }
    }
}

std::optional<Survey> surveyOf(const Scene& scene, const Chart& chart, const StopToken& stop,
                               const SurveyWatcher& watch) {
    const SurveyWatcher watcher = watch ? watch : [](double, const Survey&) {};
    Survey survey = isOfPatch(chart) ? patchOf(scene, stop, [&](double fraction) { watcher(fraction, {}); })
                                     : (chart.sweep.path.empty() ? sectionOf : sweepOf)(scene, chart, stop, watcher);
    survey.isPartial = false;
    return stop.isRequested() ? std::nullopt : std::optional(std::move(survey));
}

Scene surveyedPart(Scene scene, const Chart& chart) {
    scene.title = scene.topic = scene.question = scene.notes = scene.keywords = {};
    scene.readouts = {};
    scene.tasks = {};
    scene.sliders = {};
    scene.data = {};
    const View view = scene.view;
    scene.view = {.charts = {{.y = chart.y, .x = chart.x, .when = chart.when, .sweep = chart.sweep}},
                  .figure = {.units = view.figure.units}};
    if (isOfPatch(chart)) {
        scene.view.charts.front().id = chart.id;
        scene.view.body = view.body;
        scene.view.across = view.across;
        scene.view.up = view.up;
        scene.view.patchSize = view.patchSize;
    }
    try {
        if (!chart.sweep.path.empty()) {
            setPath(scene, chart.sweep.path, chart.sweep.from);
        }
    } catch (const InputError&) {
        // The survey itself says why.
        return scene;
    }
    return scene;
}

std::string sweepCsv(const Survey& survey) {
    std::string csv = std::string("lane,value,result").append(csvLineEnd);
    for (std::size_t lane = 0; lane < survey.curves.size(); ++lane) {
        for (const Sample& run : survey.curves[lane].front()) {
            if (std::isfinite(run.y)) {
                csv.append(std::to_string(lane + 1) + ',' + numberText(run.x) + ',' + numberText(run.y))
                    .append(csvLineEnd);
            }
        }
    }
    return csv;
}

} // namespace impetus::analysis
