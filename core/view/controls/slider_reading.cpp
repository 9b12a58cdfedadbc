#include "core/view/controls/slider_reading.h"

#include "core/analysis/runs/physics_view.h"
#include "core/base/text/number_text.h"
#include "core/scene/methods/catalogue.h"
#include "core/scene/schema/phrases.h"
#include "core/view/drawing/typeset.h"

#include <set>

namespace impetus::view {

namespace {

/// One for each number of a game engine, unless the lanes differ in it, or the scene has that name for something else.
std::vector<Slider> withEngineSliders(const Scene& scene, std::vector<Slider> sliders) {
    const std::array usual{Slider{"iterations", {}, 1, 100, true}, Slider{"substeps", {}, 1, 100, true},
                           Slider{"baumgarte", {}, 0, 1}, Slider{"compliance", {}, 0, 0.01}};
    for (const Slider& slider : usual) {
        std::set<std::optional<double>> values;
        for (Item item{Part::Lane, 0}; item.index < scene.lanes.size(); ++item.index) {
            if (usesEngineKey(scene.lanes[item.index], slider.path)) {
                values.insert(numberIn(effectiveValue(scene, item, *findParameter(scene, item, slider.path)), -1));
            }
        }
        if (values.size() == 1 && isNumerical(scene, slider.path)) {
            sliders.push_back(slider);
        }
    }
    return sliders;
}

} // namespace

std::vector<Slider> slidersOnShow(const Scene& scene) {
    if (scene.sliders.empty() && !scene.view.physics && choosesSteps(scene)) {
        const double step = scene.lanes.front().dt;
        return withEngineSliders(scene, {{.path = "dt", .min = step / 10, .max = 30 * step, .logarithmic = true}});
    }
    std::vector<Slider> sliders = scene.sliders;
    std::erase_if(sliders, [&](const Slider& slider) { return scene.view.physics && isNumerical(scene, slider.path); });
    return sliders;
}

double fractionOf(const Slider& slider, double value) {
    if (slider.logarithmic) {
        return value > 0 ? std::log(value / slider.min) / std::log(slider.max / slider.min) : -1;
    }
    return (value - slider.min) / (slider.max - slider.min);
}

SliderReading::SliderReading(const Scene& scene, Slider shown)
    : slider(std::move(shown)), value(numberAt(scene, slider.path)) {
    const Target target = resolvePath(scene, slider.path);
    name = onOneLine(spelledOut(slider.label.empty() ? labelOf(scene, target) : slider.label));
    unit = trimmed(everydayUnit(scene, target));
    shownPerUnit = std::get<double>(inEverydayUnit(scene, target, 1.0));
    isWhole = target.parameter->isWhole;
    if (target.item.part != Part::Lane) {
        own = ownValues(scene, target);
        std::erase_if(own, [](const OwnValue& lane) { return !std::holds_alternative<double>(lane.value); });
    }
    isIdle = own.size() == scene.lanes.size();
    if (isIdle) {
        value = std::get<double>(own.front().value);
    }
}

double SliderReading::valueAt(double fraction) const {
    if (!isWhole && (fraction <= 0 || fraction >= 1)) {
        return fraction <= 0 ? slider.min : slider.max;
    }
    const double span = slider.max - slider.min;
    const double exact =
        slider.logarithmic ? slider.min * std::pow(slider.max / slider.min, fraction) : slider.min + fraction * span;
    if (isWhole) {
        return std::round(std::clamp(exact, slider.min, slider.max));
    }
    const double reach = slider.logarithmic ? exact * std::log(slider.max / slider.min) : span;
    const double notch = std::pow(10, std::floor(std::log10(shownPerUnit * reach / 60)));
    const double rounded = roundedTo(std::round(shownPerUnit * exact / notch) * notch, 12);
    return std::clamp(rounded / shownPerUnit + 0.0, slider.min, slider.max);
}

} // namespace impetus::view
