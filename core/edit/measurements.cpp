#include "core/edit/measurements.h"

#include "core/analysis/runs/physics_view.h"
#include "core/analysis/runs/sweep.h"
#include "core/base/text/number_text.h"
#include "core/edit/data_guesses.h"
#include "core/edit/snapping.h"
#include "core/measured/tables/stretch.h"
#include "core/scene/checks/data_keys.h"

#include <algorithm>
#include <cmath>

namespace impetus::edit {
namespace {

bool isChartOfData(const Chart& chart) {
    return chart.id == "measured" || chart.id == "residuals";
}

} // namespace

Measurements measurementsOf(const MeasuredFile& file, std::vector<Match> matches, const std::string& source) {
    Measurements data{.source = source, .label = say("measured")};
    for (const MeasuredSeries& series : file.series) {
        const auto match = std::ranges::find(matches, series.column.name, &Match::column);
        if (match != matches.end() && !match->formula.empty()) {
            const auto run = std::ranges::find(data.runs, series.run, &DataRun::name);
            (run == data.runs.end() ? data.runs.emplace_back(DataRun{series.run}) : *run)
                .columns.push_back(series.column);
            if (std::ranges::count(data.matches, *match) == 0) {
                data.matches.push_back(*match);
            }
        }
    }
    if (data.runs.empty()) {
        throw InputError(say("Choose a quantity of the scene for at least one column."));
    }
    if (std::ranges::none_of(data.matches, &Match::isFitted)) {
        data.matches.front().isFitted = true;
    }
    return data;
}

void attachData(Scene& scene, Measurements data) {
    data.free = scene.data.free;
    std::erase_if(data.free, [&](const std::string& path) { return !findPath(scene, path); });
    scene.data = std::move(data);
    scene.data.free = likelyUnknowns(scene);
    // A fit is of the physics, and a poor method's curve would only bury the points.
    scene.view.physics = true;
    chartData(scene);
    lastAsLongAsData(scene);
}

void chartData(Scene& scene) {
    if (std::ranges::none_of(scene.view.charts, isChartOfData)) {
        std::vector<Chart> charts{{"measured"}, {"residuals"}};
        charts.resize(std::min(charts.size(), limits::charts - scene.view.charts.size()));
        scene.view.charts.insert(scene.view.charts.begin(), charts.begin(), charts.end());
    }
}

void removeData(Scene& scene) {
    scene.data = {};
    std::erase_if(scene.view.charts, isChartOfData);
}

void lastAsLongAsData(Scene& scene) {
    const DataStretch stretch = stretchOf(scene.data);
    if (!stretch.columns.empty() && stretch.end > stretch.origin) {
        // 1.55 - 0.6 is to be 0.95, and not a rounding more or less.
        setPath(scene, "duration", roundedTo(stretch.end - stretch.origin, 12));
    }
}

void chooseStretch(Scene& scene, double from, double to) {
    DataRun& run = scene.data.runs[scene.data.run];
    run.from = from;
    run.to = to;
    run.origin.reset();
    const DataStretch stretch = stretchOf(scene.data);
    const std::vector<CountedColumn> counted = stretch.fitted().empty() ? stretch.columns : stretch.fitted();
    if (counted.empty() || counted.front().times.front() >= stretch.end) {
        throw InputError(say("That stretch holds fewer than two measured values."));
    }
    run.from = counted.front().times.front();
    run.to = stretch.end;
    lastAsLongAsData(scene);
}

std::vector<std::string> fittablePaths(const Scene& scene) {
    std::vector<std::string> paths = sweepablePaths(scene);
    // A longer list could not be searched by eye.
    paths.resize(std::min<std::size_t>(paths.size(), 300));
    std::erase_if(paths, [&](const std::string& path) { return isNumerical(scene, path); });
    // A body's start is seldom known, and its other keys seldom matter.
    std::ranges::stable_sort(paths, {}, [&](const std::string& path) {
        const Target target = resolvePath(scene, path);
        const bool isStart = target.parameter->key == "position" || target.parameter->key == "velocity";
        return std::ranges::count(scene.sliders, path, &Slider::path) > 0 || target.item.part == Part::Parameter ? 0
               : target.item.part != Part::Body                                                                  ? 2
               : isStart && !scene.bodies[target.item.index].fixed                                               ? 1
                                                                                                                 : 3;
    });
    auto place = std::ranges::find_if(
        paths, [&](const std::string& path) { return std::ranges::count(scene.sliders, path, &Slider::path) == 0; });
    for (const Slider& slider : scene.sliders) {
        if (slider.path.starts_with("*.")) {
            place = paths.insert(place, slider.path) + 1;
        }
    }
    for (const DataKey& key : dataKeysOf(scene.data)) {
        if (key.key == DataKey::Origin || scene.data.matches[key.match].isFitted) {
            place = paths.insert(place, key.path()) + 1;
        }
    }
    std::erase_if(paths, [&](const std::string& path) { return std::ranges::count(scene.data.free, path) > 0; });
    paths.insert(paths.begin(), scene.data.free.begin(), scene.data.free.end());
    return paths;
}

void widenSliders(Scene& scene) {
    for (Slider& slider : scene.sliders) {
        const double value = numberAt(scene, slider.path).value_or(slider.min);
        const Range allowed = resolvePath(scene, slider.path).parameter->range;
        slider.logarithmic = slider.logarithmic && value > 0;
        if (value < slider.min) {
            slider.min = std::max(allowed.min, value > 0   ? roundStep(value / 3)
                                               : value < 0 ? -roundStep(-3 * value)
                                                           : 0);
            // A range that is all far above the value would leave it no room to move in.
            slider.logarithmic = slider.logarithmic || (value > 0 && slider.max > 20 * value);
        } else if (value > slider.max) {
            slider.max = std::min(allowed.max, value > 0 ? roundStep(3 * value) : 0);
        }
    }
}

} // namespace impetus::edit
