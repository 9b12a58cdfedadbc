#include "core/view/controls/control_words.h"

#include "core/scene/schema/phrases.h"
#include "core/scene/schema/unit_names.h"
#include "core/view/drawing/numbers.h"

#include <algorithm>

namespace impetus::view {

std::string forceName(const Scene& scene, std::size_t force) {
    const std::string& name = scene.forces[force].name;
    return name.empty() ? choiceText(typeOf(scene, {Part::Force, force})) : name;
}

bool isSetByEveryLane(const Scene& scene, std::size_t force) {
    const std::string path = scene.forces[force].name + ".enabled";
    return std::ranges::all_of(
        scene.lanes, [&](const Lane& lane) { return std::ranges::count(lane.settings, path, &Setting::path) > 0; });
}

std::vector<std::size_t> forcesToList(const Scene& scene) {
    constexpr std::size_t most = 24;
    std::vector<std::size_t> forces;
    for (const bool springs : {false, true}) {
        for (std::size_t force = 0; force < scene.forces.size() && forces.size() < most; ++force) {
            if (std::holds_alternative<Spring>(scene.forces[force].law) == springs) {
                forces.push_back(force);
            }
        }
    }
    return forces;
}

std::string clockText(std::string_view unitNames, double time, double duration) {
    const int decimals = duration > 0 ? std::max(0, 2 - static_cast<int>(std::floor(std::log10(duration / 10)))) : 2;
    const bool isFixed = decimals <= 8 && duration < 1e7;
    const auto text = [&](double value) {
        return isFixed ? fixedNumber(value, std::min(decimals, duration >= 1 ? 2 : 8)) : scientificNumber(value, 2);
    };
    return withUnit(unitNames, text(time) + " / " + text(duration), "s");
}

} // namespace impetus::view
