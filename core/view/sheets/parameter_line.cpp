#include "core/view/sheets/parameter_line.h"

#include "core/analysis/runs/physics_view.h"
#include "core/scene/methods/catalogue.h"
#include "core/scene/schema/paths.h"
#include "core/scene/schema/phrases.h"
#include "core/scene/schema/result_columns.h"
#include "core/view/drawing/numbers.h"
#include "core/view/figures/chart_catalogue.h"
#include "core/view/sheets/fact_list.h"
#include "core/view/sheets/givens.h"

#include <algorithm>
#include <set>

namespace impetus::view {
namespace {

/// None where the lane's method has no use for it. A * stands for the bodies that move, which may differ.
std::vector<double> numbersInLane(const Scene& own, std::size_t lane, const std::string& path, const Target& target) {
    if (path == "dt" || path == "tolerance") {
        const Method method = methodOf(own.lanes[lane]);
        const bool isUsed = !method.isAutomatic() && method.isAdaptive() == (path == "tolerance");
        return std::vector(isUsed ? 1 : 0, method.isAdaptive() ? own.lanes[lane].tolerance : stepOf(own.lanes[lane]));
    }
    if (target.item.part == Part::Lane && isEngineKey(path)) {
        const Value value = effectiveValue(own, {Part::Lane, lane}, *target.parameter);
        return std::vector(usesEngineKey(own.lanes[lane], path) ? 1 : 0, std::get<double>(value));
    }
    std::vector<double> numbers;
    for (std::size_t body = 0; target.isWildcard && target.item.part == Part::Body && body < own.bodies.size();
         ++body) {
        const bool counts = !own.bodies[body].fixed && hasKey(own, {Part::Body, body}, *target.parameter);
        if (const auto number = counts ? numberIn(target.parameter->get(own, body), target.component) : std::nullopt) {
            numbers.push_back(*number);
        }
    }
    const std::optional<double> number = numberAt(own, path);
    return numbers.empty() && number ? std::vector{*number} : numbers;
}

/// Each different one once, with no unit.
Words valuesOf(const std::vector<Scene>& lanes, const std::string& path, const Target& target, int digits) {
    const bool isMass = target.item.part == Part::Body && target.parameter->key == "mass" && !target.isWildcard;
    Words values;
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
        const Scene& own = lanes[lane];
        for (const double number : numbersInLane(own, lane, path, target)) {
            const std::string value =
                isMass && isMassless(own, own.bodies[target.item.index])
                    ? say("massless")
                    : readableNumber(std::get<double>(inEverydayUnit(own, target, number)), digits);
            if (std::ranges::count(values, value) == 0 && values.size() <= limits::lanes) {
                values.push_back(value);
            }
        }
    }
    return values;
}

/// "1, 2 or 5 kg", but "26° or 27°".
std::string listOf(Words values, const std::string& unit) {
    if (values.size() > limits::lanes) {
        return say("various");
    }
    std::ranges::stable_partition(values, [](const std::string& value) { return value == say("massless"); });
    for (std::string& value : values) {
        if ((&value == &values.back() || unit == "°") && value != say("massless")) {
            value += unit;
        }
    }
    return Given{.values = values}.summary();
}

/// Whether every chart tries many values of it.
bool isVaried(const Scene& scene, const std::string& path) {
    return std::ranges::all_of(chartsOf(scene), [&](const Chart& chart) {
        return chart.sweep.path == path || (isNumerical(scene, path) && needOf(chart) == ChartNeed::Study);
    });
}

} // namespace

Words parameterLineOf(const Scene& scene) {
    std::vector<Scene> lanes;
    std::vector<Slider> wanted = scene.sliders;
    wanted.insert(wanted.end(), {{"dt"}, {"tolerance"}});
    const std::size_t alwaysGiven = wanted.size();
    for (const Lane& lane : scene.lanes) {
        lanes.push_back(applyLaneSettings(scene, lanes.size()));
        std::ranges::transform(lane.settings, std::back_inserter(wanted),
                               [](const Setting& one) { return Slider{one.path}; });
    }
    Words line;
    std::set<std::string> done;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        const std::string& path = wanted[i].path;
        const std::optional<Target> target = findPath(scene, path);
        if (!target || target->kind() != Kind::Number || !done.insert(path).second || isVaried(scene, path)) {
            continue;
        }
        // Four digits, unless that would hide a difference between lanes.
        Words values = valuesOf(lanes, path, *target, 4);
        if (Words longer = valuesOf(lanes, path, *target, 8); longer.size() > values.size()) {
            values = std::move(longer);
        }
        // A slider's label may be of only the lanes that follow it.
        const bool hasLabel = !wanted[i].label.empty() && (values.size() == 1 || isNumerical(scene, path));
        if (values.size() > (i < alwaysGiven ? 0 : 1)) {
            line.push_back(say("{name}: {value}", onOneLine(hasLabel ? wanted[i].label : labelOf(scene, *target), 80),
                               listOf(values, everydayUnit(scene, *target))));
        }
    }
    return line;
}

} // namespace impetus::view
