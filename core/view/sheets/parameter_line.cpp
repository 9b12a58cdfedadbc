#include "core/view/sheets/parameter_line.h"

#include "core/analysis/runs/physics_view.h"
#include "core/scene/methods/catalogue.h"
#include "core/scene/schema/paths.h"
#include "core/scene/schema/phrases.h"
#include "core/view/drawing/numbers.h"
#include "core/view/figures/chart_catalogue.h"
#include "core/view/sheets/fact_list.h"
#include "core/view/sheets/givens.h"

#include <algorithm>
#include <set>

namespace impetus::view {
namespace {

/// None where the lane's method has no use for it.
std::optional<double> numberInLane(const Scene& own, std::size_t lane, const std::string& path) {
    if (path != "dt" && path != "tolerance") {
        return numberAt(own, path);
    }
    const Method method = methodOf(own.lanes[lane]);
    if (method.isAutomatic() || method.isAdaptive() != (path == "tolerance")) {
        return std::nullopt;
    }
    return method.isAdaptive() ? own.lanes[lane].tolerance : own.lanes[lane].dt;
}

Words valuesOf(const std::vector<Scene>& lanes, const std::string& path, const Target& target, int digits) {
    Words values;
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
        const Scene& own = lanes[lane];
        const std::string_view key = target.parameter->key;
        if (target.item.part == Part::Body && key == "mass" && isMassless(own, own.bodies[target.item.index])) {
            values.push_back(say("massless"));
        } else if (const std::optional<double> number = numberInLane(own, lane, path)) {
            values.push_back(readableNumber(std::get<double>(inEverydayUnit(own, target, *number)), digits) +
                             everydayUnit(own, target));
        }
    }
    return values;
}

std::size_t distinctCountOf(const Words& values) {
    return std::set(values.begin(), values.end()).size();
}

/// Whether every chart tries many values of it.
bool isVaried(const Scene& scene, const std::string& path) {
    return std::ranges::all_of(chartsOf(scene.view), [&](const Chart& chart) {
        return chart.sweep.path == path || (isNumerical(path) && needOf(chart) == ChartNeed::Study);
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
        std::ranges::transform(lane.settings, std::back_inserter(wanted), [](const Setting& one) { return Slider{one.path}; });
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
        Given given{onOneLine(wanted[i].label.empty() ? labelOf(scene, *target) : wanted[i].label, 80),
                    valuesOf(lanes, path, *target, 4)};
        if (Words longer = valuesOf(lanes, path, *target, 8); distinctCountOf(longer) > distinctCountOf(given.values)) {
            given.values = std::move(longer);
        }
        if (distinctCountOf(given.values) > (i < alwaysGiven ? 0 : 1)) {
            line.push_back(say("{name}: {value}", given.name, given.summary()));
        }
    }
    return line;
}

} // namespace impetus::view
