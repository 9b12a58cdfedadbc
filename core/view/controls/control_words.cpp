#include "core/view/controls/control_words.h"

#include "core/base/numerics/round_step.h"
#include "core/scene/schema/phrases.h"
#include "core/scene/schema/unit_names.h"
#include "core/view/drawing/numbers.h"

#include <algorithm>

namespace impetus::view {

std::string forceName(const Scene& scene, std::size_t force) {
    const std::string& name = scene.forces[force].name;
    return name.empty() ? choiceText(typeOf(scene, {Part::Force, force})) : translatedName(name);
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

double paceOf(const Scene& scene) {
    return scene.duration >= 0.01 && scene.duration <= 60 * playbackSpeeds.back() ? 1 : roundStep(scene.duration / 25);
}

std::string speedText(double speed) {
    const std::string number = readableNumber(speed);
    return number.find("×") == std::string::npos ? number + "×" : "(" + number + ")×";
}

std::string clockText(std::string_view unitNames, double time, double duration) {
    const int decade = duration > 0 ? static_cast<int>(std::floor(std::log10(duration))) : 1;
    const int exponent = decade < -5 || decade >= 7 ? decade : 0;
    const int decimals = exponent != 0 ? 2 : std::clamp(3 - decade, 0, duration >= 1 ? 2 : 8);
    const auto text = [&](double value) { return fixedNumber(value / std::pow(10.0, exponent), decimals); };
    return withUnit(unitNames, text(time) + " / " + text(duration) + (exponent != 0 ? " ×" + powerOfTen(exponent) : ""),
                    "s");
}

} // namespace impetus::view
