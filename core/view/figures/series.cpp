#include "core/view/figures/series.h"

#include "core/scene/schema/phrases.h"
#include "core/scene/schema/scope.h"
#include "core/scene/schema/unit_names.h"
#include "core/view/drawing/numbers.h"

#include <algorithm>
#include <map>

namespace impetus::view {
namespace {

std::string sourceName(const Scene& scene, Item item) {
    return (item.part == Part::Body ? shownName(scene.bodies[item.index])
                                    : translatedName(nameInFormulas(scene, item)));
}

/// What quantities of one unit are called together.
std::string kindOfUnit(const std::string& unit) {
    const std::map<std::string, std::string> kinds{{"m", say("Position")},        {"m/s", say("Velocity")},
                                                   {"m/s²", say("Acceleration")}, {"N", say("Force")},
                                                   {"J", say("Energy")},          {"kg m/s", say("Momentum")},
                                                   {"rad", say("Angle")},         {"rad/s", say("Angular velocity")}};
    const auto known = kinds.find(unit);
    return known == kinds.end() ? say("Value") : known->second;
}

bool allShare(const std::vector<Series>& series, std::string Series::*word) {
    return std::ranges::adjacent_find(series, std::not_equal_to(), word) == series.end();
}

} // namespace

Series::Series(const Scene& scene, const std::string& text) : formula(text), name(onOneLine(text)), title(name) {
    reading = readingIn(scene, text);
    if (reading.quantity == nullptr) {
        return;
    }
    const auto [index, item] = reading.subject;
    if (item.part == Part::Unknown) {
        name = title = shownName(scene.unknowns[item.index]);
        unit = onOneLine(scene.unknowns[item.index].unit, 20);
        ownUnit = scene::ownUnit(scene.view.figure.units, unit);
        return;
    }
    const std::string bodyName = index < 0 ? std::string() : shownName(scene.bodies[index]);
    const std::string itemName = item == Item() ? std::string() : sourceName(scene, item);
    whose = bodyName.empty() || itemName.empty() ? bodyName + itemName : say("{force} on {body}", itemName, bodyName);
    name = say(reading.quantity->name);
    unit = reading.quantity->unit;
    title = say(reading.quantity->title, whose);
    ownUnit = scene::ownUnit(scene.view.figure.units, reading.quantity->unit);
    body = bodyName;
    source = bodyName.empty() ? std::string() : itemName;
}

Series Series::drawn(const Scene& scene, const std::string& text, const std::string& name) {
    // Mathematics cannot be wrapped.
    constexpr std::size_t longest = 70;
    Series series(scene, text);
    series.ownName = onOneLine(name, 200);
    if (series.reading.quantity == nullptr && (!series.ownName.empty() || text.size() <= longest)) {
        series.name = series.title = series.ownName.empty() ? mathsOf(text) : series.ownName;
    }
    return series;
}

std::vector<Series> seriesOf(const Scene& scene, const std::vector<std::string>& formulas) {
    std::vector<Series> series;
    series.reserve(formulas.size());
    for (const std::string& formula : formulas) {
        series.emplace_back(scene, formula);
    }
    return series;
}

std::vector<Series> drawnSeriesOf(const Scene& scene, const Chart& chart) {
    std::vector<Series> series;
    series.reserve(chart.y.size());
    for (const std::string& formula : chart.y) {
        series.push_back(Series::drawn(scene, formula, chart.nameOf(series.size())));
    }
    return series;
}

SeriesWords::SeriesWords(const std::vector<Series>& series) {
    const Series& first = series.front();
    const bool sameName = allShare(series, &Series::name);
    const bool sameUnit = allShare(series, &Series::unit);
    const bool sameOwner = allShare(series, &Series::whose);
    const bool sameBody = std::ranges::all_of(
        series, [&](const Series& one) { return one.reading.subject.body == first.reading.subject.body; });
    // A formula of unknown unit may well be in that of the others.
    const bool allHaveUnits = std::ranges::none_of(series, [](const Series& one) { return one.unit.empty(); });
    unit = sameUnit ? first.unit : std::string();
    axisName = sameName ? first.name : kindOfUnit(unit);
    if (series.size() == 1 && !first.ownName.empty()) {
        axisName = first.ownName;
    }
    for (const Series& one : series) {
        const std::string owner = sameBody && !one.source.empty()                  ? one.source
                                  : sameBody && one.reading.subject.body >= 0      ? std::string()
                                  : one.whose.empty() && sameUnit && !unit.empty() ? say("total")
                                                                                   : one.whose;
        const bool needsName = sameOwner || owner.empty() || (one.name != axisName && !sameName);
        const std::string label = !one.ownName.empty()         ? one.ownName
                                  : !needsName                 ? owner
                                  : sameOwner || owner.empty() ? one.name
                                                               : say("{name}: {value}", owner, one.name);
        const bool needsUnit = !sameUnit && !one.ownUnit.empty() && (one.ownName.empty() || allHaveUnits);
        labels.push_back(needsUnit ? label + " (" + one.ownUnit + ")" : label);
    }
    title = series.size() == 1 ? first.title : unit.empty() ? joined(labels, ", ") : axisName;
    if (series.size() > 1 && sameBody && !first.body.empty()) {
        title = first.body + ": " + title;
    }
}

} // namespace impetus::view
