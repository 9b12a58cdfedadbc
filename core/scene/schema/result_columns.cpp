#include "core/scene/schema/result_columns.h"

#include "core/scene/schema/scope.h"

#include <algorithm>
#include <cmath>

namespace impetus::scene {

std::optional<Reading> readingOfColumn(const Scene& scene, std::string_view name) {
    const std::size_t dot = name.rfind('.');
    const bool isOfBody = !scene.isEquation() && dot != std::string_view::npos;
    const std::optional<Reading> reading =
        isOfBody ? findReading(scene, {std::string(name.substr(0, dot)), std::string(name.substr(dot + 1))})
                 : findReading(scene, {std::string(name)});
    const bool isOfState = reading && (reading->quantity->owner == Quantity::OfUnknown ||
                                       (reading->coordinate() >= 0 && !scene.bodies[reading->subject.body].fixed));
    return isOfState ? reading : std::nullopt;
}

double stepOf(const DataRun& run) {
    const std::span<const double> times = run.columns.front().times.all();
    return (times.back() - times.front()) / static_cast<double>(times.size() - 1);
}

const DataRun& shownRunOf(const Lane& lane) {
    return *std::ranges::min_element(lane.runs, {},
                                     [&](const DataRun& run) { return std::abs(std::log(stepOf(run) / lane.dt)); });
}

} // namespace impetus::scene
